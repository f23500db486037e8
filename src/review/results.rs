//! How a number of games ended for one side.

use std::fmt;
use std::ops::Add;

use serde::{Serialize, Serializer};

use crate::record::Outcome;
use crate::rules::Color;

/// Games and their results. A game with no result is counted only among the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// In JSON it is the mean, or `null`.
    margin: Mean,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Mean {
    sum: i64,
    count: u32,
}

impl Results {
    /// Counts a game for the side that had this colour.
    pub fn count(&mut self, outcome: Option<Outcome>, color: Color) {
        self.games += 1;
        let Some(outcome) = outcome else { return };
        self.wins += u32::from(outcome.winner == Some(color));
        self.draws += u32::from(outcome.winner.is_none());
        self.losses += u32::from(outcome.winner == Some(!color));
        if let Some(margin) = outcome.black_margin() {
            self.margin.sum += i64::from(if color == Color::Black { margin } else { -margin });
            self.margin.count += 1;
        }
    }

    /// The share of the points, from 0 to 1, in the games that have a result.
    pub fn share(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(decided))
    }

    /// The mean margin in discs, to a tenth.
    pub fn margin(&self) -> Option<f64> {
        self.margin.value()
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            margin: Mean { sum: self.margin.sum + other.margin.sum, count: self.margin.count + other.margin.count },
        }
    }
}

impl Mean {
    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| (10.0 * self.sum as f64 / f64::from(self.count)).round() / 10.0 + 0.0)
    }
}

impl Serialize for Mean {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

/// `12 games: 7 won, 1 drawn, 4 lost`.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, wins, draws, losses, .. } = self;
        write!(f, "{games} game{}: {wins} won, {draws} drawn, {losses} lost", if *games == 1 { "" } else { "s" })
    }
}
