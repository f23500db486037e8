//! Tells what a line of text begins, from that line alone.

use super::board::diagram;
use super::board::line::{BoardLine, is_mostly_squares};
use super::board::row::Row;
use super::pasted::moves::{self, MoveLine};
use super::pasted::{as_typed, field, words};
use super::{Fault, fen, json, properties, tag_pair};

/// What a line begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A blank line, a comment or a ruler.
    Nothing,
    /// GGF or SGF.
    Properties,
    /// PGN.
    Tag,
    Json,
    /// A whole board.
    Board,
    /// Perhaps a diagram: only the lines below can tell.
    Diagram,
    /// A transcript.
    Moves,
    /// `Key: value`.
    Field,
    /// What is left of a record, or one in a form that is not read. See [`damage`].
    Damaged,
    /// A title or a caption.
    Prose,
}

impl Kind {
    pub fn of(line: &str) -> Self {
        let start = line.trim();
        if start.starts_with('#') && Row::of(start).is_exact() {
            return Self::Diagram;
        } else if start.is_empty() || commented(start).is_some() {
            return Self::Nothing;
        } else if moves::bare(start).is_some() {
            return Self::Moves;
        } else if properties::start(line).is_some() {
            return Self::Properties;
        } else if tag_pair::name(line).is_some() {
            return Self::Tag;
        } else if json::starts(start) {
            return Self::Json;
        }
        let typed = as_typed(line);
        if BoardLine::find(&typed).is_some() || fen::find(&typed).is_some() {
            Self::Board
        } else if diagram::starts(&typed) {
            Self::Diagram
        } else {
            Self::of_words(line)
        }
    }

    /// The kind of a line that begins no diagram.
    pub fn of_words(line: &str) -> Self {
        let typed = as_typed(line);
        if commented(line).is_some() {
            Self::Nothing
        } else if is_hexadecimal(&typed) || has_properties(&typed) {
            Self::Damaged
        } else if field::split(line).is_some() && damage(line).is_none() {
            Self::Field
        } else if MoveLine::find(&typed).is_some() {
            Self::Moves
        } else if damage(line).is_some() {
            Self::Damaged
        } else if line.contains(char::is_alphabetic) {
            Self::Prose
        } else {
            Self::Nothing
        }
    }
}

/// The text of a line that is a comment.
pub fn commented(line: &str) -> Option<&str> {
    ["%", "#", "//"].iter().find_map(|sign| line.trim_start().strip_prefix(sign))
}

fn is_transcript(line: &str) -> bool {
    moves::bare(line).is_some()
}

/// What is wrong with a line that is too much like a record to be a title.
pub fn damage(line: &str) -> Option<Fault> {
    let line = line.trim();
    let is_coordinate = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let coordinates = line.as_bytes().windows(2).filter(is_coordinate).count();
    let expected = if is_hexadecimal(line) {
        return Some(Fault::Unsupported("a board in hexadecimal numbers".to_owned()));
    } else if has_properties(line) {
        "\"(;\" at the start of GGF or SGF"
    } else if line.contains('"') && (line.starts_with('[') || line.ends_with("\"]")) {
        "a PGN tag such as [Event \"name\"]"
    } else if line.split([' ', ';']).any(|word| is_mostly_squares(word, 8)) {
        "a board of 36, 64 or 100 squares"
    } else if coordinates > 0
        && 2 * coordinates > line.chars().filter(|letter| letter.is_alphabetic()).count()
        && line.contains(char::is_lowercase)
    {
        "a move"
    } else {
        return None;
    };
    Some(Fault::syntax(expected, line))
}

/// Whether a line is bitboards, whose order of squares and of sides no two programs agree on.
fn is_hexadecimal(line: &str) -> bool {
    let is_bitboard = |word: &str| {
        let digits = word.strip_prefix("0x").unwrap_or(word);
        let is_code = digits.len() < word.len()
            || [16, 32].contains(&word.len()) && word.get(..6).is_some_and(|it| !is_transcript(it));
        is_code && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    words(line).next().is_some_and(|(_, word)| is_bitboard(word))
        && words(line).skip(1).all(|(_, word)| is_bitboard(word) || !is_transcript(word))
}

/// Whether a line has `NAME[value]` in it more than once.
fn has_properties(line: &str) -> bool {
    line.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_uppercase() && pair[1] == b'[').count() >= 2
}
