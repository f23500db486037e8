//! Boards: OBF lines (`squares side; move:score;`), diagrams with a row on each line, GGF's `[8 … *]`, and a
//! board followed by moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, satisfy, space0};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::lines::Lines;
use super::movetext::Movetext;
use super::values::{number, whole};
use super::{Fault, Record};
use crate::rules::{BoardError, Game, Move, Position, Score, Size, move_token};

/// Fewer symbols than this on a line are a row of a diagram; more are a whole board.
const WHOLE_BOARD: usize = Size::Six.area() as usize;

fn is_symbol(letter: char) -> bool {
    "XxBb*OoWw-.".contains(letter)
}

/// The next word, past blanks, frames and row numbers. A lone zero is no row number, but a slip for `O`.
fn next_word(input: &str) -> IResult<&str, &str> {
    let is_frame = |letter: char| letter.is_whitespace() || "123456789[]|\"',:".contains(letter);
    let frames = many0_count(alt((tag("10"), recognize(satisfy(is_frame)))));
    preceded(frames, take_till(move |letter| is_frame(letter) || letter == ';')).parse(input)
}

/// A line taken apart: the board's symbols, side to move included, and the text after them.
struct Symbols<'a> {
    symbols: String,
    rest: &'a str,
}

impl<'a> Symbols<'a> {
    /// Row numbers, a board size, frames and words such as `to move` are passed over.
    fn of(line: &'a str) -> Self {
        let (mut symbols, mut rest) = (String::new(), line.strip_prefix("BO[").unwrap_or(line));
        loop {
            let (after, word) = next_word(rest).unwrap_or((rest, ""));
            rest = &rest[rest.len() - after.len() - word.len()..];
            // The letter of a square, as in `b3`, is no disc.
            let is_square = word.len() == 1 && after.starts_with(|letter: char| letter.is_ascii_digit());
            match word.to_ascii_lowercase().as_str() {
                "black" => symbols.push('X'),
                "white" => symbols.push('O'),
                "to" | "move" | "moves" | "play" if !symbols.is_empty() => {}
                _ if !word.is_empty() && !is_square && word.chars().all(is_symbol) => symbols.push_str(word),
                _ => return Self { symbols, rest },
            }
            rest = after;
        }
    }

    fn is_row(&self) -> bool {
        (1..WHOLE_BOARD).contains(&self.symbols.len()) && (self.rest.is_empty() || self.rest.starts_with(';'))
    }
}

/// Whether a line is a board or the first row of one, perhaps mistyped.
pub fn starts(line: &str) -> bool {
    let found = Symbols::of(line);
    let head: Vec<_> = line.chars().filter(|letter| !letter.is_whitespace()).take(WHOLE_BOARD).collect();
    let mostly_symbols = head.iter().filter(|&&letter| is_symbol(letter)).count() >= WHOLE_BOARD * 3 / 4;
    if is_ruler(&found.symbols) && found.rest.is_empty() {
        Size::from_side(found.symbols.len()).is_some()
    } else {
        found.is_row() && found.symbols.len() >= 4 || found.symbols.len() >= WHOLE_BOARD || mostly_symbols
    }
}

/// Whether a line is the column letters above or below a diagram.
pub fn is_heading(line: &str) -> bool {
    let letters = line.replace(char::is_whitespace, "").to_ascii_lowercase();
    letters.len() >= 6 && "abcdefghij".starts_with(&letters)
}

fn is_ruler(symbols: &str) -> bool {
    ['-', '.', '*'].iter().any(|&stroke| symbols.chars().all(|symbol| symbol == stroke))
}

/// Reads the board that begins on this line, or nothing if the line only underlines a title.
pub fn read(first: &str, lines: &mut Lines) -> Result<Option<Record>, Fault> {
    let Symbols { mut symbols, rest } = Symbols::of(first);
    let mut rest = rest.to_owned();
    let is_complete = |count: usize| Size::ALL.iter().any(|size| size.area() as usize + 1 == count);
    while rest.is_empty() && !is_complete(symbols.len()) && symbols.len() <= Size::Ten.area() as usize {
        let Some(line) = lines.take()? else { break };
        let row = Symbols::of(&line);
        let lacks_side = is_complete(symbols.len() + 1);
        if let Some(side) = side_in_caption(&line).filter(|_| lacks_side) {
            symbols.push(side);
        } else if row.is_row() || row.symbols.len() == 1 && lacks_side {
            symbols += &row.symbols;
            row.rest.clone_into(&mut rest);
        } else if !line.is_empty() && !is_heading(&line) {
            lines.put_back(line);
            break;
        }
    }
    if rest.is_empty() && is_ruler(&symbols) {
        return Ok(None);
    }
    let (moves, scores) = match rest.split_once(';') {
        // Edax saves a game from a set-up board as `board;moves`.
        Some(("", moves)) if !moves.contains([':', ';']) && Movetext::parse(moves).is_ok() => (moves, ""),
        parts => parts.unwrap_or((&rest, "")),
    };
    let start = without_hints(&symbols).parse().map_err(|error| explain(error, &symbols, moves))?;
    let mut record = Movetext::parse(moves)?.extend(Record::new(Game::new(start)))?;
    record.move_scores = read_scores(scores, record.game.position())?;
    Ok(Some(record))
}

/// The side in a caption such as `Black 4, White 1. White to move.`
fn side_in_caption(line: &str) -> Option<char> {
    let caption = line.to_ascii_lowercase();
    let caption = caption.trim_end_matches('.');
    [("black to move", 'X'), ("white to move", 'O')].into_iter().find(|(end, _)| caption.ends_with(end)).map(|it| it.1)
}

/// Where Black's discs are `X`, a `*` is no disc: it marks a legal move.
fn without_hints(symbols: &str) -> String {
    let (squares, side) = symbols.split_at(symbols.len().saturating_sub(1));
    if squares.contains(['X', 'x']) { squares.replace('*', "-") + side } else { symbols.to_owned() }
}

/// The likeliest cause of a board's refusal: a stray character cuts it short, and a wrong length shifts the side.
fn explain(error: BoardError, symbols: &str, rest: &str) -> BoardError {
    let has_all_squares = Size::ALL.iter().any(|size| size.area() as usize == symbols.len());
    match (error, rest.chars().find(|&letter| !is_symbol(letter) && !letter.is_whitespace())) {
        (error @ BoardError::EmptyCentre(_), _) => error,
        _ if has_all_squares => BoardError::NoSide,
        (_, Some(stray)) => BoardError::Symbol(stray),
        (BoardError::NoSide, None) => BoardError::SquareCount(symbols.len()),
        (error, None) => error,
    }
}

fn read_scores(text: &str, position: &Position) -> Result<Vec<(Move, Score)>, Fault> {
    let entries = text.split(['%', '#']).next().unwrap_or_default().split(';').map(str::trim);
    let mut scores = Vec::new();
    for entry in entries.filter(|entry| entry.contains(':')) {
        let entry = entry.replace('−', "-");
        let found = whole(separated_pair(move_token, (space0, char(':'), space0), number), &entry);
        let (played, score) = found.ok_or_else(|| Fault::syntax("move:score", &entry))?;
        // Some files end each line with the filler `--:-127`.
        if played != Move::Pass || score.abs() <= f64::from(position.size().area()) && !position.is_over() {
            position.play(played).map_err(|cause| Fault::Illegal { number: 1, played, cause })?;
            scores.push((played, Score::from_f64(score)));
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
