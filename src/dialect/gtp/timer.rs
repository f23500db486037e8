//! One side's clock under GTP. The engine runs it itself, because some controllers never send `time_left`.

use std::time::Duration;

use crate::clock::{Clock, Limits};

const SECOND: Duration = Duration::from_secs(1);
/// What is taken to be left when the controller says zero, and the engine knows no better.
const UNDER_A_SECOND: Duration = Duration::from_millis(50);

/// The three numbers of `time_settings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeSettings {
    pub main: Duration,
    pub period: Duration,
    pub stones: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Untimed,
    Main(Duration),
    Overtime { left: Duration, stones: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    settings: TimeSettings,
    phase: Phase,
}

impl Timer {
    /// The clock at the start of a game.
    ///
    /// A period without stones means no limit in the specification, and an increment to some Othello programs.
    /// Taking it as an increment loses on time under neither reading.
    pub fn new(settings: TimeSettings) -> Self {
        let phase = match (settings.main.is_zero(), settings.period.is_zero()) {
            (true, true) => Phase::Untimed,
            (true, false) => settings.overtime(),
            (false, _) => Phase::Main(settings.main),
        };
        Self { settings, phase }
    }

    /// Puts the clock back to the start of a game.
    pub fn reset(&mut self) {
        *self = Self::new(self.settings);
    }

    /// Takes over the controller's reading. Whole seconds are rounded, by Quarry to the nearest and by others down,
    /// so they correct the engine's own count but never raise it by a mere rounding.
    pub fn set(&mut self, time: Duration, stones: u32) {
        let own = match self.phase {
            Phase::Untimed => None,
            Phase::Main(left) | Phase::Overtime { left, .. } => Some(left),
        };
        let left = if time.is_zero() {
            own.filter(|&own| own < SECOND).unwrap_or(UNDER_A_SECOND)
        } else if time.subsec_nanos() == 0 {
            own.filter(|own| own.abs_diff(time) <= SECOND).map_or(time - SECOND / 2, |own| own.min(time))
        } else {
            time
        };
        self.phase = if stones == 0 { Phase::Main(left) } else { Phase::Overtime { left, stones } };
    }

    /// Takes a move's time off the clock.
    pub fn charge(&mut self, spent: Duration) {
        let TimeSettings { period, stones, .. } = self.settings;
        match self.phase {
            Phase::Untimed => {}
            Phase::Main(left) if stones == 0 => self.phase = Phase::Main(left.saturating_sub(spent) + period),
            Phase::Main(left) if spent > left && !period.is_zero() => {
                self.phase = self.settings.overtime();
                self.charge(spent - left);
            }
            Phase::Main(left) => self.phase = Phase::Main(left.saturating_sub(spent)),
            Phase::Overtime { stones: 1, .. } if !period.is_zero() => self.phase = self.settings.overtime(),
            Phase::Overtime { left, stones } => {
                self.phase = Phase::Overtime { left: left.saturating_sub(spent), stones: (stones - 1).max(1) };
            }
        }
    }

    /// The limits of the next move, or `None` in an untimed game.
    pub fn limits(&self) -> Option<Limits> {
        match self.phase {
            Phase::Untimed => None,
            Phase::Main(left) => {
                let increment = self.settings.period / self.settings.stones.max(1);
                // A move may run on into overtime, while a true increment comes only after the move.
                let remaining = if self.settings.stones == 0 { left } else { left + increment };
                Some(Limits { clock: Some(Clock { remaining, increment }), ..Limits::default() })
            }
            // A tenth is kept back for a GUI that is busy drawing when the move arrives.
            Phase::Overtime { left, stones } => Some(Limits::move_time(left / stones * 9 / 10)),
        }
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::new(TimeSettings::default())
    }
}

impl TimeSettings {
    fn overtime(self) -> Phase {
        Phase::Overtime { left: self.period, stones: self.stones.max(1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn timer(main: u64, period: u64, stones: u32) -> Timer {
        Timer::new(TimeSettings { main: ms(1000 * main), period: ms(1000 * period), stones })
    }

    fn clock(remaining: u64, increment: u64) -> Option<Limits> {
        Some(Limits { clock: Some(Clock { remaining: ms(remaining), increment: ms(increment) }), ..Limits::default() })
    }

    fn move_time(milliseconds: u64) -> Option<Limits> {
        Some(Limits::move_time(ms(milliseconds)))
    }

    fn after(timer: &mut Timer, spent: u64) -> Option<Limits> {
        timer.charge(ms(spent));
        timer.limits()
    }

    #[test]
    fn sudden_death_runs_down_and_starts_anew() {
        let mut timer = timer(60, 0, 0);
        assert_eq!(after(&mut timer, 1500), clock(58_500, 0));
        assert_eq!(after(&mut timer, 99_000), clock(0, 0));
        timer.reset();
        assert_eq!(timer.limits(), clock(60_000, 0));
    }

    #[test]
    fn a_period_without_stones_is_an_increment() {
        assert_eq!(after(&mut timer(60, 2, 0), 500), clock(61_500, 2000));
        assert_eq!(after(&mut timer(0, 1, 0), 700), move_time(900));
    }

    #[test]
    fn main_time_runs_on_into_periods_that_renew() {
        let mut timer = timer(10, 30, 3);
        assert_eq!(after(&mut timer, 4000), clock(16_000, 10_000));
        assert_eq!(after(&mut timer, 8000), move_time(12_600));
        assert_eq!(after(&mut timer, 18_000), move_time(9000));
        assert_eq!(after(&mut timer, 1000), move_time(9000));
        assert_eq!(timer.phase, Phase::Overtime { left: ms(30_000), stones: 3 });
    }

    #[test]
    fn the_controller_has_the_last_word() {
        let mut timer = Timer::default();
        assert_eq!(after(&mut timer, 5), None);
        timer.set(ms(20_000), 2);
        assert_eq!(timer.limits(), move_time(8775));
        timer.set(ms(2500), 0);
        assert_eq!(timer.limits(), clock(2500, 0));
    }

    #[test]
    fn a_rounded_reading_gives_no_time_back() {
        let mut timer = timer(5, 0, 0);
        for (spent, reading, left) in
            [(400, 5000, 4600), (200, 4000, 4000), (100, 9000, 8500), (0, 2000, 1500), (1500, 1000, 0)]
        {
            timer.charge(ms(spent));
            timer.set(ms(reading), 0);
            assert_eq!(timer.limits(), clock(left, 0));
        }
    }

    #[test]
    fn zero_means_under_a_second() {
        let mut timer = timer(2, 0, 0);
        timer.charge(ms(1300));
        timer.set(Duration::ZERO, 0);
        assert_eq!(timer.limits(), clock(700, 0));
    }

    #[test]
    fn zero_overrules_settings_that_were_rounded_up_to_a_second() {
        for (mut timer, stones, limits) in [(timer(1, 0, 0), 0, clock(50, 0)), (timer(0, 1, 1), 1, move_time(45))] {
            timer.set(Duration::ZERO, stones);
            assert_eq!(timer.limits(), limits);
        }
    }
}
