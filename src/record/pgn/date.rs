//! PGN's `YYYY.MM.DD`, with `?` for what is not known. A record's date is free text, so one that this form does not
//! give back is also kept as it was spelled.

use nom::Parser;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{not, opt};
use nom::sequence::{preceded, terminated};

/// The tag of a date's own spelling.
pub const SPELLED: &str = "RecordedDate";

/// As much of a date as can be told from text that begins with the year.
pub fn standard(text: &str) -> String {
    let digits = |least, most| terminated(take_while_m_n(least, most, |it: char| it.is_ascii_digit()), not(digit1));
    let part = || opt(preceded(one_of(".-/"), digits(1, 2)));
    let parsed: nom::IResult<_, _> = (digits(4, 4), part(), part()).parse(text);
    let (year, month, day) = parsed.map_or(("????", None, None), |(_, parts)| parts);
    format!("{year}.{:0>2}.{:0>2}", month.unwrap_or("??"), day.unwrap_or("??"))
}

/// A date without its unknown end.
pub fn known(date: &str) -> &str {
    if date.ends_with('?') { date.trim_end_matches(['?', '.']) } else { date }
}
