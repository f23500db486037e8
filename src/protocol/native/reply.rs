//! What an engine says in the native protocol. A controller skips lines that give [`SyntaxError::Unknown`].

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::Info;
use super::command::words_before;
use super::go::milliseconds;
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, keyword, message, text, unknown, write_pair};
use crate::rules::Move;

/// One line from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A fact about the engine, such as its `name` or `kernel`.
    Id {
        /// Which fact.
        key: String,
        /// The rest of the line.
        value: String,
    },
    /// An option that the engine has.
    Option {
        /// Its name.
        name: String,
        /// What follows `type`, such as `spin default 1 min 1 max 256`.
        domain: String,
    },
    /// Ends the answer to `hello`.
    HelloOk,
    /// Answers `isready`.
    ReadyOk,
    /// Progress.
    Info(Info),
    /// Ends the answer to `go`.
    BestMove {
        /// `None` when the game is over.
        best: Option<Move>,
        /// The expected reply.
        ponder: Option<Move>,
    },
    /// Answers `perft`.
    Perft {
        /// Plies counted down.
        depth: u32,
        /// Leaves found.
        nodes: u64,
        /// Time taken.
        time: Duration,
    },
    /// A command was refused for this reason.
    Error(String),
}

impl FromStr for Reply {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        message(line, |name, input| match name {
            "id" => (argument("a key"), text).map(|(key, value)| Self::Id { key, value }).parse(input),
            "option" => (keyword("name"), words_before("type"), opt(keyword("type")), text)
                .map(|(_, name, _, domain)| Self::Option { name: name.to_owned(), domain })
                .parse(input),
            "hellook" => Ok(("", Self::HelloOk)),
            "readyok" => Ok(("", Self::ReadyOk)),
            "info" => Info::parse.map(Self::Info).parse(input),
            "bestmove" => best_move(input),
            "perft" => (argument("a depth"), keyword("nodes"), argument("a count"), keyword("time"), milliseconds)
                .map(|(depth, _, nodes, _, time)| Self::Perft { depth, nodes, time })
                .parse(input),
            "error" => text.map(Self::Error).parse(input),
            _ => unknown(name),
        })
    }
}

/// Only the move must be readable.
fn best_move(input: &str) -> Parsed<'_, Reply> {
    let best = alt((value(None, keyword("none")), argument("a move").map(Some)));
    let ponder = opt(preceded(keyword("ponder"), argument("a move")));
    (best, ponder, text).map(|(best, ponder, _)| Reply::BestMove { best, ponder }).parse(input)
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id { key, value } => write!(f, "id {key} {value}"),
            Self::Option { name, domain } => write!(f, "option name {name} type {domain}"),
            Self::HelloOk => f.write_str("hellook"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::BestMove { best: None, .. } => f.write_str("bestmove none"),
            Self::BestMove { best: Some(best), ponder } => {
                write!(f, "bestmove {best}")?;
                write_pair(f, "ponder", *ponder)
            }
            Self::Perft { depth, nodes, time } => write!(f, "perft {depth} nodes {nodes} time {}", time.as_millis()),
            Self::Error(cause) => write!(f, "error {cause}"),
        }
    }
}
