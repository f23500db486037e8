//! Draws a board in the terminal.
//!
//! Colour is used only on a terminal that wants it. Without it every mark is plain ASCII and still distinct.

use std::fmt::Write;

use console::{Style, colors_enabled, style};

use crate::rules::{Color, Move, Position, Square};

// Entries of the 256-colour palette, which themes leave alone.
const FELT: [u8; 2] = [28, 34];
const LAST_MOVE: u8 = 136;
const DISCS: [u8; 2] = [16, 231];
const LEGAL: u8 = 226;

/// The board, with the legal moves and the last move marked. Beside it stand each side's count and its `caption`.
pub fn draw(
    position: &Position,
    last: Option<Square>,
    to_move: Option<Color>,
    caption: impl Fn(Color) -> String,
) -> String {
    let side = position.size().side();
    let letters: Vec<String> = (b'a'..).take(side.into()).map(|letter| char::from(letter).to_string()).collect();
    let mut text = format!("\n     {}\n", letters.join("  "));
    let tally = |color: Color| {
        let disc = style(format!(" {} ", disc_mark(color))).on_color256(FELT[0]).color256(DISCS[color as usize]);
        let words = style(format!("{color} {:>3}  {}", position.count(color), caption(color)));
        format!("   {disc} {}", if to_move == Some(color) { words.bold() } else { words })
    };
    let squares: Vec<Square> = position.size().squares().collect();
    for (row, squares) in squares.chunks(side.into()).enumerate() {
        let cells: String = squares.iter().map(|&square| cell(position, square, last == Some(square))).collect();
        let beside = row.checked_sub(1).and_then(|side| Color::ALL.get(side)).map(|&color| tally(color));
        writeln!(text, "{}", format!("{:>3} {cells}{}", row + 1, beside.unwrap_or_default()).trim_end()).ok();
    }
    text
}

fn cell(position: &Position, square: Square, is_last: bool) -> String {
    let disc = position.disc(square);
    let mark = match (disc, position.play(Move::Place(square)).is_ok(), colors_enabled()) {
        (Some(color), ..) => disc_mark(color),
        (None, true, true) => '•',
        (None, false, true) => ' ',
        (None, true, false) => '*',
        (None, false, false) => '.',
    };
    let felt = if is_last { LAST_MOVE } else { FELT[usize::from(square.row() + square.column()) % 2] };
    let paint = Style::new().on_color256(felt).color256(disc.map_or(LEGAL, |color| DISCS[color as usize]));
    paint.apply_to(if is_last { format!("({mark})") } else { format!(" {mark} ") }).to_string()
}

fn disc_mark(color: Color) -> char {
    if colors_enabled() { '●' } else { color.symbol() }
}
