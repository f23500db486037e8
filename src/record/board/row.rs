//! One line of a diagram: a row of cells, the column letters, or a piece of frame.

use std::ops::Range;

use super::symbol;
use crate::rules::Size;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The most cells in a row, with its number on both sides.
const MAX_CELLS: usize = 12;

/// What a diagram shows in one place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Symbol(char),
    Number(u32),
    Blank,
}

/// The cells that a line begins with, past any margin, each with the characters that it takes up.
pub struct Row {
    pub cells: Vec<(Cell, Range<usize>)>,
    letters: Vec<char>,
}

impl Row {
    pub fn of(line: &str) -> Self {
        let letters: Vec<_> = line.replace("[ ]", "[-]").chars().collect();
        let boxed = [&BARS[..], &['\t'], &[','], &[';']].into_iter().find_map(|walls| boxed(&letters, walls));
        Self { cells: boxed.unwrap_or_else(|| spaced(&letters, 0..letters.len()).0), letters }
    }

    /// Whether there are enough cells for a row, and not so many that they are something else.
    pub fn is_plausible(&self, least: usize) -> bool {
        let is_long_run = self.cells.len() > MAX_CELLS && self.pitch(MAX_CELLS) == Some(1) && self.pitch(2) == Some(1);
        self.cells.len() >= least && !is_long_run
    }

    /// Whether this is a whole row and no more, with something in it besides `#`, which also begins a comment.
    pub fn is_exact(&self) -> bool {
        Size::from_side(self.cells.len()).is_some()
            && self.cells.iter().all(|(cell, _)| matches!(cell, Cell::Symbol(_)))
            && self.cells.iter().any(|(cell, _)| *cell != Cell::Symbol('#'))
    }

    /// The number that the row begins with.
    pub fn label(&self) -> Option<u32> {
        if let (Cell::Number(number), _) = self.cells.first()? { Some(*number) } else { None }
    }

    /// How far a cell stands from the one before it.
    pub fn pitch(&self, place: usize) -> Option<usize> {
        Some(self.cells.get(place)?.1.start - self.cells.get(place.checked_sub(1)?)?.1.start)
    }

    /// Whether the row is a run of hyphens, which may be empty squares or a line under a title.
    pub fn is_ruler(&self) -> bool {
        self.pitch(1) == Some(1) && self.cells.iter().all(|(cell, _)| *cell == Cell::Symbol('-'))
    }

    /// The text from a column on.
    pub fn text_from(&self, column: usize) -> String {
        self.letters.iter().skip(column).collect()
    }
}

/// Cells between walls, where a blank is an empty square.
fn boxed(letters: &[char], walls: &[char]) -> Option<Vec<(Cell, Range<usize>)>> {
    let (mut cells, mut start) = (Vec::new(), 0);
    for field in letters.split(|letter| walls.contains(letter)).take(MAX_CELLS + 2) {
        let range = start..start + field.len();
        start = range.end + 1;
        let is_outside = walls == BARS && (range.start == 0 || field.is_empty());
        match spaced(letters, range.clone()) {
            (found, true) if found.len() == 1 => cells.push((found[0].0, range)),
            (found, _) if found.is_empty() && is_outside => {}
            _ if field.iter().all(|&letter| is_gap(letter)) => cells.push((Cell::Blank, range)),
            _ => break,
        }
    }
    (cells.len() >= 6).then_some(cells)
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || BARS.contains(&letter) || ",;:'\"()[]{}<>\u{fe0f}".contains(letter)
}

/// Cells that are spaced or run together, and whether they reach to the end of the range.
fn spaced(letters: &[char], range: Range<usize>) -> (Vec<(Cell, Range<usize>)>, bool) {
    let (mut cells, mut at, letters) = (Vec::new(), range.start, &letters[..range.end]);
    while at < range.end && cells.len() <= MAX_CELLS {
        let run = |test: fn(&char) -> bool| letters[at..].iter().take_while(|letter| test(letter)).count();
        let (digits, word) = (run(char::is_ascii_digit), run(char::is_ascii_alphabetic));
        let is_square = word == 1
            && letters.get(at + 1).is_some_and(char::is_ascii_digit)
            && letters[at] <= 'j'
            && !matches!(letters[at], 'K'..='Z');
        let is_word = is_square || !letters[at..at + word].iter().all(|&letter| symbol::is_symbol(letter));
        let stands_alone =
            |length| letters.get(at + length).is_none_or(|&it| is_gap(it)) && (at == 0 || is_gap(letters[at - 1]));
        let (cell, length) = match letters[at..] {
            ['(', ')', ..] => (Some(Cell::Symbol('O')), 2),
            // A grid of numbers has cells that are two characters wide.
            [letter, twin, ..]
                if letter == twin && letter.is_ascii() && symbol::is_symbol(letter) && stands_alone(2) =>
            {
                (Some(Cell::Symbol(letter)), 2)
            }
            [letter, ..] if is_gap(letter) => (None, 1),
            // The point of a row number, as in `1. `, is no empty square.
            ['.', ' ', ..] if matches!(cells[..], [(Cell::Number(_), Range { end, .. })] if end == at) => (None, 1),
            _ if (1..=2).contains(&digits) => {
                (String::from_iter(&letters[at..at + digits]).parse().ok().map(Cell::Number), digits)
            }
            [letter, ..] if !is_word && symbol::is_symbol(letter) => (Some(Cell::Symbol(letter)), 1),
            _ if cells.is_empty() && !is_square => (None, word.max(digits).max(1)),
            _ => break,
        };
        cells.extend(cell.map(|cell| (cell, at..at + length)));
        at += length;
    }
    (cells, at >= range.end)
}

/// Where the columns stand, if a line is their letters or their numbers.
pub fn heading(line: &str) -> Option<Vec<usize>> {
    let mut marks = line.chars().enumerate().filter(|(_, letter)| letter.is_alphanumeric()).peekable();
    let first = marks.peek().map(|(_, letter)| *letter).filter(|first| "aA01".contains(*first))?;
    let in_order = marks.zip(first..).take_while(|((_, letter), wanted)| letter == wanted);
    Some(in_order.map(|((column, _), _)| column).collect::<Vec<_>>()).filter(|columns| columns.len() >= 6)
}

/// Whether a line only draws a border.
pub fn is_frame(line: &str) -> bool {
    let is_drawing = |letter: char| ('\u{2500}'..='\u{257f}').contains(&letter) && !BARS.contains(&letter);
    let strokes = line.matches(['-', '_']).count();
    line.chars().all(|letter| is_drawing(letter) || is_gap(letter) || "-_+=".contains(letter))
        && (strokes > 10 || strokes > 0 && line.contains('+') || line.contains(|it| it == '=' || is_drawing(it)))
}
