//! The search for the best alternative to one move of a game.
//!
//! It looks at the position in its canonical form, so that a game that is turned or mirrored gets the same scores.

use super::Stopped;
use crate::clock::Limits;
use crate::rules::{Move, Position, Score};
use crate::search::{Certainty, Control, Request, Searcher};

/// A position of the game, with the move played there unless it is the last.
pub struct Choice {
    pub position: Position,
    pub played: Option<Move>,
}

/// A move and its worth for the side that makes it.
#[derive(Clone, Copy)]
pub struct Rival {
    pub played: Move,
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
        Ok(Some(Rival { played: symmetry.inverse().turn(rival.played, canonical.size()), ..rival }))
    }

    /// The best move, given what the played one is proven to be `worth`, unless that was the only one.
    pub fn solve(
        &self,
        solver: &mut Searcher,
        worth: Option<Score>,
        control: &Control,
    ) -> Result<Option<Rival>, Stopped> {
        let mut others = self.others();
        if others.is_empty() && self.played.is_some() {
            return Ok(None);
        }
        // The played move is searched too, because its known score refutes the others cheaply.
        let mut best = search(solver, &self.position, &Request::default(), control)?;
        if worth.is_none_or(|worth| worth == best.score) {
            return Ok(Some(best));
        }
        // Which of two equal moves a solve names depends on its threads and table, so take the first in a fixed
        // order. Good moves tend to leave few replies, so there is seldom much to search before the one found.
        others.sort_by_cached_key(|&other| self.after(other).legal_squares().count());
        loop {
            others.truncate(others.iter().take_while(|&&other| other != best.played).count());
            if others.is_empty() {
                return Ok(Some(best));
            }
            let earlier =
                search(solver, &self.position, &Request { only: others.clone(), ..Request::default() }, control)?;
            best.nodes += earlier.nodes;
            if earlier.score < best.score {
                return Ok(Some(best));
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

fn search(
    searcher: &mut Searcher,
    position: &Position,
    request: &Request,
    control: &Control,
) -> Result<Rival, Stopped> {
    if position.is_over() {
        let score = Score::from_discs(position.final_margin(position.turn()));
        return Ok(Rival { played: Move::Pass, score, proven: true, nodes: 0 });
    }
    let report = searcher.search(position, request, control, &mut |_| {});
    if control.is_stopped() {
        return Err(Stopped);
    }
    Ok(Rival {
        played: report.best_move().unwrap_or(Move::Pass),
        score: Score::from_f64((f64::from(report.best().score.hundredths()) / 10.0).round() / 10.0),
        proven: report.best().certainty == Certainty::Exact,
        nodes: report.nodes,
    })
}
