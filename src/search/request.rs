//! What a caller asks of a search.

use std::time::Duration;

use crate::clock::Limits;
use crate::rules::Move;

/// What the search scores positions by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// The official final margin, with the strongest evaluation for the board size.
    #[default]
    Margin,
    /// The same, but a proof settles only the sign of the score: win, draw or loss.
    Outcome,
    /// The mover's discs minus the opponent's, with ±100 discs for a decided game and no selective pruning.
    DiscCount,
}

/// The settings of one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// What ends the search.
    pub limits: Limits,
    /// How many of the best moves get a score and a line; `usize::MAX` for all.
    pub multi_pv: usize,
    /// What the search scores positions by.
    pub objective: Objective,
    /// The only moves to consider; empty for all legal moves.
    pub only: Vec<Move>,
    /// Time that each timed move loses outside the search.
    pub overhead: Duration,
    /// Whether only the move matters, as in a game. Under a time limit a forced move is then answered at once, with
    /// a score that means little.
    pub move_only: bool,
}

impl Request {
    /// A search for the best move within these limits.
    pub fn new(limits: Limits) -> Self {
        let (objective, overhead) = (Objective::Margin, Duration::ZERO);
        Self { limits, multi_pv: 1, objective, only: Vec::new(), overhead, move_only: false }
    }
}

/// A search for the proven margin and a best move.
impl Default for Request {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}
