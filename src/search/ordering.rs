//! Move ordering above the prover: the stored move first, then the smallest proof when solving, and otherwise the
//! best score for the fewest replies.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::endgame::{PROVER_EMPTIES, order};
use super::node::{INFINITY, Node};

use super::table::Entry;
use super::tally::Tally;
use super::worker::{Aborted, Worker};
use crate::eval::{DISC, Evaluator};
use crate::kernel::{Brood, Counted, Kernel};
use crate::rules::{Bits, Board, Geometry, Sets};

/// A 10x10 board has no more empty squares than this, so no more moves.
const MOST_CHILDREN: usize = 96;

/// What [`Midgame`]'s counts are worth in hundredths of a disc. Squares matter only one ply from the horizon, where
/// the children are not evaluated for ordering.
const MIDGAME_WEIGHTS: [i32; 4] = [30, 30, 0, 0];
const FRONTIER_WEIGHTS: [i32; 4] = [30, 30, 100, -100];
/// Below this depth, looking the children up costs more than it saves.
const CONSULTING_DEPTH: u32 = 5;
/// What a child's result at a lower confidence does to its key.
const EARLIER_VERDICT: i32 = 300;
const SHALLOW_FAVOURITE: i32 = 30;
/// A node expected to fail low by this much will search every child, so their order does not matter.
const CLEAR_FAIL_LOW: i32 = 2 * DISC;

/// A move and the position after it.
#[derive(Clone, Copy)]
pub struct Child<G: Geometry> {
    pub board: Board<G>,
    pub replies: G::Bits,
    /// Its static score, for its own side to move, once ranking has worked that out.
    pub estimate: Option<i32>,
    /// The lowest is searched first.
    pub key: i32,
    pub square: u8,
}

pub struct Children<G: Geometry>(ArrayVec<Child<G>, MOST_CHILDREN>);

impl<G: Geometry> Children<G> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Brings the best of the children from `place` on to that place. Most nodes cut early, so this beats sorting.
    #[inline(always)]
    pub fn promote_best(&mut self, place: usize) -> &Child<G> {
        let packed = (place..self.len()).fold(i32::MAX, |best, at| best.min(self[at].key << 7 | at as i32));
        self.swap(place, packed as usize % 128);
        &self[place]
    }

    /// Brings the stored move to the front, if it is one of these and deserves it.
    #[inline(always)]
    pub fn promote_stored<const PV: bool>(&mut self, node: &Node<G>, stored: Entry) -> bool {
        let Some(place) = self.iter().position(|child| child.square == stored.square) else { return false };
        // A shallow search's favourite is a good move, but seldom the one with the smallest proof.
        if !PV && node.is_solving() && stored.depth() < node.depth {
            self[place].key -= SHALLOW_FAVOURITE;
            return false;
        }
        self.swap(0, place);
        true
    }
}

impl<G: Geometry> Deref for Children<G> {
    type Target = [Child<G>];

    #[inline(always)]
    fn deref(&self) -> &[Child<G>] {
        &self.0
    }
}

impl<G: Geometry> DerefMut for Children<G> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Child<G>] {
        &mut self.0
    }
}

/// Counts a child's replies, its corner replies, and whether it took an X square or a corner.
struct Midgame<G: Geometry>(Board<G>);

impl<G: Geometry> Counted<G, 4> for Midgame<G> {
    #[inline(always)]
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; 4] {
        let (corners, played) = (G::mask(G::CORNERS), discs.within(self.0.empty()));
        [replies, replies.within(corners), played.within(G::mask(G::X_SQUARES)), played.within(corners)]
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Makes the children. When solving they are keyed by the ordering model, and otherwise by their replies, with
    /// corners counted twice.
    #[inline(always)]
    pub fn expand(&self, node: &Node<K::Shape>, children: &mut Children<K::Shape>) {
        let mut moves = node.moves;
        while moves.any() {
            let batch = Brood::<K::Shape>::take(&mut moves);
            let (brood, count) = (self.kernel.expand(node.board, batch), batch.count() as usize);
            let keys = if node.is_solving() {
                order::keys(self.kernel, node.board, &brood, count)
            } else {
                let weights = if node.depth == 1 { &FRONTIER_WEIGHTS } else { &MIDGAME_WEIGHTS };
                self.kernel.weigh(&brood, count, &Midgame(node.board), weights)
            };
            for (lane, square) in batch.indices().enumerate() {
                let (board, replies) = (brood.board(lane), brood.replies[lane]);
                children.0.push(Child {
                    board,
                    replies,
                    estimate: None,
                    key: i32::from(keys[lane]),
                    square: square as u8,
                });
            }
        }
    }

    /// Looks the children up in the table. An entry may settle the node at once, which the result tells; weaker
    /// ones still say which children are worth trying first.
    #[inline(always)]
    pub fn consult_table<const PV: bool>(
        &self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        tally: &mut Tally,
    ) -> bool {
        let table = self.shared.table;
        let unstored_depth = if node.is_solving() { PROVER_EMPTIES } else { 1 };
        if node.depth - 1 <= unstored_depth {
            return false;
        }
        for child in children.iter() {
            self.kernel.prefetch(table.place(child.board));
        }
        if node.depth < CONSULTING_DEPTH {
            return false;
        }
        for child in children {
            let Some(entry) = table.probe(child.board) else { continue };
            let asked = node.child(child, node.alpha, node.alpha + 1);
            let Some(score) = entry.verdict(asked.alpha).map(|score| -score) else { continue };
            if !PV && score > node.alpha && entry.quality >= asked.quality() {
                tally.record::<false>(child.square, score, &mut Vec::new());
                return true;
            }
            if entry.depth() >= asked.depth {
                child.key += if score > node.alpha { -EARLIER_VERDICT } else { EARLIER_VERDICT };
            }
        }
        false
    }

    /// Completes the children's keys with the evaluation.
    #[inline(always)]
    pub fn rank<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
    ) -> Result<(), Aborted> {
        let expects_cut = PV || node.expects_cut;
        if children.len() < 2 {
            return Ok(());
        }
        if !node.is_solving() {
            return self.rank_by_score(node, children, expects_cut);
        }
        let fails_low = !expects_cut && node.estimate.is_some_and(|estimate| estimate < node.alpha - CLEAR_FAIL_LOW);
        // A count of discs says nothing about who wins.
        if fails_low || matches!(self.shared.evaluator, Evaluator::DiscCount) {
            return Ok(());
        }
        self.rank_by_proof_size(node, children, expects_cut)
    }

    /// Adds each child's score to its key: the static one, or high in the tree that of a shallow search.
    #[inline(always)]
    fn rank_by_score(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        expects_cut: bool,
    ) -> Result<(), Aborted> {
        let depth = node.depth.saturating_sub(if expects_cut { 11 } else { 14 }) / 3;
        for child in children {
            let mut score = *child.estimate.insert(self.evaluate(child.board, child.replies));
            if depth > 0 {
                // Scores far outside the node's window need not be told apart.
                let window =
                    node.child(child, (node.alpha - 6 * DISC).max(-INFINITY), (node.beta + 16 * DISC).min(INFINITY));
                score = self.search::<true>(&Node { depth, ..window })?;
            }
            child.key += score;
        }
        Ok(())
    }
}
