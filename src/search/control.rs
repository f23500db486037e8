//! The signals that reach a running search from other threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// A handle on one search. Clones share it; make a new one for each search.
#[derive(Clone, Debug)]
pub struct Control(Arc<Signals>);

#[derive(Debug)]
struct Signals {
    stopped: AtomicBool,
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose clock runs from now.
    pub fn new() -> Self {
        let control = Self::pondering();
        control.ponder_hit();
        control
    }

    /// For a search on the opponent's time: its time limits count from [`Control::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::new(Signals { stopped: AtomicBool::new(false), clock_started: OnceLock::new() }))
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    /// Asks the search to return its best move so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::stop`] was called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Time charged to this search, or `None` while it ponders.
    pub fn clock_time(&self) -> Option<Duration> {
        self.0.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
