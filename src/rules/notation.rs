//! Squares, moves and boards as text. Input is read in any letter case; output is lower case.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, not, peek, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use thiserror::Error;

use super::{BoardError, Color, Move, Position, Size, Square};

/// Text that is not what it should be. Each variant holds the start of that text.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum NotationError {
    /// Not a square or a pass.
    #[error("{0:?} is not a move: write a column letter and a row number, such as f5, or pass")]
    Move(String),
    /// Not a supported board size.
    #[error("{0:?} is not a board size: use 6, 8 or 10")]
    Size(String),
}

/// Enough of a text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(32).collect()
}

/// The nom parser of one move: a square, or a pass written `pass`, `pa` or `--`.
pub fn move_token(input: &str) -> IResult<&str, Move> {
    let row = preceded(not(char('0')), number);
    let square = (satisfy(|letter| letter.is_ascii_alphabetic()), row).map_opt(|(letter, row)| {
        Square::new(letter.to_ascii_lowercase() as u8 - b'a', row.checked_sub(1)?).map(Move::Place)
    });
    // Comparing without case is slow, and most text that is no square is no pass either.
    let pass = preceded(peek(one_of("pP-")), alt((tag_no_case("pass"), tag_no_case("pa"), tag("--"))));
    alt((square, value(Move::Pass, pass))).parse(input)
}

/// Reads moves that are spaced or run together. It does not check that they are legal.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    let mut moves = Vec::new();
    for mut word in text.split_whitespace() {
        while !word.is_empty() {
            let (rest, played) = move_token(word).map_err(|_| NotationError::Move(excerpt(word)))?;
            moves.push(played);
            word = rest;
        }
    }
    Ok(moves)
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let parsed = all_consuming(move_token).parse(text);
        parsed.map(|(_, played)| played).map_err(|_| NotationError::Move(excerpt(text)))
    }
}

impl FromStr for Size {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        text.parse().ok().and_then(Self::from_side).ok_or_else(|| NotationError::Size(excerpt(text)))
    }
}

/// Reads the squares and then the side to move. Black is `X x B b *`, White `O o W w` and empty `- .`;
/// blanks and line breaks may stand anywhere.
impl FromStr for Position {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let disc = |symbol: char| match symbol.to_ascii_lowercase() {
            'x' | 'b' | '*' => Ok(Some(Color::Black)),
            'o' | 'w' => Ok(Some(Color::White)),
            '-' | '.' => Ok(None),
            _ => Err(BoardError::Symbol(symbol)),
        };
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let mut squares = symbols.map(disc).collect::<Result<Vec<_>, _>>()?;
        let only_squares = Size::ALL.iter().any(|size| size.area() as usize == squares.len());
        match squares.pop() {
            Some(Some(turn)) if !only_squares => Self::from_squares(&squares, turn),
            _ => Err(BoardError::NoSide),
        }
    }
}

/// The squares row by row, a blank and the side to move.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.size().squares() {
            f.write_char(self.disc(square).map_or('-', Color::symbol))?;
        }
        write!(f, " {}", self.turn().symbol())
    }
}
