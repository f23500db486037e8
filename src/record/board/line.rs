//! A whole board on one line: its squares, run together or in rows, perhaps after a label and before the side to move.

use super::{side, symbol};
use crate::rules::{BoardError, Color, Size};

/// No row of a diagram has this many symbols, and every board has more.
const MANY: usize = 18;

/// A line taken apart.
pub struct BoardLine<'a> {
    pub label: &'a str,
    /// The squares, and the side to move if it is written as a disc.
    pub symbols: Vec<char>,
    pub rest: &'a str,
    /// Whether the last symbol stands apart, as only the side to move does.
    ends_with_side: bool,
}

fn is_area(count: usize) -> bool {
    Size::ALL.iter().any(|size| size.area() as usize == count)
}

/// The next word past blanks, frames and row numbers, and what follows it. A zero is no row number, but a slip for `O`.
fn next_word(text: &str) -> (&str, &str) {
    let is_frame = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, '1'..='9' | '[' | ']' | '|' | '/' | '"' | '\'' | ',' | ':' | '=' | '`' | '\u{fe0f}')
    };
    let mut text = text;
    while let Some(rest) = text.strip_prefix("10").or_else(|| text.strip_prefix(is_frame)) {
        text = rest;
    }
    text.split_at(text.find(|letter| is_frame(letter) || letter == ';').unwrap_or(text.len()))
}

/// Whether a word is a good part of a board, perhaps mistyped.
pub fn is_mostly_squares(word: &str, least: usize) -> bool {
    let symbols = || word.chars().filter(|&letter| symbol::is_symbol(letter));
    word.len() >= least
        && symbols().count() >= least.max(word.chars().count() * 3 / 4)
        && symbols().any(|letter| matches!(letter, 'X' | 'x' | 'O' | 'o'))
}

impl<'a> BoardLine<'a> {
    /// The board on a line, if it has one or a good part of one.
    pub fn find(line: &'a str) -> Option<Self> {
        let found = Self::scan(line);
        let has_discs = found.symbols.iter().any(|&letter| !"*#".contains(letter) && symbol::disc(letter).is_some());
        let has_stars = found.is_whole() && found.symbols.contains(&'*') && found.symbols.contains(&'-');
        let is_board = found.symbols.len() >= MANY && (has_discs || has_stars);
        (is_board || is_mostly_squares(next_word(found.rest).0, MANY)).then_some(found)
    }

    /// The first long run of symbols on a line.
    pub fn scan(line: &'a str) -> Self {
        let mut found = Self {
            label: "",
            symbols: Vec::new(),
            rest: line.strip_prefix("BO[").unwrap_or(line),
            ends_with_side: false,
        };
        let mut longest = 0;
        // After a board that is run together, and its side, come moves and not more squares.
        while !(longest > MANY && is_area(found.symbols.len().wrapping_sub(1))) {
            let (word, after) = next_word(found.rest);
            let length = word.chars().count();
            // The letter of a square, as in `b3`, is no disc.
            let is_square =
                length == 1 && word.contains(['b', 'B']) && after.starts_with(|it: char| it.is_ascii_digit());
            let is_squares = !word.is_empty() && !is_square && word.chars().all(symbol::is_symbol);
            if !is_squares && (word.is_empty() || found.symbols.len() >= MANY || is_mostly_squares(word, MANY)) {
                break;
            } else if found.symbols.len() < 4 && length > MANY || !is_squares {
                found.symbols.clear();
                found.label = &line[..line.len() - after.len() - if is_squares { word.len() } else { 0 }];
            }
            found.symbols.extend(word.chars().filter(|_| is_squares));
            longest = longest.max(if is_squares { length } else { 0 });
            (found.rest, found.ends_with_side) = (after, length == 1 && longest > 1);
        }
        found
    }

    /// Whether there are as many symbols as a board has, with or without its side.
    pub fn is_whole(&self) -> bool {
        is_area(self.symbols.len()) || is_area(self.symbols.len().wrapping_sub(1))
    }

    /// Adds the next line of a board that was wrapped.
    pub fn join(&mut self, next: BoardLine<'a>) {
        self.symbols.extend(next.symbols);
        (self.rest, self.ends_with_side) = (next.rest, next.ends_with_side);
    }

    /// The squares and the side that follows them, or the likeliest cause that they are no board.
    pub fn squares(&self) -> Result<(&[char], Option<Color>), BoardError> {
        let count = self.symbols.len();
        let side = self.symbols.last().and_then(|&last| symbol::disc(last));
        let (word, _) = next_word(self.rest);
        let stray = word.chars().find(|&letter| !symbol::is_symbol(letter)).filter(|_| side::named(word).is_none());
        match (side, stray) {
            (Some(_), _) if is_area(count - 1) => Ok((&self.symbols[..count - 1], side)),
            (Some(_), _) if self.ends_with_side && count > MANY => Err(BoardError::SquareCount(count - 1)),
            _ if is_area(count) => Ok((&self.symbols, None)),
            (_, Some(stray)) => Err(BoardError::Symbol(stray)),
            _ => Err(BoardError::SquareCount(count)),
        }
    }
}
