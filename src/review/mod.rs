//! The review of a game: what each move was worth, and what the best move was worth.
//!
//! It runs from the last move to the first. A move's score is then already known from the position that it leads
//! to, so neighbouring scores always agree, passes included, and a solve finds the rest of the game in the table.
//!
//! The verdicts depend on the game and the effort alone: not on threads, memory, earlier searches or the way that
//! the board is turned. A proven score is the same however it is found. An estimate is not, so each one comes from
//! one thread and an empty table of a fixed size, and several run side by side.

mod annotate;
mod choice;
mod given;
mod graph;
mod results;
mod running;
mod summary;
mod tally;
mod variation;
mod verdict;

pub use annotate::annotate;
pub use choice::better_than;
pub use graph::graph;
pub use results::Results;
pub use running::Running;
pub use summary::{Account, Recurring, SquareKind, Summary};
pub use tally::Tally;
pub use variation::Variation;
pub use verdict::Verdict;

use self::choice::{Choice, Rival};
use crate::kernel::KernelChoice;
use crate::record::Record;
use crate::rules::{Game, Position, Size};
use crate::search::{Batch, Control, HashError, Searcher};

/// How hard a review looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// Positions with at most this many empty squares are solved.
    pub exact_empties: u32,
    /// Earlier positions are searched to this depth.
    pub depth: u32,
}

impl Effort {
    /// An effort that reviews a whole game in a few seconds.
    pub const fn for_size(size: Size) -> Self {
        match size {
            Size::Six => Self { exact_empties: 22, depth: 10 },
            Size::Eight => Self { exact_empties: 22, depth: 14 },
            Size::Ten => Self { exact_empties: 16, depth: 6 },
        }
    }
}

/// The review was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The searchers that estimates must come from. Their tables have the same size whatever the machine.
pub fn estimators(kernel: KernelChoice, threads: usize) -> Result<Batch, HashError> {
    Batch::new(kernel, threads, None)
}

/// A review that has yet to run.
pub struct Review {
    effort: Effort,
    given: usize,
    /// The first moves, if they may have been given though the record does not say so.
    opening: Option<Game>,
    start_empties: u32,
    /// The number of moves in the game, passes included.
    length: usize,
    /// The last position, and then each one before it.
    choices: Vec<Choice>,
}

impl Review {
    /// The review of a record's main line.
    pub fn new(record: &Record, effort: Effort) -> Self {
        let game = &record.game;
        let turns = game.turns().map(|(position, played)| Choice { position, played: Some(played) });
        let mut choices: Vec<_> = turns.chain([Choice { position: *game.position(), played: None }]).collect();
        choices.reverse();
        let (given, opening) = (record.given, given::candidate(game).filter(|_| record.given == 0));
        Self { effort, given, opening, start_empties: game.start().empties(), length: game.moves().len(), choices }
    }

    /// Blames nobody for this many of the first moves, whatever the record says and however they look.
    pub fn set_given(&mut self, moves: usize) {
        (self.given, self.opening) = (moves, None);
    }

    /// Leaves out all but the last `moves` moves, passes not counted.
    pub fn keep_last(&mut self, moves: u32) {
        let most_empties = self.choices[0].position.empties().saturating_add(moves);
        self.choices.retain(|choice| choice.position.empties() <= most_empties);
    }

    /// How many verdicts there will be.
    pub fn moves(&self) -> usize {
        self.choices.len() - 1
    }

    /// Hands over each verdict, last move first, and gives the nodes searched. `solver` may have any threads and table.
    pub fn run(
        &self,
        solver: &mut Searcher,
        estimators: &mut Batch,
        control: &Control,
        deliver: impl FnMut(Verdict),
    ) -> Result<u64, Stopped> {
        let mut chain = Chain::new(self, deliver);
        let estimated = self.solve(solver, control, &mut chain)?;
        let recognise = |searcher: &mut Searcher, opening: &Game| given::count(opening, searcher, control);
        estimators.run(self.opening.as_slice(), recognise, |_, given| given.map(|given| chain.given = given))?;
        let estimate = |searcher: &mut Searcher, choice: &Choice| choice.estimate(searcher, self.effort.depth, control);
        estimators.run(estimated, estimate, |choice, rival| rival.map(|rival| chain.add(choice, rival)))?;
        Ok(chain.nodes)
    }

    /// The same on a single one of the [`estimators`], so that many games can be reviewed side by side.
    pub fn run_alone(
        &self,
        estimator: &mut Searcher,
        control: &Control,
        deliver: impl FnMut(Verdict),
    ) -> Result<u64, Stopped> {
        let mut chain = Chain::new(self, deliver);
        let estimated = self.solve(estimator, control, &mut chain)?;
        if let Some(opening) = &self.opening {
            chain.given = given::count(opening, estimator, control)?;
        }
        for choice in estimated {
            estimator.clear();
            chain.add(choice, choice.estimate(estimator, self.effort.depth, control)?);
        }
        Ok(chain.nodes)
    }

    /// Judges the positions that are to be solved, and gives the others.
    fn solve(
        &self,
        solver: &mut Searcher,
        control: &Control,
        chain: &mut Chain<'_, impl FnMut(Verdict)>,
    ) -> Result<&[Choice], Stopped> {
        let count = self.choices.partition_point(|choice| choice.position.empties() <= self.effort.exact_empties);
        let (solved, estimated) = self.choices.split_at(count);
        for choice in solved {
            chain.add(choice, choice.solve(solver, chain.later.map(|later| -later.score), control)?);
        }
        Ok(estimated)
    }

    fn number(&self, position: &Position) -> usize {
        (self.start_empties - position.empties()) as usize + 1
    }
}

/// Carries the worth of each position back to the move that led to it.
struct Chain<'a, D> {
    review: &'a Review,
    deliver: D,
    given: usize,
    /// The worth of the position added last, for its side to move.
    later: Option<Rival>,
    judged: usize,
    nodes: u64,
}

impl<'a, D: FnMut(Verdict)> Chain<'a, D> {
    fn new(review: &'a Review, deliver: D) -> Self {
        Self { review, deliver, given: review.given, later: None, judged: 0, nodes: 0 }
    }

    /// Takes the position before the last one added, with the best that was found there besides the played move.
    fn add(&mut self, Choice { position, played }: &Choice, rival: Option<Rival>) {
        self.nodes += rival.map_or(0, |rival| rival.nodes);
        let (Some(played), Some(later)) = (*played, self.later) else {
            self.later = rival;
            return;
        };
        let own = Rival { played, line: Variation::default(), score: -later.score, ..later };
        let best = rival.filter(|rival| rival.score > own.score).unwrap_or(own);
        let proven = own.proven && rival.is_none_or(|rival| rival.proven);
        self.later = Some(Rival { proven, ..best });
        self.judged += 1;
        let number = self.review.number(position);
        (self.deliver)(Verdict {
            index: self.review.length - self.judged,
            number,
            mover: position.turn(),
            played,
            score: own.score,
            best: best.played,
            best_score: best.score,
            line: best.line,
            proven,
            given: number <= self.given,
        });
    }
}
