//! Vector code, chosen at run time.
//!
//! A kernel is a small token that only feature detection can make. Its methods are faster forms of the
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
mod lines;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod perft;
mod rays;
mod stability;

use std::marker::PhantomData;

pub use batch::{BATCH, ChildBatch, Keys, Order, Unordered};
pub use choice::{KernelChoice, KernelError, KernelTask};
pub use dense::{Dense, Row};
use indexer::{Features, Indexer};
use last_moves::Plain;
use lines::{ByLines, Multiply};
pub use memory::HugePages;

use crate::rules::{Board, Geometry, Size};

/// The set of squares of a kernel's geometry.
pub type Squares<K> = <<K as Kernel>::Shape as Geometry>::Bits;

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

    /// Plays each of at most [`BATCH`] legal moves, finds the replies to it, and gives it the key of `order`.
    #[inline(always)]
    fn expand<const N: usize>(
        self,
        board: Board<Self::Shape>,
        moves: Squares<Self>,
        order: &impl Order<Self::Shape, N>,
        batch: &mut ChildBatch<Self::Shape>,
    ) -> Keys {
        batch.fill(
            moves,
            order,
            #[inline(always)]
            |square| {
                let child = self.play(board, square);
                (child, self.moves(child))
            },
        )
    }

    /// The lane of the least key; the first, if several are equal.
    #[inline(always)]
    fn least(self, keys: Keys) -> usize {
        (0..BATCH).fold(usize::MAX, |least, lane| least.min(usize::from(keys.0[lane]) * BATCH + lane)) % BATCH
    }

    /// Discs of the side not to move that can never be flipped. It finds most of them, and never a wrong one.
    #[inline(always)]
    fn stable_discs(self, board: Board<Self::Shape>) -> Squares<Self> {
        stability::stable_discs(board)
    }

    /// Whether the mover's final margin exceeds the even number `alpha`, with five squares empty and these legal
    /// `moves`, of which there is at least one.
    #[inline(always)]
    fn last_five(self, board: Board<Self::Shape>, moves: Squares<Self>, alpha: i32) -> bool {
        match Self::Shape::SIZE {
            Size::Eight => last_moves::last_five(self, ByLines(Multiply), board, moves, alpha),
            _ => last_moves::last_five(self, Plain(self), board, moves, alpha),
        }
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
