//! Transcripts: bare moves, one game a line or one game over several lines. The rules tell which, since a line
//! is almost never legal both as a new game and as the rest of the one above.

use super::lines::Lines;
use super::movetext::{Movetext, without_label};
use super::text::Kind;
use super::{Fault, Record};
use crate::rules::{Game, Position, Size, move_token};

/// How well a line suits a game, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    FirstMove,
    Whole,
}

impl Fit {
    fn of(line: &str, record: &Record) -> Self {
        let first = move_token(line.trim_start_matches(|letter: char| !letter.is_alphabetic()));
        if !first.is_ok_and(|(_, played)| record.game.clone().play(played).is_ok()) {
            Self::None
        } else if extend(record.clone(), line).is_ok() {
            Self::Whole
        } else {
            Self::FirstMove
        }
    }
}

fn extend(record: Record, line: &str) -> Result<Record, Fault> {
    Movetext::parse(line)?.extend(record)
}

/// Reads the game that begins on this line.
pub fn read(first: &str, lines: &mut Lines, size: Size) -> Result<Record, Fault> {
    let empty = Record::new(Game::new(Position::start(size)));
    let mut record = extend(empty.clone(), without_label(first))?;
    let (mut wrapped, mut after_gap) = (false, false);
    while !record.game.position().is_over()
        && let Some(line) = lines.take()?
    {
        let continues = match Kind::of(&line) {
            Kind::Nothing => {
                after_gap = true;
                continue;
            }
            Kind::Moves if without_label(&line) == line => match (Fit::of(&line, &record), Fit::of(&line, &empty)) {
                (above, start) if above != start => above > start,
                (Fit::None, _) => wrapped,
                // Where the rules cannot tell, the layout does: a list has a game on each line, run together.
                _ if after_gap || line.starts_with("1.") => false,
                (Fit::Whole, _) if !wrapped && line.contains(' ') => return Err(Fault::Ambiguous),
                _ => wrapped,
            },
            _ => false,
        };
        if !continues {
            lines.put_back(line);
            break;
        }
        record = extend(record, &line).or_else(|fault| skip_rest(lines, &empty).and(Err(fault)))?;
        (wrapped, after_gap) = (true, false);
    }
    Ok(record)
}

/// Passes over the remaining lines of a game that has a bad move, so that it is reported once.
fn skip_rest(lines: &mut Lines, empty: &Record) -> Result<(), Fault> {
    while let Some(line) = lines.take()? {
        if Kind::of(&line) != Kind::Moves || Fit::of(&line, empty) == Fit::Whole {
            lines.put_back(line);
            break;
        }
    }
    Ok(())
}

/// The moves, after the start position unless that is the usual 8x8 one. A game of no moves is its board.
pub fn write(record: &Record) -> String {
    let (start, moves) = (record.game.start(), record.game.transcript());
    match (*start == Position::default(), moves.is_empty()) {
        (_, true) => start.to_string(),
        (true, false) => moves,
        (false, false) => format!("{start} {moves}"),
    }
}
