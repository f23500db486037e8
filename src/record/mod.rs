//! Game records: one [`Record`] type, read from every format that players meet and written to the text ones.
//!
//! A [`Reader`] streams the records of a file, of standard input or of pasted text. It recognises transcripts,
//! GGF, SGF, PGN, WTHOR, OBF, FEN, JSON and diagrams by their content, and replays every move, so a record is always
//! a legal game. A position is a record with no moves. A record's variations are edited as a [`Tree`].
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

mod board;
mod builder;
mod comment;
mod date;
mod detail;
mod error;
mod fen;
mod ggf;
mod header;
mod json;
mod kind;
mod lines;
mod movetext;
mod name;
mod node;
mod outcome;
mod pasted;
mod pgn;
mod position;
mod properties;
mod reader;
#[doc(hidden)]
pub mod results;
mod score_sheet;
mod sgf;
mod tag_pair;
mod text;
mod transcript;
mod tree;
mod turn;
mod values;
mod wthor;

use std::fmt;
use std::str::FromStr;

pub use detail::Detail;
pub use error::{Fault, Origin, ReadError};
pub use lines::{MAX_GAME_BYTES, MAX_LINE_BYTES};
pub use name::{Likeness, Name};
pub use node::{Mark, Node, NodeId, Note};
pub use outcome::{Ending, Outcome};
pub use properties::MAX_NESTING;
pub use reader::Reader;
pub use tree::Tree;

use crate::clock::{Clock, GameClock, Overtime, TimeControl};
use crate::rules::{Color, Game, IllegalMove, Move, Score};

/// A game or a position, with what its file says about it. Per-side arrays hold Black first.
///
/// The fields describe the main line. [`Record::tree`] gives that line together with its variations, comments and
/// marks, and [`Record::set_tree`] takes an edited tree back.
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
    /// What each side gets when its clock has run out.
    pub overtime: [Overtime; 2],
    /// One note for each of [`Game::moves`], passes included. Moves past the end of this list have none.
    pub notes: Vec<Note>,
    /// How many of the first moves, passes not counted, were given to the players, as in XOT.
    pub given: usize,
    /// The scores that an OBF line claims for moves in the last position, for the side to move.
    pub move_scores: Vec<(Move, Score)>,
    /// The other tags, in order and by their names in PGN, such as `Site` and `BlackElo`.
    pub tags: Vec<(String, String)>,
    /// The rest of [`Record::tree`].
    pub annotations: Annotations,
    /// What was wrong with the file's text, though the game could be read.
    pub warnings: Vec<String>,
}

/// A record's variations, comments and marks. Most records have none, and then pay nothing for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations(Option<Box<Tree>>);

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

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["a transcript", "GGF", "SGF", "PGN", "OBF"][*self as usize])
    }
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

    /// The recorded result, or else that of the last position if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result.or_else(|| Outcome::on_board(self.game.position()))
    }

    /// The value of one of [`Record::tags`].
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The whole game. Its main line is [`Record::game`] as that now stands, with its notes and its result.
    pub fn tree(&self) -> Tree {
        let start = self.game.start();
        let kept = self.annotations.0.as_deref().filter(|tree| tree[NodeId::START].position() == start);
        let mut tree = kept.cloned().unwrap_or_else(|| Tree::new(*start));
        tree.set_end(NodeId::START);
        for (_, played, note) in self.annotated() {
            let id = tree.extend(played).expect("a game holds only legal moves");
            tree[id].note = note;
        }
        // A result that the main line only borrows from the line that was played stays with that line.
        let (end, is_over) = (tree.end(), self.game.position().is_over());
        if is_over || tree.result() != self.result {
            tree[end].result = self.result;
        }
        tree
    }

    /// Replaces the moves, all that is said about them, and the result. The names, clocks and tags stay.
    pub fn set_tree(&mut self, tree: Tree) {
        self.result = tree.result();
        self.set_moves(tree);
    }

    /// Each side's allowance.
    pub fn controls(&self) -> [TimeControl; 2] {
        [0, 1].map(|side| TimeControl { overtime: self.overtime[side], ..self.clocks[side].into() })
    }

    /// The clocks after the last move, going by the times in the notes.
    pub fn game_clock(&self) -> GameClock {
        GameClock::replay(self.controls(), self.annotated().map(|(mover, played, note)| (mover, played, note.time)))
    }

    /// A side's clock in [`Record::game_clock`].
    pub fn clock_left(&self, color: Color) -> Option<Clock> {
        self.game_clock().left(color)
    }

    /// The record in a format. Texts with a line break after each make a file of several games.
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Transcript => transcript::write(self),
            Format::Ggf => ggf::write(self),
            Format::Sgf => sgf::write(self),
            Format::Pgn => pgn::write(self),
            Format::Obf => board::obf::write(self),
        }
    }

    /// Takes all of a tree but its result.
    fn set_moves(&mut self, mut tree: Tree) {
        let end = tree.end();
        (self.game, self.notes) = (tree.game(end), tree.notes(end));
        tree[end].result = None;
        let is_annotated = tree.has_variations() || tree.nodes().any(Node::is_annotated);
        self.annotations = Annotations(is_annotated.then(|| Box::new(tree)));
    }

    /// Each move with the side that made it and its note.
    fn annotated(&self) -> impl Iterator<Item = (Color, Move, Note)> + '_ {
        let first = self.game.start().turn();
        let movers = [first, !first].into_iter().cycle();
        movers.zip(self.game.moves()).enumerate().map(|(index, (mover, &played))| (mover, played, self.note(index)))
    }

    /// Puts the official result of a game that was played out in place of the recorded one. If that says something
    /// else, it is kept in a tag, with a warning.
    fn check_result(&mut self) {
        let (position, recorded) = (self.game.position(), self.result.filter(|it| it.ending == Ending::Normal));
        let Some((recorded, official)) = recorded.zip(Outcome::on_board(position)) else { return };
        if !recorded.agrees_with(position) {
            let [recorded, official] = [recorded, official].map(|result| result.text(position.size()));
            self.warnings
                .push(format!("the recorded result is {recorded}, but the moves give {official}, which is used"));
            self.tags.push((header::RECORDED_RESULT.to_owned(), recorded));
        }
        self.result = Some(official);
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
