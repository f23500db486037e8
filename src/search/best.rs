//! The running result of a node while its children are searched, by one thread or by several.

use super::node::{INFINITY, Node};
use super::table::Entry;
use crate::rules::{Geometry, Score};

/// A principal variation, last move first, so that a parent adds its move with a push.
pub type Variation = Vec<u8>;
/// A pass in a [`Variation`].
pub const PASS: u8 = u8::MAX;

#[derive(Default)]
pub struct BestSoFar {
    /// The node's alpha, raised by the children so far.
    pub alpha: Score,
    beta: Score,
    pub score: Score,
    /// The move that has the score.
    pub square: u8,
    /// What follows that move, at PV nodes whose alpha was raised.
    pub variation: Variation,
}

impl BestSoFar {
    #[inline(always)]
    pub fn new<G: Geometry>(node: &Node<G>) -> Self {
        Self { alpha: node.alpha, beta: node.beta, score: -INFINITY, square: Entry::NO_MOVE, variation: Vec::new() }
    }

    /// Takes in a child's score, and at a PV node the variation that came with it.
    #[inline(always)]
    pub fn record<const PV: bool>(&mut self, square: u8, score: Score, variation: &mut Variation) {
        if score > self.score {
            (self.score, self.square) = (score, square);
            if PV && score > self.alpha {
                self.alpha = score;
                std::mem::swap(&mut self.variation, variation);
                self.variation.push(square);
            }
        }
    }

    /// Whether a move has reached beta, so that the others no longer matter.
    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.score >= self.beta
    }
}
