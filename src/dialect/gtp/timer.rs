//! GTP's words for time, as a [`GameClock`] takes them. The engine runs that clock itself, because some controllers
//! never send `time_left`.

use std::time::Duration;

use crate::clock::{Clock, GameClock, Overtime, TimeControl};
use crate::rules::Color;

const SECOND: Duration = Duration::from_secs(1);
/// What is taken to be left when the controller says zero, and the engine knows no better.
const UNDER_A_SECOND: Duration = Duration::from_millis(50);

/// The clocks that `time_settings` describes.
///
/// A period without stones means no limit in the specification, and an increment to some Othello programs. Taking it
/// as an increment loses on time under neither reading.
pub fn time_settings(main: Duration, period: Duration, stones: u32) -> GameClock {
    let clock = |increment| Some(Clock { remaining: main, increment });
    let control = match (main.is_zero(), period.is_zero(), stones) {
        (true, true, _) => TimeControl::default(),
        (false, true, _) | (false, _, 0) => clock(period).into(),
        _ => {
            TimeControl { overtime: Overtime::Periods { time: period, moves: stones }, ..clock(Duration::ZERO).into() }
        }
    };
    GameClock::new([control; 2])
}

/// Takes over the controller's reading. Whole seconds are rounded, by Quarry to the nearest and by others down, so
/// they correct the engine's own count but never raise it by a mere rounding.
pub fn time_left(clock: &mut GameClock, color: Color, time: Duration, stones: u32) {
    let own = clock.left(color).map(|clock| clock.remaining);
    let left = if time.is_zero() {
        own.filter(|&own| own < SECOND).unwrap_or(UNDER_A_SECOND)
    } else if time.subsec_nanos() == 0 {
        own.filter(|own| own.abs_diff(time) <= SECOND).map_or(time - SECOND / 2, |own| own.min(time))
    } else {
        time
    };
    clock.correct(color, left, (stones > 0).then_some(stones));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Limits;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn settings(main: u64, period: u64, stones: u32) -> GameClock {
        time_settings(ms(1000 * main), ms(1000 * period), stones)
    }

    fn on_clock(remaining: u64, increment: u64) -> Limits {
        Limits { clock: Some(Clock { remaining: ms(remaining), increment: ms(increment) }), ..Limits::default() }
    }

    fn after(clock: &mut GameClock, spent: u64) -> Limits {
        clock.charge(Color::Black, "f5".parse().unwrap(), Some(ms(spent)));
        clock.limits(Color::Black)
    }

    fn told(clock: &mut GameClock, time: u64, stones: u32) -> Limits {
        time_left(clock, Color::Black, ms(time), stones);
        clock.limits(Color::Black)
    }

    #[test]
    fn each_form_of_the_settings_has_its_meaning() {
        assert_eq!(after(&mut settings(0, 0, 0), 5), Limits::default());
        assert_eq!(after(&mut settings(60, 0, 0), 1500), on_clock(58_500, 0));
        assert_eq!(after(&mut settings(60, 2, 0), 500), on_clock(61_500, 2000));
        assert_eq!(after(&mut settings(0, 1, 0), 700), Limits::move_time(ms(900)));
        assert_eq!(after(&mut settings(10, 30, 3), 4000), on_clock(16_000, 10_000));
    }

    #[test]
    fn the_controller_has_the_last_word() {
        let mut clock = GameClock::default();
        assert_eq!(told(&mut clock, 20_000, 2), Limits::move_time(ms(8775)));
        assert_eq!(told(&mut clock, 2500, 0), on_clock(2500, 0));
    }

    #[test]
    fn a_rounded_reading_gives_no_time_back() {
        let mut clock = settings(5, 0, 0);
        for (spent, reading, left) in
            [(400, 5000, 4600), (200, 4000, 4000), (100, 9000, 8500), (0, 2000, 1500), (1500, 1000, 0)]
        {
            after(&mut clock, spent);
            assert_eq!(told(&mut clock, reading, 0), on_clock(left, 0));
        }
    }

    #[test]
    fn zero_means_under_a_second_even_after_settings_that_were_rounded_up() {
        let mut clock = settings(2, 0, 0);
        after(&mut clock, 1300);
        assert_eq!(told(&mut clock, 0, 0), on_clock(700, 0));
        assert_eq!(told(&mut settings(1, 0, 0), 0, 0), on_clock(50, 0));
        assert_eq!(told(&mut settings(0, 1, 1), 0, 1), Limits::move_time(ms(45)));
    }
}
