//! The search for the best alternative to one move of a game.
//!
//! It looks at the position in its canonical form, so that a game that is turned or mirrored gets the same scores.

use super::{Stopped, Variation};
use crate::clock::Limits;
use crate::rules::{Move, Position, Score};
use crate::search::{Certainty, Control, Request, Searcher};

/// The most moves shown of a line that is only estimated. Its end is the least to be trusted.
const ESTIMATED_MOVES: usize = 8;

/// A position of the game, with the move played there unless it is the last.
pub struct Choice {
    pub position: Position,
    pub played: Option<Move>,
}

/// A move and its worth for the side that makes it.
#[derive(Clone, Copy)]
pub struct Rival {
    pub played: Move,
    /// The move and the play that follows it.
    pub line: Variation,
    pub score: Score,
    pub proven: bool,
    /// What it cost to find.
    pub nodes: u64,
}

impl Choice {
    /// The best of the other moves, if there is one. The played move's score from later in the game is better informed
    /// than a search from here would be.
    pub fn estimate(&self, searcher: &mut Searcher, depth: u32, control: &Control) -> Result<Option<Rival>, Stopped> {
        let others = self.others();
        if others.is_empty() && self.played.is_some() {
            return Ok(None);
        }
        let (canonical, symmetry) = self.position.canonical();
        let only = others.into_iter().map(|other| symmetry.turn(other, canonical.size())).collect();
        let rival = search(searcher, &canonical, &Request { only, ..Request::new(Limits::depth(depth)) }, control)?;
        let back = |&played: &Move| symmetry.inverse().turn(played, canonical.size());
        let line = rival.line.iter().take(ESTIMATED_MOVES).map(back).collect();
        Ok(Some(Rival { played: back(&rival.played), line, ..rival }))
    }

    /// The best move, given what the played one is proven to be `worth`, unless that was the only one.
    pub fn solve(
        &self,
        solver: &mut Searcher,
        worth: Option<Score>,
        control: &Control,
    ) -> Result<Option<Rival>, Stopped> {
        if self.others().is_empty() && self.played.is_some() {
            return Ok(None);
        }
        // The played move is searched too, because its known score refutes the others cheaply.
        let best = search(solver, &self.position, &Request::default(), control)?;
        if worth.is_none_or(|worth| worth == best.score) {
            return Ok(Some(best));
        }
        let mut best = self.first_as_good(best, solver, control)?;
        let (mut line, mut position) = (vec![best.played], self.after(best.played));
        while !position.is_over() {
            let next = Self { position, played: None };
            let reply =
                next.first_as_good(search(solver, &position, &Request::default(), control)?, solver, control)?;
            line.push(reply.played);
            (position, best.nodes) = (next.after(reply.played), best.nodes + reply.nodes);
        }
        Ok(Some(Rival { line: line.into_iter().collect(), ..best }))
    }

    /// Which of two equal moves a solve names depends on its threads and table, so this takes the first in a fixed
    /// order. Good moves tend to leave few replies, so there is seldom much to search before the one found.
    fn first_as_good(&self, mut best: Rival, solver: &mut Searcher, control: &Control) -> Result<Rival, Stopped> {
        let mut others = self.others();
        others.sort_by_cached_key(|&other| self.after(other).legal_squares().count());
        loop {
            others.truncate(others.iter().take_while(|&&other| other != best.played).count());
            if others.is_empty() {
                return Ok(best);
            }
            let earlier =
                search(solver, &self.position, &Request { only: others.clone(), ..Request::default() }, control)?;
            best.nodes += earlier.nodes;
            if earlier.score < best.score {
                return Ok(best);
            }
            best.played = earlier.played;
        }
    }

    /// The legal moves that are neither the played one nor its mirror image.
    fn others(&self) -> Vec<Move> {
        let reached = self.played.map(|played| self.after(played).canonical().0);
        let mut others = self.position.legal_moves();
        others.retain(|&other| Some(self.after(other).canonical().0) != reached);
        others
    }

    fn after(&self, played: Move) -> Position {
        self.position.play(played).expect("the move is legal")
    }
}

/// The best alternative to one move, and how much better it is, unless there is none. Both are searched to one depth.
pub fn better_than(
    played: Move,
    position: &Position,
    depth: u32,
    estimator: &mut Searcher,
    control: &Control,
) -> Result<Option<(Move, Score)>, Stopped> {
    let choice = Choice { position: *position, played: Some(played) };
    let reply = Choice { position: choice.after(played), played: None };
    let rival = choice.estimate(estimator, depth, control)?;
    let reply = reply.estimate(estimator, depth.saturating_sub(1).max(1), control)?;
    Ok(rival.zip(reply).map(|(rival, reply)| (rival.played, rival.score + reply.score)).filter(|it| it.1 > Score::ZERO))
}

fn search(
    searcher: &mut Searcher,
    position: &Position,
    request: &Request,
    control: &Control,
) -> Result<Rival, Stopped> {
    if position.is_over() {
        let score = Score::from_discs(position.final_margin(position.turn()));
        return Ok(Rival { played: Move::Pass, line: Variation::default(), score, proven: true, nodes: 0 });
    }
    let report = searcher.search(position, request, control, &mut |_| {});
    if control.is_stopped() {
        return Err(Stopped);
    }
    Ok(Rival {
        played: report.best_move().unwrap_or(Move::Pass),
        line: report.best().moves.iter().copied().collect(),
        score: Score::from_f64((f64::from(report.best().score.hundredths()) / 10.0).round() / 10.0),
        proven: report.best().certainty == Certainty::Exact,
        nodes: report.nodes,
    })
}
