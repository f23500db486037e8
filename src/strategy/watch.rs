//! Keeps a textbook strategy within its limits: counts its nodes and watches the clock and the stop signal.

use std::time::{Duration, Instant};

use super::Task;
use crate::search::{Control, Line, Report, TimeBudget};

/// The search must end, and its unfinished work is worth nothing.
#[derive(Debug)]
pub struct Interrupted;

/// The cost of a search so far, and what it may cost.
pub struct Watch<'a> {
    control: &'a Control,
    started: Instant,
    time: Option<Duration>,
    max_nodes: u64,
    lines: usize,
    /// Positions visited, or iterations done.
    pub nodes: u64,
}

impl<'a> Watch<'a> {
    pub fn new(task: &Task<'a>) -> Self {
        let forced = task.candidates().len() == 1;
        let budget = TimeBudget::new(task.request, task.position.empties());
        Self {
            control: task.control,
            started: Instant::now(),
            time: budget.map(|budget| if forced { Duration::ZERO } else { budget.target }),
            max_nodes: task.request.limits.nodes.unwrap_or(u64::MAX),
            lines: task.request.multi_pv.max(1),
            nodes: 0,
        }
    }

    /// Fails once the search is stopped or out of nodes or time.
    pub fn check(&self) -> Result<(), Interrupted> {
        let late = self.time.is_some_and(|time| self.control.clock_time().is_some_and(|spent| spent >= time));
        if late || self.nodes >= self.max_nodes || self.control.is_stopped() { Err(Interrupted) } else { Ok(()) }
    }

    /// A report of as many of these lines, best first, as were asked for.
    pub fn report(&self, lines: impl IntoIterator<Item = Line>) -> Report {
        Report {
            lines: lines.into_iter().take(self.lines).collect(),
            nodes: self.nodes,
            elapsed: self.started.elapsed(),
        }
    }
}
