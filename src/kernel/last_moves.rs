//! The last five empty squares, solved without move lists. Each routine answers one question: does the mover's
//! final margin exceed the even number `alpha`? The opponent's matching question is about `-alpha - 2`.

use std::hint::select_unpredictable;

use super::rays::RAYS;
use super::{ChildBatch, Kernel, Squares};
use crate::rules::{Bits, Board, Geometry, Size};

/// Removes a square from a set of candidates. One with no empty neighbour goes first: the mover then has the last
/// word in its region, which is what parity is about.
#[inline(always)]
pub fn take_by_parity<G: Geometry>(candidates: &mut G::Bits, board: Board<G>) -> u32 {
    let isolated = *candidates & !G::neighbours(board.empty());
    let square = select_unpredictable(isolated.any(), isolated, *candidates).lowest();
    *candidates ^= G::Bits::bit(square);
    square
}

#[inline(always)]
pub fn last_five<K: Kernel>(kernel: K, batch: &ChildBatch<K::Shape>, lanes: u8, alpha: i32) -> bool {
    'positions: for lane in u64::from(lanes).indices() {
        let (board, mut moves) = (batch.board(lane as usize), batch.replies[lane as usize]);
        while moves.any() {
            if !last_four(kernel, kernel.play(board, take_by_parity(&mut moves, board)), -alpha - 2) {
                continue 'positions;
            }
        }
        return false;
    }
    true
}

#[inline(always)]
fn last_four<K: Kernel>(kernel: K, mut board: Board<K::Shape>, mut alpha: i32) -> bool {
    let mut moves = kernel.moves(board);
    let passed = !moves.any();
    if passed {
        moves = kernel.moves(board.pass());
        if !moves.any() {
            return board.final_margin() > alpha;
        }
        (board, alpha) = (board.pass(), -alpha - 2);
    }
    while moves.any() {
        if !last_three(kernel, kernel.play(board, take_by_parity(&mut moves, board)), -alpha - 2) {
            return !passed;
        }
    }
    passed
}

/// Lets the mover, or after a pass the opponent, try the squares in order; `$exceeds` is the opposing side's
/// answer after each.
macro_rules! try_squares {
    ($kernel:ident, $board:ident, $alpha:ident, $($square:ident => $exceeds:ident($($rest:ident),*)),*) => {{
        let (mut board, mut alpha, mut passed) = ($board, $alpha, false);
        loop {
            let mut moved = false;
            $(
                let flips = $kernel.flips(board, $square);
                if flips.any() {
                    if !$exceeds($kernel, board.with_flips($square, flips), -alpha - 2, $($rest),*) {
                        return !passed;
                    }
                    moved = true;
                }
            )*
            if moved {
                return passed;
            }
            if passed {
                return $board.final_margin() > $alpha;
            }
            (board, alpha, passed) = (board.pass(), -alpha - 2, true);
        }
    }};
}

#[inline(always)]
fn last_three<K: Kernel>(kernel: K, board: Board<K::Shape>, alpha: i32) -> bool {
    let mut empty = board.empty();
    let first = take_by_parity(&mut empty, board);
    let second = empty.lowest();
    let third = (empty ^ Squares::<K>::bit(second)).lowest();
    try_squares!(kernel, board, alpha,
        first => last_two(second, third), second => last_two(first, third), third => last_two(first, second))
}

#[inline(always)]
fn last_two<K: Kernel>(kernel: K, board: Board<K::Shape>, alpha: i32, first: u32, second: u32) -> bool {
    try_squares!(kernel, board, alpha, first => last_one(second), second => last_one(first))
}

#[inline(always)]
fn last_one<K: Kernel>(_: K, board: Board<K::Shape>, alpha: i32, square: u32) -> bool {
    // The margin if the opponent got the square and nothing flipped.
    let margin = 2 * board.own.count() as i32 - K::Shape::SQUARES as i32;
    let gained = last_flips(board, square);
    if gained > 0 {
        return margin + 2 + 2 * gained > alpha;
    }
    if margin + 2 <= alpha {
        return false;
    }
    match last_flips(board.pass(), square) {
        0 => board.final_margin() > alpha,
        lost => margin - 2 * lost > alpha,
    }
}

/// How many discs a move on the only empty square flips.
#[inline(always)]
fn last_flips<G: Geometry>(board: Board<G>, square: u32) -> i32 {
    if G::SIZE != Size::Eight {
        return board.flips(square).count() as i32;
    }
    let own = board.own.into() as u64;
    let (column, row, rays) = (square as usize % 8, square as usize / 8 % 8, &RAYS[square as usize % 64]);
    let diagonal = |axis: usize| (own & (rays.up[axis] | rays.down[axis])).wrapping_mul(0x0101_0101_0101_0101) >> 56;
    let file = (own >> column & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let count = |place: usize, line: u64| i32::from(LINE_FLIPS[place][usize::from(line as u8)]);
    count(column, own >> (8 * row)) + count(row, file) + count(column, diagonal(2)) + count(column, diagonal(3))
}

/// Flips in an otherwise full line, by the place of the move and the mover's discs.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, own) = (entry / 256, entry % 256);
        let (above, below) = ((own >> (place + 1)) as u8, (own << (8 - place)) as u8);
        flips[place][own] = (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        entry += 1;
    }
    flips
};
