//! The review of a game: what each move was worth, and what the best move was worth.
//!
//! It runs from the last move to the first. A move's score is then already known from the position that it
//! leads to, so neighbouring scores always agree, passes included; each position costs at most one search; and
//! that search finds the rest of the game in the table.

mod graph;
mod tally;

pub use graph::graph;
pub use tally::Tally;

use crate::clock::Limits;
use crate::record::Record;
use crate::rules::{Color, Move, Position, Score, Size};
use crate::search::{Certainty, Report, Request};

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

/// The judgement of one move. Scores are for the side that moved.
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

    /// Black's margin after the move.
    pub fn black_score(&self) -> Score {
        if self.mover == Color::Black { self.score } else { -self.score }
    }
}

/// A review in progress: an iterator of verdicts, last move first, that searches as it is asked for them.
pub struct Review<S> {
    search: S,
    effort: Effort,
    given: usize,
    start_empties: u32,
    /// The moves still to judge, each with the position before it.
    turns: Vec<(Position, Move)>,
    /// The position after those moves, and its value once known.
    next: (Position, Option<Value>),
}

/// The worth of a position for the side to move.
#[derive(Clone, Copy)]
struct Value {
    score: Score,
    proven: bool,
}

impl Value {
    fn of(report: &Report) -> Self {
        Self { score: report.best().score, proven: report.best().certainty == Certainty::Exact }
    }
}

impl<S: FnMut(&Position, &Request) -> Option<Report>> Review<S> {
    /// Begins a review. `search` answers `None` when it was stopped, which ends the iteration.
    pub fn new(record: &Record, effort: Effort, search: S) -> Self {
        let game = &record.game;
        let (turns, next) = (game.turns().collect(), (*game.position(), None));
        Self { search, effort, given: record.given, start_empties: game.start().empties(), turns, next }
    }

    fn request(&self, position: &Position) -> Request {
        let solves = position.empties() <= self.effort.exact_empties;
        Request::new(if solves { Limits::default() } else { Limits::depth(self.effort.depth) })
    }

    fn final_value(&mut self) -> Option<Value> {
        let position = self.next.0;
        if position.is_over() {
            return Some(Value { score: Score::from_discs(position.final_margin(position.turn())), proven: true });
        }
        let request = self.request(&position);
        (self.search)(&position, &request).as_ref().map(Value::of)
    }

    /// The best move and its value, given the value of the played one.
    fn best(&mut self, position: &Position, played: Move, value: Value) -> Option<(Move, Value)> {
        let mut others = position.legal_moves();
        others.retain(|&other| other != played);
        if others.is_empty() {
            return Some((played, value));
        }
        // A solve takes all the moves, because the played one's known score refutes the others cheaply. An
        // estimate leaves it out, because its score from later in the game is the better informed.
        let mut request = self.request(position);
        if request.limits.depth.is_some() {
            request.only = others;
        }
        let report = (self.search)(position, &request)?;
        let rival = Value::of(&report);
        let (best, score) =
            if rival.score > value.score { (report.best_move()?, rival.score) } else { (played, value.score) };
        Some((best, Value { score, proven: value.proven && rival.proven }))
    }
}

impl<S: FnMut(&Position, &Request) -> Option<Report>> Iterator for Review<S> {
    type Item = Verdict;

    fn next(&mut self) -> Option<Verdict> {
        let &(position, played) = self.turns.last()?;
        let after = self.next.1.or_else(|| self.final_value())?;
        let score = -after.score;
        let (best, value) = self.best(&position, played, Value { score, ..after })?;
        self.turns.pop();
        self.next = (position, Some(value));
        let number = (self.start_empties - position.empties()) as usize + 1;
        Some(Verdict {
            index: self.turns.len(),
            number,
            mover: position.turn(),
            played,
            score,
            best,
            best_score: value.score,
            proven: value.proven,
            given: number <= self.given,
        })
    }
}
