//! The full engine as a strategy.

use super::{Level, Strategy, Task};
use crate::search::{Report, Searcher};

/// The full engine, at a level.
pub struct Custom<'a> {
    /// The search and what it remembers.
    pub searcher: &'a mut Searcher,
    /// How well to play.
    pub level: Level,
}

impl Strategy for Custom<'_> {
    fn choose(&mut self, task: Task<'_>) -> Report {
        self.searcher.search(task.position, task.request, task.control, task.observer)
    }
}
