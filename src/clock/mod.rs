//! Time controls and the limits of a search, shared by the engine and the referee, and [`GameClock`], which keeps
//! both sides' time wherever a game is played.

mod game;
mod timer;

use std::str::FromStr;
use std::time::Duration;

use nom::character::complete::{char, u32 as whole};
use nom::combinator::{all_consuming, opt, verify};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use thiserror::Error;

pub use game::GameClock;
pub use timer::{Overtime, TimeControl};

/// The longest time that can be set: far enough from any overflow.
const MAX_SECONDS: f64 = 1e6;

/// Why text is not a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum TimeError {
    /// Not a time control.
    #[error("write SECONDS[+INCREMENT], such as 10+0.1 or 1:30, starting with at least 0.001 s")]
    Clock,
    /// Not a length of time.
    #[error("write a number of seconds from 0.001 to {MAX_SECONDS}")]
    Seconds,
}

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

/// Reads `SECONDS[+INCREMENT]`, with minutes as `M:SS`.
impl FromStr for Clock {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        match all_consuming((time, opt(preceded(char('+'), time)))).parse(text) {
            Ok((_, (remaining, increment))) if !remaining.is_zero() => {
                Ok(Self { remaining, increment: increment.unwrap_or_default() })
            }
            _ => Err(TimeError::Clock),
        }
    }
}

/// Reads a time above zero from a command line: seconds, or `M:SS`, to the millisecond.
pub fn parse_seconds(text: &str) -> Result<Duration, TimeError> {
    all_consuming(time).parse(text).ok().map(|(_, time)| time).filter(|time| !time.is_zero()).ok_or(TimeError::Seconds)
}

fn time(input: &str) -> IResult<&str, Duration> {
    let seconds = (opt(terminated(whole, char(':'))), verify(double, |seconds| *seconds >= 0.0))
        .map(|(minutes, seconds)| f64::from(minutes.unwrap_or(0)) * 60.0 + seconds);
    verify(seconds, |seconds| *seconds <= MAX_SECONDS)
        .map(|seconds| Duration::from_millis((seconds * 1e3).round() as u64))
        .parse(input)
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
