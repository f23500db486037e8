//! A player that speaks the NBoard protocol.
//!
//! The protocol has no clock command: an engine reads its time from the game record. So a timed engine is sent
//! the game anew for each move, with what it has left as the game's clock. Others are sent only the new moves.

use std::time::Duration;

use outflank::clock::Clock;
use outflank::protocol::nboard::{Command, Played, Reply};

use super::{Player, begins_with, patience};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::Process;
use crate::records;
use crate::settings::Engine;

pub struct Nboard<'a> {
    process: Process,
    engine: &'a Engine,
    /// How many of the game's moves, passes included, the engine has on its board.
    known: usize,
    pings: i64,
}

pub fn greet(process: &mut Process, engine: &Engine) -> Result<(), Fault> {
    process.say(Command::NBoard(2));
    // Without one, the engine keeps its own depth: Edax and NTest ignore the clock, and would lose on time if
    // they were set to search as deep as it allows.
    if let Some(depth) = engine.control.depth {
        process.say(Command::SetDepth(depth));
    }
    for (name, value) in &engine.options {
        process.say(format_args!("set {name} {value}"));
    }
    ping(process, engine, 1)
}

fn ping(process: &mut Process, engine: &Engine, number: i64) -> Result<(), Fault> {
    process.say(Command::Ping(number));
    process.request(patience(engine))?;
    process.wait_for(|line| (line.parse() == Ok(Reply::Pong(number))).then_some(Ok(())))
}

impl<'a> Nboard<'a> {
    pub fn new(process: Process, engine: &'a Engine) -> Self {
        Self { process, engine, known: 0, pings: 1 }
    }

    fn say_game(&mut self, turn: &Turn) {
        // No increment is told: some engines would add it once more for every move in the record.
        let remaining = turn.limits.clock.map(|clock| clock.remaining).into_iter().chain(turn.limits.move_time).min();
        let clock = remaining.map(|remaining| Clock { remaining, increment: Duration::ZERO });
        self.process.say(Command::SetGame(records::timed_ggf(turn.game, clock)));
    }
}

impl Player for Nboard<'_> {
    fn new_game(&mut self, turn: &Turn) -> Result<(), Fault> {
        self.say_game(turn);
        self.known = turn.game.moves().len();
        self.pings += 1;
        ping(&mut self.process, self.engine, self.pings)
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Fault> {
        let known = std::mem::replace(&mut self.known, turn.game.moves().len());
        if turn.limits.is_timed() {
            self.say_game(turn);
        } else {
            for &played in &turn.game.moves()[known..] {
                self.process.say(Command::Move(Played { played, score: None, time: None }));
            }
        }
        self.process.say(Command::Go);
        self.process.request(turn.allowed)?;
        let mut hint = None;
        let Played { played, score, .. } = self.process.wait_for(|line| match line.parse() {
            Ok(Reply::Move(played)) => Some(Ok(played)),
            Ok(Reply::Hint(newest)) => {
                hint = Some(newest);
                None
            }
            _ => begins_with(line, "===").then(|| Err(Fault::not_a_move(line))),
        })?;
        let depth = hint.map(|hint| hint.depth).filter(|&depth| depth > 0);
        Ok(Answer { played, spent: self.process.spent(), score, depth })
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }
}
