//! Engines as players: one translation of the arbiter's turns for each protocol.
//!
//! A player passes on what its engine says and judges none of it. After any fault it must be dropped, because
//! the engine's state is no longer known.

mod greeting;
mod gtp;
mod native;
mod nboard;
mod stdin;

use std::time::Duration;

pub use self::greeting::{Declared, Domain, Greeting};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::{Launcher, Process};
use crate::settings::{Engine, Protocol};

pub trait Player {
    /// Opens the conversation.
    fn greet(&mut self) -> Result<Greeting, Fault>;

    /// Sets options by their names and values, off the clock.
    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault>;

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
}

impl<'a> dyn Player + 'a {
    /// Does something that may be the engine's last act: on a fault it is killed, and its last lines are kept.
    pub fn attempt<T>(&mut self, act: impl FnOnce(&mut dyn Player) -> Result<T, Fault>) -> Result<T, Failure> {
        act(self)
            .map_err(|fault| Failure { fault, last_lines: self.process().map_or_else(Vec::new, Process::last_words) })
    }
}

/// A fault, with the last lines of the engine that it ended.
#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    pub last_lines: Vec<String>,
}

/// Starts an engine, greets it and sets its options.
pub fn start<'a>(launcher: &Launcher<'a>) -> Result<(Box<dyn Player + 'a>, Greeting), Failure> {
    let engine = launcher.engine;
    let spawn = || launcher.spawn().map_err(|fault| Failure { fault, last_lines: Vec::new() });
    let mut player: Box<dyn Player> = match engine.proto {
        Protocol::Native => Box::new(native::Native::new(spawn()?, engine)),
        Protocol::Gtp => Box::new(gtp::Gtp::new(spawn()?, engine)),
        Protocol::Nboard => Box::new(nboard::Nboard::new(spawn()?, engine)),
        Protocol::Stdin => Box::new(stdin::Stdin::new(launcher.clone())),
    };
    let greeting = player.attempt(|player| {
        let greeting = player.greet()?;
        engine.options.iter().try_for_each(|(name, value)| greeting.admit(name, value))?;
        player.set_options(&Vec::from_iter(engine.options.clone())).map(|()| greeting)
    })?;
    Ok((player, greeting))
}

/// The time allowed for anything but a move.
const fn patience(engine: &Engine) -> Duration {
    Duration::from_millis(engine.startup)
}

/// Whether a line's first word is `name`.
fn begins_with(line: &str, name: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(name))
}
