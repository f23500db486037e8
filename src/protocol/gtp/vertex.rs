//! Moves in GTP. Go programs have no column I, so on 10x10 they call the last two columns J and K; on the
//! smaller boards the two alphabets agree.

use std::fmt;
use std::str::FromStr;

use crate::protocol::SyntaxError;
use crate::protocol::words::excerpt;
use crate::rules::Move;

/// The letters of the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Columns {
    /// `a` to `j`.
    #[default]
    Othello,
    /// `a` to `k` without `i`.
    Go,
}

impl Columns {
    /// The move that a word names, in any letter case.
    pub fn read(self, word: &str) -> Option<Move> {
        let word = word.to_ascii_lowercase();
        match self {
            Self::Othello => word.parse().ok(),
            Self::Go if word.contains('i') => None,
            Self::Go => word.replace('j', "i").replace('k', "j").parse().ok(),
        }
    }

    /// A move in lower case.
    pub fn write(self, played: Move) -> String {
        match self {
            Self::Othello => played.to_string(),
            Self::Go => played.to_string().replace('j', "k").replace('i', "j"),
        }
    }
}

/// The text of a successful response to `genmove`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A square or a pass.
    Move(Move),
    /// The engine gives up.
    Resign,
}

impl FromStr for Choice {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        match text.split_whitespace().next() {
            None => Err(SyntaxError::Missing("a move")),
            Some(word) if word.eq_ignore_ascii_case("resign") => Ok(Self::Resign),
            Some(word) => word.parse().map(Self::Move).map_err(|_| SyntaxError::Expected("a move", excerpt(word))),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(played) => played.fmt(f),
            Self::Resign => f.write_str("resign"),
        }
    }
}
