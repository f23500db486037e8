//! The answers that let GoGui use the engine as its rule-keeper.

use crate::dialect::diagram::verdict;
use crate::protocol::gtp::Columns;
use crate::rules::{Color, Move, Position};

/// The rows from the last to the first, since Go numbers them from the bottom.
pub fn board(position: &Position) -> String {
    let size = position.size();
    let symbols: Vec<_> = size.squares().map(|square| position.disc(square).map_or('.', Color::symbol)).collect();
    symbols.chunks(size.side().into()).rev().map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// GoGui looks for squares in upper case and `pass` in lower case, and takes no moves for the end of the game.
pub fn legal_moves(position: &Position, columns: Columns) -> String {
    let spell = |played| match played {
        Move::Pass => played.to_string(),
        Move::Place(_) => columns.write(played).to_ascii_uppercase(),
    };
    position.legal_moves().into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

pub fn final_result(position: &Position) -> String {
    if position.is_over() { format!("Game over: {}.", verdict(position)) } else { "The game is not over.".to_owned() }
}
