//! A board in FEN as Edax bends it: `p` is Black, `P` is White, and the last row comes first.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, one_of, space1, u8 as count};
use nom::combinator::opt;
use nom::multi::{many1, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Fault;
use crate::rules::{Color, Position};

/// The line from its board on, if a word of it has the shape of one.
pub fn find(line: &str) -> Option<&str> {
    let is_board = |word: &&str| {
        word.chars().all(|letter| letter.is_ascii_digit() || "/pPxXoObBwW".contains(letter))
            && word.contains(char::is_alphabetic)
            && word.contains(|letter: char| letter.is_ascii_digit() || "pP".contains(letter))
            && word.matches('/').count() >= 4
    };
    line.find(line.split([' ', '\t', '"', ':', '=']).find(is_board)?).map(|at| &line[at..])
}

/// The position, with Black to move unless it says otherwise, and the text after it.
pub fn read(text: &str) -> Result<(Position, &str), Fault> {
    if text.split(' ').next().is_some_and(|board| board.contains(['x', 'X', 'b', 'B'])) {
        return Err(Fault::Unsupported(
            "FEN in other letters than Edax's p and P, whose order of rows is unknown,".into(),
        ));
    }
    let side = |letter| if "pb".contains(letter) { Color::Black } else { Color::White };
    let run = alt((one_of("pP").map(|disc| vec![Some(side(disc))]), count.map(|empties| vec![None; empties.into()])));
    let rows = separated_list1(char('/'), many1(run).map(|runs| runs.concat()));
    let turn = opt(preceded(space1, one_of("bwBW").map(|letter| side(letter.to_ascii_lowercase()))));
    let unused = (opt((space1, tag("- -"))), opt((space1, digit1, space1, digit1)));
    let parsed: IResult<_, _> = (rows, turn, unused).parse(text);
    let (rest, (rows, turn, _)) = parsed.map_err(|_| Fault::syntax("a FEN board", text))?;
    if let Some(place) = rows.iter().position(|row| row.len() != rows.len()) {
        return Err(Fault::Row { number: rows.len() - place, found: rows[place].len(), wanted: rows.len() });
    }
    let squares: Vec<_> = rows.into_iter().rev().flatten().collect();
    Ok((Position::from_squares(&squares, turn.unwrap_or(Color::Black))?, rest))
}

pub fn write(position: &Position) -> String {
    let discs: Vec<_> = position.size().squares().map(|square| position.disc(square)).collect();
    let run_text = |run: &[Option<Color>]| match run[0] {
        Some(color) => ["p", "P"][color as usize].repeat(run.len()),
        None => run.len().to_string(),
    };
    let row_text = |row: &[Option<Color>]| row.chunk_by(|a, b| a == b).map(run_text).collect::<String>();
    let rows: Vec<_> = discs.chunks(position.size().side().into()).rev().map(row_text).collect();
    format!("{} {} - - 0 1", rows.join("/"), ["b", "w"][position.turn() as usize])
}
