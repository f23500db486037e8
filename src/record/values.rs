//! The small values that several formats spell alike: names, times, scores and board sizes.

use std::time::Duration;

use nom::branch::alt;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::error::Error;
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

/// Text that keeps its line breaks and tabs, but nothing else that a terminal would obey.
pub fn paragraphs(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "").trim().to_owned()
}

/// Text with a backslash before each backslash and each `closer`.
pub fn escaped(text: &str, closer: char) -> String {
    text.replace('\\', r"\\").replace(closer, &format!("\\{closer}"))
}

/// The text that [`escaped`] stands for. A line break after a backslash only wraps the file.
pub fn unescaped(text: &str) -> String {
    let (mut letters, mut unescaped) = (text.chars(), String::with_capacity(text.len()));
    while let Some(letter) = letters.next() {
        unescaped.extend(if letter == '\\' { letters.next().filter(|&next| next != '\n') } else { Some(letter) });
    }
    unescaped
}

/// A finite number, with the decimal point or comma and the minus sign of any locale.
pub fn number(input: &str) -> IResult<&str, f64> {
    let fraction = || (one_of(".,"), digit1);
    let digits = alt((recognize((digit1, opt(fraction()))), recognize(fraction())));
    let text = recognize((opt(one_of("+-−")), digits, opt((one_of("eE"), opt(one_of("+-")), digit1))));
    let value = |text: &str| text.parse().or_else(|_| text.replace(',', ".").replace('−', "-").parse());
    text.map_opt(|text| value(text).ok().filter(|number: &f64| number.is_finite())).parse(input)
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
