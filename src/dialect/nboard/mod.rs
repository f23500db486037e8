//! The NBoard protocol, version 2.
//!
//! The protocol has no `stop`: every command first ends the task in hand and prints the rest of its output, so that
//! nothing about an old position can follow a `pong`. Unknown lines are ignored, as the protocol asks. A command that
//! fails is reported on NBoard's status line, because it has no other place for errors.

mod analysis;
mod setup;

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{at, never, select_biased};
use thiserror::Error;

use super::NAME;
use super::inbox::Inbox;
use crate::book::{Job, Scorer, check_size};
use crate::program::printable;
use crate::protocol::nboard::{Command, Hint, Played, Reply};
use crate::protocol::{LineError, SyntaxError};
use crate::review::Verdict;
use crate::rules::{Color, Move};
use crate::search::{Batch, Line, Report};
use crate::session::{Event, Go, Refusal, Session};
use analysis::Analysis;
use setup::Setup;

/// How long the last task may go on after the end of input, and learning after `quit` too: enough for a script, while
/// a deep hint does not outlive a GUI that has died.
const GRACE: Duration = Duration::from_secs(5);

/// Answers the commands in `input`.
pub fn serve(session: Session, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    let inbox = Inbox::open(input, &session)?;
    let mut engine =
        NBoard { session, output, setup: Setup::default(), task: None, scorer: Scorer::default(), lessons: 0 };
    let mut deadline = None;
    while deadline.is_none() || engine.task.is_some() || engine.lessons > 0 {
        engine.output.flush()?;
        let verdicts = match &engine.task {
            Some(Task::Analysis(analysis)) => analysis.verdicts().clone(),
            _ => never(),
        };
        let lines = if deadline.is_none() { inbox.lines.clone() } else { never() };
        // News comes first, so that a flood of input cannot hold a result back.
        select_biased! {
            recv(inbox.events) -> event => engine.follow(event.expect("the channel is open while the session lives"))?,
            recv(verdicts) -> verdict => engine.relate(verdict.ok())?,
            recv(engine.scorer.outcomes()) -> outcome => engine.conclude_lesson(outcome.expect("the scorer has a sender"))?,
            recv(deadline.map_or_else(never, at)) -> _ => break,
            recv(lines) -> line => if line.map_or(Ok(ControlFlow::Break(())), |line| engine.read(line))?.is_break() {
                deadline = Some(Instant::now() + GRACE);
            },
        }
    }
    engine.interrupt()
}

/// Why a command fails.
#[derive(Debug, Error)]
enum Failure {
    #[error("cannot use this game: {0}")]
    Game(String),
    #[error(transparent)]
    Refusal(#[from] Refusal),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

/// What the running search is for.
enum Task {
    Move,
    Hint,
    Analysis(Analysis),
    /// The analysis of a game that has no move to review.
    LonePosition,
}

struct NBoard<W> {
    session: Session,
    output: W,
    setup: Setup,
    task: Option<Task>,
    scorer: Scorer,
    /// The games that are being learnt.
    lessons: usize,
}

impl<W: Write> NBoard<W> {
    /// Obeys a line, unless it is `quit`.
    fn read(&mut self, line: Result<String, LineError>) -> io::Result<ControlFlow<()>> {
        match line {
            // Java writes a player's name in the platform's encoding, which is no reason to refuse the game.
            Ok(line) | Err(LineError::NotUtf8(line)) => match line.parse() {
                Ok(Command::Quit) => return self.interrupt().map(ControlFlow::Break),
                Ok(command) => self.receive(command)?,
                Err(SyntaxError::Unknown(_)) => log::debug!("ignored {line:?}"),
                Err(cause) => self.complain(&cause)?,
            },
            Err(cause) => self.complain(&cause)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn receive(&mut self, command: Command) -> io::Result<()> {
        log::debug!("received {command}");
        self.interrupt()?;
        match self.execute(command) {
            Ok(replies) => self.print(replies),
            Err(cause) => self.complain(&cause),
        }
    }

    fn execute(&mut self, command: Command) -> Result<Vec<Reply>, Failure> {
        match command {
            Command::NBoard(_) => return Ok(vec![Reply::MyName(NAME.to_owned())]),
            Command::SetDepth(depth) => self.setup.set_depth(depth),
            Command::SetGame(ggf) => self.setup.set_game(&mut self.session, &ggf)?,
            Command::Move(played) => self.setup.play(&mut self.session, played)?,
            Command::Ping(number) => {
                self.session.ready();
                return Ok(vec![Reply::Pong(number)]);
            }
            Command::Go => return self.choose(),
            Command::Hint(count) => return self.hint(count.max(1)),
            Command::Analyze => return self.analyse(),
            Command::Learn => return Ok(self.learn()),
            Command::SetContempt(value) => {
                self.session.set_draws_to((value != 0).then_some(if value > 0 { Color::Black } else { Color::White }));
            }
            Command::Quit => {}
        }
        Ok(Vec::new())
    }

    fn choose(&mut self) -> Result<Vec<Reply>, Failure> {
        self.setup.check()?;
        self.session.go(Go::play(self.setup.playing_limits(&self.session)))?;
        self.task = Some(Task::Move);
        Ok(vec![status("Thinking")])
    }

    /// Book moves come first, and a search scores as many others as are still wanted.
    fn hint(&mut self, count: usize) -> Result<Vec<Reply>, Failure> {
        self.setup.check()?;
        let position = *self.session.position();
        let mut book = self.session.book_lines(&position);
        book.truncate(count);
        let mut only = position.legal_moves();
        only.retain(|candidate| book.iter().all(|line| line.moves.first() != Some(candidate)));
        let mut replies = hints(&book);
        if book.len() < count && !only.is_empty() {
            self.session.go(Go { only, ..Go::analyse(self.setup.hint_limits(&position), count - book.len()) })?;
            self.task = Some(Task::Hint);
            replies.push(status("Analysing"));
        } else {
            replies.push(status(""));
        }
        Ok(replies)
    }

    fn analyse(&mut self) -> Result<Vec<Reply>, Failure> {
        self.setup.check()?;
        let position = *self.session.position();
        self.task = Some(if self.session.game().moves().is_empty() {
            self.session.go(Go::analyse(self.setup.hint_limits(&position), 1))?;
            Task::LonePosition
        } else {
            Task::Analysis(Analysis::start(&self.session, self.setup.effort(position.size()))?)
        });
        Ok(vec![status("Analysing the game")])
    }

    fn learn(&mut self) -> Vec<Reply> {
        let started = match self.setup.check() {
            Ok(()) if self.session.game().moves().is_empty() => return vec![Reply::Learned],
            Ok(()) => self.begin_lesson(),
            Err(cause) => Err(cause.into()),
        };
        if started.is_ok() { vec![status("Learning")] } else { learned(started) }
    }

    /// NBoard follows `learn` with its next request at once, which ends any other task. So the moves are saved before
    /// the next line is read, and their searches go on behind whatever comes next.
    fn begin_lesson(&mut self) -> anyhow::Result<()> {
        let (session, game) = (&self.session, self.session.game());
        let file = session.book_file().context("there is no book to learn into: add --book FILE to the command")?;
        check_size(game.position())?;
        file.edit(|book| {
            book.add_line(game);
            Ok(())
        })?;
        let batch = Batch::new(session.kernel(), session.options().threads, None)?;
        self.scorer.start(file, Job::Line(game.clone()), batch)?;
        self.lessons += 1;
        Ok(())
    }

    fn conclude_lesson(&mut self, outcome: anyhow::Result<()>) -> io::Result<()> {
        self.lessons -= 1;
        self.print(learned(outcome))
    }

    /// Prints an analysis' next verdict, or ends it after the last.
    fn relate(&mut self, verdict: Option<Verdict>) -> io::Result<()> {
        let replies = match (&self.task, verdict) {
            (Some(Task::Analysis(analysis)), Some(verdict)) => analysis.replies(&verdict),
            _ => self.task.take().map(|_| status("")).into_iter().collect(),
        };
        self.print(replies)
    }

    fn follow(&mut self, event: Event) -> io::Result<()> {
        let replies = match event {
            Event::Progress { report, .. } if matches!(self.task, Some(Task::Move | Task::Hint)) => {
                hints(&report.lines).into_iter().chain([node_stats(&report)]).collect()
            }
            Event::Best { report, .. } => match self.task.take() {
                Some(Task::Move) => vec![Reply::Move(Played {
                    played: report.best_move().unwrap_or(Move::Pass),
                    score: Some(report.best().score),
                    time: Some(report.elapsed),
                })],
                Some(Task::LonePosition) => {
                    let (score, turn) = (report.best().score, self.session.position().turn());
                    let score = if turn == Color::Black { score } else { -score };
                    vec![Reply::Analysis { moves_made: 0, score }, status("")]
                }
                _ => vec![status("")],
            },
            Event::Failed { cause, .. } => return self.complain(&cause),
            _ => Vec::new(),
        };
        self.print(replies)
    }

    /// Ends the task in hand and prints the last of its output.
    fn interrupt(&mut self) -> io::Result<()> {
        // A score from a search cut short must not enter the game's graph.
        if matches!(self.task, Some(Task::Analysis(_) | Task::LonePosition)) {
            self.relate(None)?;
        }
        self.session.stop();
        self.session.finish();
        while let Ok(event) = self.session.events().try_recv() {
            self.follow(event)?;
        }
        self.output.flush()
    }

    fn complain(&mut self, cause: &dyn Display) -> io::Result<()> {
        self.print([error(cause)])
    }

    fn print(&mut self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        replies.into_iter().try_for_each(|reply| writeln!(self.output, "{reply}"))
    }
}

fn status(text: &str) -> Reply {
    Reply::Status(text.to_owned())
}

fn error(cause: &dyn Display) -> Reply {
    status(&printable(&format!("Error: {cause:#}")))
}

/// The protocol wants `learned` whatever happened, and that clears the status line.
fn learned(outcome: anyhow::Result<()>) -> Vec<Reply> {
    [Reply::Learned].into_iter().chain(outcome.err().map(|cause| error(&cause))).collect()
}

fn node_stats(report: &Report) -> Reply {
    Reply::NodeStats { nodes: report.nodes, time: report.elapsed }
}

fn hints(lines: &[Line]) -> Vec<Reply> {
    let hint =
        |line: &Line| Hint { pv: line.moves.clone(), score: line.score, depth: line.depth, certainty: line.certainty };
    lines.iter().filter(|line| !line.moves.is_empty()).map(hint).map(Reply::Hint).collect()
}
