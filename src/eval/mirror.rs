//! How the network's channels and embedding rows move when the board is turned or mirrored.
//!
//! The channels are eight parts that lie round the board like the points of a compass, one for each corner and
//! edge, so a symmetry of the board only rearranges them. A pattern's filling and its mirror image then have the same
//! row but for that rearrangement, and only one of the two is learnt and stored.

use super::network::CHANNELS;
use super::patterns::{FIRST_ROWS, PATTERNS, place_value, radix, squares};
use crate::rules::{Board, Symmetry};

/// The corners and the middles of the edges, clockwise from `a1`.
const PARTS: [u64; 8] = [1, 0x18, 0x80, 0x80_8000_0000, 1 << 63, 0x18 << 56, 1 << 56, 0x1_0100_0000];
/// Channels in each.
pub const PART: usize = CHANNELS / PARTS.len();

fn image(symmetry: Symmetry, squares: u64) -> u64 {
    let board: Board = Board { own: squares, other: 0 };
    symmetry.board(board).own
}

/// Where a symmetry takes each part of the channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutation([u8; PARTS.len()]);

impl Permutation {
    pub fn of(symmetry: Symmetry) -> Self {
        let place = |part| PARTS.iter().position(|&other| other == image(symmetry, part));
        Self(PARTS.map(|part| place(part).expect("corners go to corners and edges to edges") as u8))
    }

    /// That of some clockwise quarter turns.
    #[inline(always)]
    pub fn of_turns(turns: usize) -> Self {
        Self([0, 1, 2, 3, 4, 5, 6, 7].map(|part| (part + 2 * turns as u8) % 8))
    }

    #[inline(always)]
    pub fn place(self, part: usize) -> usize {
        usize::from(self.0[part]) % PARTS.len()
    }

    #[cfg(feature = "train")]
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|place| next.0[usize::from(place)]))
    }

    #[cfg(feature = "train")]
    pub fn inverse(self) -> Self {
        let mut sources = self.0;
        (0..).zip(self.0).for_each(|(part, place)| sources[usize::from(place)] = part);
        Self(sources)
    }

    #[inline(always)]
    pub fn apply<T: Copy>(self, channels: &[T; CHANNELS]) -> [T; CHANNELS] {
        let mut moved = *channels;
        for (part, values) in channels.as_chunks::<PART>().0.iter().enumerate() {
            moved.as_chunks_mut::<PART>().0[self.place(part)] = *values;
        }
        moved
    }
}

/// A stored embedding row, and the one that is its mirror image, which may be the same.
pub struct Twins {
    pub row: usize,
    pub image: usize,
    pub mirror: Permutation,
}

/// A pattern's rows, in the order of the weights file.
pub fn twins_of(pattern: usize) -> impl Iterator<Item = Twins> {
    let digits_after = |mirror: Symmetry| -> Option<Vec<usize>> {
        let digit_of = |set: u64| squares(pattern).iter().position(|&other| 1 << other == set);
        squares(pattern).iter().map(|&square| digit_of(image(mirror, 1 << square))).collect()
    };
    let (mirror, digits) = Symmetry::ALL[1..]
        .iter()
        .find_map(|&mirror| Some((Permutation::of(mirror), digits_after(mirror)?)))
        .expect("every pattern is its own mirror image");
    let mut pairs = vec![(FIRST_ROWS[pattern], FIRST_ROWS[pattern])];
    for (digit, image_digit) in digits.into_iter().enumerate() {
        for at in 0..(radix(pattern) - 1) * pairs.len() {
            let (row, image) = pairs[at];
            pairs.push((row + place_value(pattern, digit), image + place_value(pattern, image_digit)));
        }
    }
    pairs.into_iter().filter(|(row, image)| row <= image).map(move |(row, image)| Twins { row, image, mirror })
}

/// Every row that a position can pick, in the order of the weights file.
pub fn twins() -> impl Iterator<Item = Twins> {
    (0..PATTERNS).flat_map(twins_of)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::eval::patterns::{INDEXER, TURNS};
    use crate::kernel::indexer::turned;
    use crate::kernel::{Kernel, Portable};
    use crate::rules::Eight;

    #[test]
    fn channels_turn_as_the_patterns_do() {
        for turns in 0..TURNS {
            let turning = Symmetry::ALL.into_iter().find(|&symmetry| image(symmetry, 2) == 1 << turned(1, turns));
            assert_eq!(Permutation::of(turning.unwrap()), Permutation::of_turns(turns));
        }
    }

    #[test]
    fn a_mirrored_board_picks_the_twin_rows() {
        let pairs = twins().flat_map(|Twins { row, image, mirror }| [(row, (image, mirror)), (image, (row, mirror))]);
        let twins: HashMap<_, _> = pairs.collect();
        let row = |symmetry: Symmetry, pattern: usize| {
            let board = symmetry.board(Board { own: 0x1234_5678_9ABC_DEF1, other: 0xC4C2_8100_6402_210A });
            let [moves, replies] = [0x0F1E_2D3C_4B5A_6978, 0x8796_A5B4_C3D2_E1F3].map(|set| image(symmetry, set));
            let features = Portable::<Eight>::default().features(&INDEXER, board, moves, replies);
            FIRST_ROWS[pattern] + usize::from(features.0[pattern][0])
        };
        for pattern in 0..PATTERNS {
            let (twin, mirror) = twins[&row(Symmetry::default(), pattern)];
            let symmetry = Symmetry::ALL.into_iter().find(|&symmetry| Permutation::of(symmetry) == mirror);
            assert_eq!(row(symmetry.unwrap(), pattern), twin);
        }
    }
}
