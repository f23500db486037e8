//! The small values that several formats spell alike: names, times, scores and board sizes.

use std::time::Duration;

use nom::combinator::all_consuming;
use nom::error::Error;
use nom::number::complete::double;
use nom::{IResult, Parser};

use super::Fault;
use crate::rules::Size;

/// The comment that carries [`super::Record::given`] in formats that have no tag for it.
const GIVEN: &str = "given opening moves: ";

/// What a parser makes of the whole of a text, blanks around it aside.
pub fn whole<'a, T>(parser: impl Parser<&'a str, Output = T, Error = Error<&'a str>>, text: &'a str) -> Option<T> {
    all_consuming(parser).parse(text.trim()).ok().map(|(_, value)| value)
}

/// Text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.trim_matches(|letter: char| letter.is_control() || letter.is_whitespace()).replace(char::is_control, " ")
}

/// Plain text with a backslash before each backslash and each `closer`.
pub fn escaped(text: &str, closer: char) -> String {
    plain(text).replace('\\', r"\\").replace(closer, &format!("\\{closer}"))
}

/// The plain text that [`escaped`] stands for.
pub fn unescaped(text: &str) -> String {
    let mut letters = text.chars();
    let next = || letters.next().and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) });
    plain(&std::iter::from_fn(next).collect::<String>())
}

/// A finite decimal number.
pub fn number(input: &str) -> IResult<&str, f64> {
    nom::combinator::verify(double, |number: &f64| number.is_finite()).parse(input)
}

/// A time in seconds, to the millisecond.
pub fn seconds(input: &str) -> IResult<&str, Duration> {
    number.map(duration).parse(input)
}

/// Seconds as a duration, to the millisecond. Absurd values are clamped, so sums cannot overflow.
pub fn duration(seconds: f64) -> Duration {
    Duration::from_millis((seconds.clamp(0.0, 1e9) * 1e3).round() as u64)
}

/// A time as seconds to the millisecond, for printing.
pub fn in_seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1e3
}

/// The size that has this many squares along an edge.
pub fn size(side: usize) -> Result<Size, Fault> {
    Size::from_side(side).ok_or_else(|| Fault::Unsupported(format!("a {side}x{side} board")))
}

/// The comment for a count of given moves; empty for none.
pub fn given_comment(given: usize) -> String {
    if given == 0 { String::new() } else { format!("{GIVEN}{given}") }
}

/// The count of given moves in a comment.
pub fn given_in(comment: &str) -> Option<usize> {
    comment.trim().strip_prefix(GIVEN)?.parse().ok()
}
