//! The nom parsers that the protocols share. Every message is a line of words between blanks, and every failure
//! is a [`SyntaxError`] that quotes the offending word, shortened and escaped so that it is safe to print.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::{take_till, take_while};
use nom::combinator::{rest, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{Finish, IResult, Parser};
use thiserror::Error;

pub(super) use crate::rules::excerpt;
use crate::rules::{BoardError, NotationError};

/// Why a line is not a message.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SyntaxError {
    /// The first word names no message of this protocol.
    #[error("unknown command {0:?}")]
    Unknown(String),
    /// The line ends too early.
    #[error("expected {0}, found nothing")]
    Missing(&'static str),
    /// A word is not what its place calls for.
    #[error("expected {0}, found {1:?}")]
    Expected(&'static str, String),
    /// A word has no place in this message.
    #[error("unexpected {0:?}")]
    Unexpected(String),
    /// A keyword stands twice.
    #[error("{0} is given twice")]
    Repeated(String),
    /// A move or a board size is misspelt.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// A set-up board is not a position.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A pasted position or game cannot be read, for this reason.
    #[error("{0}")]
    Record(String),
}

impl ParseError<&str> for SyntaxError {
    fn from_error_kind(input: &str, _: ErrorKind) -> Self {
        Self::Unexpected(excerpt(input.trim()))
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, SyntaxError>;

/// An error that no alternative can mend.
pub(super) fn failure(cause: impl Into<SyntaxError>) -> nom::Err<SyntaxError> {
    nom::Err::Failure(cause.into())
}

/// The next word, which is empty at the end of the line.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till(char::is_whitespace)).parse(input)
}

/// The rest of the line, trimmed.
pub(super) fn text(input: &str) -> Parsed<'_, String> {
    rest.map(|rest: &str| rest.trim().to_owned()).parse(input)
}

/// This word, in any letter case.
pub(super) fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// A word that `convert` accepts. `what` describes it in the error.
pub(super) fn field<'a, T>(
    what: &'static str,
    convert: impl Fn(&'a str) -> Option<T>,
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| match word(input)? {
        (_, "") => Err(nom::Err::Error(SyntaxError::Missing(what))),
        (rest, found) => match convert(found) {
            Some(value) => Ok((rest, value)),
            None => Err(nom::Err::Error(SyntaxError::Expected(what, excerpt(found)))),
        },
    }
}

/// A word that parses as a `T`.
pub(super) fn argument<'a, T: FromStr>(what: &'static str) -> impl Fn(&'a str) -> Parsed<'a, T> {
    field(what, |found| found.parse().ok())
}

/// Parses a whole line: `arguments` gets the first word in lower case and the rest, and must use all of it.
pub(super) fn message<'a, T>(
    line: &'a str,
    arguments: impl FnOnce(&str, &'a str) -> Parsed<'a, T>,
) -> Result<T, SyntaxError> {
    let (rest, name) = word(line).finish()?;
    let (rest, message) = arguments(&name.to_ascii_lowercase(), rest).finish()?;
    match rest.trim() {
        "" => Ok(message),
        surplus => Err(SyntaxError::Unexpected(excerpt(surplus))),
    }
}

/// The error for a first word that names no message.
pub(super) fn unknown<'a, T>(name: &str) -> Parsed<'a, T> {
    Err(failure(SyntaxError::Unknown(excerpt(name))))
}

/// A finite decimal number.
pub(super) fn decimal(found: &str) -> Option<f64> {
    found.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Seconds, with or without a fraction. An overdrawn clock reads as zero, and an absurd one as a century or so.
pub(super) fn seconds(found: &str) -> Option<Duration> {
    decimal(found).map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into())))
}

/// Prints ` name value`, if there is a value.
pub(super) fn write_pair(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// Prints `name` and the items after it, if there are any.
pub(super) fn write_list(f: &mut fmt::Formatter<'_>, name: &str, items: &[impl fmt::Display]) -> fmt::Result {
    if !items.is_empty() {
        f.write_str(name)?;
    }
    items.iter().try_for_each(|item| write!(f, " {item}"))
}
