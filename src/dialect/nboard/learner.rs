//! `learn`: adds games to the player's book.
//!
//! NBoard follows `learn` with its next request at once, which ends any other task. So the moves are saved before the
//! next line is read, and their searches go on behind whatever comes next.

use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::book::check_size;
use crate::search::{Batch, Control};
use crate::session::Session;

/// Dropping it ends the searches, and waits until the scores so far are saved.
pub struct Learner {
    control: Control,
    /// The latest game's thread, which waits for the one before.
    thread: Option<JoinHandle<()>>,
    outcomes: (Sender<Result<()>>, Receiver<Result<()>>),
    /// The games whose outcome is yet to be taken.
    pub waiting: usize,
}

impl Learner {
    pub fn new() -> Self {
        Self { control: Control::new(), thread: None, outcomes: unbounded(), waiting: 0 }
    }

    /// Gives one outcome for each game that [`Learner::start`] accepted.
    pub const fn outcomes(&self) -> &Receiver<Result<()>> {
        &self.outcomes.1
    }

    pub fn start(&mut self, session: &Session) -> Result<()> {
        let file = session.book_file().context("there is no book to learn into: add --book FILE to the command")?;
        let (file, game) = (file.clone(), session.game().clone());
        check_size(game.position())?;
        file.edit(|book| {
            book.add_line(&game);
            Ok(())
        })?;
        let mut batch = Batch::new(session.kernel(), session.options().threads, None)?;
        let (earlier, control, outcomes) = (self.thread.take(), self.control.clone(), self.outcomes.0.clone());
        self.thread = Some(thread::Builder::new().name("learn".into()).spawn(move || {
            earlier.map(JoinHandle::join);
            outcomes.send(file.score(&game, &mut batch, &control)).ok();
        })?);
        self.waiting += 1;
        Ok(())
    }
}

impl Drop for Learner {
    fn drop(&mut self) {
        self.control.stop();
        self.thread.take().map(JoinHandle::join);
    }
}
