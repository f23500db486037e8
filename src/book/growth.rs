//! How a book grows. A line is the less likely the more discs its moves give away and the longer it is, and the
//! next searches go to the likeliest places where a line leaves the book.
//!
//! The moves that a position does not list wait as one more way to leave the book, so most positions are searched
//! once. All state is in the book itself, which is why growth can stop and go on at any time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::key::Place;
use super::{Book, FEWEST_EMPTIES, Probe};
use crate::rules::{Position, Score};

/// What one more move takes from a line's likelihood, in discs given away. Less makes a deeper, narrower book.
const MOVE_COST: Score = Score::from_hundredths(50);

/// What the walk through the book does at a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Step {
    Enter,
    /// Score more of its moves.
    Widen,
}

impl Book {
    /// The most useful next searches in the lines from `root`, at most `count` of them. Values must be backed up.
    /// There are none only when those lines are all in the book.
    pub fn probes(&self, root: &Position, count: usize) -> Vec<Probe> {
        let enter = |cost, place: Place| (!place.is_over()).then_some(Reverse((cost, Step::Enter, place.key)));
        let mut queue = BinaryHeap::from_iter(Place::at(root).and_then(|root| enter(Score::ZERO, root)));
        let (mut seen, mut probes) = (HashSet::default(), Vec::new());
        while probes.len() < count
            && let Some(Reverse((cost, step, key))) = queue.pop()
        {
            if key.empties() < FEWEST_EMPTIES as usize || !seen.insert((step, key)) {
                continue;
            }
            let Some(entry) = self.entry(key).filter(|entry| entry.depth > 0) else {
                probes.push(self.fresh(key, self.depth));
                continue;
            };
            if step == Step::Widen {
                probes.extend(self.wider(key));
                continue;
            }
            // A move without a score may be as good as the best.
            let best = entry.worth.map(|worth| worth.plain);
            let loss = |score: Option<Score>| best.zip(score).map_or(Score::ZERO, |(best, score)| best - score);
            let cost_of = |score| cost + MOVE_COST + loss(score).max(Score::ZERO);
            for link in &entry.links {
                let next = key.after(link.square);
                let worth = entry.worth_of(link, next, self.worth(next.key));
                queue.extend(enter(cost_of(worth.map(|worth| worth.plain)), next));
            }
            queue.push(Reverse((cost_of(entry.ceiling()), Step::Widen, key)));
        }
        probes
    }
}
