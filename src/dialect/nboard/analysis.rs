//! `analyze`: the review of a game, told as Black's score in each position from the last to the first.

use std::io;

use crossbeam_channel::Receiver;

use crate::protocol::nboard::Reply;
use crate::record::Record;
use crate::review::{Effort, Running, Verdict};
use crate::rules::Color;
use crate::session::Session;

/// Dropping it stops the review.
pub struct Analysis {
    review: Running,
    moves: usize,
}

impl Analysis {
    pub fn start(session: &Session, effort: Effort) -> io::Result<Self> {
        let record = Record::new(session.game().clone());
        let options = session.options();
        let review = Running::start(&record, effort, session.kernel(), options.threads, options.hash)?;
        Ok(Self { review, moves: record.game.moves().len() })
    }

    pub fn verdicts(&self) -> &Receiver<Verdict> {
        self.review.verdicts()
    }

    /// The score of the position before a move, led by that of the last position for the last move.
    pub fn replies(&self, verdict: &Verdict) -> Vec<Reply> {
        let last = Reply::Analysis { moves_made: self.moves, score: verdict.black_score() };
        let score = if verdict.mover == Color::Black { verdict.best_score } else { -verdict.best_score };
        let before = Reply::Analysis { moves_made: verdict.index, score };
        (verdict.index + 1 == self.moves).then_some(last).into_iter().chain([before]).collect()
    }
}
