//! What a review says of one move.

use super::Variation;
use crate::record::Mark;
use crate::rules::{Color, Move, Score};

/// The least loss that earns each mark, worst first.
const MARKS: [(Score, Mark); 2] = [(Score::from_discs(10), Mark::Blunder), (Score::from_discs(4), Mark::Mistake)];

/// The judgement of one move. Scores are for the side that moved, and rounded to a tenth of a disc, so that whatever
/// is worked out from them agrees with what is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The move's index among the game's moves, passes included.
    pub index: usize,
    /// The move's number, from one. A pass has the number of the move after it.
    pub number: usize,
    /// The side that moved.
    pub mover: Color,
    /// The move.
    pub played: Move,
    /// What the move is worth.
    pub score: Score,
    /// The best move: the played one, unless another is better.
    pub best: Move,
    /// What the best move is worth, and so the position.
    pub best_score: Score,
    /// The best move and the play that follows it, unless that is the played move.
    pub line: Variation,
    /// Whether both scores are proven.
    pub proven: bool,
    /// Whether the move was given to the player as part of the opening.
    pub given: bool,
}

impl Verdict {
    /// The discs that the player lost with this move: never negative, and none for a given move.
    pub fn loss(&self) -> Score {
        if self.given { Score::ZERO } else { self.best_score - self.score }
    }

    /// The mark that the loss earns.
    pub fn mark(&self) -> Option<Mark> {
        MARKS.into_iter().find(|&(least, _)| self.loss() >= least).map(|(_, mark)| mark)
    }

    /// Black's margin after the move.
    pub fn black_score(&self) -> Score {
        if self.mover == Color::Black { self.score } else { -self.score }
    }
}
