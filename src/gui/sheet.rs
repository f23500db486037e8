//! Games as the page lists them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::record::results::{GameLine, ReplayError};
use crate::record::{Ending, Format, Note, Outcome, Record};
use crate::rules::{Color, Score};

/// The games of a file, and why any others in it could not be read.
#[derive(Default, Serialize)]
pub struct Collection {
    pub games: Vec<Sheet>,
    pub problems: Vec<String>,
    /// The flaws of games that were read all the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Collection {
    pub fn add(&mut self, game: Result<Sheet, String>) {
        match game {
            Ok(sheet) => self.games.push(sheet),
            Err(problem) => self.problems.push(problem),
        }
    }

    pub fn count(&self) -> usize {
        self.games.len() + self.problems.len()
    }
}

/// What a list shows of a game.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    names: [String; 2],
    event: String,
    date: String,
    /// The discs, or how the game was lost and by whom; empty for an unfinished game.
    result: String,
    /// The main line.
    moves: String,
}

impl Summary {
    pub fn of(record: &Record) -> Self {
        let result = |outcome: Outcome| {
            let points = outcome.winner.map_or("½–½", |winner| ["1–0", "0–1"][winner as usize]);
            match (outcome.ending, outcome.discs(record.game.start().size())) {
                (Ending::Normal, Some([black, white])) => format!("{black}–{white}"),
                (Ending::Normal, None) => points.to_owned(),
                (ending, _) => format!("{points} {ending}"),
            }
        };
        Self {
            names: record.names.clone(),
            event: record.event.clone(),
            date: record.date.clone(),
            result: record.outcome().map(result).unwrap_or_default(),
            moves: record.game.transcript(),
        }
    }
}

/// A game of a file or a tournament.
#[derive(Serialize)]
pub struct Sheet {
    /// Its place there.
    number: u64,
    #[serde(flatten)]
    summary: Summary,
    /// All of it, as the page sends it back to put it on the board.
    text: String,
}

impl Sheet {
    pub fn new(number: u64, record: Record) -> Self {
        Self { number, summary: Summary::of(&record), text: record.to_text(Format::Pgn) }
    }

    /// A game from a referee's results.
    pub fn from_results(line: &GameLine) -> Result<Self, ReplayError> {
        let game = line.replay()?;
        let chosen = line.plies.iter().map(|ply| Note {
            score: ply.score.map(Score::from_f64),
            time: Duration::try_from_secs_f64(ply.ms / 1e3).ok(),
            depth: ply.depth,
        });
        let mut placed = std::iter::repeat_n(Note::default(), line.opening).chain(chosen);
        let notes = game.moves().iter().map(|played| played.square().and_then(|_| placed.next()).unwrap_or_default());
        let mut record = Record {
            names: Color::ALL.map(|color| line.name(color).to_owned()),
            result: line.outcome(),
            notes: notes.collect(),
            given: line.opening,
            ..Record::new(game)
        };
        if let Some(reason) = &line.reason {
            let mut tree = record.tree();
            let end = tree.end();
            tree[end].add_comment(reason);
            record.set_tree(tree);
        }
        Ok(Self::new(line.game, record))
    }
}
