//! One position to solve, and the comparison of its solution with what its file claims.

use crate::record::{Origin, Record};
use crate::rules::{Move, Position, Score};
use crate::search::{Control, Line, Objective, Report, Request, Searcher};

/// A position from the input.
pub struct Problem {
    /// Its place in the whole input, from one.
    pub number: usize,
    pub origin: Origin,
    pub position: Position,
    claims: Vec<(Move, Score)>,
}

/// A solved position.
pub struct Solution {
    pub report: Report,
    pub check: Check,
}

/// How the file's own scores fared.
pub enum Check {
    /// It gives none.
    Absent,
    Right,
    /// The first disagreement, in words.
    Wrong(String),
}

impl Problem {
    pub fn new(number: usize, (origin, record): (Origin, Record)) -> Self {
        Self { number, origin, position: *record.game.position(), claims: record.move_scores }
    }

    pub fn solve(&self, searcher: &mut Searcher, request: &Request, observer: &mut dyn FnMut(&Report)) -> Solution {
        let report = searcher.search(&self.position, request, &Control::new(), observer);
        let Some(&(claimed_move, claimed_score)) = self.claims.iter().max_by_key(|(_, score)| score) else {
            return Solution { report, check: Check::Absent };
        };
        let differ = |claimed, found| match request.objective {
            Objective::Outcome => outcome(claimed) != outcome(found),
            _ => claimed != found,
        };
        let disagreement = |subject: String, claimed, found| {
            let found_text = score_text(found, request.objective);
            differ(claimed, found).then(|| format!("the file gives {subject} {claimed:+}, but it is {found_text}"))
        };
        let of_line = |line: &Line| {
            let &(played, claimed) = self.claims.iter().find(|(played, _)| line.moves.first() == Some(played))?;
            disagreement(played.to_string(), claimed, line.score)
        };
        // A file that lacks our best move may list one as good, or a wrong one. Only a search of it can tell.
        let mut of_claimed_move = || {
            let request = Request { only: vec![claimed_move], ..request.clone() };
            of_line(searcher.search(&self.position, &request, &Control::new(), &mut |_| {}).best())
        };
        let lists_ours = self.claims.iter().any(|&(played, _)| report.best_move() == Some(played));
        let wrong = (report.lines.iter().find_map(of_line))
            .or_else(|| disagreement("the position".to_owned(), claimed_score, report.best().score))
            .or_else(|| if lists_ours { None } else { of_claimed_move() });
        Solution { check: wrong.map_or(Check::Right, Check::Wrong), report }
    }
}

/// What a score means for the side to move.
pub fn outcome(score: Score) -> &'static str {
    ["loss", "draw", "win"][(score.hundredths().signum() + 1) as usize]
}

/// As much of a score as a search with this objective proves.
pub fn score_text(score: Score, objective: Objective) -> String {
    if objective == Objective::Outcome { outcome(score).to_owned() } else { format!("{score:+}") }
}
