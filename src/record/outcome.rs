//! The result of a game as records state it. Some give only the winner, so the margin is optional.

use std::cmp::Ordering;
use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{one_of, u8 as discs};
use nom::combinator::{not, value};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};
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

    /// The words of PGN's `Termination` tag, unless this is the normal ending.
    pub(super) const fn termination(self) -> Option<&'static str> {
        Some(match self {
            Self::Normal => return None,
            Self::Time => "time forfeit",
            Self::Illegal => "illegal move",
            Self::Crash => "crash",
            Self::Resignation => "resignation",
            Self::Memory => "memory limit",
            Self::Forfeit => "rules infraction",
        })
    }

    /// The ending that these words of PGN's name, or that prints as them.
    pub(super) fn from_termination(words: &str) -> Option<Self> {
        let words = words.trim().to_lowercase();
        Self::ALL[1..]
            .iter()
            .copied()
            .find(|ending| ending.termination() == Some(&words) || ending.to_string() == words)
    }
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

    /// Reads Black's discs and White's, or their points as in chess but with Black first.
    pub(super) fn parse(input: &str) -> IResult<&str, Self> {
        let won = |winner| Self { winner: Some(winner), lead: None, ending: Ending::Normal };
        let counts =
            terminated(separated_pair(discs, one_of("-–"), discs), not(one_of("-."))).map(|counts| match counts {
                (1, 0) => won(Color::Black),
                (0, 1) => won(Color::White),
                (black, white) => Self::from_margin(i32::from(black) - i32::from(white), Ending::Normal),
            });
        alt((value(Self::from_margin(0, Ending::Normal), alt((tag("1/2-1/2"), tag("½-½")))), counts)).parse(input)
    }

    /// Black's discs and White's, as in `33-31`, or their points if the margin is not known.
    pub fn text(self, size: Size) -> String {
        match (self.discs(size), self.winner) {
            (Some([black, white]), _) => format!("{black}-{white}"),
            (None, Some(Color::Black)) => "1-0".to_owned(),
            (None, Some(Color::White)) => "0-1".to_owned(),
            (None, None) => "1/2-1/2".to_owned(),
        }
    }

    /// The text and the ending, as in `0-64 time forfeit`.
    pub(super) fn words(self, size: Size) -> String {
        self.ending.termination().map_or(self.text(size), |ending| format!("{} {ending}", self.text(size)))
    }

    /// The outcome of [`Outcome::words`].
    pub(super) fn from_words(words: &str) -> Option<Self> {
        let (ending, outcome) = Self::parse(words.trim()).ok()?;
        Some(Self {
            ending: if ending.is_empty() { Ending::Normal } else { Ending::from_termination(ending)? },
            ..outcome
        })
    }

    /// Whether this says the same as a final board: perhaps with no margin, or without the empty squares, as in Quarry.
    pub(super) fn agrees_with(self, position: &Position) -> bool {
        let counted = position.count(Color::Black).abs_diff(position.count(Color::White));
        Self::on_board(position).is_some_and(|official| {
            official.winner == self.winner && (self.lead == official.lead || self.lead.is_none_or(|it| it == counted))
        })
    }
}
