//! A player that speaks GTP, in the one style that all known Othello engines take: no ids, lower-case colours,
//! whole seconds unless it is known to read fractions, and passes neither sent nor asked for.

use std::time::Duration;

use outflank::clock::Limits;
use outflank::protocol::gtp::{Choice, Command, ResponseReader};
use outflank::rules::{Game, Move};

use super::{Greeting, Player, patience};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::Process;
use crate::settings::{Engine, GtpTime, is_edax};

pub struct Gtp<'a> {
    process: Process,
    engine: &'a Engine,
    /// How many of the game's moves, passes included, the engine has on its board.
    known: usize,
    is_edax: bool,
}

fn response(process: &mut Process) -> Result<Result<String, String>, Fault> {
    let mut reader = ResponseReader::default();
    process.wait_for(|line| reader.push(line).map(|response| Ok(response.result)))
}

/// Reads the response to a command that the engine is free to refuse.
fn optional(process: &mut Process) -> Result<(), Fault> {
    response(process).map(drop)
}

/// Reads the response to a command that must succeed.
fn required(process: &mut Process, name: &str) -> Result<String, Fault> {
    response(process)?.map_err(|cause| Fault::refusal(&format!("{name}: {cause}")))
}

impl<'a> Gtp<'a> {
    pub fn new(process: Process, engine: &'a Engine) -> Self {
        Self { process, engine, known: 0, is_edax: false }
    }

    /// The time that binds the next move, and the stones to play in it: one for a move time, none for a game clock.
    fn time_left(&self, limits: Limits) -> Option<(Duration, u32)> {
        match (limits.clock, limits.move_time) {
            _ if self.engine.gtptime == GtpTime::None => None,
            (clock, Some(time)) => Some((clock.map_or(time, |clock| clock.remaining.min(time)), 1)),
            (clock, None) => Some((clock?.remaining, 0)),
        }
    }

    /// A time as the engine is told it.
    fn seconds(&self, time: Duration) -> f64 {
        if self.engine.gtptime == GtpTime::Fractions { time.as_millis() as f64 / 1e3 } else { time.as_secs() as f64 }
    }

    fn say_time_settings(&mut self, time: Duration, stones: u32) {
        // A time of zero would mean no limit at all.
        let seconds = Some(self.seconds(time)).filter(|&seconds| seconds > 0.0).unwrap_or(1.0);
        match stones {
            0 => self.process.say(format_args!("time_settings {seconds} 0 0")),
            // Edax takes its time for a move from the main time alone, and reads no fraction there.
            _ if self.is_edax => self.process.say(format_args!("time_settings {0} {0} {stones}", time.as_secs())),
            _ => self.process.say(format_args!("time_settings 0 {seconds} {stones}")),
        }
    }

    /// Says the moves that the engine lacks, and returns their number.
    fn say_moves(&mut self, game: &Game) -> usize {
        let missing = game.turns().skip(std::mem::replace(&mut self.known, game.moves().len()));
        let placed = missing.filter(|&(_, played)| played != Move::Pass);
        placed.map(|(position, played)| self.process.say(Command::Play(position.turn(), played))).count()
    }

    fn accept_moves(&mut self, count: usize) -> Result<(), Fault> {
        (0..count).try_for_each(|_| required(&mut self.process, "play").map(drop))
    }
}

impl Player for Gtp<'_> {
    fn greet(&mut self) -> Result<Greeting, Fault> {
        // Not every engine has these; any response shows that it speaks GTP.
        let mut ask = |command: Command| {
            self.process.say(&command);
            self.process.request(patience(self.engine))?;
            let awaited = |fault: Fault| fault.awaiting(&format!("the response to {command}"));
            response(&mut self.process).map(Result::unwrap_or_default).map_err(awaited)
        };
        ask(Command::SetGame("Othello".into()))?;
        let mut greeting = Greeting::default();
        greeting.name(&format!("{} {}", ask(Command::Name)?, ask(Command::Version)?));
        self.is_edax = greeting.id.as_deref().is_some_and(is_edax);
        Ok(greeting)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        options.iter().try_for_each(|(name, value)| {
            self.process.say(format_args!("{name} {value}"));
            self.process.request(patience(self.engine))?;
            required(&mut self.process, name).map(drop)
        })
    }

    fn new_game(&mut self, turn: &Turn) -> Result<(), Fault> {
        let size = turn.game.start().size();
        self.process.say(Command::BoardSize(size.side().into()));
        self.process.say(Command::ClearBoard);
        let time = self.time_left(turn.limits);
        if let Some((time, stones)) = time {
            self.say_time_settings(time, stones);
        }
        self.known = 0;
        let moves = self.say_moves(turn.game);
        self.process.request(patience(self.engine))?;
        if size == Default::default() {
            optional(&mut self.process)?;
        } else {
            required(&mut self.process, "boardsize")?;
        }
        required(&mut self.process, "clear_board")?;
        if time.is_some() {
            optional(&mut self.process)?;
        }
        self.accept_moves(moves)
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Fault> {
        let moves = self.say_moves(turn.game);
        let (color, time) = (turn.game.position().turn(), self.time_left(turn.limits));
        if let Some((time, stones)) = time {
            let (side, seconds) = (color.to_string().to_lowercase(), self.seconds(time));
            self.process.say(format_args!("time_left {side} {seconds} {stones}"));
        }
        self.process.say(Command::GenMove(color));
        self.process.request(turn.allowed)?;
        self.accept_moves(moves)?;
        if time.is_some() {
            optional(&mut self.process)?;
        }
        let text = required(&mut self.process, "genmove")?;
        self.known += 1;
        match text.parse().map_err(|_| Fault::not_a_move(&text))? {
            Choice::Move(played) => Ok(Answer::bare(played, self.process.spent())),
            Choice::Resign => Err(Fault::resignation()),
        }
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }
}
