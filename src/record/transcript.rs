//! Transcripts: bare moves, one game a line or one game over several lines. The rules tell which, since a line
//! is almost never legal both as a new game and as the rest of the one above.

use super::lines::Lines;
use super::movetext::{Movetext, without_label};
use super::text::Kind;
use super::{Fault, Record};
use crate::rules::{Game, Move, Position, Size};

/// Reads the game that begins on this line.
pub fn read(first: &str, lines: &mut Lines, size: Size) -> Result<Record, Fault> {
    let empty = Record::new(Game::new(Position::start(size)));
    let mut record = Movetext::parse(without_label(first))?.extend(empty.clone())?;
    let (mut wrapped, mut after_gap) = (false, false);
    while !record.game.position().is_over() {
        let Some(line) = lines.take()? else { break };
        let text = match Kind::of(&line) {
            Kind::Nothing if !line.contains("--") || Movetext::parse(&line).is_err() => {
                after_gap = true;
                continue;
            }
            Kind::Nothing => continue,
            Kind::Moves => Movetext::parse(&line),
            _ => Err(Fault::NoRecord),
        };
        let first_move = text.as_ref().map_or_else(|_| leading_move(&line), |text| text.moves.first().map(|m| m.0));
        let fits = |record: &Record| first_move.is_some_and(|played| record.game.clone().play(played).is_ok());
        let continues = match (fits(&record), fits(&empty), &text) {
            (true, true, Ok(text)) => match (text.extend(record.clone()).is_ok(), text.extend(empty.clone()).is_ok()) {
                (true, true) if !wrapped && !after_gap && line.contains(' ') && !line.starts_with("1.") => {
                    return Err(Fault::Ambiguous);
                }
                (true, false) => true,
                (false, true) => false,
                _ => wrapped && !after_gap && !line.starts_with("1."),
            },
            (fits_above, fits_start, _) => !fits_start && (fits_above || wrapped && first_move.is_some()),
        };
        if !continues {
            lines.put_back(line);
            break;
        }
        record = text.and_then(|text| text.extend(record)).or_else(|fault| skip_rest(lines, size).and(Err(fault)))?;
        (wrapped, after_gap) = (true, false);
    }
    Ok(record)
}

/// The first move of a line, whatever follows it.
fn leading_move(line: &str) -> Option<Move> {
    let moves = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
    crate::rules::move_token(moves).ok().map(|(_, played)| played)
}

/// Passes over the remaining lines of a game that has a bad move, so that it is reported once.
fn skip_rest(lines: &mut Lines, size: Size) -> Result<(), Fault> {
    while let Some(line) = lines.take()? {
        let new_game = Record::new(Game::new(Position::start(size)));
        if Kind::of(&line) != Kind::Moves || Movetext::parse(&line).and_then(|text| text.extend(new_game)).is_ok() {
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
