//! A board with a row on each line, whatever its margins, frames and side panel.

use super::row::{self, Cell, Row};
use super::symbol;
use crate::record::Fault;
use crate::record::lines::Lines;
use crate::record::pasted::as_typed;
use crate::rules::Size;

/// More lines than the largest diagram has, with a frame between its rows.
const MAX_LINES: usize = 48;

/// The cells of a diagram, row by row from `a1`, and the text beside them.
pub struct Diagram {
    pub cells: Vec<Cell>,
    /// A line for each row.
    pub panel: String,
}

/// Whether a line may be the first of a diagram.
pub fn starts(line: &str) -> bool {
    row::heading(line).is_some() || !row::is_frame(line) && Row::of(line).is_plausible(6)
}

/// Takes the diagram that begins on the next line. If there is none after all, it takes nothing.
pub fn read(lines: &mut Lines) -> Option<Result<Diagram, Fault>> {
    let (block, length) = Block::find(lines);
    let is_drawn = |(cell, _): &(Cell, _)| {
        matches!(*cell, Cell::Number(_)) || matches!(*cell, Cell::Symbol(it) if symbol::disc(it).is_some())
    };
    (block.rows.len() >= 4 && block.rows.iter().any(|row| row.cells.iter().any(is_drawn))).then(|| {
        lines.skip(length);
        block.diagram()
    })
}

#[derive(Default)]
struct Block {
    columns: Option<Vec<usize>>,
    rows: Vec<Row>,
    /// Whether the letters run down the side, and the numbers along the top.
    is_transposed: bool,
}

impl Block {
    /// The rows ahead, and how many lines they and their frames take up.
    fn find(lines: &mut Lines) -> (Self, usize) {
        let (mut block, mut length) = (Self::default(), 0);
        for at in 0..MAX_LINES {
            let Some(line) = lines.peek(at).map(|line| as_typed(line).into_owned()) else { break };
            let line = block.number_lettered_row(line);
            let row = Row::of(&line);
            if let Some(columns) = row::heading(&line) {
                if !block.rows.is_empty() {
                    // Letters with a row below them head the next diagram.
                    length = if lines.peek(at + 1).is_some_and(|next| Row::of(next).is_plausible(6)) {
                        length
                    } else {
                        at + 1
                    };
                    break;
                }
                block.columns = Some(columns);
            } else if !row::is_frame(&line) {
                match block.takes(&row) {
                    true => block.rows.push(row),
                    false if line.trim().is_empty() && at == length && !block.is_square() => continue,
                    false => break,
                }
            }
            length = at + 1;
        }
        if block.rows.iter().any(|row| row.label().is_some() || row.pitch(1) != Some(1)) {
            block.rows.retain(|row| !row.is_ruler());
        }
        (block, length)
    }

    /// A line with its number in place of its letter, if it begins with the letter of the next row.
    fn number_lettered_row(&mut self, line: String) -> String {
        let (letter, text) = (char::from(b'a' + self.rows.len() as u8), line.trim_start());
        let is_labelled =
            text.starts_with([letter, letter.to_ascii_uppercase()]) && text[1..].starts_with([' ', '|', '\t', ':']);
        if !is_labelled
            || self.columns.is_none()
            || row::heading(&line).is_some()
            || !self.rows.is_empty() && !self.is_transposed
        {
            return line;
        }
        self.is_transposed = true;
        line.replacen(&text[..1], &self.rows.len().to_string(), 1)
    }

    fn takes(&self, row: &Row) -> bool {
        let [first, last] = [self.rows.first(), self.rows.last()].map(|row| row.and_then(Row::label));
        let is_next =
            row.label().is_some() && row.label() == last.map(|last| last + 1).or(self.columns.as_ref().map(|_| 1));
        let starts_again = self.rows.len() >= 6 && self.is_labelled() && row.label() == first;
        // The tenth of the columns' numbers is out of their order, and so is not among them.
        let side = self.columns.as_ref().map(|columns| columns.len().next_multiple_of(2));
        let is_beyond = self.is_labelled() && side == Some(self.rows.len());
        !starts_again
            && !is_beyond
            && (row.is_plausible(if self.rows.is_empty() { 6 } else { 4 }) || is_next && self.columns.is_some())
    }

    /// Whether there are as many rows as a row has cells.
    fn is_square(&self) -> bool {
        let count = self.rows.len();
        Size::from_side(count).is_some()
            && self.rows.iter().any(|row| row.cells.len() <= count + 1)
            && self.columns.as_ref().is_none_or(|columns| columns.len() <= count)
    }

    /// Whether the rows begin with their numbers, which may count up or down.
    fn is_labelled(&self) -> bool {
        let labels = || self.rows.iter().map(Row::label);
        labels().all(|label| label.is_some_and(|label| label <= 10))
            && (labels().is_sorted() || labels().rev().is_sorted())
    }

    fn diagram(mut self) -> Result<Diagram, Fault> {
        let (side, skipped) = (self.rows.len(), usize::from(self.is_labelled()));
        Size::from_side(side).ok_or(Fault::Rows(side))?;
        if skipped == 1 && self.rows[0].label() > self.rows[1].label() {
            self.rows.reverse();
        }
        let by_count = (1..).zip(&self.rows).map(|(number, row)| counted(row, skipped, number, side));
        let rows = by_count.collect::<Result<Vec<_>, _>>().or_else(|fault| self.by_column().ok_or(fault))?;
        let panel = self.rows.iter().zip(&rows).map(|(row, (_, end))| row.text_from(*end) + "\n").collect();
        let cell =
            |row: usize, column: usize| if self.is_transposed { rows[column].0[row] } else { rows[row].0[column] };
        Ok(Diagram { cells: (0..side * side).map(|at| cell(at / side, at % side)).collect(), panel })
    }

    /// The rows of a diagram whose empty squares are blank, going by the letters above them.
    fn by_column(&self) -> Option<Vec<(Vec<Cell>, usize)>> {
        let columns = self.columns.as_ref().filter(|columns| self.is_labelled() && columns.len() == self.rows.len())?;
        let end = columns.last()? + 2;
        let placed = |row: &Row| {
            let mut cells = vec![Cell::Blank; columns.len()];
            for (cell, range) in row.cells[1..].iter().filter(|(_, range)| range.start < end) {
                cells[columns.iter().position(|column| range.contains(column))?] = *cell;
            }
            Some((cells, end))
        };
        let rows: Vec<_> = self.rows.iter().map(placed).collect::<Option<_>>()?;
        // Where empty squares are mostly drawn, a blank one is a square that is missing.
        let count =
            |kinds: &[Cell]| rows.iter().flat_map(|(cells, _)| cells).filter(|cell| kinds.contains(cell)).count();
        (count(&[Cell::Blank]) > count(&[Cell::Symbol('-'), Cell::Symbol('.')])).then_some(rows)
    }
}

/// The squares of a row whose empty ones are drawn, and the column where they end.
fn counted(row: &Row, skipped: usize, number: usize, side: usize) -> Result<(Vec<Cell>, usize), Fault> {
    let is_in_step = |place: &usize| {
        matches!(row.cells[*place].0, Cell::Symbol(_))
            && row.pitch(*place) <= row.pitch(skipped + 1).max(row.pitch(skipped + 2))
    };
    let surplus = (skipped + side..row.cells.len()).take_while(is_in_step).count();
    // A short row must not borrow from the side panel. Cells differ a little in width, by their digits and marks.
    let pitches = || (skipped + 1..skipped + side).map_while(|place| row.pitch(place));
    let widest = pitches().min().unwrap_or(0) + 3;
    let found = (row.cells.len() - skipped).min(1 + pitches().take_while(|&pitch| pitch <= widest).count()) + surplus;
    // The side to move may follow the last square.
    let is_side = number == side
        && surplus == 1
        && matches!(row.cells[skipped + side].0, Cell::Symbol(it) if symbol::disc(it).is_some());
    let cells = row.cells.get(skipped..skipped + side).filter(|_| found == side + usize::from(is_side));
    let cells = cells.ok_or(Fault::Row { number, found, wanted: side })?;
    Ok((cells.iter().map(|(cell, _)| *cell).collect(), cells[side - 1].1.end))
}
