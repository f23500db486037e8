//! The trained evaluation: pattern embeddings summed into 64 clipped channels, which two small heads read. One gives
//! the score, and the other how far a search is likely to find it wrong.
//!
//! The four quarter turns of a pattern share one table. Turning the board only moves the channels on by a quarter,
//! so the network knows where a pattern is while every game teaches all four places.

use std::hint::black_box;
use std::sync::{Arc, OnceLock};

use bytemuck::{Zeroable, cast_ref};

use super::Sigma;
use super::mirror::{Permutation, Twins};
use super::patterns::{FIRST_ROWS, INDEXER, PATTERNS, ROW_CAPACITY, TURNS};
use crate::kernel::{Dense, HugePages, Kernel, Row, Squares};
use crate::rules::{Board, Score};

/// Width of the first layer.
pub const CHANNELS: usize = Row::WIDTH;
/// One stage for each number of empty squares.
pub const STAGES: usize = 64;
/// Stages share their heads with their neighbours of the same parity.
pub const BUCKETS: usize = 16;
/// Hidden units in each head.
pub const SCORE_UNITS: usize = 32;
pub const ERROR_UNITS: usize = 16;
/// A head's output for each hundredth of a disc, or for each percent of the usual error.
pub const OUTPUT_DIVISOR: i32 = 1 << 12;

static STANDARD: OnceLock<Arc<Network>> = OnceLock::new();

/// The bucket for a number of empty squares.
#[inline(always)]
pub fn bucket_of(empties: usize) -> usize {
    (empties / 8 * 2 + empties % 2) % BUCKETS
}

/// A hidden layer over the channels, and linear outputs over its positive sums.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub struct Head<const UNITS: usize, const OUTPUTS: usize> {
    pub hidden: Dense<{ CHANNELS / 4 }, UNITS>,
    pub outputs: [[i32; UNITS]; OUTPUTS],
}

/// Gives the score.
pub type ScoreHead = Head<SCORE_UNITS, 1>;
/// Gives the expected error to each [`Side`], less the usual one for the stage.
pub type ErrorHead = Head<ERROR_UNITS, 2>;

/// A direction in which the true score may lie from the static one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Below,
    Above,
}

impl<const UNITS: usize, const OUTPUTS: usize> Head<UNITS, OUTPUTS> {
    #[inline(always)]
    fn output(&self, kernel: impl Kernel, channels: &[u8; CHANNELS], output: usize) -> i32 {
        // A layer reads its input a piece at a time. Left to itself the compiler picks the pieces out of vector
        // registers, which is far slower than going through memory.
        let (sums, weights) = (kernel.dense(&self.hidden, cast_ref(black_box(channels))), &self.outputs[output]);
        let mut total = 0i32;
        for unit in 0..UNITS {
            total = total.wrapping_add(sums[unit].max(0).wrapping_mul(weights[unit]));
        }
        total / OUTPUT_DIVISOR
    }
}

/// Quantised weights, and how far searches with them are known to err.
pub struct Network {
    /// [`ROW_CAPACITY`] embedding rows.
    pub rows: HugePages<Row>,
    /// The first layer's bias, by stage.
    pub biases: Box<[Row; STAGES]>,
    pub score_heads: Box<[ScoreHead; BUCKETS]>,
    pub error_heads: Box<[ErrorHead; BUCKETS]>,
    /// ProbCut's model of a usual position.
    pub sigma: Sigma,
    /// See [`Network::fingerprint`].
    pub(super) fingerprint: u64,
}

impl Network {
    /// The weights that searches use: those built into the program, unpacked on first use, unless others were
    /// installed.
    pub fn standard() -> Arc<Self> {
        let embedded =
            || Arc::new(Self::from_bytes(include_bytes!("weights.bin")).expect("the embedded weights are tested"));
        Arc::clone(STANDARD.get_or_init(embedded))
    }

    /// Makes these the standard weights. It must come before the first search.
    pub fn install(self) {
        assert!(STANDARD.set(Arc::new(self)).is_ok(), "weights are installed before any are used");
    }

    /// A network that scores everything as level.
    pub fn zeroed() -> Self {
        Self {
            rows: HugePages::zeroed(ROW_CAPACITY).expect("a few MiB of memory are free"),
            biases: bytemuck::zeroed_box(),
            score_heads: bytemuck::zeroed_box(),
            error_heads: bytemuck::zeroed_box(),
            sigma: Sigma::default(),
            fingerprint: 0,
        }
    }

    /// Tells the weights of one file from those of another, so that a resumed job can check that it has the same.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Sets a stored row and its mirror image.
    pub fn set_row(&mut self, twins: &Twins, row: Row) {
        self.rows[twins.image] = Row(twins.mirror.apply(&row.0));
        self.rows[twins.row] = row;
    }

    /// The score of an 8x8 position in which the mover has a move.
    #[inline(always)]
    pub(super) fn score<K: Kernel>(&self, kernel: K, board: Board<K::Shape>, moves: [Squares<K>; 2]) -> Score {
        let head = &self.score_heads[bucket_of(board.empties() as usize)];
        Score::from_hundredths(head.output(kernel, &self.channels(kernel, board, moves), 0))
    }

    /// How far the true score is expected to lie to one side of the static one, in percent of what is usual at this
    /// stage. The mover has a move.
    #[inline(always)]
    pub fn relative_error<K: Kernel>(&self, kernel: K, board: Board<K::Shape>, moves: Squares<K>, side: Side) -> i32 {
        kernel.enter(
            #[inline(always)]
            move || {
                let channels = self.channels(kernel, board, [moves, kernel.moves(board.pass())]);
                let head = &self.error_heads[bucket_of(board.empties() as usize)];
                (100 + head.output(kernel, &channels, side as usize)).clamp(0, 1000)
            },
        )
    }

    /// The first layer, given both sides' moves: the bias plus a row for each feature, moved on with the pattern's
    /// turn, and no less than zero. The sums saturate, which trained weights seldom make them do, so they need only
    /// a byte.
    #[inline(always)]
    fn channels<K: Kernel>(&self, kernel: K, board: Board<K::Shape>, moves: [Squares<K>; 2]) -> [u8; CHANNELS] {
        let word = |squares: Squares<K>| squares.into() as u64;
        let board = Board { own: word(board.own), other: word(board.other) };
        let features = kernel.features(&INDEXER, board, word(moves[0]), word(moves[1]));
        // As in `Head::output`.
        let features = black_box(&features);
        let rows: &[Row; ROW_CAPACITY] = self.rows.first_chunk().expect("the table has its full capacity");
        let mut total = self.biases[board.empties() as usize % STAGES];
        for turn in 0..TURNS {
            let mut sum = rows[usize::from(features.0[0][turn])];
            for pattern in 1..PATTERNS {
                sum = kernel.add_rows(sum, rows[FIRST_ROWS[pattern] + usize::from(features.0[pattern][turn])]);
            }
            total = kernel.add_rows(total, Row(Permutation::of_turns(turn).apply(&sum.0)));
        }
        total.0.map(|channel| channel.max(0) as u8)
    }
}
