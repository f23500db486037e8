//! The trained evaluation: pattern embeddings summed into 64 clipped channels, then 32 hidden units and a score.
//!
//! The four quarter turns of a pattern share one table. Turning the board only moves the channels on by a block
//! of 16, so the network knows where a pattern is while every game teaches all four places.

use std::hint::black_box;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

use super::Spread;
use super::mirror::Twins;
use crate::kernel::patterns::ROW_CAPACITY;
use crate::kernel::{self, Head, HugePages, Kernel, Row, Squares};
use crate::rules::Board;

/// One stage for each number of empty squares.
pub const STAGES: usize = 64;
/// Stages share a head with their neighbours of the same parity.
pub const HEADS: usize = 16;
/// A head's output for each hundredth of a disc.
pub const OUTPUT_DIVISOR: i32 = 1 << 12;

static STANDARD: OnceLock<Arc<Network>> = OnceLock::new();

/// The head for a number of empty squares.
#[inline(always)]
pub fn head_of(empties: usize) -> usize {
    (empties / 8 * 2 + empties % 2) % HEADS
}

/// Quantised weights, and how far searches with them are known to err.
pub struct Network {
    /// [`ROW_CAPACITY`] embedding rows.
    pub rows: HugePages<Row>,
    /// The first layer's bias, by stage.
    pub biases: Box<[Row; STAGES]>,
    /// The dense layers.
    pub heads: Box<[Head; HEADS]>,
    /// The error model for ProbCut.
    pub spread: Spread,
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
            heads: Box::new([Head::zeroed(); HEADS]),
            spread: Spread::default(),
            fingerprint: 0,
        }
    }

    /// Tells the weights of one file from those of another, so that a resumed job can check that it has the same.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Sets a stored row and its mirror image.
    pub fn set_row(&mut self, twins: &Twins, row: Row) {
        self.rows[twins.image] = Row(twins.mirror.channels(&row.0));
        self.rows[twins.row] = row;
    }

    /// The score of an 8x8 position in which the mover has a move.
    #[inline(always)]
    pub(super) fn score<K: Kernel>(
        &self,
        kernel: K,
        board: Board<K::Shape>,
        moves: Squares<K>,
        replies: Squares<K>,
    ) -> i32 {
        let word = |squares: Squares<K>| squares.into() as u64;
        let board = Board { own: word(board.own), other: word(board.other) };
        let picks = kernel.picks(board, word(moves), word(replies));
        let rows = self.rows.first_chunk().expect("the table has its full capacity");
        let stage = board.empties() as usize % STAGES;
        // Each layer reads its input a piece at a time. Left to itself the compiler picks the pieces out of vector
        // registers, which is far slower than going through memory.
        let channels = kernel::embed(kernel, &self.biases[stage], rows, black_box(&picks));
        kernel.head(&self.heads[head_of(stage)], black_box(&channels)) / OUTPUT_DIVISOR
    }
}
