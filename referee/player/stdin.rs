//! A player whose program is started for each move, reads a position and prints one line: the coursework format.
//!
//! Its clock starts once the program has been launched. Lines before the answer, such as debugging output, are
//! skipped.

use std::time::Duration;

use outflank::protocol::coursework::{self, Question};
use outflank::record::Ending;
use outflank::rules::{Color, Move, Score};

use super::{Greeting, Player};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::{Launcher, Process};

/// A program that is still running after this long has started.
const TRIAL: Duration = Duration::from_secs(1);

pub struct Stdin<'a> {
    launcher: Launcher<'a>,
    /// The process of the last move, kept for its last lines.
    last: Option<Process>,
}

impl<'a> Stdin<'a> {
    pub const fn new(launcher: Launcher<'a>) -> Self {
        Self { launcher, last: None }
    }
}

impl Player for Stdin<'_> {
    fn greet(&mut self) -> Result<Greeting, Fault> {
        Ok(Greeting::default())
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        options.first().map_or(Ok(()), |(name, _)| Err(Fault::crash(format!("has no way to be told {name}"))))
    }

    fn new_game(&mut self, _: &Turn) -> Result<(), Fault> {
        Ok(())
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Fault> {
        let position = *turn.game.position();
        let process = self.last.insert(self.launcher.spawn()?);
        process.say(Question(position));
        process.request(turn.allowed)?;
        process.close_input();
        let mut stray = None;
        let answer = process.wait_for(|line| match line.parse::<coursework::Answer>() {
            Ok(answer) => Some(Ok(answer)),
            Err(_) if line.is_empty() => None,
            Err(_) => {
                stray = Some(Fault::not_a_move(line));
                None
            }
        });
        let succeeded = process.exit_status().is_some_and(|status| status.success());
        let answer = answer.map_err(|fault| stray.filter(|_| succeeded).unwrap_or(fault))?;
        let spent = process.spent();
        // It must not go on computing in its opponent's time.
        process.kill();
        let for_black = Score::from_f64(answer.minimax.into());
        Ok(Answer {
            played: answer.square.map_or(Move::Pass, Move::Place),
            spent,
            score: Some(if position.turn() == Color::Black { for_black } else { -for_black }),
            depth: Some(answer.depth),
            nodes: Some(answer.nodes),
        })
    }

    fn try_out(&mut self, turn: &Turn) -> Result<(), Fault> {
        match self.think(&Turn { allowed: turn.allowed.min(TRIAL), ..*turn }) {
            Err(fault)
                if fault.termination == Ending::Crash && !self.last.as_ref().is_some_and(Process::has_spoken) =>
            {
                Err(fault)
            }
            _ => Ok(()),
        }
    }

    fn process(&mut self) -> Option<&mut Process> {
        self.last.as_mut()
    }

    fn quit(&mut self) {}
}
