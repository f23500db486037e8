//! Moves as people and PGN write them: spaced or run together, with or without numbers, marks, comments,
//! variations and a result.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag_no_case, take_till, take_while1};
use nom::character::complete::{alpha1, char, digit1, one_of, space0, space1, u8 as glyph};
use nom::combinator::{not, opt, peek, recognize, value, verify};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::builder::Builder;
use super::{Fault, MAX_NESTING, Mark, Node, Outcome, Record, comment};
use crate::rules::{Game, Move, Position, move_token};

#[derive(Clone, Copy)]
enum Token<'a> {
    Move(Move),
    Result(Outcome),
    Glyph(u8),
    Comment(&'a str),
    Open,
    Close,
    Filler,
}

/// A text of moves, taken apart.
pub struct Movetext<'a>(Vec<Token<'a>>);

impl<'a> Movetext<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let (found, rest) = Self::leading(text);
        if !rest.is_empty() {
            return Err(if rest.starts_with('{') { Fault::Truncated } else { Fault::syntax("a move", rest) });
        }
        match found.depths().fold((0, 0), |(deepest, _), (depth, _)| (depth.max(deepest), depth)) {
            (deepest, _) if deepest > MAX_NESTING => Err(Fault::TooDeep),
            (_, 0) => Ok(found),
            _ => Err(Fault::Truncated),
        }
    }

    /// As much of a text as is moves, and the rest.
    pub fn leading(mut text: &'a str) -> (Self, &'a str) {
        let mut tokens = Vec::new();
        while let Ok((rest, token)) = token(text) {
            tokens.extend(Some(token).filter(|token| !matches!(token, Token::Filler)));
            text = rest;
        }
        (Self(tokens), text)
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.depths().filter_map(|found| if let (0, Token::Move(played)) = found { Some(played) } else { None })
    }

    /// The record of these moves from a start position.
    pub fn record(&self, start: Position) -> Result<Record, Fault> {
        self.bare_record(start).map_or_else(|| self.annotated_record(start), Ok)
    }

    /// Most texts are legal moves and a result, which need no tree.
    fn bare_record(&self, start: Position) -> Option<Record> {
        let mut record = Record::new(Game::new(start));
        for &token in &self.0 {
            match token {
                Token::Move(played) => record.game.play(played).ok()?,
                Token::Result(result) => record.result = Some(result),
                _ => return None,
            }
        }
        Some(record)
    }

    fn annotated_record(&self, start: Position) -> Result<Record, Fault> {
        let (mut builder, mut result) = (Builder::new(start), None);
        // Comments between a parenthesis and its first move are about that move.
        let mut early: Option<Vec<&str>> = None;
        for &token in &self.0 {
            match (token, builder.node()) {
                (Token::Move(played), _) => builder.play(None, played)?,
                (Token::Open, _) => {
                    builder.open_alternative();
                    early.get_or_insert_default();
                }
                (Token::Close, _) => builder.close(),
                (Token::Comment(text), Some(node)) => match &mut early {
                    Some(early) => early.push(text),
                    None => comment::apply(text, node),
                },
                (Token::Glyph(glyph), Some(node)) if early.is_none() => add_glyph(glyph, node),
                (Token::Result(stated), _) => result = builder.is_main().then_some(stated).or(result),
                _ => {}
            }
            if let Some((texts, node)) =
                early.take_if(|_| matches!(token, Token::Move(_) | Token::Close)).zip(builder.node())
            {
                texts.into_iter().for_each(|text| comment::apply(text, node));
            }
        }
        let record = builder.finish();
        Ok(Record { result: result.or(record.result), ..record })
    }

    /// Each token with the number of parentheses that are open after it. With none open, a closing one belongs to
    /// a move number such as `1)`.
    fn depths(&self) -> impl Iterator<Item = (usize, Token<'a>)> {
        self.0.iter().scan(0_usize, |depth, &token| {
            match token {
                Token::Open => *depth += 1,
                Token::Close => *depth = depth.saturating_sub(1),
                _ => {}
            }
            Some((*depth, token))
        })
    }
}

fn add_glyph(glyph: u8, node: &mut Node) {
    match Mark::ALL.get(usize::from(glyph).wrapping_sub(1)) {
        Some(&mark) => node.mark = node.played().map(|_| mark),
        None => node.properties.push((comment::GLYPH.to_owned(), glyph.to_string())),
    }
}

/// One move that is not the start of some other word, as `pa` is of `Paris`.
pub fn strict_move(input: &str) -> IResult<&str, Move> {
    let (rest, played) = move_token(input)?;
    let is_word = played == Move::Pass && !input.starts_with('-') && rest.starts_with(char::is_alphabetic);
    if is_word { peek(move_token).map(|_| played).parse(rest) } else { Ok((rest, played)) }
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let blanks = take_while1(|letter: char| letter.is_whitespace() || matches!(letter, '.' | ','));
    let mark = |signs| Mark::ALL.iter().position(|mark| mark.symbol() == signs);
    let mover = alt((tag_no_case("black"), tag_no_case("white"), recognize(one_of("黒白●○"))));
    // Only a move number may touch a move: a longer one is part of some code.
    let date = recognize((verify(digit1, |year: &str| year.len() == 4), many1((char('-'), digit1))));
    let numeral = alt((date, verify(digit1, |digits: &str| digits.len() <= 2), terminated(digit1, not(alpha1))));
    alt((
        value(Token::Filler, blanks),
        strict_move.map(Token::Move),
        Outcome::parse.map(Token::Result),
        value(Token::Filler, numeral),
        is_a("!?").map(|signs| mark(signs).map_or(Token::Filler, |place| Token::Glyph(place as u8 + 1))),
        preceded(char('$'), glyph).map(Token::Glyph),
        value(Token::Filler, one_of(":+-–—*$/|\"'`…→>=_、。・")),
        delimited(char('{'), take_till(|letter| letter == '}'), char('}')).map(Token::Comment),
        // A semicolon is a separator before a move, and otherwise begins a comment.
        value(Token::Filler, (char(';'), peek((space0, strict_move)))),
        preceded(one_of(";#%"), take_till(|letter| letter == '\n')).map(Token::Comment),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        value(Token::Filler, (mover, peek((opt(char(':')), space0, strict_move)))),
        value(Token::Filler, (tag_no_case("move"), peek((space1, digit1, one_of(".:"), space0, strict_move)))),
    ))
    .parse(input)
}
