//! The characters that stand for squares. Some are a disc on one board and mark a legal move on another, so their
//! meaning is settled for a whole board at once.

use crate::rules::{BoardError, Color, Move, Position, Square};

/// Each side's symbols, the surest first. Beside a surer one, the others may be marks.
const DISCS: [&[&str]; 2] = [&["●⚫⬤⬛■◆黒", "Bb", "Xx×", "#@", "*"], &["○⚪◯〇◇白", "Ww", "Oo"]];
const EMPTY: &str = "-._+·•・･□⬜🟩🟢−–—ー";

/// The side whose disc a symbol may be, and how many of that side's symbols are surer.
fn ranked(symbol: char) -> Option<(Color, usize)> {
    match symbol {
        '-' | '.' => None,
        _ => Color::ALL
            .into_iter()
            .find_map(|color| Some((color, DISCS[color as usize].iter().position(|alike| alike.contains(symbol))?))),
    }
}

/// The side whose disc a symbol may be.
pub fn disc(symbol: char) -> Option<Color> {
    ranked(symbol).map(|(color, _)| color)
}

pub fn is_symbol(letter: char) -> bool {
    match letter {
        '-' | 'X' | 'O' => true,
        _ if letter.is_ascii_alphanumeric() => "xobBwW".contains(letter),
        _ => EMPTY.contains(letter) || disc(letter).is_some(),
    }
}

/// The position that symbols draw. With no side given, Black moves, unless only White can play on the marks.
pub fn position(symbols: &[char], side: Option<Color>) -> Result<Position, BoardError> {
    let ranks: Vec<_> = symbols.iter().map(|&symbol| ranked(symbol)).collect();
    let surest = Color::ALL.map(|color| ranks.iter().flatten().filter(|it| it.0 == color).map(|it| it.1).min());
    let is_mark = |index: usize| ranks[index].is_some_and(|(color, rank)| Some(rank) != surest[color as usize]);
    let without = |is_dropped: &dyn Fn(usize) -> bool| {
        let discs: Vec<_> = (0..ranks.len()).map(|at| ranks[at].filter(|_| !is_dropped(at)).map(|it| it.0)).collect();
        Position::from_squares(&discs, side.unwrap_or(Color::Black))
    };
    let marked_turn = |position: Position| {
        let marks =
            || (0..ranks.len()).filter(|&at| is_mark(at)).map(|at| Square::from_index(at as u32, position.size()));
        let mut turns = Color::ALL.into_iter().map(|color| position.with_turn(color));
        turns.find(|turn| marks().all(|square| turn.play(Move::Place(square)).is_ok()))
    };
    match without(&is_mark).ok().and_then(marked_turn) {
        Some(position) => Ok(position.with_turn(side.unwrap_or(position.turn()))),
        // What marks no legal move is a disc after all. Only a star never is.
        None => without(&|at| is_mark(at) && symbols[at] == '*'),
    }
}
