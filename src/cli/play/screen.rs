//! Draws the board and words the result.
//!
//! Colour is used only on a terminal that wants it. Without it every mark is plain ASCII and still distinct.

use std::fmt::Write;

use console::{Style, colors_enabled, style};

use super::player::Seat;
use super::state::State;
use crate::clock::Clock;
use crate::rules::{Color, Move, Position, Square};

// Entries of the 256-colour palette, which themes leave alone.
const FELT: [u8; 2] = [28, 34];
const LAST_MOVE: u8 = 136;
const DISCS: [u8; 2] = [16, 231];
const LEGAL: u8 = 226;

/// The board, with the legal moves and the last move marked and the two sides beside it.
pub fn board(state: &State, seats: &[Seat; 2]) -> String {
    let position = state.position();
    let side = position.size().side();
    let last = state.game().moves().iter().rev().find_map(|played| played.square());
    let letters: Vec<String> = (b'a'..).take(side.into()).map(|letter| char::from(letter).to_string()).collect();
    let mut text = format!("\n     {}\n", letters.join("  "));
    let squares: Vec<Square> = position.size().squares().collect();
    for (row, squares) in squares.chunks(side.into()).enumerate() {
        let cells: String = squares.iter().map(|&square| cell(position, square, last == Some(square))).collect();
        let beside =
            [1, 2].iter().position(|&line| line == row).map(|side| tally(state, Color::ALL[side], &seats[side]));
        writeln!(text, "{}", format!("{:>3} {cells}{}", row + 1, beside.unwrap_or_default()).trim_end()).ok();
    }
    text
}

fn cell(position: &Position, square: Square, is_last: bool) -> String {
    let (disc, is_legal) = (position.disc(square), position.play(Move::Place(square)).is_ok());
    let mark = match (disc, colors_enabled()) {
        (Some(color), _) => disc_mark(color),
        (None, true) => {
            if is_legal {
                '•'
            } else {
                ' '
            }
        }
        (None, false) => {
            if is_legal {
                '*'
            } else {
                '.'
            }
        }
    };
    let felt = if is_last { LAST_MOVE } else { FELT[usize::from(square.row() + square.column()) % 2] };
    let paint = Style::new().on_color256(felt).color256(disc.map_or(LEGAL, |color| DISCS[color as usize]));
    paint.apply_to(if is_last { format!("({mark})") } else { format!(" {mark} ") }).to_string()
}

fn disc_mark(color: Color) -> char {
    if colors_enabled() { '●' } else { color.symbol() }
}

/// One side's disc, count, name and clock.
fn tally(state: &State, color: Color, seat: &Seat) -> String {
    let disc = style(format!(" {} ", disc_mark(color))).on_color256(FELT[0]).color256(DISCS[color as usize]);
    let clock = state.clock(color).map(|clock| format!("{:>7}  ", time_left(clock))).unwrap_or_default();
    let words = style(format!("{color} {:>3}  {clock}{seat}", state.position().count(color)));
    let to_move = color == state.position().turn() && !state.is_over();
    format!("   {disc} {}", if to_move { words.bold() } else { words })
}

/// Minutes and seconds, with tenths in the last ten seconds.
pub fn time_left(clock: Clock) -> String {
    let seconds = clock.remaining.as_secs();
    let tenths = if seconds < 10 { format!(".{}", clock.remaining.subsec_millis() / 100) } else { String::new() };
    format!("{}:{:02}{tenths}", seconds / 60, seconds % 60)
}

/// The result of a game that is over, by the official score.
pub fn result(state: &State) -> String {
    if let Some(loser) = state.flagged() {
        return format!("Game over: {} wins on time.", !loser);
    }
    let position = state.position();
    let [black, white] = Color::ALL.map(|color| position.official_discs(color));
    let empties = if position.empties() > 0 { " (empty squares go to the winner)" } else { "" };
    match black.cmp(&white) {
        std::cmp::Ordering::Greater => format!("Game over: Black wins {black}-{white}{empties}."),
        std::cmp::Ordering::Less => format!("Game over: White wins {white}-{black}{empties}."),
        std::cmp::Ordering::Equal => format!("Game over: a draw, {black}-{white}."),
    }
}
