//! Finds the moves on a line, between a label and an opening's name.
//!
//! A slip of the pen must never pass for a label or a name, since that would silently give another game. In doubt
//! the words are left among the moves, where they are an error.

use std::borrow::Cow;

use nom::Parser;
use nom::multi::many0;

use super::words;
use crate::record::movetext::{Movetext, strict_move};
use crate::rules::{Move, Position, Size, parse_moves};

/// A line of moves, perhaps mistyped.
pub struct MoveLine<'a> {
    pub is_labelled: bool,
    pub moves: &'a str,
    /// Words after the moves.
    pub name: &'a str,
}

/// How many squares a word begins with, and whether it is nothing but moves.
fn squares_in(word: &str) -> (usize, bool) {
    let (rest, moves) = many0(strict_move).parse(word).unwrap_or((word, Vec::new()));
    (moves.into_iter().filter_map(Move::square).count(), rest.is_empty())
}

fn is_opening(played: Move) -> bool {
    Size::ALL.into_iter().any(|size| Position::start(size).play(played).is_ok())
}

/// The moves of a line that has nothing else. Long files are made of such lines, so they are tried first.
pub fn bare(line: &str) -> Option<Vec<Move>> {
    let is_plain = line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
    is_plain.then(|| parse_moves(line).ok())?.filter(|moves| !moves.is_empty())
}

impl<'a> MoveLine<'a> {
    /// The moves on a line, unless it is prose.
    pub fn find(line: &'a str) -> Option<Self> {
        // A square before a colon, as in `Table B2: f5d6`, belongs to the label.
        let ends_label = |end: usize| {
            line[end..]
                .strip_prefix(':')
                .is_some_and(|rest| words(rest).any(|it| squares_in(it.1).0 > 0) && !rest.contains(':'))
        };
        let first = words(line).find(|&(at, word)| match squares_in(word) {
            (1, true) => !ends_label(at + word.len()),
            (count, is_all) => count >= 3 || count > 0 && is_all,
        });
        let labelled = first.and_then(|(at, word)| Self::after_label(line.split_at(at), word));
        labelled.or_else(|| Some(Self::named(line)).filter(Self::is_moves)).or_else(|| Self::mistyped(line))
    }

    fn after_label((label, rest): (&'a str, &'a str), first_word: &str) -> Option<Self> {
        let (before, unread) = Movetext::leading(label);
        let in_comment = unread.starts_with('{') || label.contains('{') && unread.is_empty();
        if in_comment || unread.is_empty() && before.moves().next().is_none() && !label.contains('(') {
            return None;
        }
        let found = Self { is_labelled: true, ..Self::named(rest) };
        let moves: Vec<_> = Movetext::leading(found.moves).0.moves().take(3).collect();
        // A move number is not part of the label.
        let words_only = label.trim_end_matches(|letter: char| letter.is_ascii_digit() || " .".contains(letter));
        let is_marked_off = words_only.ends_with([':', '=', '"', '\t', '|'])
            && (moves.len() > 1 || moves.iter().any(|&it| is_opening(it)));
        let is_apart = !label.ends_with(['/', '\\', '_', '.']) || words_only.len() + 1 < label.len();
        let is_game = squares_in(first_word).0 >= 2 || moves.len() == 3 && is_opening(moves[0]);
        let is_slip = Self::mistyped(label).is_some() && !label.contains(':');
        (!is_slip && (is_marked_off || is_apart && is_game)).then_some(found)
    }

    /// A text that begins with its moves, if it has any.
    pub fn named(text: &'a str) -> Self {
        let (found, rest) = Movetext::leading(text);
        let nameless = Self { is_labelled: false, moves: text, name: "" };
        if rest.is_empty() || rest.starts_with('{') {
            return nameless;
        }
        let before = &text[..text.len() - rest.len()];
        let moves = before.trim_end_matches(|letter: char| letter.is_whitespace() || "(\"'-–—,:=/|".contains(letter));
        let is_mid_word = before.ends_with(|it: char| it.is_ascii_alphanumeric())
            && rest.starts_with(|it: char| it.is_ascii_alphanumeric());
        let is_word = words(rest).next().is_none_or(|(_, word)| !word.contains(|letter: char| letter.is_ascii_digit()));
        let letters = rest.chars().filter(|letter| letter.is_alphabetic()).count();
        let is_capitalised = matches!(rest.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
        let is_long = letters == 0 || letters >= 3 || is_capitalised || !rest.is_ascii();
        // A name may mention a square only where the layout shows that the moves have ended.
        let is_set_off = before[moves.len()..].contains('(')
            || words(moves).filter(|it| squares_in(it.1).0 > 0).count() < found.moves().count().min(2);
        let most_squares = usize::from(is_set_off);
        let has_moves = words(rest).any(|(_, word)| squares_in(word).0 > most_squares)
            || is_set_off && words(rest).filter(|it| squares_in(it.1).0 > 0).count() > 1;
        if is_mid_word || !is_word || !is_long || has_moves {
            return nameless;
        }
        let name =
            text[moves.len()..].trim_matches(|letter: char| letter.is_whitespace() || "[]\"'-–—,:=/|".contains(letter));
        let bare = name.strip_prefix('(').and_then(|name| name.strip_suffix(')'));
        Self { is_labelled: false, moves, name: bare.unwrap_or(name) }
    }

    /// Whether the line begins with moves, and not with a title such as `A1 Open`.
    fn is_moves(&self) -> bool {
        let (found, rest) = Movetext::leading(self.moves);
        let mut moves = found.moves();
        match (moves.next(), moves.next()) {
            (Some(_), Some(_)) => found.moves().any(|played| played != Move::Pass) || self.moves.contains(['p', 'P']),
            (Some(only), None) => {
                rest.is_empty()
                    && (is_opening(only) || self.name.is_empty())
                    && self.moves.contains(char::is_alphabetic)
            }
            _ => false,
        }
    }

    /// A line in which a good share of the letters begin squares.
    fn mistyped(line: &'a str) -> Option<Self> {
        let is_square = |pair: &&[u8]| matches!(pair, [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9']);
        let squares = line.as_bytes().windows(2).filter(is_square).count();
        let letters = line.chars().filter(|letter| letter.is_alphabetic()).count();
        (squares > 0 && 3 * squares >= letters).then_some(Self { is_labelled: false, moves: line, name: "" })
    }

    /// The moves, with the name as a comment on the last one.
    pub fn text(&self) -> Cow<'a, str> {
        if self.name.is_empty() { self.moves.into() } else { format!("{} #{}", self.moves, self.name).into() }
    }
}
