//! What an engine says to NBoard. Numbers print without exponents, which NBoard cannot read.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::character::complete::{char, u32 as number};
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::Played;
use super::played::spelled;
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, decimal, field, keyword, message, seconds, text, unknown, word};
use crate::rules::{Certainty, Move, Score, move_token};

/// One line from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `=== F5/EVAL/SECONDS`, the answer to `go`.
    Move(Played),
    /// A `search` or `book` line.
    Hint(Hint),
    /// `analysis K EVAL`
    Analysis {
        /// Moves made before the position, passes included.
        moves_made: usize,
        /// For Black.
        score: Score,
    },
    /// `pong N`
    Pong(i64),
    /// `status TEXT`; an empty text clears the status line.
    Status(String),
    /// `learned`
    Learned,
    /// `nodestats NODES SECONDS`
    NodeStats {
        /// Nodes visited.
        nodes: u64,
        /// Time since the search began.
        time: Duration,
    },
    /// `set myname NAME`; NBoard shows its first word.
    MyName(String),
}

/// The score of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move and the play expected to follow; never empty.
    pub pv: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// Plies searched. A search to the end of the game is written as a percentage instead, and reads back as zero.
    pub depth: u32,
    /// What the score rests on.
    pub certainty: Certainty,
}

impl FromStr for Reply {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        message(line, |name, input| match name {
            "===" => Played::parse.map(Self::Move).parse(input),
            "search" => hint.map(Self::Hint).parse(input),
            "book" => hint.map(|hint| Self::Hint(Hint { certainty: Certainty::Book, ..hint })).parse(input),
            "analysis" => (argument("a number of moves"), score)
                .map(|(moves_made, score)| Self::Analysis { moves_made, score })
                .parse(input),
            "pong" => argument("a number").map(Self::Pong).parse(input),
            "status" => text.map(Self::Status).parse(input),
            "learned" => Ok(("", Self::Learned)),
            "nodestats" => (argument("a count"), field("a time in seconds", seconds))
                .map(|(nodes, time)| Self::NodeStats { nodes, time })
                .parse(input),
            "set" => (keyword("myname"), text).map(|(_, name)| Self::MyName(name)).parse(input),
            _ => unknown(name),
        })
    }
}

fn hint(input: &str) -> Parsed<'_, Hint> {
    let pv = field("a line of play", |word| Some(many1(terminated(move_token, opt(char('-')))).parse(word).ok()?.1));
    (pv, score, word, field("a depth", depth), text)
        .map(|(pv, score, _games, (depth, certainty), _)| Hint { pv, score, depth, certainty })
        .parse(input)
}

/// A score, or the middle of a pair that gives draws to Black and to White.
fn score(input: &str) -> Parsed<'_, Score> {
    field("a score", |word| {
        let (first, second) = word.split_once(',').unwrap_or((word, word));
        Some(Score::from_f64(decimal(first)?.midpoint(decimal(second)?)))
    })(input)
}

fn depth(word: &str) -> Option<(u32, Certainty)> {
    let parsed: IResult<_, _> = number(word);
    Some(match parsed.ok()? {
        ("%", 100) => (0, Certainty::Exact),
        ("%W", 100) => (0, Certainty::Outcome),
        ("%" | "%W", percent) => (0, Certainty::Probable(percent.try_into().ok()?)),
        (_, depth) => (depth, Certainty::Estimate),
    })
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = if self.certainty == Certainty::Book { "book" } else { "search" };
        let pv: Vec<_> = self.pv.iter().copied().map(spelled).collect();
        write!(f, "{source} {} {:.2} 0 ", pv.join("-"), self.score.discs())?;
        match self.certainty {
            Certainty::Estimate | Certainty::Book => self.depth.fmt(f),
            // 100% would claim a proof.
            Certainty::Probable(percent) => write!(f, "{}%", percent.min(99)),
            Certainty::Outcome => f.write_str("100%W"),
            Certainty::Exact => f.write_str("100%"),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(played) => write!(f, "=== {played}"),
            Self::Hint(hint) => hint.fmt(f),
            Self::Analysis { moves_made, score } => write!(f, "analysis {moves_made} {:.2}", score.discs()),
            Self::Pong(number) => write!(f, "pong {number}"),
            Self::Status(text) if text.is_empty() => f.write_str("status"),
            Self::Status(text) => write!(f, "status {text}"),
            Self::Learned => f.write_str("learned"),
            Self::NodeStats { nodes, time } => write!(f, "nodestats {nodes} {:.3}", time.as_secs_f64()),
            Self::MyName(name) => write!(f, "set myname {name}"),
        }
    }
}
