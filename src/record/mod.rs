//! Game records: one [`Record`] type, read from every format that players meet and written to the text ones.
//!
//! A [`Reader`] streams the records of a file, of standard input or of pasted text. It recognises transcripts,
//! GGF, SGF, PGN, WTHOR and OBF by their content, and replays every move, so a record is always a legal game.
//! A position is a record with no moves.
//!
//! ```
//! use outflank::record::{Format, Reader, Record};
//!
//! let record: Record = "1. F5 D6  2. C3".parse()?;
//! let ggf = record.to_text(Format::Ggf);
//! for record in Reader::from_text(&ggf) {
//!     assert_eq!(record?.to_text(Format::Transcript), "f5d6c3");
//! }
//! # Ok::<(), outflank::record::ReadError>(())
//! ```

mod error;
mod ggf;
mod lines;
mod movetext;
mod obf;
mod outcome;
mod pgn;
mod reader;
#[doc(hidden)]
pub mod results;
mod sgf;
mod text;
mod transcript;
mod tree;
mod values;
mod wthor;

use std::str::FromStr;
use std::time::Duration;

pub use error::{Fault, Origin, ReadError};
pub use lines::MAX_GAME_BYTES;
pub use outcome::{Ending, Outcome};
pub use reader::Reader;
pub use tree::MAX_NESTING;

use crate::clock::Clock;
use crate::rules::{Color, Game, IllegalMove, Move, Score};

/// A game or a position, with what its file says about it. Per-side arrays hold Black first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The start position and the moves.
    pub game: Game,
    /// The players; empty where unknown.
    pub names: [String; 2],
    /// The tournament or place; empty if unknown.
    pub event: String,
    /// The date as the file spells it; empty if unknown.
    pub date: String,
    /// The recorded result.
    pub result: Option<Outcome>,
    /// The clocks at the start of the game.
    pub clocks: [Option<Clock>; 2],
    /// One note for each of [`Game::moves`], passes included. Moves past the end of this list have none.
    pub notes: Vec<Note>,
    /// How many of the first moves, passes not counted, were given to the players, as in XOT.
    pub given: usize,
    /// The scores that an OBF line claims for moves in the last position, for the side to move.
    pub move_scores: Vec<(Move, Score)>,
}

/// What a player said about one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The score for the side that moved.
    pub score: Option<Score>,
    /// The time spent.
    pub time: Option<Duration>,
    /// The depth searched.
    pub depth: Option<u32>,
}

/// A text format that records can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One game a line, run together, passes left out; a set-up board goes in front
    Transcript,
    /// One game a line, as NBoard and GGS write it
    Ggf,
    /// Smart Game Format, as Quarry writes it
    Sgf,
    /// Tags and numbered moves, as game sites write it
    Pgn,
    /// The last position of each game, one a line
    Obf,
}

impl Record {
    /// A record of a game and nothing else.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Plays a move as [`Game::play`] does, and keeps its note.
    pub fn play(&mut self, played: Move, note: Note) -> Result<(), IllegalMove> {
        self.game.play(played)?;
        if note != Note::default() {
            self.notes.resize(self.game.moves().len() - 1, Note::default());
            self.notes.push(note);
        }
        Ok(())
    }

    /// The note on the move at this index of [`Game::moves`].
    pub fn note(&self, index: usize) -> Note {
        self.notes.get(index).copied().unwrap_or_default()
    }

    /// A side's clock after the last move, going by the times in the notes.
    pub fn clock_left(&self, color: Color) -> Option<Clock> {
        let mut clock = self.clocks[color as usize]?;
        let times = self.annotated().filter(|&(mover, ..)| mover == color).filter_map(|(.., note)| note.time);
        times.for_each(|time| clock.charge(time));
        Some(clock)
    }

    /// The record in a format. Texts with a line break after each make a file of several games.
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Transcript => transcript::write(self),
            Format::Ggf => ggf::write(self),
            Format::Sgf => sgf::write(self),
            Format::Pgn => pgn::write(self),
            Format::Obf => obf::write(self),
        }
    }

    /// Each move with the side that made it and its note.
    fn annotated(&self) -> impl Iterator<Item = (Color, Move, Note)> + '_ {
        let first = self.game.start().turn();
        let movers = [first, !first].into_iter().cycle();
        movers.zip(self.game.moves()).enumerate().map(|(index, (mover, &played))| (mover, played, self.note(index)))
    }

    /// Plays a move from a file, which may name the side that made it. Passes after the end mean nothing.
    fn replay(&mut self, mover: Option<Color>, played: Move, note: Note) -> Result<(), Fault> {
        let position = *self.game.position();
        if played == Move::Pass && position.is_over() {
            return Ok(());
        }
        let number = (self.game.start().empties() - position.empties()) as usize + 1;
        self.play(played, note).map_err(|cause| Fault::Illegal { number, played, cause })?;
        match mover {
            Some(mover) if mover == self.game.position().turn() => Err(Fault::OutOfTurn { number, played, mover }),
            _ => Ok(()),
        }
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

/// Reads text that holds exactly one game or board, in any text format. It never opens a file.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::from_text(text).only()
    }
}
