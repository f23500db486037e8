//! What a search has found so far.

use std::time::Duration;

pub use crate::rules::Certainty;
use crate::rules::{Move, Score};

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Legal moves in order, passes included. Empty only when the game is over.
    pub moves: Vec<Move>,
    /// For the side to move at the root.
    pub score: Score,
    /// Plies searched, passes not counted.
    pub depth: u32,
    /// How far the score can be trusted.
    pub certainty: Certainty,
}

/// The state of a search: its best lines and what they cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The best line first. Never empty.
    pub lines: Vec<Line>,
    /// Nodes visited.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play, or `None` when the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// Nodes a second.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
