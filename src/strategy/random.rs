//! The baseline: any legal move, each as likely as the next.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{Strategy, Task};
use crate::rules::Score;
use crate::search::{Certainty, Line, Report};

/// Plays a uniformly random legal move. It has no opinion of the position, so it reports no progress.
pub struct Random;

impl Strategy for Random {
    fn choose(&mut self, task: Task<'_>) -> Report {
        let moves = task.candidates().choose(task.dice).copied().into_iter().collect();
        let line = Line { moves, score: Score::ZERO, depth: 0, certainty: Certainty::Estimate };
        Report { lines: vec![line], nodes: 0, elapsed: Duration::ZERO }
    }
}
