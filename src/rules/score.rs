//! Scores in discs.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A margin in discs, kept in hundredths. Unless said otherwise it is for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// A level game.
    pub const ZERO: Self = Self(0);

    /// A whole number of discs.
    #[inline]
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs * 100)
    }

    /// A number of hundredths of a disc.
    #[inline]
    pub const fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// The nearest score to a number from outside. Absurd values are clamped, so arithmetic cannot overflow.
    pub fn from_f64(discs: f64) -> Self {
        Self((discs.clamp(-1e4, 1e4) * 100.0).round() as i32)
    }

    /// The score in hundredths of a disc.
    #[inline]
    pub const fn hundredths(self) -> i32 {
        self.0
    }

    /// The size of the score, whoever leads.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The score in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Score {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i32> for Score {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self(self.0 / divisor)
    }
}

/// Whole scores print without decimals and others with two. Width and the `+` flag are honoured.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.0 % 100 == 0 { 0 } else { 2 };
        f.pad_integral(self.0 >= 0, "", &format!("{:.decimals$}", self.discs().abs()))
    }
}
