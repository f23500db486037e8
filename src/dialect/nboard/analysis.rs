//! The progress of `analyze`: every position of a game, from the last to the first so that each search profits from
//! the one before. Scores are for Black.

use crate::protocol::nboard::Reply;
use crate::rules::{Color, Game, Position, Score};

pub struct Analysis {
    /// The positions without a score yet; a position's index is the number of moves made before it.
    pending: Vec<Position>,
    /// The score of the position after the last pending one.
    later: Option<Score>,
}

impl Analysis {
    pub fn new(game: &Game) -> Self {
        Self { pending: game.turns().map(|(position, _)| position).chain([*game.position()]).collect(), later: None }
    }

    /// Scores the positions that need no search, and gives the next one that does.
    pub fn advance(&mut self) -> (Vec<Reply>, Option<Position>) {
        let mut replies = Vec::new();
        while let Some(&position) = self.pending.last() {
            let score = match self.later {
                _ if position.is_over() => Score::from_discs(position.final_margin(Color::Black)),
                Some(later) if position.must_pass() => later,
                _ => return (replies, Some(position)),
            };
            replies.push(self.settle(score));
        }
        (replies, None)
    }

    /// Takes the score, for the side to move, of the position that [`Analysis::advance`] gave.
    pub fn record(&mut self, score: Score) -> Reply {
        let white_to_move = self.pending.last().is_some_and(|position| position.turn() == Color::White);
        self.settle(if white_to_move { -score } else { score })
    }

    fn settle(&mut self, score: Score) -> Reply {
        self.pending.pop();
        self.later = Some(score);
        Reply::Analysis { moves_made: self.pending.len(), score }
    }
}
