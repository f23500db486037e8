//! Why a record was not read, and where. Text from a file is quoted with escapes, so a message is safe to print.

use std::{fmt, io};

use thiserror::Error;

use super::{MAX_GAME_BYTES, MAX_LINE_BYTES, MAX_NESTING};
use crate::rules::{BoardError, Color, IllegalMove, Move};

/// Where a record stands in its source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file's name; empty for pasted text.
    pub source: String,
    /// The record's first line, from one; zero in a binary file.
    pub line: usize,
    /// The record's place among those of its source, from one; zero if the whole source is meant.
    pub number: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = [("line", self.line), ("game", self.number)].into_iter().filter(|&(_, count)| count > 0);
        let source = (!self.source.is_empty()).then(|| super::values::plain(&self.source));
        let parts: Vec<_> = source.into_iter().chain(counted.map(|(what, count)| format!("{what} {count}"))).collect();
        f.write_str(&if parts.is_empty() { "input".to_owned() } else { parts.join(", ") })
    }
}

/// A record or a whole source that could not be read.
#[derive(Debug, Error)]
#[error("{origin}: {fault}")]
pub struct ReadError {
    /// Where.
    pub origin: Origin,
    /// Why.
    pub fault: Fault,
}

/// What is wrong with a record or its source.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Fault {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A move breaks the rules.
    #[error("move {number} ({played}) is illegal: {cause}")]
    Illegal {
        /// Its number, from one; passes do not count.
        number: usize,
        /// The move.
        played: Move,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
    /// A move is given to the side that is not to move.
    #[error("move {number} ({played}) is given to {mover}, but it is {}'s turn", !*mover)]
    OutOfTurn {
        /// Its number, from one; passes do not count.
        number: usize,
        /// The move.
        played: Move,
        /// The side that the record names.
        mover: Color,
    },
    /// A set-up board is not a position.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A row of a diagram is too short or too long.
    #[error("row {number} of the board has {found} squares, not {wanted}")]
    Row {
        /// Its number, from one.
        number: usize,
        /// Its squares.
        found: usize,
        /// The squares that a row of this board has.
        wanted: usize,
    },
    /// A diagram has too few rows or too many.
    #[error("a board has 6, 8 or 10 rows, not {0}")]
    Rows(usize),
    /// A grid of move numbers skips one.
    #[error("move {0} is missing from the grid of move numbers")]
    MissingNumber(u32),
    /// A grid has a number twice.
    #[error("the number {0} is on the board twice: numbers stand for moves, and X, O and - for a position")]
    RepeatedNumber(u32),
    /// Text that begins as JSON is not.
    #[error("this is not valid JSON: {0}")]
    Json(serde_json::Error),
    /// JSON of some other shape.
    #[error("this JSON holds no game: it has no \"moves\", and is not Othello Quest's or Egaroucid's")]
    NoMoves,
    /// Some text is not what the format has in that place.
    #[error("expected {expected}, found {found:?}")]
    Syntax {
        /// What belongs there.
        expected: &'static str,
        /// The start of the text.
        found: String,
    },
    /// A kind of game or file that is recognised but not supported.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A line of moves has two legal readings.
    #[error("these moves may continue the line above or start a game: join the lines or put a blank one between")]
    Ambiguous,
    /// The source ends in the middle of a record.
    #[error("the record is cut short")]
    Truncated,
    /// A line is past [`MAX_LINE_BYTES`], or a record past [`MAX_GAME_BYTES`].
    #[error("a line is longer than the limit of {} MiB, or a game than that of {} MiB", MAX_LINE_BYTES >> 20, MAX_GAME_BYTES >> 20)]
    TooLong,
    /// Variations are nested past [`MAX_NESTING`].
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The source is neither text nor a WTHOR file.
    #[error("this is neither text nor a WTHOR game file")]
    Binary,
    /// A `.jou` or `.trn` file.
    #[error("this WTHOR file holds only names: give a .wtb file from the same folder")]
    NamesOnly,
    /// The source holds no record.
    #[error("no game or board found: the formats are transcript, GGF, SGF, PGN, WTHOR, OBF, FEN, JSON and diagrams")]
    NoRecord,
    /// One record was wanted.
    #[error("there is more than one game here, and only one is wanted")]
    Several,
}

impl Fault {
    pub(super) fn syntax(expected: &'static str, found: &str) -> Self {
        Self::Syntax { expected, found: found.trim().chars().take(24).collect() }
    }
}
