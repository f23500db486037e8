//! The syntax of PGN's `[Name "value"]`.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while1};
use nom::character::complete::{anychar, char, one_of, space0};
use nom::combinator::{not, recognize};
use nom::multi::{many0, many0_count};
use nom::sequence::delimited;
use nom::{IResult, Parser};

fn opening(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    delimited((char('['), space0), name, (space0, one_of("\"“"))).parse(input.trim_start())
}

fn pair(input: &str) -> IResult<&str, (&str, &str)> {
    // Some writers leave quotes inside a name bare, so only a quote before the bracket ends the value.
    let closer = || (one_of("\"”"), space0, char(']'), space0);
    let bare_quote = recognize((not(closer()), one_of("\"”")));
    let value = recognize(many0_count(alt((is_not("\\\"”"), recognize((char('\\'), anychar)), bare_quote))));
    (opening, value, closer()).map(|(name, value, _)| (name, value)).parse(input)
}

/// The name of the tag that a line begins with.
pub fn name(line: &str) -> Option<&str> {
    opening(line).ok().map(|(_, name)| name)
}

/// What follows the tags that a line begins with, and those tags. Their values keep their escapes.
pub fn leading(line: &str) -> (&str, Vec<(&str, &str)>) {
    many0(pair).parse(line).unwrap_or((line, Vec::new()))
}
