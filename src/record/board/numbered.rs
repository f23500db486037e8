//! A game as a grid of move numbers, as on a score sheet. The discs in it are the position before the first number.

use super::row::Cell;
use super::symbol;
use crate::record::builder::Builder;
use crate::record::{Fault, Record};
use crate::rules::{BoardError, Color, Position, Size, Square};

/// The symbols of a diagram's cells. A number stands on a square that was empty.
pub fn symbols(cells: &[Cell]) -> Vec<char> {
    cells.iter().map(|cell| if let Cell::Symbol(symbol) = cell { *symbol } else { '-' }).collect()
}

/// Whether a diagram has numbers in it.
pub fn is_grid(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| matches!(cell, Cell::Number(_)))
}

pub fn read(cells: &[Cell]) -> Result<Record, Fault> {
    let size = Size::from_side(cells.len().isqrt()).unwrap_or_default();
    let numbered = |(square, cell): (Square, &Cell)| match *cell {
        Cell::Number(number @ 1..) => Some((number, square)),
        _ => None,
    };
    let mut moves: Vec<_> = size.squares().zip(cells).filter_map(numbered).collect();
    moves.sort_unstable();
    let (symbols, usual) = (symbols(cells), Position::start(size));
    let discs = symbols.iter().filter(|&&letter| symbol::disc(letter).is_some()).count();
    // Numbers count from the first move shown, or from the start of the game.
    let first = moves.first().map(|&(number, _)| number).filter(|&first| first as usize + 3 == discs).unwrap_or(1);
    if moves.is_empty() {
        return Err(Fault::Board(BoardError::Symbol('0')));
    } else if let Some((wanted, &(found, _))) = (first..).zip(&moves).find(|(wanted, (found, _))| found != wanted) {
        return Err(if found < wanted { Fault::RepeatedNumber(found) } else { Fault::MissingNumber(wanted) });
    }
    let play = |start: Position| {
        let mut builder = Builder::new(start);
        moves.iter().try_for_each(|&(_, square)| builder.play(None, square.into()))?;
        Ok(builder.finish())
    };
    // The four first discs may be left out, or shown in the colours that they end in.
    if discs <= 4 {
        return play(usual)
            .or_else(|fault| symbol::position(&symbols, None).ok().and_then(|it| play(it).ok()).ok_or(fault));
    }
    let likely = symbol::position(&symbols, Some(Color::ALL[discs % 2]))?;
    play(likely).or_else(|fault: Fault| play(likely.with_turn(!likely.turn())).map_err(|_| fault))
}
