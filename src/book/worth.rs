//! Minimax along a book's lines, and the rule that says which moves play may choose among.

use std::ops::Neg;

use super::entry::Entry;
use super::key::Key;
use super::{Book, Layer};
use crate::rules::Score;

/// Moves this close to the best are as good, for all that a book can tell.
const NOISE: Score = Score::from_hundredths(25);
/// For variety, a move that keeps the game this close to level may give away less than [`SLACK`]. Such losses do not
/// add up along a line, since it has to stay level.
const LEVEL: Score = Score::from_hundredths(125);
const SLACK: Score = Score::from_discs(1);
/// A draw, for the side that draws go to: more than nothing, and less than the narrowest win.
const DRAW_WON: Score = Score::from_discs(1);
/// The positions that are backed up together.
const BATCH: usize = 256;

/// Whether play may choose a move with this score.
pub fn is_as_good(score: Score, best: Score) -> bool {
    best - score <= NOISE || (best - score < SLACK && score.max(-score) <= LEVEL)
}

/// What a position or a move is worth to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub plain: Score,
    /// With proven draws going to the mover.
    draws_won: Score,
    /// With proven draws going to the opponent.
    draws_lost: Score,
    /// The lines from here in which every move is as good as the best.
    pub lines: f32,
}

impl Worth {
    pub fn of_leaf(score: Score, is_proven: bool) -> Self {
        let contempt = if is_proven && score == Score::ZERO { DRAW_WON } else { Score::ZERO };
        Self { plain: score, draws_won: score + contempt, draws_lost: score - contempt, lines: 1.0 }
    }

    pub const fn score(self, wins_draws: Option<bool>) -> Score {
        match wins_draws {
            None => self.plain,
            Some(true) => self.draws_won,
            Some(false) => self.draws_lost,
        }
    }

    fn best_of(moves: &[Self]) -> Option<Self> {
        let best = |score: fn(&Self) -> Score| moves.iter().map(score).max();
        let plain = best(|worth| worth.plain)?;
        let lines: f32 = moves.iter().filter(|worth| is_as_good(worth.plain, plain)).map(|worth| worth.lines).sum();
        Some(Self {
            plain,
            draws_won: best(|worth| worth.draws_won)?,
            draws_lost: best(|worth| worth.draws_lost)?,
            lines,
        })
    }
}

impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        Self { plain: -self.plain, draws_won: -self.draws_lost, draws_lost: -self.draws_won, lines: self.lines }
    }
}

impl Book {
    /// Works out every position's worth from those after it. Scores are stale from an edit until this is called.
    pub fn back_up(&mut self) {
        for empties in 1..self.layers.len() {
            let (below, above) = self.layers.split_at_mut(empties);
            let mut entries: Vec<_> = above[0].iter_mut().collect();
            entries.chunks_mut(BATCH).for_each(|batch| back_up(batch, &below[empties - 1]));
        }
    }
}

/// Each step is a short loop of its own, so that the cache misses of a large book overlap.
fn back_up(batch: &mut [(&Key, &mut Entry)], below: &Layer) {
    let mut squares = Vec::with_capacity(4 * BATCH);
    for (key, entry) in &*batch {
        squares.extend(entry.links.iter().map(|link| (**key, link.square)));
    }
    let places: Vec<_> = squares.into_iter().map(|(key, square)| key.after(square)).collect();
    let worths: Vec<_> = places.iter().map(|next| below.get(&next.key).and_then(|there| there.worth)).collect();
    let (mut sequels, mut moves) = (places.into_iter().zip(worths), Vec::new());
    for (_, entry) in batch {
        let links = entry.links.iter().zip(&mut sequels);
        moves.clear();
        moves.extend(links.filter_map(|(link, (next, there))| entry.worth_of(link, next, there)));
        // Until it is searched, its best move may not be listed.
        entry.worth = Worth::best_of(&moves).filter(|_| entry.depth > 0);
    }
}
