//! SGF for Othello, in the three ways that programs spell a square: `fe` for f5 (the standard, and what is
//! written), `fd` with the rows mirrored (GoGui), and plain `f5` (Edax, Cassio).

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, one_of, space0, usize as count};
use nom::combinator::{rest, value};
use nom::sequence::terminated;

use super::properties::{Tree, put};
use super::values::{self, escaped, in_seconds, number, seconds, unescaped, whole};
use super::{Ending, Fault, Note, Outcome, Record};
use crate::clock::Clock;
use crate::rules::{Color, Game, Move, Position, Score, Size, Square};

/// Per-side property names, Black's first.
const MOVE: [&str; 2] = ["B", "W"];
const SET_UP: [&str; 2] = ["AB", "AW"];
const TIME_LEFT: [&str; 2] = ["BL", "WL"];

/// How one file spells its squares.
#[derive(Clone, Copy)]
struct Grid {
    size: Size,
    mirrored: bool,
}

impl Grid {
    fn square(self, text: &str) -> Result<Square, Fault> {
        let square = match *text.trim().to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] if self.mirrored => {
                (self.size.side() - 1).checked_sub(row - b'a').and_then(|row| Square::new(column - b'a', row))
            }
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Square::new(column - b'a', row - b'a'),
            _ => text.trim().parse().ok().and_then(Move::square),
        };
        square.filter(|square| square.index(self.size).is_some()).ok_or_else(|| Fault::syntax("a square", text))
    }

    fn played(self, text: &str) -> Result<Move, Fault> {
        let passes = ["", "tt", "pa", "pass", "--"].iter().any(|pass| text.trim().eq_ignore_ascii_case(pass));
        if passes { Ok(Move::Pass) } else { self.square(text).map(Move::Place) }
    }

    /// A square, or the rectangle between two.
    fn squares(self, text: &str) -> Result<impl Iterator<Item = Square>, Fault> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (self.square(from)?, self.square(to)?);
        let between = move |line: fn(Square) -> u8, square| {
            (line(from).min(line(to))..=line(from).max(line(to))).contains(&line(square))
        };
        Ok(self.size.squares().filter(move |&square| between(Square::row, square) && between(Square::column, square)))
    }
}

fn side(names: [&str; 2], name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| names[color as usize].eq_ignore_ascii_case(name))
}

pub fn read(tree: &Tree) -> Result<Record, Fault> {
    if let Some(game) = tree.get("GM").filter(|&game| game != "2") {
        return Err(Fault::Unsupported(format!("SGF game type {game:?} (Othello is 2)")));
    }
    let side = tree.get("SZ").unwrap_or("8");
    let size = values::size(whole(count, side).ok_or_else(|| Fault::syntax("a board size", side))?)?;
    let grid = find_grid(tree, size);
    let text = |name| unescaped(tree.get(name).unwrap_or_default());
    let mut record = Record {
        names: ["PB", "PW"].map(text),
        event: text("EV"),
        date: text("DT"),
        result: tree.get("RE").and_then(read_result),
        clocks: [read_clock(tree); 2],
        given: tree.get("GC").and_then(values::given_in).unwrap_or(0),
        ..Record::new(Game::new(read_start(tree, grid)?))
    };
    read_moves(tree, grid, &mut record)?;
    Ok(record)
}

/// No first move is legal both plain and mirrored, so it tells which is meant.
fn find_grid(tree: &Tree, size: Size) -> Grid {
    let (plain, mirrored) = (Grid { size, mirrored: false }, Grid { size, mirrored: true });
    let first_move = tree.properties.iter().find(|(name, _)| side(MOVE, name).is_some());
    let opens = |grid: Grid| {
        let played = first_move.and_then(|(_, text)| grid.played(text).ok());
        let start = read_start(tree, grid).ok().filter(|start| *start == Position::start(size));
        start.zip(played).is_some_and(|(start, played)| start.play(played).is_ok())
    };
    let set_up_by_the_standard = tree.get("GM").is_some() && SET_UP.iter().any(|name| tree.get(name).is_some());
    if !set_up_by_the_standard && !opens(plain) && opens(mirrored) { mirrored } else { plain }
}

/// The usual start, changed by the set-up properties before the first move.
fn read_start(tree: &Tree, grid: Grid) -> Result<Position, Fault> {
    let usual = Position::start(grid.size);
    let mut discs: Vec<_> = grid.size.squares().map(|square| usual.disc(square)).collect();
    let (mut stated_turn, mut first_mover) = (None, None);
    for (name, text) in &tree.properties {
        let disc = side(SET_UP, name);
        if disc.is_some() || name == "AE" {
            if first_mover.is_some() {
                return Err(Fault::Unsupported("changing the board after the first move".to_owned()));
            }
            for index in grid.squares(text)?.filter_map(|square| square.index(grid.size)) {
                discs[index as usize] = disc;
            }
        } else if name == "PL" && first_mover.is_none() {
            stated_turn = side(MOVE, text.trim());
        }
        first_mover = first_mover.or(side(MOVE, name));
    }
    let start = Position::from_squares(&discs, Color::Black)?;
    let implied_turn = first_mover.filter(|_| start != usual);
    Ok(start.with_turn(stated_turn.or(implied_turn).unwrap_or(Color::Black)))
}

fn read_moves(tree: &Tree, grid: Grid, record: &mut Record) -> Result<(), Fault> {
    let mut moves: Vec<(Color, Move, Note)> = Vec::new();
    let mut clocks = record.clocks;
    for (name, text) in &tree.properties {
        if let Some(mover) = side(MOVE, name) {
            moves.push((mover, grid.played(text)?, Note::default()));
        } else if let Some((mover, _, note)) = moves.last_mut() {
            if name == "V" {
                note.score = whole(number, text).map(|score| for_black(*mover, Score::from_f64(score)));
            } else if name == TIME_LEFT[*mover as usize]
                && let Some((clock, left)) = clocks[*mover as usize].as_mut().zip(whole(seconds, text))
            {
                note.time = Some((clock.remaining + clock.increment).saturating_sub(left));
                clock.remaining = left;
            }
        }
    }
    moves.into_iter().try_for_each(|(mover, played, note)| record.replay(Some(mover), played, note))
}

/// Turns a mover's score into Black's, and back.
fn for_black(mover: Color, score: Score) -> Score {
    if mover == Color::Black { score } else { -score }
}

fn read_clock(tree: &Tree) -> Option<Clock> {
    let fischer = |overtime| whole(terminated(seconds, (space0, tag_no_case("fischer"))), overtime);
    let remaining = whole(seconds, tree.get("TM")?).filter(|time| !time.is_zero())?;
    Some(Clock { remaining, increment: tree.get("OT").and_then(fischer).unwrap_or_default() })
}

fn read_result(text: &str) -> Option<Outcome> {
    if text == "0" || text.eq_ignore_ascii_case("draw") {
        return Some(Outcome::from_margin(0, Ending::Normal));
    }
    let winner = alt((value(Color::Black, one_of("Bb")), value(Color::White, one_of("Ww"))));
    let (winner, how) = whole((terminated(winner, char('+')), rest), text)?;
    let ending = match how.chars().next() {
        Some('R' | 'r') => Ending::Resignation,
        Some('T' | 't') => Ending::Time,
        Some('F' | 'f') => Ending::Forfeit,
        _ => Ending::Normal,
    };
    let lead = whole(number, how).map(|lead| lead.round().clamp(0.0, 100.0) as u32);
    Some(Outcome { winner: (lead != Some(0)).then_some(winner), lead, ending })
}

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let mut text = format!("(;GM[2]FF[4]CA[UTF-8]SZ[{}]", start.size());
    for (name, value) in
        [("EV", &record.event), ("DT", &record.date), ("PB", &record.names[0]), ("PW", &record.names[1])]
    {
        put(&mut text, name, &escaped(value, ']'));
    }
    put(&mut text, "RE", &record.result.map(result_text).unwrap_or_default());
    put(&mut text, "GC", &values::given_comment(record.given));
    // SGF has one time control for both sides.
    let shared = record.clocks[0].filter(|_| record.clocks[0] == record.clocks[1]);
    if let Some(clock) = shared {
        put(&mut text, "TM", &in_seconds(clock.remaining).to_string());
        if !clock.increment.is_zero() {
            put(&mut text, "OT", &format!("{} fischer", in_seconds(clock.increment)));
        }
    }
    if *start != Position::start(start.size()) {
        put_start(&mut text, start);
    }
    put_moves(&mut text, record, [shared; 2]);
    text + ")"
}

fn put_start(text: &mut String, start: &Position) {
    for color in Color::ALL {
        let discs = start.size().squares().filter(|&square| start.disc(square) == Some(color));
        put(text, SET_UP[color as usize], &discs.map(point).collect::<Vec<_>>().join("]["));
    }
    put(text, "PL", MOVE[start.turn() as usize]);
}

/// Passes are left out, as Quarry leaves them.
fn put_moves(text: &mut String, record: &Record, mut clocks: [Option<Clock>; 2]) {
    let placed = record.annotated().filter_map(|(mover, played, note)| Some((mover, played.square()?, note)));
    for (index, (mover, square, note)) in placed.enumerate() {
        text.push_str(if index % 10 == 0 { "\n;" } else { ";" });
        put(text, MOVE[mover as usize], &point(square));
        if let Some((clock, time)) = clocks[mover as usize].as_mut().zip(note.time) {
            clock.charge(time);
            put(text, TIME_LEFT[mover as usize], &in_seconds(clock.remaining).to_string());
        }
        if let Some(score) = note.score {
            put(text, "V", &for_black(mover, score).to_string());
        }
    }
}

fn point(square: Square) -> String {
    [square.column(), square.row()].map(|line| char::from(b'a' + line)).iter().collect()
}

fn result_text(result: Outcome) -> String {
    let how = match result.ending {
        Ending::Normal => result.lead.map(|lead| lead.to_string()).unwrap_or_default(),
        Ending::Resignation => "R".to_owned(),
        Ending::Time => "T".to_owned(),
        _ => "F".to_owned(),
    };
    result.winner.map_or("0".to_owned(), |winner| format!("{}+{how}", MOVE[winner as usize]))
}
