//! A book's lines as game trees, for PGN and SGF.
//!
//! Each position is followed once: a line that transposes ends where it meets an earlier one. Moves that merely have
//! a score are left out, so adding the trees to an empty book gives the same positions.

use foldhash::HashSet;

use super::key::{Key, Place};
use super::{Book, BookMove};
use crate::record::{MAX_GAME_BYTES, NodeId, Note, Record, Tree};
use crate::rules::{Move, Position};

/// Opens the comment of a move that is part of the repertoire.
const REPERTOIRE: &str = "[%repertoire]";
/// More than a move takes in any format, with its number, score, mark and brackets.
const MOVE_BYTES: usize = 100;

/// Whether a comment marks its move, and the rest of it.
pub(super) fn split_comment(comment: &str) -> (bool, &str) {
    comment.strip_prefix(REPERTOIRE).map_or((false, comment), |rest| (true, rest.trim_start()))
}

impl Book {
    /// Hands over the lines from the start position, and then those from each position that no line leads to. A tree
    /// too large for a reader comes as several, each with the moves that lead to its part.
    pub fn trees<E>(&self, deliver: impl FnMut(Record) -> Result<(), E>) -> Result<(), E> {
        let start = Position::default();
        let mut walk =
            Walk { book: self, deliver, seen: HashSet::default(), tree: Tree::new(start), path: Vec::new(), bytes: 0 };
        for root in [start].into_iter().chain(self.keys_where(|_, _| true).into_iter().map(Key::position)) {
            if self.has(&root) && walk.is_new(&root) {
                walk.tree = Tree::new(root);
                self.comment(&root).clone_into(&mut walk.tree[NodeId::START].comment);
                walk.follow(&root)?;
                walk.flush()?;
            }
        }
        Ok(())
    }
}

struct Walk<'a, D> {
    book: &'a Book,
    deliver: D,
    seen: HashSet<Key>,
    tree: Tree,
    /// The moves to the position in hand.
    path: Vec<Move>,
    /// The most that the tree takes as text.
    bytes: usize,
}

impl<E, D: FnMut(Record) -> Result<(), E>> Walk<'_, D> {
    fn is_new(&mut self, position: &Position) -> bool {
        Place::at(position).is_some_and(|place| self.seen.insert(place.key))
    }

    fn follow(&mut self, position: &Position) -> Result<(), E> {
        for (listed, next) in self.book.onward(position) {
            let is_new = self.is_new(&next);
            self.add(listed, self.book.depth_at(position), if is_new { self.book.comment(&next) } else { "" })?;
            if is_new || listed.played == Move::Pass {
                self.path.push(listed.played);
                self.follow(&next)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    fn add(&mut self, listed: BookMove, depth: u8, comment: &str) -> Result<(), E> {
        // Escapes can double a comment.
        let bytes = MOVE_BYTES + 2 * comment.len();
        if self.bytes + bytes > MAX_GAME_BYTES / 10 * 9 {
            self.flush()?;
        }
        self.bytes += bytes;
        let mut moves = self.path.iter().chain([&listed.played]);
        let id = moves
            .try_fold(NodeId::START, |id, &played| self.tree.play(id, played))
            .expect("a book holds only legal moves");
        let node = &mut self.tree[id];
        node.note = Note { score: listed.score, depth: listed.score.and(Some(depth.into())), time: None };
        node.add_comment(if listed.is_repertoire { REPERTOIRE } else { "" });
        node.add_comment(comment);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), E> {
        let empty = Tree::new(*self.tree[NodeId::START].position());
        let (mut tree, mut record) = (std::mem::replace(&mut self.tree, empty), Record::default());
        let main_line = std::iter::successors(Some(NodeId::START), |&id| tree.children(id).next());
        tree.set_end(main_line.last().unwrap_or(NodeId::START));
        record.set_tree(tree);
        self.bytes = 0;
        (self.deliver)(record)
    }
}
