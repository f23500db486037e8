//! An evaluation from first principles, for the sizes that have no trained one and for the first round of
//! training.

use crate::kernel::{Kernel, Squares};
use crate::rules::{Bits, Board, Geometry};

const MOBILITY: i32 = 1800;
/// Added to the number of moves before dividing by it, so that the last few moves are worth the most.
const MOBILITY_SOFTNESS: i32 = 8;
const FRONTIER: i32 = 35;
const CORNER: i32 = 550;
const CORNER_MOVE: i32 = 250;
const EXPOSED_X_SQUARE: i32 = 450;
const EXPOSED_C_SQUARE: i32 = 120;
const STABLE_DISC: i32 = 75;
/// For the side that would make the last move if nobody passed.
const PARITY: i32 = 100;

#[inline(always)]
pub fn score<K: Kernel>(kernel: K, board: Board<K::Shape>, moves: Squares<K>, replies: Squares<K>) -> i32 {
    let (mine, theirs) = (moves.count() as i32, replies.count() as i32);
    let mobility = MOBILITY * (mine - theirs) / (mine + theirs + MOBILITY_SOFTNESS);
    let parity = if board.empties() % 2 == 1 { PARITY } else { -PARITY };
    mobility + parity + assets(kernel, board, moves) - assets(kernel, board.pass(), replies)
}

/// What the discs and moves of the side to move are worth by themselves.
#[inline(always)]
fn assets<G: Geometry>(kernel: impl Kernel<Shape = G>, board: Board<G>, moves: G::Bits) -> i32 {
    let count = |squares: G::Bits| squares.count() as i32;
    let corners = G::mask(G::CORNERS);
    let exposed = board.own & G::neighbours(board.empty() & corners);
    let stable = if (board.own & corners).any() { count(kernel.stable_discs(board.pass())) } else { 0 };
    CORNER * count(board.own & corners) + CORNER_MOVE * count(moves & corners) + STABLE_DISC * stable
        - FRONTIER * count(board.own & G::neighbours(board.empty()))
        - EXPOSED_X_SQUARE * count(exposed & G::mask(G::X_SQUARES))
        - EXPOSED_C_SQUARE * count(exposed & !G::mask(G::X_SQUARES))
}
