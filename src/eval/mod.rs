//! Static evaluation. Scores are for the side to move.

mod handmade;
pub mod mirror;
pub mod network;
pub mod patterns;
mod sigma;
pub mod weights_file;

pub use network::Network;
pub use sigma::{DepthPair, Sigma};

use crate::kernel::{Kernel, Squares};
use crate::rules::{Board, Geometry, Score};

/// One disc.
pub const DISC: Score = Score::from_discs(1);
/// The least difference between two scores.
pub const EPSILON: Score = Score::from_hundredths(1);
/// What a won game is worth when only discs are counted.
const WIN: Score = Score::from_discs(100);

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
    pub fn score<K: Kernel>(self, kernel: K, board: Board<K::Shape>, moves: Squares<K>) -> Score {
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
                let score = match self {
                    Self::Network(network) => network.score(kernel, board, [moves, replies]),
                    Self::Handmade => Score::from_hundredths(handmade::score(kernel, board, moves, replies)),
                    Self::DiscCount => return Score::from_discs(sign * board.disc_difference()),
                };
                // No estimate may tie with a certain wipe-out.
                let most = Score::from_discs(K::Shape::SQUARES as i32) - EPSILON;
                score.min(most).max(-most) * sign
            },
        )
    }

    /// The score of a game that ends with this margin. It never falls as the margin rises.
    #[inline(always)]
    pub fn of_margin(self, margin: i32) -> Score {
        match self {
            Self::DiscCount => WIN * margin.signum(),
            _ => Score::from_discs(margin),
        }
    }

    /// The highest even margin that scores at most `score`.
    #[inline(always)]
    pub fn margin_within(self, score: Score) -> i32 {
        let sign = score.hundredths().signum();
        match self {
            Self::DiscCount if score.abs() < WIN || score == -WIN => 2 * sign.min(0),
            Self::DiscCount => sign * 102,
            _ => 2 * score.hundredths().div_euclid(2 * DISC.hundredths()),
        }
    }
}
