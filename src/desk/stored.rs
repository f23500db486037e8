//! A desk as data that outlives the program. The game is PGN, which holds all of a record.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::editor::Draft;
use super::findings::Findings;
use super::history::History;
use super::{Desk, Player, Refusal, Settings, View};
use crate::record::Record;
use crate::rules::parse_moves;

/// What the user has made, as opposed to where they are looking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    /// The game.
    pub pgn: String,
    /// The board in the editor, if that has been changed.
    pub draft: Option<Draft>,
}

/// A state that undo can return to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub work: Work,
    /// The moves that lead to the one on show.
    at: String,
    is_being_entered: bool,
    players: [Player; 2],
}

/// All of a desk but its settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    present: Snapshot,
    history: History,
    findings: Findings,
    view: View,
    was_used: bool,
    is_paused: bool,
    spent_ms: u64,
}

impl Stored {
    /// What the user had made, as it was written then.
    pub fn work(&self) -> &Work {
        &self.present.work
    }
}

impl Desk {
    /// What the user has made.
    pub fn work(&self) -> Work {
        Work { pgn: self.pgn(), draft: self.draft.clone() }
    }

    /// The desk as data. No time passes for it until it is loaded again.
    pub fn stored(&self) -> Stored {
        Stored {
            present: self.snapshot(),
            history: self.history.clone(),
            findings: self.findings.clone(),
            view: self.view,
            was_used: self.was_used,
            is_paused: self.is_paused,
            spent_ms: self.spent.as_millis() as u64,
        }
    }

    /// The desk that was stored.
    pub fn load(stored: Stored, settings: Settings) -> Result<Self, Refusal> {
        let Stored { present, history, findings, view, was_used, is_paused, spent_ms } = stored;
        let spent = Duration::from_millis(spent_ms);
        let mut desk = Self { history, findings, view, was_used, is_paused, spent, ..Self::new(settings) };
        desk.restore(present)?;
        Ok(desk)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let moves: Vec<_> = self.tree.game(self.at).moves().iter().map(ToString::to_string).collect();
        Snapshot {
            work: self.work(),
            at: moves.join(" "),
            is_being_entered: self.is_being_entered,
            players: self.players,
        }
    }

    pub(super) fn restore(&mut self, snapshot: Snapshot) -> Result<(), Refusal> {
        let Snapshot { work, at, is_being_entered, players } = snapshot;
        self.heading = work.pgn.parse::<Record>()?;
        self.tree = self.heading.tree();
        self.at = parse_moves(&at).ok().and_then(|moves| self.tree.find(&moves)).unwrap_or(self.tree.end());
        (self.draft, self.is_being_entered, self.players) = (work.draft, is_being_entered, players);
        Ok(())
    }
}
