//! Time controls and the limits of a search, shared by the engine and the referee.

use std::time::Duration;

/// One side's clock: sudden death when the increment is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
}

impl Clock {
    /// Takes a move's time off the clock, stopping at zero, and adds the increment.
    pub fn charge(&mut self, spent: Duration) {
        self.remaining = self.remaining.saturating_sub(spent).saturating_add(self.increment);
    }
}

/// What ends a search. Limits combine: the first one reached ends it. With none, it runs until the score is
/// proven or it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The clock of the side to move; the search decides how much of it to spend.
    pub clock: Option<Clock>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// Plies to look ahead; passes do not count.
    pub depth: Option<u32>,
    /// Nodes to visit.
    pub nodes: Option<u64>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A limit on this move's time alone.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether a clock or a move time applies.
    pub const fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }
}
