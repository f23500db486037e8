//! The coursework format: a board in, one line out.
//!
//! The board is eight rows of `.` (free), `+` (Black) and `-` (White), then a line with the side to move.
//! The answer is a line such as `move c 4 nodes 123345 depth 12 minimax 27`; `move a -1` stands for no move.

use std::fmt::{self, Write};
use std::io::{BufReader, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytes;
use nom::Parser;
use nom::character::complete::{anychar, i32 as number, space0};
use nom::combinator::opt;
use nom::sequence::preceded;
use thiserror::Error;

use super::words::{Parsed, decimal, excerpt, failure, field, keyword, message, unknown};
use super::{LineError, Lines, SyntaxError};
use crate::rules::{BoardError, Color, Move, Position, Square};

const SIDE: usize = 8;

/// Why the input is not a board. Rows count from one.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum QuestionError {
    /// The input ends before this row.
    #[error("row {0} is missing: a board has {SIDE} rows")]
    MissingRow(usize),
    /// The row has too few or too many squares.
    #[error("row {0} has {1} squares, not {SIDE}")]
    RowLength(usize, usize),
    /// The row holds a character that is no square.
    #[error("row {0} holds {1:?}: use . for a free square, + for Black and - for White")]
    Symbol(usize, char),
    /// The row cannot be read as text.
    #[error("row {0}: {1}")]
    Line(usize, LineError),
    /// The input ends after the last row.
    #[error("the side to move is missing: put a line with + or - after row {SIDE}")]
    MissingSide,
    /// The line after the last row is not a side.
    #[error("expected the side to move, + or -, after row {SIDE}, found {0:?}")]
    Side(String),
    /// The rows are well formed, but no game leads to them.
    #[error("rows 4 and 5: {0}")]
    Board(#[from] BoardError),
}

/// The position that a program is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question(pub Position);

impl Question {
    /// Reads as far as the side to move, so that it does not wait for the end of input. Blanks and blank lines
    /// may stand anywhere.
    pub fn read(input: impl Read) -> Result<Self, QuestionError> {
        let mut lines = Lines::new(BufReader::new(DecodeReaderBytes::new(input)))
            .flat_map(|line| match line {
                Ok(line) => line.split('\r').map(|line| Ok(line.split_whitespace().collect::<String>())).collect(),
                Err(cause) => vec![Err(cause)],
            })
            .filter(|line| !line.as_ref().is_ok_and(String::is_empty));
        let mut squares = Vec::new();
        for row in 1..=SIDE {
            let line = lines.next().ok_or(QuestionError::MissingRow(row))?;
            squares.extend(parse_row(row, &line.map_err(|cause| QuestionError::Line(row, cause))?)?);
        }
        let line = lines.next().ok_or(QuestionError::MissingSide)?;
        let line = line.map_err(|cause| QuestionError::Line(SIDE + 1, cause))?;
        let turn = line.parse().ok().and_then(disc).flatten().ok_or_else(|| QuestionError::Side(excerpt(&line)))?;
        Ok(Self(Position::from_squares(&squares, turn)?))
    }
}

fn parse_row(row: usize, line: &str) -> Result<Vec<Option<Color>>, QuestionError> {
    let squares = line.chars().map(|symbol| disc(symbol).ok_or(QuestionError::Symbol(row, symbol)));
    let squares = squares.collect::<Result<Vec<_>, _>>()?;
    if squares.len() == SIDE { Ok(squares) } else { Err(QuestionError::RowLength(row, squares.len())) }
}

const fn symbol(disc: Option<Color>) -> char {
    match disc {
        None => '.',
        Some(Color::Black) => '+',
        Some(Color::White) => '-',
    }
}

fn disc(found: char) -> Option<Option<Color>> {
    [None, Some(Color::Black), Some(Color::White)].into_iter().find(|&disc| symbol(disc) == found)
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.size();
        for square in size.squares() {
            f.write_char(symbol(self.0.disc(square)))?;
            if square.column() + 1 == size.side() {
                f.write_char('\n')?;
            }
        }
        f.write_char(symbol(Some(self.0.turn())))
    }
}

/// A program's one line. The default is the answer for no legal move. Only the move must be readable: a figure
/// that is absent or garbled reads as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// `None` when there is no legal move.
    pub square: Option<Square>,
    /// Nodes visited.
    pub nodes: u64,
    /// Plies searched.
    pub depth: u32,
    /// The value of the position, from Black's side.
    pub minimax: i32,
}

impl FromStr for Answer {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        message(line, |name, input| {
            if name != "move" {
                return unknown(name);
            }
            let figure = |name| opt(preceded(keyword(name), field("a number", decimal))).map(Option::unwrap_or_default);
            let (_, (square, nodes, depth, minimax)) =
                (square, figure("nodes"), figure("depth"), figure("minimax")).parse(input)?;
            Ok(("", Self { square, nodes: nodes as u64, depth: depth as u32, minimax: minimax.round() as i32 }))
        })
    }
}

fn square(input: &str) -> Parsed<'_, Option<Square>> {
    let misspelt = || failure(SyntaxError::Expected("a column letter and a row number", excerpt(input.trim())));
    let parsed: Parsed<_> = (space0, anychar, space0, number).parse(input);
    match parsed.map_err(|_| misspelt())? {
        (rest, (_, _, _, -1)) => Ok((rest, None)),
        (rest, (_, column, _, row)) => {
            let played: Move = format!("{column}{row}").parse().map_err(|_| misspelt())?;
            Ok((rest, played.square()))
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square {
            Some(square) => write!(f, "move {} {}", char::from(b'a' + square.column()), square.row() + 1)?,
            None => f.write_str("move a -1")?,
        }
        write!(f, " nodes {} depth {} minimax {}", self.nodes, self.depth, self.minimax)
    }
}
