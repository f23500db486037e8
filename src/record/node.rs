//! One move of a [`Tree`](super::Tree), and all that can be said about it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::rules::{Move, Position, Score};

/// The address of a node. It holds through every edit and in every clone of its tree, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The start position.
    pub const START: Self = Self(0);
}

/// What a player said about one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The score for the side that moved.
    pub score: Option<Score>,
    /// The time spent.
    pub time: Option<Duration>,
    /// The depth searched.
    pub depth: Option<u32>,
}

/// An annotator's verdict on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// `!`
    Good,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
}

impl Mark {
    /// Every mark, in the order of PGN's `$1` to `$6`.
    pub const ALL: [Self; 6] =
        [Self::Good, Self::Mistake, Self::Brilliant, Self::Blunder, Self::Interesting, Self::Dubious];

    /// The signs that follow the move.
    pub const fn symbol(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }
}

/// A move and the position that it leads to. The start has no move, so files keep no note or mark for it.
#[derive(Clone, Debug)]
pub struct Node {
    /// The mover's score, time and depth.
    pub note: Note,
    /// The verdict on the move.
    pub mark: Option<Mark>,
    /// Free text. Files keep its line breaks and tabs, but no other control character and no blanks around it.
    pub comment: String,
    /// The recorded result, if the game stopped here. It stays here when another line becomes the main one.
    pub result: Option<Outcome>,
    /// SGF properties that mean nothing to us, such as `TR`, and PGN's other glyphs as `NAG`.
    pub properties: Vec<(String, String)>,
    pub(super) position: Position,
    /// The parent, and the move from it.
    pub(super) origin: Option<(NodeId, Move)>,
    pub(super) first_child: Option<NodeId>,
    pub(super) next_sibling: Option<NodeId>,
}

impl Node {
    pub(super) fn new(position: Position, origin: Option<(NodeId, Move)>) -> Self {
        let (note, comment, properties) = Default::default();
        Self {
            note,
            mark: None,
            comment,
            result: None,
            properties,
            position,
            origin,
            first_child: None,
            next_sibling: None,
        }
    }

    /// The position after the move.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The move, unless this is the start.
    pub fn played(&self) -> Option<Move> {
        self.origin.map(|(_, played)| played)
    }

    /// The node before this one, unless this is the start.
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Whether the node holds more than a move and its note.
    pub(super) fn is_annotated(&self) -> bool {
        self.mark.is_some() || !self.comment.is_empty() || self.result.is_some() || !self.properties.is_empty()
    }
}
