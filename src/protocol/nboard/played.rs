//! NBoard's `MOVE/EVAL/SECONDS`. Only the move must be readable: engines leave the other two out, leave them
//! empty, or put blanks for the slashes, and NBoard writes the decimal comma of its locale.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{space0, space1};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;

use crate::protocol::words::{Parsed, argument, decimal, seconds};
use crate::rules::{Move, Score};

/// A move with its mover's opinion and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    /// The move.
    pub played: Move,
    /// For the side that makes the move.
    pub score: Option<Score>,
    /// Time taken.
    pub time: Option<Duration>,
}

impl Played {
    pub(super) fn parse(input: &str) -> Parsed<'_, Self> {
        let part = || take_till(|symbol: char| symbol == '/' || symbol.is_whitespace());
        let next = || opt(preceded(alt((recognize((space0, tag("/"), space0)), space1)), part()));
        let (_, (played, score, time)) = (preceded(space0, part()), next(), next()).parse(input)?;
        let (_, played) = argument("a move")(played)?;
        let [score, time] = [score, time].map(|number| number.unwrap_or_default().replace(',', "."));
        Ok(("", Self { played, score: decimal(&score).map(Score::from_f64), time: seconds(&time) }))
    }
}

/// A move as NBoard spells it: `F5` or `PA`.
pub(super) fn spelled(played: Move) -> String {
    played.square().map_or("PA".to_owned(), |square| square.to_string().to_ascii_uppercase())
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spelled(self.played))?;
        match self.score {
            Some(score) => write!(f, "/{:.2}", score.discs())?,
            None if self.time.is_some() => f.write_str("/")?,
            None => {}
        }
        self.time.map_or(Ok(()), |time| write!(f, "/{:.3}", time.as_secs_f64()))
    }
}
