//! The embedding rows in floating point: one of each pair of mirror images, and how a position reads and teaches them.

use std::array::from_fn;

use super::heads::{Channels, add_scaled};
use crate::eval::mirror::{self, PART, Permutation};
use crate::eval::patterns::{FIRST_ROWS, INDEXER, PATTERNS, ROW_CAPACITY, TURNS};
use crate::kernel::Kernel;
use crate::rules::Board;

/// A learnt row, and the permutation that puts its channels in place.
#[derive(Clone, Copy, Default)]
pub struct Feature {
    pub row: u32,
    permutation: u8,
}

/// A position's features, by pattern and turn.
pub type Features = [[Feature; TURNS]; PATTERNS];

/// Finds the learnt row behind each of the network's rows.
pub struct Directory {
    features: Vec<Feature>,
    /// Each mirror that patterns have, or none, followed by each number of turns.
    permutations: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// How many learnt rows each pattern has.
    pub sizes: [usize; PATTERNS],
}

impl Directory {
    pub fn new() -> Self {
        let (mut features, mut mirrors) = (vec![Feature::default(); ROW_CAPACITY], vec![Permutation::of_turns(0)]);
        for (row, twins) in (0..).zip(mirror::twins()) {
            if mirrors.last() != Some(&twins.mirror) {
                mirrors.push(twins.mirror);
            }
            features[twins.image] = Feature { row, permutation: ((mirrors.len() - 1) * TURNS) as u8 };
            features[twins.row] = Feature { row, permutation: 0 };
        }
        let turned = |mirror: Permutation| (0..TURNS).map(move |turns| mirror.then(Permutation::of_turns(turns)));
        let permutations: Vec<_> = mirrors.into_iter().flat_map(turned).collect();
        let inverses = permutations.iter().map(|permutation| permutation.inverse()).collect();
        Self { features, permutations, inverses, sizes: from_fn(|pattern| mirror::twins_of(pattern).count()) }
    }

    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, board: Board) -> Features {
        let indices = kernel.features(&INDEXER, board, board.moves(), board.pass().moves());
        let mut features = Features::default();
        for (at, feature) in features.as_flattened_mut().iter_mut().enumerate() {
            *feature = self.features[FIRST_ROWS[at / TURNS] + usize::from(indices.0[at / TURNS][at % TURNS])];
            feature.permutation += (at % TURNS) as u8;
        }
        features
    }

    /// The sum of a position's rows.
    #[inline(always)]
    pub fn embed(&self, rows: &[Channels], features: &Features) -> Channels {
        let mut sums = [0.0; _];
        for feature in features.as_flattened() {
            let sources = self.inverses[usize::from(feature.permutation)];
            add_parts(&mut sums, 1.0, &rows[feature.row as usize], sources);
        }
        sums
    }

    /// Adds a multiple of the gradient of that sum to one of the rows.
    #[inline(always)]
    pub fn teach(&self, row: &mut Channels, feature: Feature, scale: f32, gradient: &Channels) {
        add_parts(row, scale, gradient, self.permutations[usize::from(feature.permutation)]);
    }
}

#[inline(always)]
fn add_parts(sums: &mut Channels, scale: f32, terms: &Channels, sources: Permutation) {
    for (part, sums) in sums.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
        add_scaled(sums, scale, &terms.as_chunks().0[sources.place(part)]);
    }
}

/// Starts fetching a row that will soon be needed.
#[inline(always)]
pub fn prefetch(kernel: impl Kernel, row: &Channels) {
    for line in row.as_chunks::<16>().0 {
        kernel.prefetch(line);
    }
}
