//! The ways to choose a move, from a coin toss to the full engine, behind one trait.
//!
//! Every strategy plays on every board size, answers with a legal move however soon it is stopped, and draws all
//! its random numbers from the task's [`Dice`], so that a seed repeats its play.

mod custom;
mod expectimax;
mod level;
mod lookahead;
mod mcts;
mod minimax;
mod name;
mod random;
mod watch;
mod weights;

use std::time::Duration;

pub use custom::Custom;
pub use expectimax::Expectimax;
pub use level::{Level, LevelError};
pub use mcts::Mcts;
pub use minimax::Minimax;
pub use name::{StrategyName, UnknownStrategy};
pub use random::Random;

use crate::rules::{Move, Position, Score};
use crate::search::{Certainty, Control, Line, Report, Request};

/// The source of random numbers: a named generator, so that seeds keep their meaning.
pub type Dice = rand_xoshiro::Xoshiro256PlusPlus;

/// A way to choose a move.
pub trait Strategy {
    /// Chooses a move. The report's best line starts with it, and is empty only when the game is over.
    fn choose(&mut self, task: Task<'_>) -> Report;
}

/// One move to choose, with the means to choose it.
pub struct Task<'a> {
    /// Where to move.
    pub position: &'a Position,
    /// The limits, and how many lines are wanted.
    pub request: &'a Request,
    /// The stop signal and the running clock.
    pub control: &'a Control,
    /// The only source of chance.
    pub dice: &'a mut Dice,
    /// Is told of progress.
    pub observer: &'a mut dyn FnMut(&Report),
}

impl Task<'_> {
    /// The legal moves that the request allows.
    pub fn candidates(&self) -> Vec<Move> {
        let mut moves = self.position.legal_moves();
        moves.retain(|candidate| self.request.only.is_empty() || self.request.only.contains(candidate));
        moves
    }

    /// The answer when the game is over: no move, and the final margin.
    fn game_over(self) -> Report {
        let score = Score::from_discs(self.position.final_margin(self.position.turn()));
        let line = Line { moves: Vec::new(), score, depth: 0, certainty: Certainty::Exact };
        let report = Report { lines: vec![line], nodes: 0, elapsed: Duration::ZERO };
        (self.observer)(&report);
        report
    }
}
