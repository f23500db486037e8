//! Moving about in the tree, trying moves, and rearranging the lines.

use std::iter::successors;

use super::{Desk, Refusal, Step};
use crate::record::{Ending, NodeId};
use crate::rules::{Move, Position};

impl Desk {
    /// Shows another point of the game. Looking back holds the computer and the clocks.
    pub(super) fn go(&mut self, to: Option<NodeId>) {
        if let Some(to) = to.filter(|&to| to != self.at) {
            (self.at, self.is_paused, self.is_stepping) = (to, true, false);
        }
    }

    /// Shows the point of the main line that has this position, if there is one.
    pub fn show(&mut self, position: &Position) {
        let mut line = [NodeId::START].into_iter().chain(self.tree.line(self.tree.end()));
        self.go(line.find(|&id| self.tree[id].position() == position));
    }

    /// Where a step leads, if anywhere.
    pub(super) fn target(&self, step: Step) -> Option<NodeId> {
        let found = match step {
            Step::First => Some(NodeId::START),
            Step::Back => self.tree[self.at].parent(),
            Step::Forward => self.tree.children(self.at).next(),
            Step::Last => Some(self.tree.last(self.at)),
            Step::Up | Step::Down => successors(Some(self.at), |&id| self.tree[id].parent()).find_map(|id| {
                let siblings: Vec<_> = self.tree.children(self.tree[id].parent()?).collect();
                let place = siblings.iter().position(|&sibling| sibling == id)?;
                let shift = if step == Step::Down { 1 } else { siblings.len() - 1 };
                (siblings.len() > 1).then(|| siblings[(place + shift) % siblings.len()])
            }),
        };
        found.filter(|&id| id != self.at)
    }

    /// Plays a move without changing a game that was played or opened. A review's better move takes the place of the
    /// move on show.
    pub(super) fn try_move(&mut self, played: Move) -> Result<(), Refusal> {
        let in_place = self.better_move().filter(|&(_, better)| better == played);
        let from = in_place.map_or(self.at, |(before, _)| before);
        let is_entered = self.is_being_entered && from == self.tree.end() && self.outcome_at(from).is_none();
        let to = if is_entered { self.tree.extend(played)? } else { self.tree.play(from, played)? };
        self.go(Some(to));
        self.pass_on();
        Ok(())
    }

    /// Plays the pass, if that is the only move here.
    pub(super) fn pass_on(&mut self) {
        if self.position().must_pass() && self.outcome_at(self.at).is_none() {
            let is_end = self.at == self.tree.end();
            let passed = if is_end { self.tree.extend(Move::Pass) } else { self.tree.play(self.at, Move::Pass) };
            self.at = passed.unwrap_or(self.at);
        }
    }

    pub(super) fn promote(&mut self) {
        self.tree.promote(self.at);
    }

    /// The move that Delete would remove. A forced pass would only come back, so it goes with the move that forced it.
    pub(super) fn deletable(&self) -> Option<NodeId> {
        self.tree.line(self.at).into_iter().rfind(|&id| self.tree[id].played() != Some(Move::Pass))
    }

    pub(super) fn delete(&mut self) {
        let Some(doomed) = self.deletable() else { return };
        // A resignation or a forfeit is a fact about the game, whatever its moves were.
        let result = self.tree[self.tree.end()].result.filter(|result| result.ending != Ending::Normal);
        let before = self.tree.remove(doomed);
        let end = self.tree.end();
        self.tree[end].result = result.or(self.tree[end].result);
        self.go(before);
    }
}
