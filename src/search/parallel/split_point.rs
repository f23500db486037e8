//! A node whose remaining children any thread may search.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

use super::pool::LEVELS;
use crate::rules::{Geometry, Score};
use crate::search::best::{BestSoFar, Variation};
use crate::search::node::Node;
use crate::search::ordering::Child;
use crate::search::worker::Aborted;

/// Help at a cut node is a gamble, and elsewhere more threads than this find larger work further down.
const MOST_HELPERS_AT_CUT_NODE: usize = 2;
const MOST_HELPERS: usize = 7;

/// A place for a split point: a thread, and how many of its own lie above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitId(u16);

impl SplitId {
    pub fn new(owner: usize, level: usize) -> Self {
        Self((owner * LEVELS + level) as u16)
    }

    #[inline(always)]
    pub fn owner(self) -> usize {
        usize::from(self.0) / LEVELS
    }

    #[inline(always)]
    pub fn level(self) -> usize {
        usize::from(self.0) % LEVELS
    }
}

impl fmt::Display for SplitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The place is used again for node after node. While any thread works here, the split points above stay as they are.
#[derive(Default)]
pub struct SplitPoint<G: Geometry> {
    /// Every node below reads these two, so they keep away from the lock's cache line.
    parent: AtomicU16,
    pub is_cut_off: AtomicBool,
    pub work: CachePadded<Mutex<Work<G>>>,
}

impl<G: Geometry> SplitPoint<G> {
    #[inline(always)]
    pub fn parent(&self) -> Option<SplitId> {
        self.parent.load(Relaxed).checked_sub(1).map(SplitId)
    }

    pub fn reset(&self, parent: Option<SplitId>) {
        self.parent.store(parent.map_or(0, |parent| parent.0 + 1), Relaxed);
        self.is_cut_off.store(false, Relaxed);
    }
}

/// One child to search.
pub struct Task<G: Geometry> {
    pub node: Node<G>,
    pub is_pv: bool,
    pub child: Child<G>,
    pub alpha: Score,
    /// The children that came before it.
    pub tried: usize,
}

#[derive(Default)]
pub struct Work<G: Geometry> {
    pub node: Node<G>,
    is_pv: bool,
    children: Vec<Child<G>>,
    /// The next child to hand out.
    next: usize,
    pub best: BestSoFar,
    pub helpers: usize,
}

impl<G: Geometry> Work<G> {
    /// Takes over a node, with its `best` so far, whose first `tried` children are searched.
    pub fn begin(&mut self, node: &Node<G>, is_pv: bool, children: &[Child<G>], tried: usize, best: &mut BestSoFar) {
        (self.node, self.is_pv, self.next) = (*node, is_pv, tried);
        children.clone_into(&mut self.children);
        std::mem::swap(&mut self.best, best);
    }

    pub fn wants_help(&self) -> bool {
        let most = if self.node.cut_node { MOST_HELPERS_AT_CUT_NODE } else { MOST_HELPERS };
        self.next < self.children.len() && self.helpers < most
    }

    pub fn take_task(&mut self) -> Option<Task<G>> {
        let (child, tried) = (*self.children.get(self.next)?, self.next);
        self.next += 1;
        Some(Task { node: self.node, is_pv: self.is_pv, child, alpha: self.best.alpha, tried })
    }

    /// Takes in a child's result. No more children are handed out after a cut-off or an abort.
    pub fn record(&mut self, square: u8, score: Result<Score, Aborted>, variation: &mut Variation) {
        match score {
            Ok(score) if self.is_pv => self.best.record::<true>(square, score, variation),
            Ok(score) => self.best.record::<false>(square, score, variation),
            Err(Aborted) => {}
        }
        if score.is_err() || self.best.is_cut_off() {
            self.next = self.children.len();
        }
    }
}
