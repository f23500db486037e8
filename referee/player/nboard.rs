//! A player that speaks the NBoard protocol.
//!
//! The protocol has no clock command: an engine reads its time from the game record. So a timed engine is sent
//! the game anew for each move, with what it has left as the game's clock. Others are sent only the new moves.

use std::time::Duration;

use outflank::clock::Clock;
use outflank::protocol::nboard::{Command, Played, Reply};
use outflank::record::{Format, Note, Record};
use outflank::rules::{Game, Move};

use super::{Greeting, Player, begins_with, patience};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::Process;
use crate::settings::Engine;

/// The depth of an engine that is given none. NTest will not move until it has one, and this one binds no search.
const NO_DEPTH: u32 = 60;

pub struct Nboard<'a> {
    process: Process,
    engine: &'a Engine,
    /// How many of the game's moves, passes included, the engine has on its board.
    known: usize,
    pings: i64,
}

impl<'a> Nboard<'a> {
    pub fn new(process: Process, engine: &'a Engine) -> Self {
        Self { process, engine, known: 0, pings: 0 }
    }

    /// Waits until the engine has dealt with everything said so far, and shows `hear` what it replies.
    fn ping(&mut self, mut hear: impl FnMut(Reply)) -> Result<(), Fault> {
        self.pings += 1;
        let pong = Reply::Pong(self.pings);
        self.process.say(Command::Ping(self.pings));
        self.process.request(patience(self.engine))?;
        self.process.expect(&pong.to_string(), |line| {
            let reply: Reply = line.parse().ok()?;
            let is_last = reply == pong;
            hear(reply);
            is_last.then_some(Ok(()))
        })
    }

    fn say_game(&mut self, turn: &Turn) {
        let remaining = turn.limits.clock.map(|clock| clock.remaining).into_iter().chain(turn.limits.move_time).min();
        self.process.say(Command::SetGame(timed_ggf(turn.game, remaining)));
    }
}

impl Player for Nboard<'_> {
    fn greet(&mut self) -> Result<Greeting, Fault> {
        self.process.say(Command::NBoard(2));
        self.process.say(Command::SetDepth(self.engine.control.depth.unwrap_or(NO_DEPTH)));
        let mut greeting = Greeting::default();
        self.ping(|reply| {
            if let Reply::MyName(name) = reply {
                greeting.name(&name);
            }
        })?;
        Ok(greeting)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        options.iter().for_each(|(name, value)| self.process.say(format_args!("set {name} {value}")));
        Ok(())
    }

    fn new_game(&mut self, turn: &Turn) -> Result<(), Fault> {
        self.say_game(turn);
        self.known = turn.game.moves().len();
        self.ping(drop)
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
        let (mut hint, mut nodes) = (None, None);
        let Played { played, score, .. } = self.process.wait_for(|line| match line.parse() {
            Ok(Reply::Move(played)) => Some(Ok(played)),
            Ok(Reply::Hint(newest)) => {
                hint = Some(newest);
                None
            }
            Ok(Reply::NodeStats { nodes: count, .. }) => {
                nodes = Some(count);
                None
            }
            _ => begins_with(line, "===").then(|| Err(Fault::not_a_move(line))),
        })?;
        let depth = hint.map(|hint| hint.depth).filter(|&depth| depth > 0);
        Ok(Answer { played, spent: self.process.spent(), score, depth, nodes })
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }
}

/// A game in progress as an NBoard engine is sent it, with the time that the side to move has left.
///
/// A GGF clock has whole seconds, while a move's time may have a fraction. So the clock is rounded up, and the engine's
/// last move is said to have taken the difference. No increment is told: some engines would add it for every move.
fn timed_ggf(game: &Game, left: Option<Duration>) -> String {
    let mut record = Record::new(game.clone());
    if let Some(left) = left {
        let own_moves = game.moves().iter().enumerate().rev().skip(1).step_by(2);
        let last = own_moves.filter(|(_, played)| **played != Move::Pass).map(|(index, _)| index).next();
        let seconds = if last.is_some() { left.as_secs_f64().ceil() as u64 } else { left.as_secs() };
        // A clock of zero would mean none at all.
        let remaining = Duration::from_secs(seconds.max(1));
        record.clocks = [Some(Clock { remaining, increment: Duration::ZERO }); 2];
        if let Some(last) = last.filter(|_| remaining > left) {
            record.notes.resize(last, Note::default());
            record.notes.push(Note { time: Some(remaining - left), ..Note::default() });
        }
    }
    record.to_text(Format::Ggf)
}

#[cfg(test)]
mod tests {
    use outflank::rules::Size;

    use super::*;

    #[test]
    fn an_nboard_engine_can_work_out_its_time_to_the_millisecond() {
        for (moves, left, clock, read) in
            [("f5d6c3", 250, "00:01", 250), ("f5d6", 9500, "00:10", 9500), ("f5", 9500, "00:09", 9000)]
        {
            let game = Game::from_transcript(Size::Eight, moves).unwrap();
            let ggf = timed_ggf(&game, Some(Duration::from_millis(left)));
            let left = ggf.parse::<Record>().unwrap().clock_left(game.position().turn()).unwrap().remaining;
            assert!(ggf.contains(&format!("TI[{clock}]")) && left.as_millis() == read, "{ggf}");
        }
    }
}
