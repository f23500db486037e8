//! What a player does to a book: adds lines, removes them, comments on them and marks a repertoire.
//!
//! No edit searches. New positions wait for [`Book::unscored`], so a line is safe long before it has scores.

use foldhash::{HashMap, HashSet};
use thiserror::Error;

use super::Book;
use super::entry::{Entry, Link};
use super::key::{Key, Place};
use super::trees::split_comment;
use crate::record::{NodeId, Record, Tree};
use crate::rules::{Color, Game, Move, Position};

/// Why a move cannot be removed or marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NotInBook {
    #[error("give the moves that lead there, not a position")]
    NoMove,
    #[error("the book does not have {0} there")]
    Move(Move),
}

/// Which part of some games to add. The default is all of them.
#[derive(Default)]
pub struct Selection {
    /// At most this many moves of each line.
    pub moves: Option<u32>,
    /// Only the positions that this many of the games reach, by any order of moves or symmetry.
    pub min_games: u32,
    /// The side whose moves are marked as the repertoire.
    pub repertoire: Option<Color>,
}

impl Selection {
    /// The place of one of a tree's positions, if it comes early enough.
    fn place(&self, tree: &Tree, position: &Position) -> Option<Place> {
        let played = tree[NodeId::START].position().empties() - position.empties();
        self.moves.is_none_or(|moves| played <= moves).then(|| Place::at(position))?
    }
}

impl Book {
    /// Adds a game's moves, and the position after the last.
    pub fn add_line(&mut self, game: &Game) {
        self.add_games(&[Record::new(game.clone())], &Selection::default());
    }

    /// Adds the lines of records, with their variations and comments, and the marks that [`Book::trees`] writes.
    pub fn add_games(&mut self, records: &[Record], selection: &Selection) {
        let mut counts = HashMap::<Key, u32>::default();
        for tree in records.iter().filter(|_| selection.min_games > 1).map(Record::tree) {
            let places = tree.nodes().filter_map(|node| selection.place(&tree, node.position()));
            for key in places.map(|place| place.key).collect::<HashSet<_>>() {
                *counts.entry(key).or_default() += 1;
            }
        }
        let is_frequent = |place: &Place| counts.get(&place.key).copied().unwrap_or(1) >= selection.min_games;
        for tree in records.iter().map(Record::tree) {
            self.add_tree(&tree, selection.repertoire, |position| selection.place(&tree, position).filter(is_frequent));
        }
    }

    fn add_tree(&mut self, tree: &Tree, repertoire: Option<Color>, selected: impl Fn(&Position) -> Option<Place>) {
        for node in tree.walk(NodeId::START).map(|id| &tree[id]) {
            let Some(place) = selected(node.position()) else { continue };
            if !place.is_over() {
                self.entry_mut(place.key);
            }
            let (is_marked, comment) = split_comment(&node.comment);
            self.add_comment(place.key, comment);
            let before = node.parent().map(|parent| tree[parent].position());
            if let Some(from) = before.and_then(&selected).filter(|from| !from.passes) {
                let is_own = repertoire == before.map(Position::turn);
                self.link(from.key, place).is_repertoire |= is_marked || is_own;
            }
        }
    }

    /// Takes in another book. Where both have a position, the deeper search counts, and the lines of both stay.
    pub fn merge(&mut self, other: Self) {
        for (own, layer) in self.layers.iter_mut().zip(other.layers) {
            if own.is_empty() {
                *own = layer;
                continue;
            }
            for (key, entry) in layer {
                own.entry(key).or_default().merge(key, entry);
            }
        }
        other.comments.into_iter().for_each(|(key, comment)| self.add_comment(key, &comment));
        self.weights = self.weights.or(other.weights);
    }

    /// Removes a game's last move, and the positions that no other line leads to. Merging what it gives back restores
    /// them: that book has those positions, and the one before the move.
    pub fn remove(&mut self, game: &Game) -> Result<Self, NotInBook> {
        let (from, to, played) = last_move(game)?;
        let entry = self.layers[from.empties()].get_mut(&from).ok_or(NotInBook::Move(played))?;
        let link = entry.links.extract_if(.., |link| from.after(link.square) == to).next();
        let (mut removed, mut orphans) = (Self::new(self.depth), HashSet::from_iter([to.key]));
        *removed.entry_mut(from) = Entry { links: vec![link.ok_or(NotInBook::Move(played))?], ..*entry };
        for empties in (0..from.empties()).rev() {
            if orphans.is_empty() {
                break;
            }
            for (key, entry) in &self.layers[empties + 1] {
                for link in &entry.links {
                    orphans.remove(&key.after(link.square).key);
                }
            }
            for key in std::mem::take(&mut orphans) {
                removed.comments.extend(self.comments.remove_entry(&key));
                if let Some(entry) = self.layers[empties].remove(&key) {
                    orphans.extend(entry.links.iter().map(|link| key.after(link.square).key));
                    *removed.entry_mut(key) = entry;
                }
            }
        }
        Ok(removed)
    }

    /// Replaces the comment on the position after a game, adding the line if need be. An empty one removes it.
    pub fn set_comment(&mut self, game: &Game, text: &str) {
        if let Some(place) = Place::at(game.position()) {
            self.comments.remove(&place.key);
            if !text.trim().is_empty() {
                self.add_line(game);
                self.add_comment(place.key, text.trim());
            }
        }
    }

    /// Makes a game's last move part of the repertoire, adding the line if need be, or takes its mark away.
    pub fn set_repertoire(&mut self, game: &Game, is_marked: bool) -> Result<(), NotInBook> {
        let (from, to, played) = last_move(game)?;
        if is_marked {
            self.add_line(game);
        }
        let links = self.layers[from.empties()].get_mut(&from).into_iter().flat_map(|entry| &mut entry.links);
        links.into_iter().find(|link| from.after(link.square) == to).ok_or(NotInBook::Move(played))?.is_repertoire =
            is_marked;
        Ok(())
    }

    /// A position and all that its lines lead to.
    pub(super) fn reached_from(&self, root: Key) -> HashSet<Key> {
        let (mut reached, mut waiting) = (HashSet::default(), vec![root]);
        while let Some(key) = waiting.pop() {
            if let Some(entry) = self.entry(key).filter(|_| reached.insert(key)) {
                waiting.extend(entry.links.iter().map(|link| key.after(link.square).key));
            }
        }
        reached
    }

    fn link(&mut self, from: Key, to: Place) -> &mut Link {
        self.entry_mut(from).link(from, from.square_to(to).expect("a legal move leads there"))
    }

    /// Adds the paragraphs that the comment lacks.
    fn add_comment(&mut self, key: Key, text: &str) {
        if text.is_empty() {
            return;
        }
        let comment = self.comments.entry(key).or_default();
        if text.lines().all(|line| comment.lines().any(|known| known == line)) {
            return;
        }
        *comment = if text.starts_with(comment.as_str()) { text.to_owned() } else { format!("{comment}\n{text}") };
    }
}

/// The last disc placed, with the positions before and after it.
fn last_move(game: &Game) -> Result<(Key, Place, Move), NotInBook> {
    let (before, played) = game.turns().filter(|(_, played)| *played != Move::Pass).last().ok_or(NotInBook::NoMove)?;
    let places = Place::at(&before).zip(before.play(played).ok().and_then(|after| Place::at(&after)));
    places.map(|(from, to)| (from.key, to, played)).ok_or(NotInBook::Move(played))
}
