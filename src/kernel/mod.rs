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
pub mod patterns;
mod perft;
mod rays;
mod stability;

use std::marker::PhantomData;

pub use brood::{BROOD, Brood, Counted};
pub use choice::{KernelChoice, KernelError, KernelTask};
pub use layers::{BLOCK, CHANNELS, HIDDEN, Head, Row, embed};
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

    /// For each of the first `count` children, a sort key from the weighted sizes of its sets. Other lanes get the
    /// highest key. Weights and sums fit 16 bits.
    #[inline(always)]
    fn weigh<const N: usize>(
        self,
        brood: &Brood<Self::Shape>,
        count: usize,
        counted: &impl Counted<Self::Shape, N>,
        weights: &[i32; N],
    ) -> [u16; BROOD] {
        let mut keys = [u16::MAX; BROOD];
        for (lane, key) in keys.iter_mut().enumerate().take(count) {
            let sets = counted.sets(brood.other[lane], brood.replies[lane]);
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
    fn least(self, keys: &[u16; BROOD]) -> usize {
        (0..BROOD).fold(usize::MAX, |least, lane| least.min(usize::from(keys[lane]) * BROOD + lane)) % BROOD
    }

    /// Discs of the side not to move that can never be flipped. It finds most of them, and never a wrong one.
    #[inline(always)]
    fn stable_discs(self, board: Board<Self::Shape>) -> Squares<Self> {
        stability::stable_discs(board)
    }

    /// Whether, in every child of the set `lanes`, the mover's final margin exceeds the even number `alpha`. Each
    /// of them has five empty squares and at least one move.
    #[inline(always)]
    fn last_five(self, brood: &Brood<Self::Shape>, lanes: u8, alpha: i32) -> bool {
        last_moves::last_five(self, brood, lanes, alpha)
    }

    /// The embedding rows that an 8x8 position picks, given both sides' legal moves.
    #[inline(always)]
    fn picks(self, board: Board, moves: u64, replies: u64) -> patterns::Picks {
        patterns::picks(board, moves, replies)
    }

    /// The saturating sums of two rows.
    #[inline(always)]
    fn add_rows(self, left: Row, right: Row) -> Row {
        Row(std::array::from_fn(|at| left.0[at].saturating_add(right.0[at])))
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
