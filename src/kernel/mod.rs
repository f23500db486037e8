//! Vector code, chosen at run time.
//!
//! A kernel is a zero-sized token that only feature detection can make. Its methods are faster forms of the
//! portable defaults and give exactly the same answers, so every kernel visits the same nodes.
//!
//! Generic functions do not inherit their caller's CPU features. Every recursive or out-of-line hot function
//! therefore goes through [`Kernel::enter`], and everything below it is `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod choice;
mod dense;
pub mod indexer;
mod last_moves;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod perft;
mod rays;
mod stability;

use std::marker::PhantomData;

pub use batch::{BATCH, ChildBatch, Counted};
pub use choice::{KernelChoice, KernelError, KernelTask};
pub use dense::{Dense, Row};
use indexer::{Features, Indexer};
pub use memory::HugePages;

use crate::rules::{Bits, Board, Geometry};

/// The set of squares of a kernel's geometry.
pub type Squares<K> = <<K as Kernel>::Shape as Geometry>::Bits;

/// The sort key of a weighted sum of zero.
const MIDDLE_KEY: u16 = 1 << 15;

/// The operations that dominate the search.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// The board that this kernel works on.
    type Shape: Geometry;

    /// Runs `work` in a function that is compiled for this kernel's instructions.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// As [`Board::moves`].
    #[inline(always)]
    fn moves(self, board: Board<Self::Shape>) -> Squares<Self> {
        board.moves()
    }

    /// As [`Board::flips`].
    #[inline(always)]
    fn flips(self, board: Board<Self::Shape>, square: u32) -> Squares<Self> {
        board.flips(square)
    }

    /// As [`Board::play`].
    #[inline(always)]
    fn play(self, board: Board<Self::Shape>, square: u32) -> Board<Self::Shape> {
        board.with_flips(square, self.flips(board, square))
    }

    /// Plays each of at most [`BATCH`] legal moves and finds the replies to it.
    #[inline(always)]
    fn expand(self, board: Board<Self::Shape>, moves: Squares<Self>) -> ChildBatch<Self::Shape> {
        let mut batch = ChildBatch::default();
        for (lane, square) in (0..BATCH).zip(moves.indices()) {
            let child = self.play(board, square);
            batch.own[lane] = child.own;
            batch.other[lane] = child.other;
            batch.replies[lane] = self.moves(child);
        }
        batch
    }

    /// For each of the first `count` children, a sort key from the weighted sizes of its sets. Other lanes get the
    /// highest key. Weights and sums fit 16 bits.
    #[inline(always)]
    fn weigh<const N: usize>(
        self,
        batch: &ChildBatch<Self::Shape>,
        count: usize,
        counted: &impl Counted<Self::Shape, N>,
        weights: &[i32; N],
    ) -> [u16; BATCH] {
        let mut keys = [u16::MAX; BATCH];
        for (lane, key) in keys.iter_mut().enumerate().take(count) {
            let sets = counted.sets(batch.other[lane], batch.replies[lane]);
            let mut sum = i32::from(MIDDLE_KEY);
            for at in 0..N {
                sum += sets[at].count() as i32 * weights[at];
            }
            *key = sum as u16;
        }
        keys
    }

    /// The place of the least key; the first, if several are equal.
    #[inline(always)]
    fn least(self, keys: &[u16; BATCH]) -> usize {
        (0..BATCH).fold(usize::MAX, |least, lane| least.min(usize::from(keys[lane]) * BATCH + lane)) % BATCH
    }

    /// Discs of the side not to move that can never be flipped. It finds most of them, and never a wrong one.
    #[inline(always)]
    fn stable_discs(self, board: Board<Self::Shape>) -> Squares<Self> {
        stability::stable_discs(board)
    }

    /// Whether, in every child of the set `lanes`, the mover's final margin exceeds the even number `alpha`. Each
    /// of them has five empty squares and at least one move.
    #[inline(always)]
    fn last_five(self, batch: &ChildBatch<Self::Shape>, lanes: u8, alpha: i32) -> bool {
        last_moves::last_five(self, batch, lanes, alpha)
    }

    /// The feature indices of an 8x8 position, given both sides' legal moves.
    #[inline(always)]
    fn features(self, indexer: &Indexer, board: Board, moves: u64, replies: u64) -> Features {
        indexer.features(board, moves, replies)
    }

    /// The saturating sums of two rows.
    #[inline(always)]
    fn add_rows(self, left: Row, right: Row) -> Row {
        Row(std::array::from_fn(|at| left.0[at].saturating_add(right.0[at])))
    }

    /// The sum at each unit of a layer.
    #[inline(always)]
    fn dense<const Q: usize, const N: usize>(self, layer: &Dense<Q, N>, input: &[[u8; 4]; Q]) -> [i32; N] {
        layer.sums(input)
    }

    /// Hints that `place` will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _place: &T) {}
}

/// The kernel that runs anywhere, on any board size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable<G>(PhantomData<G>);

impl<G: Geometry> Kernel for Portable<G> {
    type Shape = G;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
