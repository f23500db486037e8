//! What a book knows about one position.
//!
//! A search scores only the best few moves, so those that it leaves out can be no better than the worst that it has
//! scored. A move that a player adds has no score of its own: it takes that of the position after it.

use super::key::{Key, Place};
use super::worth::Worth;
use crate::rules::Score;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Of moves that are the same but for symmetry, only one is here.
    pub links: Vec<Link>,
    /// The depth of its search; zero while it waits for one.
    pub depth: u8,
    /// Whether the searched scores are proven.
    pub is_solved: bool,
    /// Backed up from the links. It is worked out, never stored.
    pub worth: Option<Worth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub square: u8,
    /// The move's score in this position's own search, if it was among the best.
    pub searched: Option<Score>,
    pub is_repertoire: bool,
}

impl Link {
    pub const fn new(square: u8, searched: Option<Score>) -> Self {
        Self { square, searched, is_repertoire: false }
    }
}

impl Entry {
    /// The link for a legal move or its twin, which is added if need be.
    pub fn link(&mut self, key: Key, square: u8) -> &mut Link {
        let twin = || {
            let next = key.after(square);
            self.links.iter().position(|link| key.after(link.square) == next)
        };
        let found = self.links.iter().position(|link| link.square == square).or_else(twin);
        let index = found.unwrap_or_else(|| {
            self.links.push(Link::new(square, None));
            self.links.len() - 1
        });
        &mut self.links[index]
    }

    /// A link's worth for the mover, given where it leads and that position's worth.
    pub fn worth_of(&self, link: &Link, next: Place, there: Option<Worth>) -> Option<Worth> {
        let backed_up = there.map(|worth| if next.passes { worth } else { -worth });
        let finished = || next.final_margin().map(|margin| Worth::of_leaf(-margin, true));
        backed_up.or_else(finished).or_else(|| link.searched.map(|score| Worth::of_leaf(score, self.is_solved)))
    }

    /// The most that a move which is not listed can be worth, if a search has told.
    pub fn ceiling(&self) -> Option<Score> {
        self.links.iter().filter_map(|link| link.searched).min()
    }

    /// Takes in another book's entry: all its moves and marks, and its scores if they are deeper.
    pub fn merge(&mut self, key: Key, mut other: Self) {
        if other.depth > self.depth {
            std::mem::swap(self, &mut other);
        }
        for link in other.links {
            let is_level = other.depth == self.depth && other.is_solved == self.is_solved;
            let own = self.link(key, link.square);
            own.is_repertoire |= link.is_repertoire;
            own.searched = own.searched.or(link.searched.filter(|_| is_level));
        }
    }
}
