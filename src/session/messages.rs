//! What goes into a session and what comes out: search requests, events and refusals.

use std::time::Duration;

use thiserror::Error;

use crate::clock::Limits;
use crate::program::printable;
use crate::rules::{IllegalMove, Move, MovesError, Position};
use crate::search::{HashError, Report};

/// The number of a search. Later searches of a session have higher numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SearchId(pub u64);

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A move from the chosen strategy and level. The book may give it, unless the search is infinite or
    /// wants several lines.
    #[default]
    Play,
    /// The full engine's opinion, whatever the strategy and level, without the book.
    Analyse,
    /// The same, with the proof of the score counting as a limit.
    Solve,
}

/// A request to search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// What the search is for.
    pub purpose: Purpose,
    /// What ends it. The clock is that of the side to move.
    pub limits: Limits,
    /// Hold the best move back until `stop`.
    pub infinite: bool,
    /// Hold the best move back, and the clock too, until `ponder_hit` or `stop`.
    pub ponder: bool,
    /// Lines wanted, in place of the `MultiPV` option; `usize::MAX` for every move.
    pub multi_pv: Option<usize>,
    /// The only moves to consider; empty for all.
    pub only: Vec<Move>,
    /// The position to search, in place of the session's own.
    pub position: Option<Position>,
}

impl Go {
    /// A move to play, within these limits.
    pub fn play(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// The full engine's `lines` best moves, within these limits.
    pub fn analyse(limits: Limits, lines: usize) -> Self {
        Self { purpose: Purpose::Analyse, limits, multi_pv: Some(lines), ..Self::default() }
    }
}

/// News from the search thread, in order: one search's events all come before the next one's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// What a search has found so far. The last one agrees with [`Event::Best`]; `random` sends none.
    Progress {
        /// The search.
        id: SearchId,
        /// Its lines.
        report: Report,
    },
    /// A fault in the engine has ended a search. Its final event follows, with a legal move but no opinion of it.
    Failed {
        /// The search.
        id: SearchId,
        /// What went wrong.
        cause: Breakdown,
    },
    /// The end of a search.
    Best {
        /// The search.
        id: SearchId,
        /// The move to play is [`Report::best_move`], and the one to ponder on follows it in the best line.
        report: Report,
    },
    /// The end of a perft.
    Perft {
        /// The count.
        id: SearchId,
        /// The depth that was asked for.
        depth: u32,
        /// The leaves, or `None` if it was stopped.
        nodes: Option<u64>,
        /// The time that it took.
        elapsed: Duration,
    },
}

/// A panic in a search, with its message.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the search failed, which is a fault in Outflank: {0:?}")]
pub struct Breakdown(pub String);

/// Why a request was turned down. Nothing has changed.
#[derive(Debug, Error)]
pub enum Refusal {
    /// The request needs the search thread.
    #[error("a search is running: stop it first")]
    Busy,
    /// `ponder_hit` with no pondering search.
    #[error("no search is pondering")]
    NotPondering,
    /// `undo` at the start of the game.
    #[error("there is no move to undo")]
    NothingToUndo,
    /// The moves cannot be played.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// A search was restricted to a move that is not legal.
    #[error(transparent)]
    Candidate(#[from] IllegalMove),
    /// No option has this name.
    #[error("unknown option {name:?}: the options are {known}")]
    UnknownOption {
        /// The start of the name given.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// The option does not take this value.
    #[error("{name} must be {expected}, not {value:?}")]
    BadValue {
        /// The option.
        name: &'static str,
        /// What it takes.
        expected: String,
        /// The start of the value given.
        value: String,
    },
    /// The table does not fit in memory.
    #[error("Hash is too large: {0}")]
    Hash(HashError),
    /// The book file cannot be read.
    #[error("{}", printable(&format!("{_0:#}")))]
    Book(anyhow::Error),
    /// The search that was waited for broke down.
    #[error(transparent)]
    Breakdown(#[from] Breakdown),
}
