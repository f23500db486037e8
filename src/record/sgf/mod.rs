//! SGF for Othello: the words that its reader and its writer share.
//!
//! What the standard has no property for goes in private ones, which other programs keep or pass over: `TIME` and
//! `DEPTH` for a move, `RESULT` for a line that is not the main one, and `TAG[Name:value]` for the rest.

mod grid;
mod read;
mod write;

use std::collections::HashMap;
use std::iter::successors;
use std::time::Duration;

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{rest, value};
use nom::sequence::terminated;

pub use grid::moved;
pub use read::read;
pub use write::write;

use super::values::{number, whole};
use super::{Ending, Mark, NodeId, Outcome, Tree};
use crate::clock::Clock;
use crate::rules::{Color, Move, Score};

/// Per-side property names, Black's first.
const MOVE: [&str; 2] = ["B", "W"];
const SET_UP: [&str; 2] = ["AB", "AW"];
const TIME_LEFT: [&str; 2] = ["BL", "WL"];

/// SGF's names for tags.
const TAGS: [(&str, &str); 14] = [
    ("EV", "Event"),
    ("DT", "Date"),
    ("PB", "Black"),
    ("PW", "White"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("AN", "Annotator"),
    ("ON", "Opening"),
    ("SO", "Source"),
    ("OT", "Overtime"),
];

/// The property of each mark, in the order of [`Mark::ALL`].
const MARKS: [(&str, &str); Mark::ALL.len()] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// Properties of the file or the start position, which are read before the moves.
const FRAME: [&str; 10] = ["GM", "FF", "CA", "SZ", "RE", "TM", "AB", "AW", "AE", "PL"];

fn side(names: [&str; 2], name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| names[color as usize].eq_ignore_ascii_case(name))
}

/// The side that made a node's move.
fn mover(tree: &Tree, id: NodeId) -> Color {
    !tree[id].position().turn()
}

/// Turns a mover's score into Black's, and back.
fn for_black(mover: Color, score: Score) -> Score {
    if mover == Color::Black { score } else { -score }
}

/// SGF states the time left after a move, where a record has the time spent on it.
struct Readings {
    clocks: [Option<Clock>; 2],
    left: HashMap<NodeId, Duration>,
}

impl Readings {
    fn new(clocks: [Option<Clock>; 2]) -> Self {
        Self { clocks, left: HashMap::new() }
    }

    /// The mover's clock before it placed a node's disc.
    fn before(&self, tree: &Tree, id: NodeId) -> Option<Clock> {
        let is_disc = tree[id].played().and_then(Move::square).is_some();
        let clock = self.clocks[mover(tree, id) as usize].filter(|_| is_disc)?;
        let mut earlier = successors(Some(id), |&id| tree[tree[id].parent()?].parent()).skip(1);
        Some(Clock {
            remaining: earlier.find_map(|id| self.left.get(&id).copied()).unwrap_or(clock.remaining),
            ..clock
        })
    }

    /// Takes down the time left after a move, and gives the time that this implies was spent.
    fn take_down(&mut self, tree: &Tree, id: NodeId, left: Duration) -> Option<Duration> {
        let before = self.before(tree, id)?;
        self.left.insert(id, left);
        Some(before.remaining.saturating_add(before.increment).saturating_sub(left))
    }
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

fn result_text(result: Outcome) -> String {
    let how = match result.ending {
        Ending::Normal => result.lead.map(|lead| lead.to_string()).unwrap_or_default(),
        Ending::Resignation => "R".to_owned(),
        Ending::Time => "T".to_owned(),
        _ => "F".to_owned(),
    };
    result.winner.map_or("0".to_owned(), |winner| format!("{}+{how}", MOVE[winner as usize]))
}
