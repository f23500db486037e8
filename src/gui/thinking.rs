//! The searches that the page asks for: a computer's move, a hint, live analysis, a review and a balanced opening.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::engines::{Job, POLL};
use crate::book::Openings;
use crate::clock::Limits;
use crate::desk::{Player, ReviewOrder, Turn, text};
use crate::kernel::KernelChoice;
use crate::review::{Running, Verdict};
use crate::rules::{Game, Position, Score, Size, Symmetry};
use crate::search::{Certainty, Line, Report, Searcher};
use crate::session::{Go, Setting};

const HINT_TIME: Duration = Duration::from_millis(300);

/// A balanced opening's score is at most this far from zero, at [`OPENING_DEPTH`].
const BALANCE: Score = Score::from_discs(2);
const OPENING_DEPTH: u32 = 8;

/// A request about one position.
#[derive(Deserialize)]
pub struct About {
    #[serde(with = "text")]
    pub board: Position,
}

/// A [`Report`] as the page reads it.
#[derive(Serialize)]
struct Progress {
    lines: Vec<ScoredLine>,
    nodes: u64,
    speed: u64,
    ms: u128,
    done: bool,
}

#[derive(Serialize)]
struct ScoredLine {
    moves: Vec<String>,
    score: f64,
    depth: u32,
    certainty: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<u8>,
}

impl Progress {
    fn new(report: &Report, done: bool) -> Self {
        let lines = report.lines.iter().map(ScoredLine::new).collect();
        Self { lines, nodes: report.nodes, speed: report.nodes_per_second(), ms: report.elapsed.as_millis(), done }
    }
}

impl ScoredLine {
    fn new(line: &Line) -> Self {
        let (certainty, confidence) = match line.certainty {
            Certainty::Estimate | Certainty::Outcome => ("estimate", None),
            Certainty::Book => ("book", None),
            Certainty::Probable(percent) => ("probable", Some(percent)),
            Certainty::Exact => ("exact", None),
        };
        let moves = line.moves.iter().map(ToString::to_string).collect();
        Self { moves, score: line.score.discs(), depth: line.depth, certainty, confidence }
    }
}

/// Sends the move that a computer player chooses.
pub fn play(job: &mut Job<'_>, turn: Turn) -> io::Result<()> {
    let Player::Computer(strategy, level) = turn.player else { return Ok(()) };
    for setting in [Setting::Strategy(strategy), Setting::Level(level)] {
        job.session.set(setting).map_err(io::Error::other)?;
    }
    let Limits { clock, move_time, .. } = turn.limits();
    let limits = Limits { clock, move_time, ..strategy.bounded(Limits::default()) };
    answer(job, Go { position: Some(turn.board), ..Go::play(limits) })
}

/// Sends the full engine's move.
pub fn hint(job: &mut Job<'_>, About { board }: About) -> io::Result<()> {
    answer(job, Go { position: Some(board), ..Go::analyse(Limits::move_time(HINT_TIME), 1) })
}

fn answer(job: &mut Job<'_>, go: Go) -> io::Result<()> {
    let report = job.search(go, |_, _| Ok(()))?;
    job.lines.send(&Progress::new(&report, true))
}

/// Sends ever deeper scores for every move, until they are proven.
pub fn analyse(job: &mut Job<'_>, About { board }: About) -> io::Result<()> {
    let book = job.session.book_lines(&board);
    let go = Go { position: Some(board), ..Go::analyse(Limits::default(), usize::MAX) };
    let progress = |report, done| Progress::new(&with_mirror_images(with_book(report, &book), &board), done);
    let last = job.search(go, |lines, report| lines.send(&progress(report, false)))?;
    job.lines.send(&progress(last, true))
}

/// Gives moves that are equal by symmetry one score: that of the first of them.
fn with_mirror_images(mut report: Report, board: &Position) -> Report {
    let symmetries: Vec<_> = Symmetry::ALL.into_iter().filter(|&by| board.transformed(by) == *board).collect();
    let mut lines: Vec<Line> = Vec::new();
    for line in &report.lines {
        for by in &symmetries {
            let moves: Vec<_> = line.moves.iter().map(|&played| by.turn(played, board.size())).collect();
            if lines.iter().all(|known| known.moves.first() != moves.first()) {
                lines.push(Line { moves, ..line.clone() });
            }
        }
    }
    report.lines = lines;
    report
}

/// Puts the book's score in place of the search's wherever that is not proven.
fn with_book(mut report: Report, book: &[Line]) -> Report {
    for line in report.lines.iter_mut().filter(|line| line.certainty != Certainty::Exact) {
        if let Some(known) = book.iter().find(|known| known.moves.first() == line.moves.first()) {
            line.clone_from(known);
        }
    }
    report.lines.sort_by_key(|line| -line.score);
    report
}

/// Hands each verdict of a review to `learn`, and tells the page that there is more to see.
pub fn review(job: &mut Job<'_>, order: &ReviewOrder, learn: impl Fn(Verdict)) -> io::Result<()> {
    let options = job.session.options();
    let running = Running::start(&order.record, order.effort, job.session.kernel(), options.threads, options.hash)?;
    loop {
        job.check_wanted()?;
        match running.verdicts().recv_timeout(POLL) {
            Ok(verdict) => {
                learn(verdict);
                job.lines.send(&json!({"done": verdict.index == 0}))?;
            }
            Err(silence) if silence.is_disconnected() => return Ok(()),
            Err(_) => {}
        }
    }
}

/// A random line, of as many moves as the board is wide, that leaves the game level.
pub fn balanced_opening(kernel: KernelChoice, size: Size, seed: u64) -> Option<Game> {
    let mut searcher = Searcher::new(kernel);
    searcher.set_hash(1).ok()?;
    let candidates = Openings::new(size, size.side().into(), seed).candidates();
    candidates.into_iter().find(|game| Openings::is_level(&mut searcher, game.position(), OPENING_DEPTH, BALANCE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_overrules_an_estimate_but_not_a_proof() {
        let line = |played: &str, discs, certainty| Line {
            moves: vec![played.parse().unwrap()],
            score: Score::from_discs(discs),
            depth: 1,
            certainty,
        };
        let searched = [
            line("d6", 3, Certainty::Estimate),
            line("f6", 2, Certainty::Exact),
            line("f4", 1, Certainty::Probable(95)),
        ];
        let book = [line("d6", 0, Certainty::Book), line("f6", 9, Certainty::Book)];
        let report = with_book(Report { lines: searched.to_vec(), nodes: 1, elapsed: Duration::ZERO }, &book);
        let sent = Progress::new(&report, false).lines;
        let sent: Vec<_> =
            sent.iter().map(|line| (&*line.moves[0], line.score, line.certainty, line.confidence)).collect();
        assert_eq!(sent, [("f6", 2.0, "exact", None), ("f4", 1.0, "probable", Some(95)), ("d6", 0.0, "book", None)]);
    }
}
