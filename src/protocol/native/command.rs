//! What a controller says to an engine in the native protocol.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::digit1;
use nom::combinator::{all_consuming, cut, not, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};

use super::Go;
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, failure, field, keyword, message, text, unknown, write_list};
use crate::record::Record;
use crate::rules::{BoardError, Game, Move, Position, Size, parse_moves};

/// One line from the controller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for the engine's name and options.
    Hello,
    /// Asks for `readyok` once slow set-up is done.
    IsReady,
    /// Sets an option.
    SetOption {
        /// In any letter case.
        name: String,
        /// The rest of the line.
        value: String,
    },
    /// The start position of this size, with earlier searches forgotten.
    NewGame(Size),
    /// A position, given as a start and the moves from it.
    SetBoard {
        /// `None` is `startpos`: the start position of the board size in use.
        start: Option<Position>,
        /// Forced passes may be left out.
        moves: Vec<Move>,
    },
    /// Plays one or more moves.
    Play(Vec<Move>),
    /// Takes back a move.
    Undo,
    /// Starts a search.
    Go(Go),
    /// Ends the search now.
    Stop,
    /// Starts the clock of a pondering search.
    PonderHit,
    /// Asks for a diagram.
    Board,
    /// Counts the leaves this many plies down.
    Perft(u32),
    /// Ends the engine.
    Quit,
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        message(line, |name, input| match name {
            "hello" => Ok((input, Self::Hello)),
            "isready" => Ok((input, Self::IsReady)),
            "setoption" => set_option(input),
            "newgame" => opt(preceded(keyword("size"), cut(argument("a board size (6, 8 or 10)"))))
                .map(|size| Self::NewGame(size.unwrap_or_default()))
                .parse(input),
            "setboard" => set_board(input),
            "play" if input.trim().is_empty() => Err(failure(SyntaxError::Missing("a move"))),
            "play" => moves.map(Self::Play).parse(input),
            "undo" => Ok((input, Self::Undo)),
            "go" => Go::parse.map(Self::Go).parse(input),
            "stop" => Ok((input, Self::Stop)),
            "ponderhit" => Ok((input, Self::PonderHit)),
            "board" => Ok((input, Self::Board)),
            "perft" => argument("a depth").map(Self::Perft).parse(input),
            "quit" => Ok((input, Self::Quit)),
            _ => unknown(name),
        })
    }
}

/// The words before `end`, or before the end of the line.
pub(super) fn words_before<'a>(end: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    recognize(many0_count(preceded(not(keyword(end)), field("a word", Some)))).map(str::trim)
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let required = |name, what| field(what, move |found: &str| found.eq_ignore_ascii_case(name).then_some(()));
    (required("name", "\"name\""), words_before("value"), required("value", "\"value\" after the name"), text)
        .map(|((), name, (), value)| Command::SetOption { name: name.to_owned(), value })
        .parse(input)
}

fn set_board(input: &str) -> Parsed<'_, Command> {
    let (input, (start, earlier)) = match opt(keyword("startpos")).parse(input)? {
        (input, Some(_)) => (input, (None, Vec::new())),
        _ => board.map(|game| (Some(*game.start()), game.moves().to_vec())).parse(input)?,
    };
    let (input, moves) = opt(preceded(keyword("moves"), moves)).parse(input)?;
    Ok((input, Command::SetBoard { start, moves: [earlier, moves.unwrap_or_default()].concat() }))
}

/// A bare board, or any position or game that `convert` reads from one line.
fn board(input: &str) -> Parsed<'_, Game> {
    let (input, text) = words_before("moves").parse(input)?;
    let game = match without_ggf_tag(text).parse() {
        _ if text.is_empty() => Err(SyntaxError::Missing("startpos or a board")),
        Ok(position) => Ok(Game::new(position)),
        Err(BoardError::Symbol(_)) => {
            text.parse().map(|record: Record| record.game).map_err(|error| SyntaxError::Record(error.fault.to_string()))
        }
        Err(cause) => Err(cause.into()),
    };
    Ok((input, game.map_err(failure)?))
}

/// The inside of a board pasted from a GGF record as `BO[8 …]` or `[8 …]`; any other text as it is.
fn without_ggf_tag(text: &str) -> &str {
    let parsed: Parsed<_> =
        all_consuming(delimited((opt(tag("BO")), tag("["), digit1), is_not("]"), tag("]"))).parse(text);
    parsed.map_or(text, |(_, board)| board)
}

fn moves(input: &str) -> Parsed<'_, Vec<Move>> {
    Ok(("", parse_moves(input).map_err(failure)?))
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello => f.write_str("hello"),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption { name, value } => write!(f, "setoption name {name} value {value}"),
            Self::NewGame(Size::Eight) => f.write_str("newgame"),
            Self::NewGame(size) => write!(f, "newgame size {size}"),
            Self::SetBoard { start, moves } => {
                match start {
                    None => f.write_str("setboard startpos")?,
                    Some(position) => write!(f, "setboard {position}")?,
                }
                write_list(f, " moves", moves)
            }
            Self::Play(moves) => write_list(f, "play", moves),
            Self::Undo => f.write_str("undo"),
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Board => f.write_str("board"),
            Self::Perft(depth) => write!(f, "perft {depth}"),
            Self::Quit => f.write_str("quit"),
        }
    }
}
