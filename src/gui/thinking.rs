//! The searches that the page asks for: a computer's move, a hint, live analysis and a balanced opening.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engines::Job;
use super::sheet::{TimeLeft, parsed};
use crate::book::Openings;
use crate::clock::{Clock, Limits};
use crate::kernel::KernelChoice;
use crate::rules::{Game, Position, Score, Size};
use crate::search::{Certainty, Line, Report, Searcher};
use crate::session::{Go, Setting};
use crate::strategy::{Level, StrategyName};

const HINT_TIME: Duration = Duration::from_millis(300);
/// What a move loses on its way to the page and back.
const ROUND_TRIP: Duration = Duration::from_millis(50);

/// A balanced opening's score is at most this far from zero, at [`OPENING_DEPTH`].
const BALANCE: Score = Score::from_discs(2);
const OPENING_DEPTH: u32 = 8;

/// A request about one position.
#[derive(Deserialize)]
pub struct About {
    #[serde(deserialize_with = "parsed")]
    pub board: Position,
}

/// A computer's turn. Times are in milliseconds.
#[derive(Deserialize)]
pub struct Turn {
    #[serde(deserialize_with = "parsed")]
    board: Position,
    #[serde(deserialize_with = "parsed")]
    strategy: StrategyName,
    #[serde(default, deserialize_with = "parsed")]
    level: Level,
    clock: Option<TimeLeft>,
    /// For this move, when there is no clock.
    time: u32,
}

/// A [`Report`] as the page reads it.
#[derive(Serialize)]
struct Progress {
    lines: Vec<ScoredLine>,
    nodes: u64,
    speed: u64,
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
        Self { lines, nodes: report.nodes, speed: report.nodes_per_second(), done }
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
pub fn play(job: &mut Job<'_>, Turn { board, strategy, level, clock, time }: Turn) -> io::Result<()> {
    let move_time = clock.is_none().then(|| Duration::from_millis(time.into()));
    let limits = Limits { clock: clock.map(Clock::from), move_time, ..strategy.bounded(Limits::default()) };
    for setting in [Setting::Strategy(strategy), Setting::Level(level), Setting::MoveOverhead(ROUND_TRIP)] {
        job.session.set(setting).map_err(io::Error::other)?;
    }
    if level < Level::MAX {
        // A weak player must not see what a hint or an analysis left in the table.
        job.session.new_game(board.size());
    }
    answer(job, Go { position: Some(board), ..Go::play(limits) })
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
    let last = job.search(go, |lines, report| lines.send(&Progress::new(&with_book(report, &book), false)))?;
    job.lines.send(&Progress::new(&with_book(last, &book), true))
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
