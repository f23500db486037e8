//! Engines as players: one translation of the arbiter's turns for each protocol.
//!
//! A player passes on what its engine says and judges none of it. After any fault it must be dropped, because
//! the engine's state is no longer known.

mod gtp;
mod native;
mod nboard;
mod stdin;

use std::time::Duration;

use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::{Launcher, Process};
use crate::settings::{Engine, Protocol};

pub trait Player {
    /// Readies the engine for a game that goes on from `turn`. No clock runs.
    fn new_game(&mut self, turn: &Turn) -> Result<(), Fault>;

    /// Asks for a move in a position that has one.
    fn think(&mut self, turn: &Turn) -> Result<Answer, Fault>;

    /// Lets the engine think while its opponent is to move.
    fn ponder(&mut self, _turn: &Turn) -> Result<(), Fault> {
        Ok(())
    }

    /// Ends any pondering.
    fn rest(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Finds out whether the program runs at all, if starting the player has not shown that.
    fn try_out(&mut self, _turn: &Turn) -> Result<(), Fault> {
        Ok(())
    }

    /// The engine's newest process.
    fn process(&mut self) -> Option<&mut Process>;

    /// Asks the engine to exit, and gives it a moment to do so.
    fn quit(&mut self) {
        if let Some(process) = self.process() {
            // The one command that all the protocols spell alike.
            process.say(outflank::protocol::native::Command::Quit);
            process.finish();
        }
    }

    /// Kills the engine and returns the last lines that it printed.
    fn last_words(&mut self) -> Vec<String> {
        self.process().map_or_else(Vec::new, Process::last_words)
    }
}

/// A fault, with the last lines of the engine that it ended.
#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    pub last_lines: Vec<String>,
}

/// Starts an engine, greets it and sets its options.
pub fn start<'a>(launcher: &Launcher<'a>) -> Result<Box<dyn Player + 'a>, Failure> {
    match launcher.engine.proto {
        Protocol::Native => greeted(launcher, native::greet, native::Native::new),
        Protocol::Gtp => greeted(launcher, gtp::greet, gtp::Gtp::new),
        Protocol::Nboard => greeted(launcher, nboard::greet, nboard::Nboard::new),
        Protocol::Stdin => Ok(Box::new(stdin::Stdin::new(launcher.clone()))),
    }
}

fn greeted<'a, P: Player + 'a>(
    launcher: &Launcher<'a>,
    greet: fn(&mut Process, &Engine) -> Result<(), Fault>,
    player: fn(Process, &'a Engine) -> P,
) -> Result<Box<dyn Player + 'a>, Failure> {
    let mut process = launcher.spawn().map_err(|fault| Failure { fault, last_lines: Vec::new() })?;
    match greet(&mut process, launcher.engine) {
        Ok(()) => Ok(Box::new(player(process, launcher.engine))),
        Err(fault) => Err(Failure { fault, last_lines: process.last_words() }),
    }
}

/// The time allowed for anything but a move.
const fn patience(engine: &Engine) -> Duration {
    Duration::from_millis(engine.startup)
}

/// Whether a line's first word is `name`.
fn begins_with(line: &str, name: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(name))
}
