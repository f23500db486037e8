//! Turns a clock into the time for one move.

use std::time::Duration;

use super::Request;

/// A game's moves cost next to nothing once it is solved, so the clock is shared among those before that. With 1 ms
/// on the clock that is at about this many empty squares, and each doubling of the time adds one.
const SOLVED_EMPTIES: u32 = 11;
/// Shares of the clock that are kept for the solve and what follows it.
const RESERVED_MOVES: u32 = 3;

/// The time that one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// What a move should take on average.
    pub target: Duration,
    /// When the search must stop, whatever it is doing.
    pub deadline: Duration,
}

impl TimeBudget {
    /// The budget for a move with this many empty squares, or `None` if the request has no time limit.
    pub fn new(request: &Request, empties: u32) -> Option<Self> {
        let fixed = request.limits.move_time.map(|time| {
            // The overhead may not eat a very short move whole.
            let time = time.saturating_sub(request.overhead).max(time / 4);
            Self { target: time, deadline: time }
        });
        let shared = request.limits.clock.map(|clock| {
            let usable = clock.remaining.saturating_sub(request.overhead).min(Duration::from_secs(1 << 32));
            let solved_at = SOLVED_EMPTIES + usable.as_millis().max(1).ilog2();
            let moves = empties.saturating_sub(solved_at) / 2 + RESERVED_MOVES;
            // Every later move loses the overhead too, even one that takes no thought.
            let later_losses = request.overhead.saturating_sub(clock.increment).saturating_mul(empties / 2);
            let share =
                (usable - later_losses.min(usable / 2)) / moves + clock.increment.min(usable) * (moves - 1) / moves;
            let deadline = (share * 4).min(usable / 2);
            Self { target: share.min(deadline), deadline }
        });
        [fixed, shared]
            .into_iter()
            .flatten()
            .reduce(|a, b| Self { target: a.target.min(b.target), deadline: a.deadline.min(b.deadline) })
    }

    /// Whether to stop rather than begin another pass, which takes about as long as all before it. A changed
    /// move or a falling score earns more time.
    pub fn is_spent(&self, spent: Duration, is_unsettled: bool) -> bool {
        // A fixed time for the move is used in full: nothing is saved by stopping early.
        if self.target == self.deadline {
            return spent >= self.deadline;
        }
        let eighths = if is_unsettled { 10 } else { 5 };
        spent >= self.target * eighths / 8
    }
}
