//! Moves as people and PGN write them: spaced or run together, with or without numbers, comments, variations
//! and a result.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, u8 as discs, u32 as depth};
use nom::combinator::{not, opt, peek, value};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::values::{number, seconds, whole};
use super::{Ending, Fault, MAX_NESTING, Note, Outcome, Record};
use crate::rules::{Color, Move, Score, move_token};

/// The main line of a text of moves.
#[derive(Default)]
pub struct Movetext {
    pub moves: Vec<(Move, Note)>,
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Move(Move),
    Result(Outcome),
    Comment(&'a str),
    Open,
    Close,
    Filler,
}

impl Movetext {
    pub fn parse(mut text: &str) -> Result<Self, Fault> {
        let (mut found, mut nesting) = (Self::default(), 0);
        while !text.is_empty() {
            let (rest, token) = token(text).map_err(|_| Fault::syntax("a move", text))?;
            match token {
                Token::Open if nesting == MAX_NESTING => return Err(Fault::TooDeep),
                Token::Open => nesting += 1,
                // With nothing open, this is the parenthesis of a move number such as `1)`.
                Token::Close => nesting = nesting.saturating_sub(1),
                _ if nesting > 0 => {}
                Token::Move(played) => found.moves.push((played, Note::default())),
                Token::Result(result) => found.result = Some(result),
                Token::Comment(comment) => {
                    if let Some(((_, note), stated)) = found.moves.last_mut().zip(whole(note, comment)) {
                        *note = stated;
                    }
                }
                Token::Filler => {}
            }
            text = rest;
        }
        if nesting == 0 { Ok(found) } else { Err(Fault::Truncated) }
    }

    /// The record with these moves played, and with this result if it had none.
    pub fn extend(&self, mut record: Record) -> Result<Record, Fault> {
        self.moves.iter().try_for_each(|&(played, note)| record.replay(None, played, note))?;
        record.result = record.result.or(self.result);
        Ok(record)
    }
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let punctuation = satisfy(|letter| letter.is_whitespace() || ".,:+-–*!?$/|\"'…".contains(letter));
    alt((
        move_token.map(Token::Move),
        result.map(Token::Result),
        value(Token::Filler, digit1),
        value(Token::Filler, punctuation),
        delimited(char('{'), take_till(|letter| letter == '}'), char('}')).map(Token::Comment),
        // A semicolon is a separator before a move, and otherwise begins a comment.
        value(Token::Filler, (char(';'), peek((space0, move_token)))),
        value(Token::Filler, (one_of(";#%"), take_till(|letter| letter == '\n'))),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
    ))
    .parse(input)
}

/// Black's discs and White's, or their points as in chess but with Black first.
pub fn result(input: &str) -> IResult<&str, Outcome> {
    let won = |winner| Outcome { winner: Some(winner), lead: None, ending: Ending::Normal };
    let counts = terminated(separated_pair(discs, one_of("-–"), discs), not(one_of("-."))).map(|counts| match counts {
        (1, 0) => won(Color::Black),
        (0, 1) => won(Color::White),
        (black, white) => Outcome::from_margin(i32::from(black) - i32::from(white), Ending::Normal),
    });
    alt((value(Outcome::from_margin(0, Ending::Normal), alt((tag("1/2-1/2"), tag("½-½")))), counts)).parse(input)
}

/// `+1.50/12 0.3s`, as chess tools write it. Each part may be missing.
fn note(input: &str) -> IResult<&str, Note> {
    let score = preceded(peek(one_of("+-")), number).map(Score::from_f64);
    let parts = (opt(score), opt(preceded(char('/'), depth)), opt(delimited(space0, seconds, char('s'))));
    parts.map(|(score, depth, time)| Note { score, time, depth }).parse(input)
}

/// Whether a line is moves, perhaps mistyped, rather than prose: a good share of its letters begin squares.
pub fn resembles(line: &str) -> bool {
    let line = without_label(line);
    let is_square = |pair: &&[u8]| matches!(pair, [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9']);
    let squares = line.as_bytes().windows(2).filter(is_square).count();
    let mostly_squares = squares > 0 && 3 * squares >= line.chars().filter(|letter| letter.is_alphabetic()).count();
    mostly_squares || squares > 0 && Movetext::parse(line).is_ok_and(|text| !text.moves.is_empty())
}

/// A line without a title in front of its moves, as in `Final, game 2: f5d6…`.
pub fn without_label(line: &str) -> &str {
    let starts_with_move = |text: &str| move_token(text.trim_start_matches(|c: char| !c.is_alphabetic())).is_ok();
    match line.split_once(':') {
        Some((label, moves)) if Movetext::parse(label).is_err() && !starts_with_move(label) => moves,
        _ => line,
    }
}
