//! The ways to choose a move, from a coin toss to the full engine, behind one trait.
//!
//! Every strategy plays on every board size, answers with a legal move however soon it is stopped, and draws all
//! its random numbers from the task's [`Dice`], so that a seed repeats its play.

mod custom;
mod level;
mod name;
mod random;

pub use custom::Custom;
pub use level::{Level, LevelError};
pub use name::{StrategyName, UnknownStrategy};
pub use random::Random;

use crate::rules::{Move, Position};
use crate::search::{Control, Report, Request};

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
}
