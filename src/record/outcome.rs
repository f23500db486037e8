//! The result of a game as records state it. Some give only the winner, so the margin is optional.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Color, Position, Size};

/// How a game came to its end. It prints, and is spelled in JSON, as in a referee's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It was played out, or the record does not say.
    #[default]
    Normal,
    /// The loser ran out of time.
    Time,
    /// The loser answered with something other than a legal move.
    Illegal,
    /// The loser exited, or broke its protocol beyond repair.
    Crash,
    /// The loser resigned.
    #[serde(rename = "resign")]
    Resignation,
    /// The loser used more memory than it was allowed.
    Memory,
    /// The loser broke some other rule or left.
    Forfeit,
}

impl Ending {
    /// Every ending, in the order of `ending as usize`.
    pub const ALL: [Self; 7] =
        [Self::Normal, Self::Time, Self::Illegal, Self::Crash, Self::Resignation, Self::Memory, Self::Forfeit];
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["normal", "time", "illegal", "crash", "resign", "memory", "forfeit"][*self as usize])
    }
}

/// Who won, by how much and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The winner's lead in discs, if the record has it.
    pub lead: Option<u32>,
    /// How the game ended.
    pub ending: Ending,
}

impl Outcome {
    /// The outcome in which Black has this many discs more than White.
    pub fn from_margin(black_margin: i32, ending: Ending) -> Self {
        let winner = match black_margin.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Equal => None,
            Ordering::Less => Some(Color::White),
        };
        Self { winner, lead: Some(black_margin.unsigned_abs()), ending }
    }

    /// The official outcome of a position, if the game is over.
    pub fn on_board(position: &Position) -> Option<Self> {
        position.is_over().then(|| Self::from_margin(position.final_margin(Color::Black), Ending::Normal))
    }

    /// Black's discs minus White's, if known.
    pub fn black_margin(self) -> Option<i32> {
        let lead = i32::try_from(self.lead?).ok()?;
        Some(if self.winner == Some(Color::White) { -lead } else { lead })
    }

    /// Black's and White's discs on a full board, if the margin is known.
    pub fn discs(self, size: Size) -> Option<[u32; 2]> {
        let margin = self.black_margin()?;
        Some([margin, -margin].map(|margin| size.area().saturating_add_signed(margin) / 2))
    }

    /// The official outcome in place of one that agrees with the final board but gives no margin, or leaves
    /// out the empty squares as Quarry does.
    pub(super) fn made_official(self, position: &Position) -> Self {
        let counted = position.count(Color::Black).abs_diff(position.count(Color::White));
        let agrees = |official: &Self| {
            (official.winner, official.ending) == (self.winner, self.ending)
                && self.lead.is_none_or(|lead| lead == counted)
        };
        Self::on_board(position).filter(agrees).unwrap_or(self)
    }
}
