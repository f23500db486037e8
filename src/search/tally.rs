//! The running result of a node while its children are searched, by one thread or by several.

use super::node::{INFINITY, Node};
use super::table::Entry;
use crate::rules::Geometry;

/// A principal variation, last move first, so that a parent adds its move with a push.
pub type Variation = Vec<u8>;
/// A pass in a [`Variation`].
pub const PASS: u8 = u8::MAX;

#[derive(Clone)]
pub struct Tally {
    /// The node's alpha, raised by the children so far.
    pub alpha: i32,
    beta: i32,
    /// The best score so far.
    pub score: i32,
    /// The move that has it.
    pub square: u8,
    /// What follows that move, at principal nodes whose alpha was raised.
    pub variation: Variation,
    /// Children finished.
    pub searched: usize,
}

impl Tally {
    #[inline(always)]
    pub fn new<G: Geometry>(node: &Node<G>) -> Self {
        Self {
            alpha: node.alpha,
            beta: node.beta,
            score: -INFINITY,
            square: Entry::NO_MOVE,
            variation: Vec::new(),
            searched: 0,
        }
    }

    /// Takes in a child's score, and at a principal node the variation that came with it.
    #[inline(always)]
    pub fn record<const PV: bool>(&mut self, square: u8, score: i32, variation: &mut Variation) {
        self.searched += 1;
        if score > self.score {
            (self.score, self.square) = (score, square);
            if PV && score > self.alpha {
                self.alpha = score;
                std::mem::swap(&mut self.variation, variation);
                self.variation.push(square);
            }
        }
    }

    /// Whether the remaining children no longer matter.
    #[inline(always)]
    pub fn is_cut(&self) -> bool {
        self.score >= self.beta
    }
}
