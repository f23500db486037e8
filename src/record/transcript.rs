//! Transcripts: bare moves, one game a line or one game over several lines. The rules tell which, since a line
//! is almost never legal both as a new game and as the rest of the one above.

use super::kind::Kind;
use super::lines::Lines;
use super::movetext::Movetext;
use super::pasted::as_typed;
use super::pasted::moves::{self, MoveLine};
use super::values::whole;
use super::{Fault, Outcome, Record};
use crate::rules::{Game, Move, Position, Size};

/// The most blank lines and comments in the middle of a game.
const MAX_GAP: usize = 100;

/// A line of moves that has been looked at, and not yet taken.
struct Line {
    /// The moves, with any name as a comment.
    text: String,
    moves: Vec<Move>,
    is_readable: bool,
    is_spaced: bool,
    is_labelled: bool,
    is_named: bool,
}

impl Line {
    fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some(moves) = moves::bare(text) {
            let (is_spaced, text) = (text.contains(' '), text.to_owned());
            return Some(Self { text, moves, is_readable: true, is_spaced, is_labelled: false, is_named: false });
        }
        let typed = as_typed(text);
        let line = MoveLine::find(typed.trim())?;
        let (found, rest) = Movetext::leading(line.moves);
        Some(Self {
            text: line.text().into_owned(),
            moves: found.moves().collect(),
            is_readable: rest.is_empty(),
            is_spaced: line.moves.contains([' ', '\t', ',']),
            is_labelled: line.is_labelled,
            is_named: !line.name.is_empty(),
        })
    }

    /// The position after the line, if all of it can be played.
    fn after(&self, position: Position) -> Option<Position> {
        let (count, position) = play(position, &self.moves);
        (self.is_readable && count == self.moves.len()).then_some(position)
    }

    /// How many of its moves can be played, even if the first is a slip for some other.
    fn fit(&self, position: Position) -> usize {
        let mut turn = position;
        if turn.must_pass() {
            turn = turn.with_turn(!turn.turn());
        }
        let mended = turn
            .legal_squares()
            .filter_map(|square| Some(play(turn.play(square.into()).ok()?, self.moves.get(1..)?).0));
        mended.fold(play(position, &self.moves).0, usize::max)
    }
}

/// Plays moves until one is illegal, and tells how many were played. Passes after the end mean nothing.
fn play(position: Position, moves: &[Move]) -> (usize, Position) {
    let mut game = Game::new(position);
    let is_played = |played: &&Move| game.play(**played).is_ok() || **played == Move::Pass && game.position().is_over();
    (moves.iter().take_while(is_played).count(), *game.position())
}

/// The next line that says something, and how many lines come before it.
fn next_line(lines: &mut Lines) -> Option<(usize, Line)> {
    for gap in 0..MAX_GAP {
        let text = lines.peek(gap)?;
        match Kind::of(text) {
            Kind::Nothing => {}
            Kind::Moves => return Line::of(text).filter(|line| !line.is_labelled).map(|line| (gap, line)),
            _ => break,
        }
    }
    None
}

/// Reads the game that begins on the next line.
pub fn read(lines: &mut Lines, size: Size) -> Result<Record, Fault> {
    let start = Position::start(size);
    let first = lines.take()?.unwrap_or_default();
    let mut last = Line::of(&first).ok_or_else(|| Fault::syntax("a move", &first))?;
    let (mut text, mut reached, mut is_wrapped) = (std::mem::take(&mut last.text), last.after(start), false);
    while !last.is_named
        && !reached.is_some_and(|position| position.is_over())
        && let Some((gap, line)) = next_line(lines)
    {
        let looks_new = gap > 0 || line.text.starts_with("1.");
        let by_layout = !looks_new && (is_wrapped || line.is_spaced && last.is_spaced);
        let continues = match (reached, reached.and_then(|position| line.after(position)), line.after(start)) {
            // Where the rules cannot tell, the layout does: a list has a game on each line, run together.
            (_, Some(_), Some(_)) if !looks_new && !is_wrapped && line.is_spaced => return Err(Fault::Ambiguous),
            (_, Some(_), Some(_)) => !looks_new && is_wrapped,
            (_, Some(_), None) => true,
            (_, None, Some(_)) => false,
            (Some(position), None, None) => line.fit(position).cmp(&line.fit(start)).then(by_layout.cmp(&true)).is_ge(),
            // The rest of a game with a bad move is taken with it, so that it is reported once.
            (None, ..) => {
                gap == 0
                    && (is_wrapped || 2 * play(start, &line.moves).0 < line.moves.len().min(4) && line.moves.len() > 1)
            }
        };
        if !continues {
            break;
        }
        lines.skip(gap + 1);
        text.push('\n');
        lines.append(&mut text, &line.text)?;
        (reached, is_wrapped) = (reached.and_then(|position| line.after(position)), true);
        last = line;
    }
    if let Some(result) = lines.peek(0).filter(|line| whole(Outcome::parse, line).is_some()) {
        text.extend(["\n", result]);
        lines.skip(1);
    }
    Movetext::parse(&text)?.record(start)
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
