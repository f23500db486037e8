//! The opening book: 8x8 positions with their best few moves, scored by our own search and backed up along
//! the book's lines.
//!
//! A position is stored once for all its symmetries and both colours, and only if its side to move has a square
//! to play on. Passes and finished games are resolved on the way in, so no sign can go astray at them.

mod file;
mod growth;
mod openings;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use file::BookError;
pub use growth::Probe;
pub use openings::Openings;

use crate::rules::{Board, Color, Move, Position, Score, Size, Square};

/// Scored moves for positions near the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    depth: u8,
    entries: BTreeMap<Board, Entry>,
}

/// What is known about one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Entry {
    /// The best moves found so far; never empty. Of moves that are the same but for symmetry, only one is here.
    links: Vec<Link>,
    /// Whether there are no other moves.
    complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    square: Square,
    /// The move's score in this position's own search.
    searched: Score,
    /// Its score backed up from the positions after it; `searched` while the book has none.
    value: Score,
}

impl Entry {
    fn value(&self) -> Score {
        self.links.iter().map(|link| link.value).max().unwrap_or_default()
    }
}

/// The form in which a position is stored.
fn key(position: &Position) -> Board {
    position.canonical().0.board()
}

/// The position that a key stands for. The colour is of no account.
fn position(key: Board) -> Position {
    Position::from_board(key, Color::Black)
}

/// The position itself, or the one after its forced pass.
fn past_pass(position: &Position) -> Position {
    position.play(Move::Pass).unwrap_or(*position)
}

impl Book {
    /// An empty book whose positions will be searched to this depth.
    pub const fn new(depth: u8) -> Self {
        Self { depth, entries: BTreeMap::new() }
    }

    /// The book that is built into the program, unpacked on first use.
    pub fn embedded() -> &'static Self {
        static BOOK: LazyLock<Book> =
            LazyLock::new(|| Book::from_bytes(include_bytes!("standard.book")).expect("the built-in book is valid"));
        &BOOK
    }

    /// The depth to which each position was searched.
    pub fn depth(&self) -> u32 {
        self.depth.into()
    }

    /// How many positions the book holds.
    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// The book's moves in a position with their scores for the side to move, best first. They are legal, and
    /// there are none if the book lacks the position.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Score)> {
        if position.size() != Size::Eight {
            return Vec::new();
        } else if position.must_pass() {
            return self.value(position).map(|score| (Move::Pass, score)).into_iter().collect();
        }
        let stored = key(position);
        let Some(entry) = self.entries.get(&stored) else { return Vec::new() };
        // Matching moves by where they lead undoes the symmetry and finds the twins of a stored move as well.
        let leads_to = |from: &Position, square: Square| from.play(square.into()).ok().map(|next| key(&next));
        let links: Vec<_> =
            entry.links.iter().map(|link| (leads_to(&self::position(stored), link.square), link.value)).collect();
        let scored = |square| {
            let next = leads_to(position, square);
            links.iter().find(|(linked, _)| *linked == next).map(|&(_, score)| (Move::Place(square), score))
        };
        let mut moves: Vec<_> = position.legal_squares().filter_map(scored).collect();
        moves.sort_by_key(|&(_, score)| Reverse(score));
        moves
    }

    /// A position's worth for the side to move, if the book has it or the game is over.
    fn value(&self, position: &Position) -> Option<Score> {
        if position.is_over() {
            return Some(Score::from_discs(position.final_margin(position.turn())));
        }
        let value = self.entries.get(&key(&past_pass(position)))?.value();
        Some(if position.must_pass() { -value } else { value })
    }
}
