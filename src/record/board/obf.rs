//! What follows a board's squares, as in OBF: the side to move, then moves, then `move:score` entries.

use std::borrow::Cow;

use nom::bytes::complete::{is_a, take_while};
use nom::character::complete::{one_of, space0, space1};
use nom::combinator::peek;
use nom::multi::{many1, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::side;
use crate::record::movetext::Movetext;
use crate::record::pasted::moves::MoveLine;
use crate::record::values::{number, whole};
use crate::record::{Fault, Record};
use crate::rules::{Color, Move, Position, Score, move_token};

/// The side that a text begins with, and the rest, if that is nothing but moves and scores.
pub fn leading_side(text: &str) -> Option<(Color, &str)> {
    let text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "|,:\"'".contains(letter));
    let (word, rest) = text.split_at(text.find([' ', '\t', ';', ']', '"', ',', '.']).unwrap_or(text.len()));
    let rest = without_filler(rest);
    let is_tail = rest.is_empty() || rest.starts_with(';') || Movetext::leading(rest).0.moves().next().is_some();
    side::named(word).filter(|_| is_tail).map(|side| (side, rest))
}

/// A text without the frames and words, such as `to move`, that may follow the side.
fn without_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "]|,.:\"'`".contains(letter));
        let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
        if !["to", "move", "moves", "play"].iter().any(|filler| word.eq_ignore_ascii_case(filler)) {
            return text;
        }
        text = rest;
    }
}

/// The record of a position and of the text after its side.
pub fn read(start: Position, text: &str) -> Result<Record, Fault> {
    let text = without_filler(text);
    let text = &*with_colons(text, &start).map_or(Cow::Borrowed(text), Cow::Owned);
    let semicolon = text.find(';').unwrap_or(text.len());
    let first_entry = (0..text[..semicolon].rfind([':', '=']).unwrap_or(0))
        .find(|&at| text.get(at..).is_some_and(|rest| entry(rest).is_ok()));
    let (moves, scores) = match text.split_at(first_entry.unwrap_or(semicolon)) {
        // Edax saves a game from a set-up board as `board;moves`.
        ("", rest)
            if rest.starts_with(';') && !rest[1..].contains([':', ';']) && Movetext::parse(&rest[1..]).is_ok() =>
        {
            (&rest[1..], "")
        }
        parts => parts,
    };
    let mut record = Movetext::parse(&MoveLine::named(moves).text())?.record(start)?;
    record.move_scores = read_scores(scores, record.game.position())?;
    Ok(record)
}

/// Entries such as `D1 -12 G1 -16` in their usual form. They are no line of play if each move is legal at the start.
fn with_colons(text: &str, start: &Position) -> Option<String> {
    let signed = preceded(peek(one_of("+-")), number);
    let entries = whole(separated_list1(is_a(" \t,"), separated_pair(move_token, space1, signed)), text)?;
    (entries.len() > 1 && entries.iter().all(|&(played, _)| start.play(played).is_ok()))
        .then(|| entries.iter().map(|(played, score)| format!("{played}:{score} ")).collect())
}

fn entry(input: &str) -> IResult<&str, (Move, f64)> {
    separated_pair(move_token, (space0, one_of(":="), space0), number).parse(input)
}

fn read_scores(text: &str, position: &Position) -> Result<Vec<(Move, Score)>, Fault> {
    let groups = text.split(['%', '#']).next().unwrap_or_default().split(';');
    let mut scores = Vec::new();
    for group in groups.filter(|group| group.contains(':') || entry(group.trim()).is_ok()) {
        let entries = many1(terminated(entry, take_while(|letter: char| letter.is_whitespace() || letter == ',')));
        for (played, score) in whole(entries, group).ok_or_else(|| Fault::syntax("move:score", group))? {
            // Some files end each line with the filler `--:-127`.
            if played != Move::Pass || score.abs() <= f64::from(position.size().area()) && !position.is_over() {
                position.play(played).map_err(|cause| Fault::Illegal { number: 1, played, cause })?;
                scores.push((played, Score::from_f64(score)));
            }
        }
    }
    Ok(scores)
}

pub fn write(record: &Record) -> String {
    let entry = |&(played, score): &(Move, Score)| match played {
        Move::Place(square) => format!(" {}:{score:+};", square.to_string().to_uppercase()),
        Move::Pass => format!(" PA:{score:+};"),
    };
    format!("{};{}", record.game.position(), record.move_scores.iter().map(entry).collect::<String>())
}
