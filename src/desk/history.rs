//! Undo and redo. Every change to a game passes through [`Desk::edit`], which keeps what was there before, so no edit
//! needs an inverse of its own.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stored::Snapshot;
use super::{Desk, Refusal, View};
use crate::rules::Position;

/// The oldest steps are forgotten once all of them hold this much text: some thousand steps of a plain game.
const MOST_BYTES: usize = 1 << 20;
/// This many are kept however large the game is.
const LEAST_STEPS: usize = 20;

/// The game before each edit, and after each one that was undone; the nearest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    pub past: VecDeque<Snapshot>,
    pub future: Vec<Snapshot>,
}

impl Desk {
    /// Makes a change. If that alters the work, it is a step to undo.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.change(true, change)
    }

    /// Makes a change that follows from the last one, such as the computer's answer, and is undone with it.
    pub(super) fn follow_up<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.change(self.history.past.is_empty(), change)
    }

    fn change<T>(&mut self, is_own_step: bool, change: impl FnOnce(&mut Self) -> T) -> T {
        let (before, end) = (self.snapshot(), self.end_position());
        let done = change(self);
        if self.work() != before.work {
            self.was_used |= self.tree.nodes().nth(1).is_some();
            self.history.future.clear();
            let past = &mut self.history.past;
            past.extend(is_own_step.then_some(before));
            while past.len() > LEAST_STEPS && past.iter().map(|step| step.work.pgn.len()).sum::<usize>() > MOST_BYTES {
                past.pop_front();
            }
        }
        if self.end_position() != end {
            self.spent = Duration::ZERO;
        }
        done
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        if let Some(earlier) = self.history.past.back().cloned() {
            let present = self.travel(earlier)?;
            self.history.past.pop_back();
            self.history.future.push(present);
        }
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        if let Some(later) = self.history.future.last().cloned() {
            let present = self.travel(later)?;
            self.history.future.pop();
            self.history.past.push_back(present);
        }
        Ok(())
    }

    /// Goes to another state of the game, and gives the one that it left.
    fn travel(&mut self, to: Snapshot) -> Result<Snapshot, Refusal> {
        let (present, end, result) = (self.snapshot(), self.end_position(), self.tree.result());
        self.restore(to)?;
        if (self.end_position(), self.tree.result()) != (end, result) {
            self.spent = Duration::ZERO;
        }
        if self.draft.is_some() && self.draft != present.work.draft {
            self.view = View::Edit;
        }
        // A computer that moved at once would make it impossible to go further.
        self.is_paused |= !self.is_persons_turn();
        self.is_stepping = false;
        Ok(present)
    }

    fn end_position(&self) -> Position {
        *self.tree[self.tree.end()].position()
    }
}
