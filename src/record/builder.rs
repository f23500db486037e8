//! Grows a tree from the moves and parentheses of a file, in the order in which they are read.

use super::{Fault, Node, NodeId, Record, Tree};
use crate::rules::{Color, Move, Position};

/// Where the next move goes.
#[derive(Clone, Copy)]
struct Place {
    /// `None` in what is left of a variation that could not be played.
    node: Option<NodeId>,
    is_main: bool,
}

pub struct Builder {
    tree: Tree,
    place: Place,
    /// Where each open parenthesis goes back to.
    returns: Vec<Place>,
    warning: Option<String>,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        let place = Place { node: Some(NodeId::START), is_main: true };
        Self { tree: Tree::new(start), place, returns: Vec::new(), warning: None }
    }

    pub const fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The latest move of the line in hand.
    pub const fn latest(&self) -> Option<NodeId> {
        self.place.node
    }

    /// The node of [`Builder::latest`].
    pub fn node(&mut self) -> Option<&mut Node> {
        self.place.node.map(|id| &mut self.tree[id])
    }

    pub const fn is_main(&self) -> bool {
        self.place.is_main
    }

    /// Plays a move, for which the file may name the side. Passes after the end mean nothing.
    pub fn play(&mut self, mover: Option<Color>, played: Move) -> Result<(), Fault> {
        let Some(from) = self.place.node else { return Ok(()) };
        let position = *self.tree[from].position();
        if played == Move::Pass && position.is_over() {
            return Ok(());
        }
        let number = (self.tree[NodeId::START].position().empties() - position.empties()) as usize + 1;
        match if self.place.is_main { self.tree.extend(played) } else { self.tree.play(from, played) } {
            Err(cause) => self.fail(Fault::Illegal { number, played, cause }),
            Ok(id) => match mover.filter(|&mover| mover == self.tree[id].position().turn()) {
                Some(mover) => self.fail(Fault::OutOfTurn { number, played, mover }),
                None => {
                    self.place.node = Some(id);
                    Ok(())
                }
            },
        }
    }

    /// A fault refuses the game only if it is in the main line. A variation just stops there.
    pub fn fail(&mut self, fault: Fault) -> Result<(), Fault> {
        if self.place.is_main {
            return Err(fault);
        }
        self.warning.get_or_insert_with(|| format!("the rest of a variation is left out: {fault}"));
        self.place.node = None;
        Ok(())
    }

    /// Begins one of the ways to go on, as in SGF, where the first is the line itself.
    pub fn open_continuation(&mut self) {
        self.returns.push(Place { is_main: false, ..self.place });
    }

    /// Begins a line in place of the latest move, as in PGN.
    pub fn open_alternative(&mut self) {
        self.returns.push(self.place);
        self.place = Place { node: self.place.node.map(|id| self.tree[id].parent().unwrap_or(id)), is_main: false };
    }

    pub fn close(&mut self) {
        self.place = self.returns.pop().unwrap_or(self.place);
    }

    /// A record of the moves, with the result if one stood at the end of the main line.
    pub fn finish(self) -> Record {
        let result = self.tree[self.tree.end()].result;
        let mut record = Record { result, warnings: self.warning.into_iter().collect(), ..Record::default() };
        record.set_moves(self.tree);
        record
    }
}
