//! One side's time control, and the state of its clock between two moves.

use std::time::Duration;

use super::{Clock, Limits};

/// What a side gets when its main time has run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overtime {
    /// Nothing: its flag falls.
    #[default]
    None,
    /// More time, once, as in GGF. Using it is penalised there, so a search does not plan to.
    Grace(Duration),
    /// Canadian byo-yomi: a period that is renewed after a number of moves.
    Periods {
        /// The length of a period.
        time: Duration,
        /// The moves to be made in it.
        moves: u32,
    },
}

/// One side's allowance. The default is no limit at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// The main time and the increment.
    pub clock: Option<Clock>,
    /// What follows the main time, which may be zero.
    pub overtime: Overtime,
    /// The most that one move may take.
    pub move_time: Option<Duration>,
    /// An overdraft that the player is not told of. On the clock it is one for the whole game, which increments pay
    /// back; on the move time it holds for each move.
    pub margin: Duration,
}

impl From<Option<Clock>> for TimeControl {
    fn from(clock: Option<Clock>) -> Self {
        Self { clock, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Untimed,
    Main,
    Grace,
    Period { moves_left: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timer {
    pub control: TimeControl,
    phase: Phase,
    /// What is left of the phase, with the margin.
    left: Duration,
    /// Time spent on the move that is still to be made.
    pub thinking: Duration,
    pub has_flagged: bool,
}

impl Timer {
    pub fn new(control: TimeControl) -> Self {
        let (phase, main) =
            control.clock.map_or((Phase::Untimed, Duration::ZERO), |clock| (Phase::Main, clock.remaining));
        let left = main.saturating_add(control.margin);
        let mut timer = Self { control, phase, left, thinking: Duration::ZERO, has_flagged: false };
        if main.is_zero() {
            timer.enter_overtime();
        }
        timer
    }

    /// Takes time off the clock, which may run on into overtime.
    pub fn spend(&mut self, time: Duration) {
        self.has_flagged |= self.allowed().is_some_and(|allowed| time > allowed);
        self.thinking = self.thinking.saturating_add(time);
        if time > self.left {
            self.enter_overtime();
        }
        self.left = self.left.saturating_sub(time);
    }

    /// Credits a disc that has been placed.
    pub fn credit(&mut self) {
        match (self.phase, self.control.overtime) {
            (Phase::Period { moves_left: 1 }, Overtime::Periods { time, moves }) => {
                self.set(time, Some(moves));
            }
            (Phase::Period { moves_left }, _) => self.phase = Phase::Period { moves_left: (moves_left - 1).max(1) },
            _ => self.left = self.left.saturating_add(self.increment()),
        }
    }

    /// Puts the clock in its main time, or in a period with some moves left.
    pub fn set(&mut self, left: Duration, moves_left: Option<u32>) {
        self.phase = moves_left.map_or(Phase::Main, |moves| Phase::Period { moves_left: moves.max(1) });
        self.left = left.saturating_add(self.control.margin);
    }

    pub fn shown(&self) -> Option<Clock> {
        let remaining = self.left.saturating_sub(self.control.margin);
        (self.phase != Phase::Untimed).then_some(Clock { remaining, increment: self.increment() })
    }

    pub fn allowed(&self) -> Option<Duration> {
        let reserve = self.overtime_ahead().map_or(Duration::ZERO, |(_, time)| time);
        let on_clock = (self.phase != Phase::Untimed).then_some(self.left.saturating_add(reserve));
        let for_move = self.control.move_time.map(|time| time.saturating_add(self.control.margin));
        on_clock.into_iter().chain(for_move.map(|time| time.saturating_sub(self.thinking))).min()
    }

    pub fn limits(&self) -> Limits {
        let move_time = self.control.move_time.map(|time| time.saturating_sub(self.thinking));
        let limits = Limits { clock: self.shown(), move_time, ..Limits::default() };
        match (limits.clock, self.phase, self.control.overtime) {
            (Some(clock), Phase::Period { moves_left }, _) => {
                // A tenth is kept back for a GUI that is busy drawing when the move arrives.
                let share = clock.remaining / moves_left / 10 * 9;
                Limits::move_time(move_time.map_or(share, |time| time.min(share)))
            }
            (Some(Clock { remaining, increment }), Phase::Main, Overtime::Periods { time, moves }) => {
                // A move may run on into overtime, while a true increment comes only after the move.
                let share = time / moves.max(1);
                let [remaining, increment] = [remaining, increment].map(|time| time.saturating_add(share));
                Limits { clock: Some(Clock { remaining, increment }), ..limits }
            }
            _ => limits,
        }
    }

    fn increment(&self) -> Duration {
        self.control.clock.unwrap_or_default().increment
    }

    /// The phase that is still to come, and its length.
    fn overtime_ahead(&self) -> Option<(Phase, Duration)> {
        match self.control.overtime {
            _ if self.phase != Phase::Main => None,
            Overtime::None => None,
            Overtime::Grace(time) => Some((Phase::Grace, time)),
            Overtime::Periods { time, moves } => Some((Phase::Period { moves_left: moves.max(1) }, time)),
        }
    }

    fn enter_overtime(&mut self) {
        if let Some((phase, time)) = self.overtime_ahead() {
            (self.phase, self.left) = (phase, self.left.saturating_add(time));
        }
    }
}
