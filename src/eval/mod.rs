//! Static evaluation. Scores are hundredths of a disc for the side to move.

mod handmade;
pub mod mirror;
mod network;
mod spread;
mod weights_file;

#[cfg(feature = "train")]
pub use network::{HEADS, OUTPUT_DIVISOR, head_of};
pub use network::{Network, STAGES};
pub use spread::Spread;

use crate::kernel::{Kernel, Squares};
use crate::rules::{Board, Geometry};

/// One disc.
pub const DISC: i32 = 100;
/// What a won game is worth when only discs are counted.
const WIN: i32 = 100 * DISC;

/// A way to score positions, finished or not.
#[derive(Clone, Copy)]
pub enum Evaluator<'a> {
    /// The trained network; 8x8 only.
    Network(&'a Network),
    /// Mobility, frontier, corners, stability and parity, on any size.
    Handmade,
    /// The mover's discs minus the opponent's, and ±100 discs for a decided game.
    DiscCount,
}

impl Evaluator<'_> {
    /// The score of a position, given the mover's legal moves.
    #[inline(always)]
    pub fn score<K: Kernel>(self, kernel: K, board: Board<K::Shape>, moves: Squares<K>) -> i32 {
        kernel.enter(
            #[inline(always)]
            move || {
                let replies = kernel.moves(board.pass());
                let none = Squares::<K>::default();
                let (board, moves, replies, sign) = match (moves == none, replies == none) {
                    (true, true) => return self.of_margin(board.final_margin()),
                    (true, false) => (board.pass(), replies, moves, -1),
                    (false, _) => (board, moves, replies, 1),
                };
                let estimate = match self {
                    Self::Network(network) => network.score(kernel, board, moves, replies),
                    Self::Handmade => handmade::score(kernel, board, moves, replies),
                    Self::DiscCount => return sign * DISC * board.disc_difference(),
                };
                // No estimate may tie with a certain wipe-out.
                let most = K::Shape::SQUARES as i32 * DISC - 1;
                sign * estimate.clamp(-most, most)
            },
        )
    }

    /// The score of a game that ends with this margin. It never falls as the margin rises.
    #[inline(always)]
    pub fn of_margin(self, margin: i32) -> i32 {
        match self {
            Self::DiscCount => margin.signum() * WIN,
            _ => margin * DISC,
        }
    }

    /// The highest even margin that scores at most `score`.
    #[inline(always)]
    pub fn margin_within(self, score: i32) -> i32 {
        match self {
            Self::DiscCount if score.abs() < WIN || score == -WIN => 2 * score.signum().min(0),
            Self::DiscCount => score.signum() * 102,
            _ => 2 * score.div_euclid(2 * DISC),
        }
    }
}
