//! Opening books: 8x8 positions with their best few moves and the lines that a player has added, scored by search and
//! backed up along the book's lines.
//!
//! A position is stored once for all its symmetries and both colours, and only if its side to move has a square to
//! play on. Passes and finished games are resolved on the way in, so no sign can go astray at them.

pub mod edax;
mod entry;
mod file;
mod growth;
mod key;
mod lines;
mod openings;
mod probe;
mod repertoire;
mod scorer;
mod store;
mod trees;
mod worth;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashSet;

pub use file::{BOOK_FILE, BookError};
pub use lines::{NotInBook, Selection};
pub use openings::Openings;
pub use probe::Probe;
pub use scorer::{Job, Scorer};
pub use store::{BookFile, Editor};
pub use worth::is_as_good;

use crate::rules::{Color, Move, Position, Score, Size};
use entry::Entry;
use key::{Key, Place};

/// The depth of a new book's searches, unless another is asked for.
pub const DEFAULT_DEPTH: u8 = 12;
/// With fewer empty squares a search sees the end of the game. Growth stops there, and play trusts only proven scores.
const FEWEST_EMPTIES: u32 = 28;

/// The positions that have the same number of empty squares. Every move leads from one layer to the next.
type Layer = foldhash::HashMap<Key, Entry>;

/// Scored moves for positions near the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Book {
    depth: u8,
    /// The fingerprint of the weights that last scored it, if that is known.
    weights: Option<u64>,
    /// By their number of empty squares.
    layers: Vec<Layer>,
    comments: BTreeMap<Key, String>,
}

/// One of a book's moves, as on the board that was asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookMove {
    pub played: Move,
    /// For the mover. A line that has been added has none until it is searched.
    pub score: Option<Score>,
    /// How many different lines play may follow after it.
    pub lines: f32,
    /// Whether the book holds the position after it, or the game ends there.
    pub goes_on: bool,
    pub is_repertoire: bool,
}

impl Book {
    /// An empty book whose positions will be searched to this depth.
    pub fn new(depth: u8) -> Self {
        Self { depth, weights: None, layers: vec![Layer::default(); Key::MOST_EMPTIES + 1], comments: BTreeMap::new() }
    }

    /// The book that is built into the program, unpacked on first use.
    pub fn embedded() -> &'static Self {
        static BOOK: LazyLock<Book> =
            LazyLock::new(|| Book::from_bytes(include_bytes!("standard.book")).expect("the built-in book is valid"));
        &BOOK
    }

    /// The depth to which new positions are searched.
    pub const fn depth(&self) -> u8 {
        self.depth
    }

    /// The depth to which a position was searched; zero if it has not been.
    pub fn depth_at(&self, position: &Position) -> u8 {
        self.entry_at(position).map_or(0, |entry| entry.depth)
    }

    /// Whether the book holds a position, or the one after its forced pass.
    pub fn has(&self, position: &Position) -> bool {
        self.entry_at(position).is_some()
    }

    /// How many positions the book holds.
    pub fn positions(&self) -> usize {
        self.layers.iter().map(Layer::len).sum()
    }

    /// The book's moves in a position, best first. They are legal, and there are none if the book lacks the position.
    /// A proven draw counts as a win by one disc for `draws_to`.
    pub fn listing(&self, position: &Position, draws_to: Option<Color>) -> Vec<BookMove> {
        let Some((place, entry)) = Place::at(position).zip(self.entry_at(position)) else { return Vec::new() };
        let wins_draws = draws_to.map(|color| color == position.turn());
        let listed = |played, worth: Option<worth::Worth>, goes_on, is_repertoire| BookMove {
            played,
            score: worth.map(|worth| worth.score(wins_draws)),
            lines: worth.map_or(0.0, |worth| worth.lines),
            goes_on,
            is_repertoire,
        };
        if place.passes {
            return vec![listed(Move::Pass, entry.worth.map(|worth| -worth), true, false)];
        }
        // Matching moves by where they lead undoes the symmetry and finds the twins of a stored move as well.
        let links: Vec<_> = entry.links.iter().map(|link| (place.key.after(link.square), link)).collect();
        let find = |square| {
            let next = Place::at(&position.play(Move::Place(square)).ok()?)?;
            let (_, link) = links.iter().find(|(linked, _)| *linked == next)?;
            let worth = entry.worth_of(link, next, self.worth(next.key));
            Some(listed(Move::Place(square), worth, self.holds(next), link.is_repertoire))
        };
        let mut moves: Vec<_> = position.legal_squares().filter_map(find).collect();
        moves.sort_by_key(|listed| Reverse(listed.score));
        moves
    }

    /// Those of the moves that have a score, with it.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Score)> {
        self.listing(position, None).into_iter().filter_map(|listed| Some((listed.played, listed.score?))).collect()
    }

    /// Whether the book's scores in a position are fit to take the place of a search.
    pub fn is_trusted(&self, position: &Position) -> bool {
        let is_fit = |entry: &Entry| entry.worth.is_some() && (entry.is_solved || position.empties() >= FEWEST_EMPTIES);
        self.entry_at(position).is_some_and(is_fit)
    }

    /// What the player has written about a position; empty for nothing.
    pub fn comment(&self, position: &Position) -> &str {
        Place::at(position).and_then(|place| self.comments.get(&place.key)).map_or("", String::as_str)
    }

    /// The moves after which the book goes on, best first, each with its position. Of twins, only the one furthest
    /// right is here, so that lines open with the customary f5.
    fn onward(&self, position: &Position) -> Vec<(BookMove, Position)> {
        let (mut moves, mut reached) = (self.listing(position, None), HashSet::default());
        moves.sort_by_key(|listed| Reverse((listed.score, listed.played.square().map(|square| square.column()))));
        let moves = moves.into_iter().filter_map(|listed| Some((listed, position.play(listed.played).ok()?)));
        moves.filter(|(listed, next)| listed.goes_on && reached.insert(Place::at(next))).collect()
    }

    fn entry(&self, key: Key) -> Option<&Entry> {
        self.layers[key.empties()].get(&key)
    }

    fn worth(&self, key: Key) -> Option<worth::Worth> {
        self.entry(key)?.worth
    }

    fn entry_at(&self, position: &Position) -> Option<&Entry> {
        self.entry(Place::at(position)?.key)
    }

    /// The entry of a position with a square to play on. A new one is yet to be searched.
    fn entry_mut(&mut self, key: Key) -> &mut Entry {
        self.layers[key.empties()].entry(key).or_default()
    }

    fn holds(&self, place: Place) -> bool {
        place.is_over() || self.entry(place.key).is_some()
    }

    /// The positions that pass a test, from the start of the game on, in an order that is the same in every run.
    fn keys_where(&self, test: impl Fn(Key, &Entry) -> bool) -> Vec<Key> {
        let entries = self.layers.iter().flatten();
        let mut keys: Vec<_> = entries.filter(|(key, entry)| test(**key, entry)).map(|(key, _)| *key).collect();
        keys.sort_unstable_by_key(|&key| (Reverse(key.empties()), key));
        keys
    }
}

/// Fails unless a book can hold the position.
pub fn check_size(position: &Position) -> anyhow::Result<()> {
    anyhow::ensure!(position.size() == Size::Eight, "a book holds only 8x8 positions");
    Ok(())
}
