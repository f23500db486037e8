//! How minimax and expectimax value a position: by a table of square weights, or by the result once the game is over.

use crate::rules::{Color, Position, Score, Size, Square};

/// The weight of a square by its distances from the two nearest edges. This is a quarter of the 8x8 board; the
/// 6x6 board lacks the last row and column, and the 10x10 board repeats them.
const WEIGHTS: [[i32; 4]; 4] = [
    [100, -20, 10, 5], //
    [-20, -50, -2, -2],
    [10, -2, -1, -1],
    [5, -2, -1, -1],
];

/// More than all the weights together, so that a won game outranks any unfinished one.
const WIN: f64 = 10_000.0;

/// Weight that is reported as one disc.
const WEIGHT_PER_DISC: f64 = 10.0;

fn weight(square: Square, size: Size) -> i32 {
    let from_edge = |line: u8| usize::from(line.min(size.side() - 1 - line).min(3));
    WEIGHTS[from_edge(square.row())][from_edge(square.column())]
}

/// The weights under `me`'s discs minus those under the opponent's. A finished game is worth its result.
pub fn value(position: &Position, me: Color) -> f64 {
    if position.is_over() {
        let margin = position.final_margin(me);
        return WIN * f64::from(margin.signum()) + f64::from(margin);
    }
    let size = position.size();
    let signed = |square| position.disc(square).map(|disc| weight(square, size) * if disc == me { 1 } else { -1 });
    f64::from(size.squares().filter_map(signed).sum::<i32>())
}

/// A value on the scale of discs, in which all scores are reported.
pub fn score(value: f64, size: Size) -> Score {
    let discs = if value.abs() > WIN { value % WIN } else { value / WEIGHT_PER_DISC };
    Score::from_f64(discs.clamp(-f64::from(size.area()), f64::from(size.area())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn corners_are_best_and_their_neighbours_worst_on_every_size() {
        for size in Size::ALL {
            let mut squares: Vec<Square> = size.squares().collect();
            squares.sort_by_key(|&square| weight(square, size));
            let within = |reach: u8, square: &Square| {
                [square.row(), square.column()].iter().all(|&line| line < reach || line >= size.side() - reach)
            };
            assert!(squares.iter().rev().take(4).all(|square| within(1, square)));
            assert!(squares.iter().take(12).all(|square| within(2, square) && !within(1, square)));
            assert!(f64::from(squares.iter().map(|&square| weight(square, size).abs()).sum::<i32>()) < WIN);
        }
    }

    #[test]
    fn the_value_is_own_sum_minus_the_opponents() {
        // Black: a1 and two centre squares. White: b2, c1 and two centre squares.
        let position: Position =
            format!("X-O------O------{0}---OX------XO---{0}{0}{0} X", "-".repeat(8)).parse().unwrap();
        assert_eq!(value(&position, Color::Black), (100.0 - 2.0) - (-50.0 + 10.0 - 2.0));
        assert_eq!(value(&position, Color::White), -140.0);
        assert_eq!(score(140.0, Size::Eight), Score::from_discs(14));
    }

    #[test]
    fn a_finished_game_is_reported_by_its_margin() {
        let wiped_out = *Game::from_transcript(Size::Eight, "e6f4e3f6g5d6e7f5c5").unwrap().position();
        assert_eq!(score(value(&wiped_out, Color::White), Size::Eight), Score::from_discs(-64));
    }
}
