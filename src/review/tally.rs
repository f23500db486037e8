//! One side's account in a review.

use std::cmp::Reverse;

use super::Verdict;
use crate::rules::{Color, Score};

/// How many of a side's mistakes are singled out.
const WORST: usize = 3;

/// What one side lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The discs lost in all.
    pub loss: Score,
    /// The part of that which is proven.
    pub proven_loss: Score,
    /// The costliest moves, worst first and then earliest first. Moves that lost nothing are never among them.
    pub worst: Vec<Verdict>,
}

impl Tally {
    /// Adds up a side's verdicts, which may come in any order.
    pub fn of(verdicts: &[Verdict], color: Color) -> Self {
        let mut worst: Vec<_> =
            verdicts.iter().filter(|verdict| verdict.mover == color && verdict.loss() > Score::ZERO).copied().collect();
        let add = |total, verdict: &Verdict| total + verdict.loss();
        let loss = worst.iter().fold(Score::ZERO, add);
        let proven_loss = worst.iter().filter(|verdict| verdict.proven).fold(Score::ZERO, add);
        worst.sort_by_key(|verdict| (Reverse(verdict.loss()), verdict.index));
        worst.truncate(WORST);
        Self { loss, proven_loss, worst }
    }
}
