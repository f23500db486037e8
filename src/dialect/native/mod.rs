//! The native protocol, as `protocol.md` specifies it.
//!
//! Commands take effect in the order given. One that needs the search thread while a search with a limit is using it
//! waits in the backlog, and so does everything after it but `isready`, `stop` and `quit`. The backlog is therefore
//! empty unless such a search is running or its last event is yet to be printed.

mod backlog;
mod replies;

use std::io::{self, Read, Write};
use std::time::Duration;

use thiserror::Error;

use super::diagram::Diagram;
use super::inbox::{Inbox, Message};
use crate::clock::Limits;
use crate::protocol::native::{self, Command, Reply};
use crate::protocol::{LineError, SyntaxError};
use crate::rules::{Color, Game, Position};
use crate::session::{Event, Go, Purpose, Refusal, Session};
use backlog::Backlog;

/// How long `perft` keeps input waiting, so that a script's `quit` does not cut a quick count short.
const PERFT_HEAD_START: Duration = Duration::from_secs(1);

/// Answers the commands in `input`.
pub fn serve(session: Session, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    let inbox = Inbox::open(input, &session)?;
    let mut engine = Native { session, output, backlog: Backlog::default() };
    loop {
        while engine.backlog.is_full() {
            engine.await_event()?;
        }
        engine.output.flush()?;
        match inbox.next() {
            Message::Event(event) => engine.follow(&event)?,
            Message::Line(Ok(line)) if line.trim().is_empty() => {}
            Message::Line(line) => match parse(line) {
                Ok(Command::Quit) => return engine.stop(),
                parsed => engine.receive(parsed)?,
            },
            Message::EndOfInput => return engine.finish(),
        }
    }
}

/// Why a line gets `error`.
#[derive(Debug, Error)]
enum Rejection {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Refusal(#[from] Refusal),
    #[error("{0} is to move, but no time is given for {0}")]
    NoClock(Color),
}

type Parsed = Result<Command, Rejection>;

fn parse(line: Result<String, LineError>) -> Parsed {
    log::debug!("received {line:?}");
    Ok(line?.parse()?)
}

struct Native<W> {
    session: Session,
    output: W,
    backlog: Backlog,
}

impl<W: Write> Native<W> {
    fn receive(&mut self, parsed: Parsed) -> io::Result<()> {
        match parsed {
            Ok(Command::Stop) => self.stop(),
            Ok(Command::IsReady) => self.execute(parsed),
            Ok(Command::Perft(_)) if self.backlog.is_empty() && !self.session.is_searching() => {
                self.print_events()?;
                self.execute(parsed)?;
                self.session.events().recv_timeout(PERFT_HEAD_START).map_or(Ok(()), |event| self.follow(&event))
            }
            _ => {
                self.backlog.push(parsed);
                self.catch_up()
            }
        }
    }

    /// Whether a search is running that will end by itself.
    fn is_occupied(&self) -> bool {
        !self.session.is_open_ended() && self.session.is_searching()
    }

    /// Executes the backlog as far as the search allows.
    fn catch_up(&mut self) -> io::Result<()> {
        loop {
            // Events are printed before the check, so that a command left waiting has an event to come that wakes it.
            self.print_events()?;
            let occupied = self.is_occupied();
            match self.backlog.pop_unless(|command| occupied && needs_search_thread(command)) {
                Some(parsed) => self.execute(parsed)?,
                None => return Ok(()),
            }
        }
    }

    /// Ends the search and each one in the backlog, and prints their results.
    fn stop(&mut self) -> io::Result<()> {
        loop {
            self.session.stop();
            self.session.finish();
            self.print_events()?;
            match self.backlog.pop_unless(|_| false) {
                Some(parsed) => self.execute(parsed)?,
                None => return self.output.flush(),
            }
        }
    }

    /// Lets the searches with a limit run their course.
    fn finish(&mut self) -> io::Result<()> {
        while !self.backlog.is_empty() || self.is_occupied() {
            self.await_event()?;
        }
        self.stop()
    }

    fn await_event(&mut self) -> io::Result<()> {
        self.output.flush()?;
        let event = self.session.events().recv().expect("the channel is open while the session lives");
        self.follow(&event)
    }

    fn follow(&mut self, event: &Event) -> io::Result<()> {
        self.print_event(event)?;
        self.catch_up()
    }

    fn print_events(&mut self) -> io::Result<()> {
        while let Ok(event) = self.session.events().try_recv() {
            self.print_event(&event)?;
        }
        Ok(())
    }

    fn print_event(&mut self, event: &Event) -> io::Result<()> {
        self.print(replies::to_event(event, self.session.options()))
    }

    fn print(&mut self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        replies.into_iter().try_for_each(|reply| writeln!(self.output, "{reply}"))
    }

    fn execute(&mut self, parsed: Parsed) -> io::Result<()> {
        match parsed {
            Ok(Command::Hello) => self.print(replies::to_hello(&self.session)),
            Ok(Command::IsReady) => {
                self.session.ready();
                self.print([Reply::ReadyOk])
            }
            Ok(Command::Board) => {
                writeln!(self.output, "{}\n{}", Diagram(self.session.position()), self.session.position())
            }
            _ => match parsed.and_then(|command| request(&mut self.session, command)) {
                Ok(()) => Ok(()),
                Err(cause) => self.print([Reply::Error(cause.to_string())]),
            },
        }
    }
}

fn needs_search_thread(command: &Command) -> bool {
    match command {
        Command::SetOption { name, .. } => name.eq_ignore_ascii_case("Hash"),
        _ => matches!(command, Command::Go(_) | Command::Perft(_)),
    }
}

/// Passes on a command that has no immediate reply.
fn request(session: &mut Session, command: Command) -> Result<(), Rejection> {
    match command {
        Command::SetOption { name, value } => session.set_option(&name, &value)?,
        Command::NewGame(size) => session.new_game(size),
        Command::SetBoard { start, moves } => {
            let mut game = Game::new(start.unwrap_or_else(|| Position::start(session.position().size())));
            game.play_all(&moves).map_err(Refusal::from)?;
            session.set_game(game);
        }
        Command::Play(moves) => session.play(&moves)?,
        Command::Undo => drop(session.undo()?),
        Command::Go(go) => drop(session.go(search(go, session.position().turn())?)?),
        Command::PonderHit => session.ponder_hit()?,
        Command::Perft(depth) => drop(session.perft(depth)?),
        Command::Hello | Command::IsReady | Command::Board | Command::Stop | Command::Quit => {}
    }
    Ok(())
}

fn search(go: native::Go, turn: Color) -> Result<Go, Rejection> {
    let limits = go.limits(turn);
    // A timed game whose only limit binds the other side would otherwise get a search without end.
    let mentions_clock = go.time.iter().chain(&go.increment).any(Option::is_some);
    if mentions_clock && limits == Limits::default() && !go.infinite && !go.solve {
        return Err(Rejection::NoClock(turn));
    }
    let purpose = if go.solve { Purpose::Solve } else { Purpose::Play };
    Ok(Go { purpose, limits, infinite: go.infinite, ponder: go.ponder, ..Go::default() })
}
