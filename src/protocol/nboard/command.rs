//! What NBoard says to an engine.

use std::fmt;
use std::str::FromStr;

use nom::Parser;

use super::Played;
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, message, text, unknown, word};

/// One line from the GUI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `nboard VERSION`, the greeting.
    NBoard(u32),
    /// `set depth N`: the midgame depth.
    SetDepth(u32),
    /// `set game GGF`: the game as one line of GGF, which [`crate::record`] reads and writes.
    SetGame(String),
    /// `set contempt N`: book draws go to Black if it is positive, and to White if it is negative.
    SetContempt(i32),
    /// `move F5/EVAL/SECONDS`
    Move(Played),
    /// `hint N`: score the best N moves.
    Hint(usize),
    /// `go`: choose a move without playing it.
    Go,
    /// `ping N`: stop, then answer `pong N`.
    Ping(i64),
    /// `learn`
    Learn,
    /// `analyze`: score every position of the game.
    Analyze,
    /// `quit`
    Quit,
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        message(line, |name, input| match name {
            "nboard" => argument("a version").map(Self::NBoard).parse(input),
            "set" => setting(input),
            "move" => Played::parse.map(Self::Move).parse(input),
            "hint" => argument("a number of moves").map(Self::Hint).parse(input),
            "go" => Ok((input, Self::Go)),
            "ping" => argument("a number").map(Self::Ping).parse(input),
            "learn" => Ok((input, Self::Learn)),
            "analyze" => Ok((input, Self::Analyze)),
            "quit" => Ok((input, Self::Quit)),
            _ => unknown(name),
        })
    }
}

fn setting(input: &str) -> Parsed<'_, Command> {
    let (input, name) = word(input)?;
    match name.to_ascii_lowercase().as_str() {
        "depth" => argument("a depth").map(Command::SetDepth).parse(input),
        "game" => text.map(Command::SetGame).parse(input),
        "contempt" => argument("a number").map(Command::SetContempt).parse(input),
        _ => unknown(&format!("set {name}")),
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NBoard(version) => write!(f, "nboard {version}"),
            Self::SetDepth(depth) => write!(f, "set depth {depth}"),
            Self::SetGame(ggf) => write!(f, "set game {ggf}"),
            Self::SetContempt(value) => write!(f, "set contempt {value}"),
            Self::Move(played) => write!(f, "move {played}"),
            Self::Hint(count) => write!(f, "hint {count}"),
            Self::Go => f.write_str("go"),
            Self::Ping(number) => write!(f, "ping {number}"),
            Self::Learn => f.write_str("learn"),
            Self::Analyze => f.write_str("analyze"),
            Self::Quit => f.write_str("quit"),
        }
    }
}
