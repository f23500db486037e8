//! Recognises an opening that was given to the players, as in XOT, without a list of them.
//!
//! Such openings are eight random moves, kept if they leave the game level. So they are full of mistakes that cancel
//! out, which players' own openings seldom are.

use super::{Effort, Review, Stopped, Verdict};
use crate::record::Record;
use crate::rules::{Game, Position, Score};
use crate::search::{Control, Searcher};

const MOVES: usize = 8;
/// It is the same for every review, so that a deeper one does not change whose moves these were.
const EFFORT: Effort = Effort { exact_empties: 0, depth: 6 };
const LEVEL: Score = Score::from_discs(3);
const LEAST_LOSS: Score = Score::from_discs(8);

/// The moves of a game that may have been given.
pub fn candidate(game: &Game) -> Option<Game> {
    (*game.start() == Position::default() && game.moves().len() >= MOVES).then(|| game.first(MOVES))
}

/// How many moves of a [`candidate`] were given: all or none.
pub fn count(opening: &Game, estimator: &mut Searcher, control: &Control) -> Result<usize, Stopped> {
    let mut review = Review::new(&Record::new(opening.clone()), EFFORT);
    review.set_given(0);
    let (mut reached, mut loss) = (None, Score::ZERO);
    let add: &mut dyn FnMut(Verdict) = &mut |verdict| {
        reached.get_or_insert(verdict.score);
        loss = loss + verdict.loss();
    };
    review.run_alone(estimator, control, add)?;
    Ok(if reached.is_some_and(|score| score.abs() <= LEVEL) && loss >= LEAST_LOSS { MOVES } else { 0 })
}
