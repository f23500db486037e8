//! Turns a clock into the time for one move.

use std::time::Duration;

use super::Request;
use crate::eval::DISC;

/// A game's moves cost next to nothing once it is solved, so the clock is shared among those before that. With 1 ms
/// on the clock that is at about this many empty squares, and each doubling of the time adds one.
const SOLVED_EMPTIES: u32 = 11;
/// Shares of the clock that are kept for the solve and what follows it.
const RESERVED_MOVES: u32 = 3;

/// Passes go on until this many times the target is spent, which the moves that stand out early make up for.
const HORIZON: f32 = 1.5;
/// The part of that time which every move gets.
const LEAST_SHARE: f32 = 0.05;

/// What to do after a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    GoOn,
    /// Stop if the best move is ahead of all others by this score.
    StopIfAheadBy(i32),
    Stop,
}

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

    /// Whether to begin another pass. The more time is spent, the smaller the lead that settles the move; scores
    /// swing more late in the game, so it takes a larger one there. A changed move or a falling score earns more time.
    pub fn advice(&self, spent: Duration, empties: u32, is_unsettled: bool) -> Advice {
        // A fixed time for the move is used in full: nothing is saved by stopping early.
        if self.target == self.deadline {
            return if spent >= self.deadline { Advice::Stop } else { Advice::GoOn };
        }
        let share = spent.div_duration_f32(self.target) / HORIZON;
        let clear_lead = DISC as f32 * (7.5 - 0.1 * empties.min(60) as f32);
        match share {
            1.0.. => Advice::Stop,
            LEAST_SHARE.. if !is_unsettled => Advice::StopIfAheadBy((clear_lead * (1.0 - share)) as i32),
            _ => Advice::GoOn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn the_lead_that_settles_a_move_shrinks_as_its_time_is_spent() {
        let budget = TimeBudget { target: ms(100), deadline: ms(400) };
        let advice = [1, 30, 120, 150].map(|spent| budget.advice(ms(spent), 35, false));
        let [Advice::GoOn, Advice::StopIfAheadBy(early), Advice::StopIfAheadBy(late), Advice::Stop] = advice else {
            panic!("{advice:?}");
        };
        assert!(early > 3 * DISC && (1..DISC).contains(&late), "{advice:?}");
        assert_eq!(budget.advice(ms(120), 35, true), Advice::GoOn);
    }

    #[test]
    fn a_fixed_time_is_used_in_full() {
        let budget = TimeBudget { target: ms(100), deadline: ms(100) };
        assert_eq!([99, 100].map(|spent| budget.advice(ms(spent), 35, false)), [Advice::GoOn, Advice::Stop]);
    }
}
