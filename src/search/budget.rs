//! Turns a clock into the time for one move.

use std::time::Duration;

use super::{Request, tuning};
use crate::rules::Score;

/// Shares of the clock that are kept for the solve and what follows it.
const RESERVED_MOVES: u32 = 4;
/// The part of its time that every move gets.
const LEAST_SHARE: f32 = 0.05;

/// What to do after an iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    GoOn,
    /// Stop if the best move is ahead of all others by this score.
    StopIfAheadBy(Score),
    Stop,
}

/// The time that one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// What a move should take on average.
    pub target: Duration,
    /// When the search must stop, whatever it is doing.
    pub deadline: Duration,
    /// Whether time that is saved stays on a clock.
    is_bankable: bool,
}

impl TimeBudget {
    /// The budget for a move with this many empty squares, or `None` if the request has no time limit.
    pub fn new(request: &Request, empties: u32) -> Option<Self> {
        let fixed = request.limits.move_time.map(|time| {
            // The overhead may not eat a very short move whole.
            let time = time.saturating_sub(request.overhead).max(time / 4);
            Self { target: time, deadline: time, is_bankable: false }
        });
        let shared = request.limits.clock.map(|clock| {
            let usable = clock.remaining.saturating_sub(request.overhead).min(Duration::from_secs(1 << 32));
            // Moves cost next to nothing once the game is solved, so the clock is shared among those before that.
            let solved_at = tuning::solved_empties() as u32 + usable.as_millis().max(1).ilog2();
            let moves = empties.saturating_sub(solved_at) / 2 + RESERVED_MOVES;
            // Every later move loses the overhead too, even one that takes no thought.
            let later_losses = request.overhead.saturating_sub(clock.increment).saturating_mul(empties / 2);
            let share =
                (usable - later_losses.min(usable / 2)) / moves + clock.increment.min(usable) * (moves - 1) / moves;
            let deadline = (share * 4).min(usable / 2);
            // Where the increment is most of the clock, saved time is what lets a hard move take longer.
            Self { target: share.min(deadline * 2 / 3), deadline, is_bankable: true }
        });
        [fixed, shared].into_iter().flatten().reduce(|fixed, shared| Self {
            target: fixed.target.min(shared.target),
            deadline: fixed.deadline.min(shared.deadline),
            is_bankable: shared.target < fixed.target,
        })
    }

    /// Whether to begin another iteration. The more time is spent, the smaller the lead that settles the move; scores
    /// swing more late in the game, so it takes a larger one there. A changed move or a falling score earns more time.
    pub fn advice(&self, spent: Duration, empties: u32, is_unsettled: bool) -> Advice {
        // A fixed time for the move is used in full: nothing is saved by stopping early.
        if !self.is_bankable {
            return if spent >= self.deadline { Advice::Stop } else { Advice::GoOn };
        }
        let share = spent.div_duration_f32(self.target) * 100.0 / tuning::time_horizon() as f32;
        let clear_lead = (tuning::clear_lead() - 10 * empties.min(60) as i32) as f32;
        match share {
            1.0.. => Advice::Stop,
            LEAST_SHARE.. if !is_unsettled => {
                Advice::StopIfAheadBy(Score::from_hundredths((clear_lead * (1.0 - share)) as i32))
            }
            _ => Advice::GoOn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::{Clock, Limits};

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn the_lead_that_settles_a_move_shrinks_as_its_time_is_spent() {
        let budget = TimeBudget { target: ms(100), deadline: ms(400), is_bankable: true };
        let advice = [1, 20, 100, 120].map(|spent| budget.advice(ms(spent), 35, false));
        let [Advice::GoOn, Advice::StopIfAheadBy(early), Advice::StopIfAheadBy(late), Advice::Stop] = advice else {
            panic!("{advice:?}");
        };
        assert!(early.discs() > 3.0 && (0.01..1.0).contains(&late.discs()), "{advice:?}");
        assert_eq!(budget.advice(ms(100), 35, true), Advice::GoOn);
    }

    #[test]
    fn a_clock_that_is_mostly_increment_still_stops_early() {
        let clock = Some(Clock { remaining: ms(1000), increment: ms(1000) });
        let budget = TimeBudget::new(&Request::new(Limits { clock, ..Limits::default() }), 35).unwrap();
        assert!(matches!(budget.advice(ms(100), 35, false), Advice::StopIfAheadBy(_)));
    }

    #[test]
    fn a_fixed_time_is_used_in_full() {
        let budget = TimeBudget::new(&Request::new(Limits::move_time(ms(100))), 35).unwrap();
        assert_eq!([99, 100].map(|spent| budget.advice(ms(spent), 35, false)), [Advice::GoOn, Advice::Stop]);
    }
}
