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
mod brood;
mod choice;
mod last_moves;
mod layers;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod perft;
mod rays;
mod stability;

use std::marker::PhantomData;

pub use brood::{BROOD, Brood};
pub use choice::{KernelChoice, KernelError, KernelTask};
pub use layers::{BLOCK, CHANNELS, HIDDEN, Head, Picks, ROW_CAPACITY, ROW_KINDS, Row, TURNS};
pub use memory::HugePages;

use crate::rules::{Bits, Board, Geometry};

/// The set of squares of a kernel's geometry.
pub type Squares<K> = <<K as Kernel>::Shape as Geometry>::Bits;

/// The operations that dominate the search.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// The board that this kernel works on.
    type Shape: Geometry;
    /// Whether a whole [`Brood`] costs no more than one child.
    const WIDE: bool = false;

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

    /// Plays each of at most [`BROOD`] legal moves and finds the replies to it.
    #[inline(always)]
    fn expand(self, board: Board<Self::Shape>, moves: Squares<Self>) -> Brood<Self::Shape> {
        let mut brood = Brood::default();
        for (lane, square) in (0..BROOD).zip(moves.indices()) {
            let child = self.play(board, square);
            brood.own[lane] = child.own;
            brood.other[lane] = child.other;
            brood.replies[lane] = self.moves(child);
        }
        brood
    }

    /// The place of the least key; the first, if several are equal.
    #[inline(always)]
    fn least(self, keys: &[u16; BROOD]) -> usize {
        (0..BROOD).fold(usize::MAX, |least, lane| least.min(usize::from(keys[lane]) * BROOD + lane)) % BROOD
    }

    /// Discs of the side not to move that can never be flipped. It finds most of them, and never a wrong one.
    #[inline(always)]
    fn stable_discs(self, board: Board<Self::Shape>) -> Squares<Self> {
        stability::stable_discs(board)
    }

    /// Whether the mover's final margin exceeds the even number `alpha`, on a board with four empty squares.
    /// `moves` are the mover's legal moves.
    #[inline(always)]
    fn last_four(self, board: Board<Self::Shape>, moves: Squares<Self>, alpha: i32) -> bool {
        last_moves::last_four(self, board, moves, alpha)
    }

    /// The first layer of the network: the bias plus the picked rows, each moved on by one block for each
    /// quarter turn, clipped to 0..=127.
    #[inline(always)]
    fn embed(self, bias: &[i16; CHANNELS], rows: &[Row; ROW_CAPACITY], picks: &Picks) -> [u8; CHANNELS] {
        layers::embed(bias, rows, picks)
    }

    /// The rest of the network, from the first layer's output to an unscaled score.
    #[inline(always)]
    fn head(self, head: &Head, input: &[u8; CHANNELS]) -> i32 {
        head.output(&head.hidden_sums(input))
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
