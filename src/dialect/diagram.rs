//! A position in plain text, for a person. It has no empty line, which would end a GTP response.

use std::fmt;

use crate::rules::{Color, Move, Position};

/// Prints the board with the legal moves starred, the disc counts and whose turn it is.
pub struct Diagram<'a>(pub &'a Position);

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        f.write_str("  ")?;
        ('a'..).take(position.size().side().into()).try_for_each(|letter| write!(f, " {letter}"))?;
        for square in position.size().squares() {
            if square.column() == 0 {
                write!(f, "\n{:2}", square.row() + 1)?;
            }
            let empty = if position.play(Move::Place(square)).is_ok() { '*' } else { '-' };
            write!(f, " {}", position.disc(square).map_or(empty, Color::symbol))?;
        }
        let [black, white] = Color::ALL.map(|color| position.count(color));
        write!(f, "\nBlack (X) {black}, White (O) {white}. ")?;
        if position.is_over() {
            write!(f, "The game is over: {}.", verdict(position))
        } else {
            write!(f, "{} {}.", position.turn(), if position.must_pass() { "must pass" } else { "to move" })
        }
    }
}

/// The official result of a finished game in words, with the winner's discs first.
pub fn verdict(position: &Position) -> String {
    let winner = Color::ALL.into_iter().find(|&color| position.final_margin(color) > 0);
    let first = winner.unwrap_or(Color::Black);
    let discs = format!("{}-{}", position.official_discs(first), position.official_discs(!first));
    winner.map_or_else(|| format!("a draw, {discs}"), |winner| format!("{winner} wins {discs}"))
}
