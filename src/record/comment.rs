//! What PGN's braces hold: a move's note as chess tools write it, a command for what PGN has no place for, or text.
//!
//! PGN has no escapes, so a character that would end a comment or change its meaning is written as `&#125;` is.

use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, one_of, space0, u32 as integer};
use nom::combinator::{opt, peek, rest};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::header::tag_name;
use super::values::{in_seconds, number, paragraphs, plain, seconds, whole};
use super::{Node, Note, Outcome};
use crate::rules::Score;

/// The name under which a node keeps a glyph that is no [`super::Mark`].
pub const GLYPH: &str = "NAG";

enum Meaning<'a> {
    Note(Note),
    Result(Outcome),
    Property(&'a str, &'a str),
}

fn meaning(text: &str) -> Option<Meaning<'_>> {
    let command = |name| text.trim().strip_prefix(name)?.strip_suffix(']');
    let property = || whole((take_till1(|letter| letter == ' '), rest), command("[%sgf ")?);
    (whole(note, text).filter(|note| *note != Note::default()).map(Meaning::Note))
        .or_else(|| Outcome::from_words(command("[%result ")?).map(Meaning::Result))
        .or_else(|| property().map(|(name, value)| Meaning::Property(name, value)))
}

/// `+1.50/12 0.3s`. Each part may be missing.
fn note(input: &str) -> IResult<&str, Note> {
    let score = preceded(peek(one_of("+-")), number).map(Score::from_f64);
    let parts = (opt(score), opt(preceded(char('/'), integer)), opt(delimited(space0, seconds, char('s'))));
    parts.map(|(score, depth, time)| Note { score, time, depth }).parse(input)
}

/// Adds what a comment says to its node.
pub fn apply(text: &str, node: &mut Node) {
    match meaning(text) {
        Some(Meaning::Note(note)) if node.played().is_some() => node.note = note,
        Some(Meaning::Result(result)) => node.result = Some(result),
        Some(Meaning::Property(name, value)) => node.properties.push((tag_name(name), plain(&decoded(value)))),
        _ => node.add_comment(&paragraphs(&decoded(text))),
    }
}

/// The glyphs and comments that follow a node's move. The result of the main line is not among them.
pub fn words(node: &Node, is_end: bool) -> impl Iterator<Item = String> {
    let is_move = node.played().is_some();
    let mark = node.mark.filter(|_| is_move).map(|mark| format!("${}", mark as usize + 1));
    let properties = node.properties.iter().map(move |(name, value)| match value.parse::<u8>() {
        Ok(glyph @ (0 | 7..)) if name == GLYPH && glyph.to_string() == *value => format!("${glyph}"),
        _ => format!("{{[%sgf {} {}]}}", tag_name(name), encoded(&plain(value))),
    });
    let result = node.result.filter(|_| !is_end).map(|it| format!("[%result {}]", it.words(node.position().size())));
    let note = (is_move && node.note != Note::default()).then(|| note_text(node.note));
    let text = (!node.comment.is_empty()).then(|| encoded(&paragraphs(&node.comment)));
    mark.into_iter().chain(properties).chain([note, result, text].into_iter().flatten().map(|it| format!("{{{it}}}")))
}

fn note_text(note: Note) -> String {
    let parts = [
        note.score.map(|score| format!("{:+.2}", score.discs())),
        note.depth.map(|depth| format!("/{depth}")),
        note.time.map(|time| format!(" {}s", in_seconds(time))),
    ];
    parts.into_iter().flatten().collect::<String>().trim_start().to_owned()
}

fn encoded(text: &str) -> String {
    let (mut encoded, mut starts_line) = (String::new(), false);
    for (at, letter) in text.char_indices() {
        let misleads = match letter {
            _ if at == 0 && meaning(text).is_some() => true,
            '}' => true,
            '&' => reference(&text[at..]).is_ok(),
            '[' | '%' => starts_line,
            _ => false,
        };
        if misleads {
            encoded.push_str(&format!("&#{};", u32::from(letter)))
        } else {
            encoded.push(letter)
        }
        starts_line = letter == '\n' || starts_line && letter.is_whitespace();
    }
    encoded
}

fn decoded(mut text: &str) -> String {
    let mut decoded = String::new();
    while let Some(first) = text.chars().next() {
        let (rest, letter) = reference(text).unwrap_or((&text[first.len_utf8()..], first));
        decoded.push(letter);
        text = rest;
    }
    decoded
}

fn reference(input: &str) -> IResult<&str, char> {
    delimited(tag("&#"), integer, char(';')).map_opt(char::from_u32).parse(input)
}
