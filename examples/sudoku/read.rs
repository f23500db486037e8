//! Reads puzzles from text: one a line, or as 9x9 grids.
//!
//! Blanks and the characters that people draw boxes with are ignored, and so are titles and `#` comments. A malformed
//! puzzle is one error, and the puzzles after it are still read.

use crate::grid::{CELLS, Grid};

/// A line with more cells than this is meant as a whole puzzle, not as a row.
const LONGEST_ROW: usize = 18;

/// A puzzle, or why the text in its place is none.
pub type Entry = Result<Grid, String>;

/// A line's number and its characters, without the layout.
struct Line(usize, Vec<char>);

/// Every puzzle in the text, in order.
pub fn read_puzzles(text: &str) -> Vec<Entry> {
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let content = line.split('#').next().unwrap_or_default();
        let symbols: Vec<char> = content.chars().filter(|&symbol| !is_layout(symbol)).collect();
        let letters = symbols.iter().filter(|symbol| symbol.is_alphabetic()).count();
        if line.trim().is_empty() {
            reader.end_paragraph();
        } else if 3 * letters > symbols.len() {
            reader.end_grid();
        } else if symbols.len() > LONGEST_ROW {
            reader.end_grid();
            reader.entries.push(grid(&[Line(number, symbols)], CELLS));
        } else if !symbols.is_empty() {
            reader.rows.push(Line(number, symbols));
            reader.paragraph += 1;
        }
    }
    reader.end_grid();
    reader.entries
}

fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace() || "|+-=,;\"[]".contains(symbol) || ('\u{2500}'..='\u{257f}').contains(&symbol)
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    /// Rows that are not yet part of an entry.
    rows: Vec<Line>,
    /// How many of them came after the last blank line.
    paragraph: usize,
}

impl Reader {
    /// A blank line ends a grid, unless it only sets off a row or a band of three.
    fn end_paragraph(&mut self) {
        if self.rows.len().is_multiple_of(9) || ![0, 1, 3, 6].contains(&self.paragraph) {
            self.end_grid();
        }
        self.paragraph = 0;
    }

    fn end_grid(&mut self) {
        let (rows, paragraph) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.paragraph));
        // A paragraph of whole grids owes nothing to stray rows above it.
        let whole = if paragraph.is_multiple_of(9) { paragraph } else { 0 };
        for rows in <[_; 2]>::from(rows.split_at(rows.len() - whole)) {
            if rows.len().is_multiple_of(9) {
                self.entries.extend(rows.chunks(9).map(|rows| grid(rows, 9)));
            } else {
                self.entries.push(Err(format!("line {}: a grid has 9 rows, not {}", rows[0].0, rows.len())));
            }
        }
    }
}

fn grid(lines: &[Line], width: usize) -> Entry {
    let mut digits = Vec::with_capacity(CELLS);
    for Line(number, symbols) in lines {
        for &symbol in symbols {
            let digit = if symbol == '.' { Some(0) } else { symbol.to_digit(10) };
            let digit = digit.ok_or_else(|| format!("line {number}: {symbol:?} is not 1-9, or . or 0 for a blank"))?;
            digits.push(digit as u8);
        }
        if symbols.len() != width {
            return Err(format!("line {number}: expected {width} cells, found {}", symbols.len()));
        }
    }
    Ok(Grid(digits.try_into().expect("the lines hold 81 cells between them")))
}
