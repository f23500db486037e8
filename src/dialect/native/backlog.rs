//! The commands that wait for a search to end, in order and in bounded memory.

use std::collections::VecDeque;

use super::Parsed;
use crate::protocol::native::Command;

/// With this many waiting, input is left unread until the search ends. Each may be as long as the longest line.
const CAPACITY: usize = 1_000;

#[derive(Default)]
pub struct Backlog(VecDeque<Parsed>);

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= CAPACITY
    }

    pub fn push(&mut self, parsed: Parsed) {
        self.0.push_back(parsed);
    }

    /// The oldest line, unless it is a command that has to go on waiting.
    pub fn pop_unless(&mut self, must_wait: impl FnOnce(&Command) -> bool) -> Option<Parsed> {
        self.0.pop_front_if(|parsed| !parsed.as_ref().is_ok_and(must_wait))
    }
}
