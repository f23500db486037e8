//! Reads a board together with the lines around it, which may say whose turn it is.

use super::board::diagram::Diagram;
use super::board::line::BoardLine;
use super::board::{numbered, obf, side, symbol};
use super::kind::Kind;
use super::lines::Lines;
use super::pasted::as_typed;
use super::pasted::moves::MoveLine;
use super::{Fault, Record, fen};
use crate::rules::{BoardError, Color};

/// The most lines of words below a board that are taken for its caption.
const MAX_CAPTION_LINES: usize = 12;

/// Reads the board on the next line. `above` is the text since the record before it.
pub fn read_line(above: &str, lines: &mut Lines) -> Result<Record, Fault> {
    let line = as_typed(&lines.take()?.unwrap_or_default()).into_owned();
    if let Some(board) = fen::find(&line) {
        let (start, rest) = fen::read(board)?;
        if board.trim_end().contains(' ') {
            return obf::read(start, rest);
        }
        let (side, below) = read_caption(side::stated(above), lines);
        return obf::read(start.with_turn(side.unwrap_or(start.turn())), &format!("{rest} {below}"));
    }
    let mut board = BoardLine::scan(&line);
    let next = if board.is_whole() { Vec::new() } else { lines_ahead_of(&line, lines) };
    next.iter().for_each(|line| board.join(BoardLine::scan(line)));
    let (squares, side) = board.squares()?;
    let (side, rest) = match side.map(|side| (side, board.rest)).or_else(|| obf::leading_side(board.rest)) {
        Some((side, rest)) => (Some(side), rest.to_owned()),
        // Programs disagree on which digit is which side.
        None if ["0", "1", "2", "-1"].contains(&board.rest.trim()) => return Err(BoardError::NoSide.into()),
        None => {
            let beside = side::stated(board.rest);
            let before = side::named(board.label.trim_matches([' ', '\t', ':', ','])).or(side::stated(board.label));
            let (side, below) = read_caption(beside.or(before).or(side::stated(above)), lines);
            (side, if beside.is_some() { below } else { format!("{} {below}", board.rest) })
        }
    };
    obf::read(symbol::position(squares, side)?, &rest)
}

/// Takes the remaining lines of a board that was wrapped, if they make it whole.
fn lines_ahead_of(first: &str, lines: &mut Lines) -> Vec<String> {
    let mut board = BoardLine::scan(first);
    let (width, mut ahead) = (board.symbols.len(), Vec::new());
    while !board.is_whole() && board.rest.trim().is_empty() && ahead.len() < 4 {
        let Some(line) = lines.peek(ahead.len()) else { break };
        let next = BoardLine::scan(line);
        if !next.label.is_empty() || !(1..=width + 1).contains(&next.symbols.len()) {
            break;
        }
        board.symbols.extend(next.symbols);
        ahead.push(line.to_owned());
    }
    ahead.retain(|_| board.is_whole());
    lines.skip(ahead.len());
    ahead
}

/// The record of a diagram that has just been taken.
pub fn read_diagram(diagram: Result<Diagram, Fault>, above: &str, lines: &mut Lines) -> Result<Record, Fault> {
    let panel = diagram.as_ref().map_or("", |diagram| diagram.panel.trim());
    let tail = obf::leading_side(panel).filter(|_| !panel.contains('\n'));
    let known = tail.map(|(side, _)| side).or(side::stated(panel)).or(side::stated(above));
    let (side, below) = read_caption(known, lines);
    let rest = tail.map_or(below, |(_, rest)| rest.to_owned());
    let cells = diagram?.cells;
    if numbered::is_grid(&cells) {
        return numbered::read(&cells);
    }
    let position = symbol::position(&numbered::symbols(&cells), side)?;
    // Some programs, ours among them, print a board twice.
    let repeats = |line: &str| {
        let again = BoardLine::find(line).and_then(|board| symbol::position(board.squares().ok()?.0, None).ok());
        again.is_some_and(|again| again.with_turn(position.turn()) == position)
    };
    if lines.peek(0).is_some_and(repeats) {
        return read_line(&format!("{} to move", position.turn()), lines);
    }
    obf::read(position, &rest)
}

/// Takes the words below a board. Gives the side to move, and any moves or scores that follow it.
fn read_caption(mut side: Option<Color>, lines: &mut Lines) -> (Option<Color>, String) {
    let (mut at, mut rest) = (0, String::new());
    for _ in 0..MAX_CAPTION_LINES {
        let Some(line) = lines.peek(at).map(|line| as_typed(line).into_owned()) else { break };
        if line.trim().is_empty() {
            at += 1;
            continue;
        }
        let tail = obf::leading_side(&line).filter(|_| side.is_none());
        let stated = tail.map(|(side, _)| side).or(side::stated(&line));
        let is_words = match Kind::of(&line) {
            Kind::Nothing | Kind::Prose | Kind::Field => true,
            Kind::Moves => at == 0 && MoveLine::find(&line).is_some_and(|moves| moves.is_labelled),
            _ => false,
        };
        let heads_next = |lines: &mut Lines| {
            lines.peek(at + 1).is_some_and(|next| matches!(Kind::of(next), Kind::Board | Kind::Diagram))
        };
        // Words that stand apart from this board, or name a side again, may be the title of the next.
        if !is_words && tail.is_none() || (at > 0 || side.is_some() && stated.is_some()) && heads_next(lines) {
            break;
        }
        if at > 0 && stated.is_none() && lines.peek(at + 1).is_some_and(|next| Kind::of(next) == Kind::Moves) {
            break;
        }
        side = side.or(stated);
        rest.extend(tail.map(|(_, rest)| rest));
        lines.skip(std::mem::take(&mut at) + 1);
    }
    (side, rest)
}
