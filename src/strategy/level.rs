//! The playing levels of the full engine.

use std::fmt;
use std::str::FromStr;

/// How well the engine plays, from 1 (a beginner) to 10 (full strength, the default).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A number that is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a whole number from {} to {}", Level::MIN, Level::MAX)]
pub struct LevelError;

impl Level {
    /// A beginner.
    pub const MIN: Self = Self(1);
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// The level with this number.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        Some(Self(number)).filter(|level| (Self::MIN..=Self::MAX).contains(level)).ok_or(LevelError)
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::MAX
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError)?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
