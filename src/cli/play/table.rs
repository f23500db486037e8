//! The course of a game: whose turn it is, what a typed command does, and what is said about it.
//!
//! However the game is left, its moves are printed, so that it can be taken up again.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use console::style;
use crossbeam_channel::select;

use super::command::{Command, HELP};
use super::files::{self, Files};
use super::keyboard::{Keyboard, Typed};
use super::player::Seat;
use super::screen;
use super::state::State;
use crate::clock::Limits;
use crate::record::{Format, Record};
use crate::rules::{Color, IllegalMove, Move};
use crate::search::{Certainty, Line};
use crate::session::{Event, Go, Session, Setting};
use crate::strategy::StrategyName;

const HINT_TIME: Duration = Duration::from_millis(500);

/// What comes after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Draw,
    Continue,
    Leave,
}

/// The players and everything in front of them.
pub struct Table {
    session: Session,
    seats: [Seat; 2],
    state: State,
    files: Files,
    keyboard: Keyboard,
}

impl Table {
    pub fn new(session: Session, seats: [Seat; 2], state: State, files: Files) -> anyhow::Result<Self> {
        Ok(Self { session, seats, state, files, keyboard: Keyboard::open(seats.iter().any(Seat::is_human))? })
    }

    /// Plays until the game is over or left.
    pub fn run(mut self) -> anyhow::Result<()> {
        let played = self.play();
        let record = self.record();
        let saved = self.files.save_on_leaving(&record);
        let shown = if record.game.moves().is_empty() {
            Ok(())
        } else {
            say(format!("Moves: {}", record.to_text(Format::Transcript)))
        };
        saved.and(played).and(shown.map_err(Into::into))
    }

    fn record(&self) -> Record {
        self.state.record(self.seats.map(|seat| seat.to_string()))
    }

    fn play(&mut self) -> anyhow::Result<()> {
        let watched = !self.seats.iter().any(Seat::is_human);
        if !watched {
            say("Type a move on a marked square, or: hint, undo, save FILE, load FILE, help, quit.")?;
        }
        let mut next = Next::Draw;
        while next != Next::Leave {
            let turn = self.state.position().turn();
            if next == Next::Draw {
                self.draw()?;
            }
            next = match self.seats[turn as usize].strategy {
                _ if self.state.is_over() && watched => Next::Leave,
                _ if self.state.is_over() => self.ask()?,
                _ if self.state.position().must_pass() => self.make_move(Move::Pass)?,
                Some(strategy) => self.compute(strategy, turn)?,
                None => self.ask()?,
            };
        }
        Ok(())
    }

    fn draw(&self) -> io::Result<()> {
        say(screen::board(&self.state, &self.seats))?;
        if self.state.is_over() { say(style(screen::result(&self.state)).bold()) } else { Ok(()) }
    }

    fn make_move(&mut self, played: Move) -> anyhow::Result<Next> {
        let mover = self.state.position().turn();
        self.state.play(played).map_err(|cause| self.explain(cause))?;
        match played {
            Move::Pass => say(style(format!("{mover} has no move and passes.")).yellow().bold())?,
            Move::Place(square) => say(format!("{mover} plays {square}."))?,
        }
        Ok(Next::Draw)
    }

    fn explain(&self, cause: IllegalMove) -> anyhow::Error {
        let position = self.state.position();
        let legal: Vec<String> = position.legal_squares().map(|square| square.to_string()).collect();
        anyhow!("{cause}; {} can play {}", position.turn(), legal.join(", "))
    }

    fn compute(&mut self, strategy: StrategyName, turn: Color) -> anyhow::Result<Next> {
        let seat = self.seats[turn as usize];
        self.session.set(Setting::Strategy(strategy))?;
        self.session.set(Setting::Level(seat.level))?;
        self.session.ready();
        let started = Instant::now();
        let Some(line) = self.search(Go::play(seat.limits(self.state.clock(turn))))? else { return Ok(Next::Leave) };
        self.state.spend(started.elapsed());
        if self.state.is_over() { Ok(Next::Draw) } else { self.make_move(line.moves[0]) }
    }

    /// The best line, unless an interrupt comes first.
    fn search(&mut self, go: Go) -> anyhow::Result<Option<Line>> {
        self.session.go(Go { position: Some(*self.state.position()), ..go })?;
        loop {
            select! {
                recv(self.keyboard.interrupts) -> _ => return Ok(None),
                recv(self.session.events()) -> event => match event? {
                    Event::Best { report, .. } => return Ok(Some(report.best().clone())),
                    Event::Failed { cause, .. } => return Err(cause.into()),
                    Event::Progress { .. } | Event::Perft { .. } => {}
                },
            }
        }
    }

    /// Reads and obeys one line. A mistake in it is explained, and the game goes on.
    fn ask(&mut self) -> anyhow::Result<Next> {
        let (turn, over) = (self.state.position().turn(), self.state.is_over());
        let clock = self.state.clock(turn).filter(|_| !over);
        let prompt = match clock {
            _ if over => "Press Enter to leave, or type undo or save FILE".to_owned(),
            Some(clock) => format!("{turn} to move ({})", screen::time_left(clock)),
            None => format!("{turn} to move"),
        };
        let started = Instant::now();
        let typed = self.read(&prompt, clock.map(|clock| clock.remaining))?;
        if !over {
            self.state.spend(started.elapsed());
        }
        let outcome = match typed {
            Typed::Closed => Ok(Next::Leave),
            Typed::Line(line) if self.state.is_over() == over => {
                line.map_err(Into::into).and_then(|line| self.obey(&line))
            }
            Typed::Line(_) | Typed::TimeUp => Ok(Next::Draw),
        };
        outcome.or_else(|mistake| Ok(say(style(format!("{mistake:#}")).red()).map(|()| Next::Continue)?))
    }

    fn read(&self, prompt: &str, patience: Option<Duration>) -> io::Result<Typed> {
        write!(io::stdout(), "{}: ", style(prompt).bold())?;
        io::stdout().flush()?;
        let typed = self.keyboard.wait(patience);
        // Only a line typed at a terminal echoes its own line break.
        if !(matches!(typed, Typed::Line(_)) && io::stdin().is_terminal()) {
            say("")?;
        }
        Ok(typed)
    }

    fn obey(&mut self, line: &str) -> anyhow::Result<Next> {
        if line.trim().is_empty() {
            return Ok(if self.state.is_over() { Next::Leave } else { Next::Continue });
        }
        let command = line.parse()?;
        ensure!(!(self.state.is_over() && matches!(command, Command::Play(_) | Command::Hint)), IllegalMove::GameOver);
        match command {
            Command::Play(played) => self.make_move(played),
            Command::Hint => self.hint(),
            Command::Undo => {
                let undone = self.state.undo(|color| self.seats[color as usize].is_human());
                say(format!("Took back {}.", undone.context("there is no move to take back")?))?;
                Ok(Next::Draw)
            }
            Command::Save(path) => self.save(&path),
            Command::Load(path) => {
                self.state.restart_from(files::load(&path, self.state.position().size())?);
                self.files.forget_saves();
                Ok(Next::Draw)
            }
            Command::Board => Ok(Next::Draw),
            Command::Help => Ok(say(HELP).map(|()| Next::Continue)?),
            Command::Quit => Ok(Next::Leave),
        }
    }

    fn hint(&mut self) -> anyhow::Result<Next> {
        let line = match self.session.book_lines(self.state.position()).into_iter().next() {
            Some(line) => Some(line),
            None => self.search(Go::analyse(Limits::move_time(HINT_TIME), 1))?,
        };
        let Some(line) = line else { return Ok(Next::Leave) };
        let (turn, forced) = (self.state.position().turn(), self.state.position().legal_moves().len() == 1);
        let reason = match line.certainty {
            _ if forced => "the only move".to_owned(),
            Certainty::Exact => format!("which ends {:+} for {turn} with best play", line.score),
            _ => format!("worth about {:+.1} discs to {turn}", line.score.discs()),
        };
        say(format!("Hint: {}, {reason}.", line.moves[0]))?;
        Ok(Next::Continue)
    }

    fn save(&mut self, path: &Path) -> anyhow::Result<Next> {
        let replaces = self.files.would_replace(path);
        if replaces {
            match self.read(&format!("{path:?} exists. Replace it? (yes/no)"), None)? {
                Typed::Line(Ok(answer)) if ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) => {}
                Typed::Closed => return Ok(Next::Leave),
                _ => anyhow::bail!("the game was not saved"),
            }
        }
        let record = self.record();
        say(format!("Saved to {:?}.", self.files.save(path, &record, replaces)?))?;
        Ok(Next::Continue)
    }
}

fn say(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}
