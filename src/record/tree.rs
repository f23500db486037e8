//! A game with its variations, and the edits that a board makes to it.
//!
//! Nodes lie in one list and name each other by index, so no operation recurses. Every pass is a node of its own.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::{Node, NodeId, Note, Outcome};
use crate::rules::{Game, IllegalMove, Move, Position};

/// Legal lines of play from one start position.
///
/// The main line runs through first children from [`NodeId::START`] to [`Tree::end`]. Moves after the end are a
/// variation like any other. Indexing by a [`NodeId`] panics if the tree has no such node; [`Tree::get`] does not.
///
/// ```
/// use outflank::record::{Format, Record};
///
/// let mut record: Record = "f5 d6".parse()?;
/// let mut tree = record.tree();
/// let f5 = tree.line(tree.end())[0];
/// let f6 = tree.play(f5, "f6".parse()?)?;
/// tree[f6].comment = "The diagonal opening".into();
/// tree.promote(f6);
/// record.set_tree(tree);
/// assert_eq!(record.to_text(Format::Transcript), "f5f6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    /// A removed node leaves a gap, which keeps the others' addresses.
    nodes: Vec<Option<Node>>,
    end: NodeId,
}

impl Tree {
    /// A tree with no moves yet.
    pub fn new(start: Position) -> Self {
        let mut nodes = Vec::with_capacity(start.empties() as usize + 4);
        nodes.push(Some(Node::new(start, None)));
        Self { nodes, end: NodeId::START }
    }

    /// A node, unless it was removed or never belonged to this tree.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.0 as usize)?.as_ref()
    }

    /// The last node of the main line.
    pub const fn end(&self) -> NodeId {
        self.end
    }

    /// The nodes one move after this one, the line's own first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// The node that a move leads to, if the tree has it.
    pub fn child(&self, id: NodeId, played: Move) -> Option<NodeId> {
        self.children(id).find(|&child| self[child].played() == Some(played))
    }

    /// The node that these moves, passes included, lead to from the start. They address it in any copy of the game.
    pub fn find(&self, moves: &[Move]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::START, |id, &played| self.child(id, played))
    }

    /// A node and all that follow it, each before its children and its later siblings.
    pub fn walk(&self, from: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(from), move |&id| {
            let mut way_back = self.ancestry(id).take_while(|&above| above != from);
            self[id].first_child.or_else(|| way_back.find_map(|above| self[above].next_sibling))
        })
    }

    /// The nodes from the first move to this one.
    pub fn line(&self, id: NodeId) -> Vec<NodeId> {
        let mut line: Vec<_> = self.ancestry(id).filter(|&above| above != NodeId::START).collect();
        line.reverse();
        line
    }

    /// The game as far as a node.
    pub fn game(&self, id: NodeId) -> Game {
        let moves = self.line(id).into_iter().filter_map(|id| self[id].played()).collect();
        Game::from_legal(self[NodeId::START].position, moves, self[id].position)
    }

    /// The notes on the moves of [`Tree::game`], up to the last that has one.
    pub fn notes(&self, id: NodeId) -> Vec<Note> {
        let last = self.ancestry(id).find(|&above| self[above].note != Note::default());
        last.map(|last| self.line(last).into_iter().map(|id| self[id].note).collect()).unwrap_or_default()
    }

    /// Whether a node is the start or a move of the main line.
    pub fn is_main(&self, id: NodeId) -> bool {
        self.ancestry(self.end).any(|above| above == id)
    }

    /// Where the line through a node stops: at the end, at a recorded result, or for want of moves.
    pub fn last(&self, id: NodeId) -> NodeId {
        let goes_on = |id: NodeId| id != self.end && self[id].result.is_none();
        successors(Some(id), |&id| self[id].first_child.filter(|_| goes_on(id))).last().unwrap_or(id)
    }

    /// The result of the main line. If that is unfinished, it is the one recorded for the line that was played.
    pub fn result(&self) -> Option<Outcome> {
        let end = &self[self.end];
        let elsewhere = || self.walk(NodeId::START).find_map(|id| self[id].result);
        end.result.or_else(|| Outcome::on_board(&end.position)).or_else(elsewhere)
    }

    /// The node that a move leads to, which becomes the last child if it is new. The main line stays as it is.
    /// A forced pass may be left out, as in [`Game::play`]. An illegal move changes nothing.
    pub fn play(&mut self, from: NodeId, played: Move) -> Result<NodeId, IllegalMove> {
        let position = self[from].position;
        match position.play(played) {
            Err(_) if position.must_pass() => {
                let passed = position.play(Move::Pass)?;
                let next = passed.play(played)?;
                let pass = self.add(from, Move::Pass, passed);
                Ok(self.add(pass, played, next))
            }
            next => Ok(self.add(from, played, next?)),
        }
    }

    /// Plays a move at the end and makes it part of the main line.
    pub fn extend(&mut self, played: Move) -> Result<NodeId, IllegalMove> {
        let (old_end, id) = (self.end, self.play(self.end, played)?);
        self.raise(id, old_end);
        self.end = id;
        Ok(id)
    }

    /// Makes the main line run to this node and stop there. No move is removed.
    pub fn set_end(&mut self, id: NodeId) {
        self.raise(id, NodeId::START);
        self.end = id;
    }

    /// Makes the line through a node the main one. A game that was played out keeps its result.
    pub fn promote(&mut self, id: NodeId) {
        if !self.is_main(id) {
            let end = self.end;
            self[end].result = self[end].result.or_else(|| Outcome::on_board(&self[end].position));
            self.set_end(self.last(id));
        }
    }

    /// Puts a node at this place among its siblings, from zero. Use [`Tree::promote`] to change the main line:
    /// this leaves its moves first.
    pub fn reorder(&mut self, id: NodeId, place: usize) {
        let Some(parent) = self[id].parent().filter(|_| !self.is_main(id)) else { return };
        let mut siblings: Vec<_> = self.children(parent).filter(|&child| child != id).collect();
        let fixed = usize::from(siblings.first().is_some_and(|&first| self.is_main(first)));
        siblings.insert(place.clamp(fixed, siblings.len()), id);
        self.link(parent, &siblings);
    }

    /// Removes a move and all that follows it, and gives the node before it. A main line that is cut ends there.
    /// The start cannot be removed.
    pub fn remove(&mut self, id: NodeId) -> Option<NodeId> {
        let parent = self[id].parent()?;
        if self.is_main(id) {
            self.end = parent;
        }
        let siblings: Vec<_> = self.children(parent).filter(|&child| child != id).collect();
        self.link(parent, &siblings);
        for removed in self.walk(id).collect::<Vec<_>>() {
            self.nodes[removed.0 as usize] = None;
        }
        Some(parent)
    }

    /// Whether any move lies off the main line.
    pub fn has_variations(&self) -> bool {
        self.nodes().count() > self.ancestry(self.end).count()
    }

    /// Every node, in no particular order.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().flatten()
    }

    /// A node, its parent and so on, back to the start.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(id), |&id| self[id].parent())
    }

    fn add(&mut self, parent: NodeId, played: Move, position: Position) -> NodeId {
        self.child(parent, played).unwrap_or_else(|| {
            let id = NodeId(u32::try_from(self.nodes.len()).expect("no memory holds so many nodes"));
            match self.children(parent).last() {
                Some(sibling) => self[sibling].next_sibling = Some(id),
                None => self[parent].first_child = Some(id),
            }
            self.nodes.push(Some(Node::new(position, Some((parent, played)))));
            id
        })
    }

    /// Makes each node on the way from `top` down to `id` a first child.
    fn raise(&mut self, mut id: NodeId, top: NodeId) {
        while let Some(parent) = self[id].parent().filter(|_| id != top) {
            if self[parent].first_child != Some(id) {
                let order: Vec<_> = [id].into_iter().chain(self.children(parent).filter(|&it| it != id)).collect();
                self.link(parent, &order);
            }
            id = parent;
        }
    }

    fn link(&mut self, parent: NodeId, children: &[NodeId]) {
        self[parent].first_child = children.first().copied();
        for (place, &child) in children.iter().enumerate() {
            self[child].next_sibling = children.get(place + 1).copied();
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("the tree has this node")
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes.get_mut(id.0 as usize).and_then(Option::as_mut).expect("the tree has this node")
    }
}

/// Trees are equal if they hold the same lines in the same order, whatever their nodes' addresses.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn contents(tree: &Tree) -> impl Iterator<Item = impl PartialEq> {
            tree.walk(NodeId::START).map(|id| {
                let Node { note, mark, comment, result, properties, position, .. } = &tree[id];
                (position, tree.children(id).count(), id == tree.end, note, mark, comment, result, properties)
            })
        }
        contents(self).eq(contents(other))
    }
}

impl Eq for Tree {}
