//! Move ordering above the null-window solver: the stored move first, then the smallest proof when solving, and otherwise the
//! best score for the fewest replies.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::best::BestSoFar;
use super::depth::Depth;
use super::endgame::SOLVER_DEPTH;
use super::endgame::order::Solving;
use super::node::{INFINITY, Node};
use super::table::Entry;
use super::tuning;
use super::worker::{Aborted, Worker};
use crate::eval::{DISC, EPSILON, Evaluator};
use crate::kernel::{ChildBatch, Kernel, Order};
use crate::rules::{Bits, Board, Geometry, Score, Sets};

/// A 10x10 board has no more empty squares than this, so no more moves.
const MOST_CHILDREN: usize = 96;

/// What [`Midgame`]'s counts are worth in hundredths of a disc one ply from the horizon, where the children are not
/// evaluated for ordering.
const FRONTIER_WEIGHTS: [i32; 4] = [30, 30, 100, -100];
/// Below this depth, looking the children up costs more than it saves.
const ENHANCED_CUT_OFF_DEPTH: Depth = Depth(5);
/// What a child's result at a lower confidence does to its key.
const EARLIER_VERDICT: i32 = 300;
const SHALLOW_FAVOURITE: i32 = 120;
/// A node expected to fail low by this much will search every child, so their order does not matter.
const CLEAR_FAIL_LOW: Score = Score::from_discs(2);

/// A move and the position after it.
#[derive(Clone, Copy)]
pub struct Child<G: Geometry> {
    pub board: Board<G>,
    pub replies: G::Bits,
    /// Its static evaluation, for its own side to move, once ranking has worked that out.
    pub static_eval: Option<Score>,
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
struct Midgame<G: Geometry> {
    empty: G::Bits,
    weights: [i32; 4],
}

impl<G: Geometry> Order<G, 4> for Midgame<G> {
    #[inline(always)]
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; 4] {
        let (corners, played) = (G::mask(G::CORNERS), discs.within(self.empty));
        [replies, replies.within(corners), played.within(G::mask(G::X_SQUARES)), played.within(corners)]
    }

    #[inline(always)]
    fn weights(&self) -> &[i32; 4] {
        &self.weights
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Makes the children. When solving they are keyed by the ordering model, and otherwise by their replies, with
    /// corners counted twice.
    #[inline(always)]
    pub fn expand(&self, node: &Node<K::Shape>, children: &mut Children<K::Shape>) {
        let (mut moves, mut batch) = (node.moves, ChildBatch::default());
        while moves.any() {
            let taken = ChildBatch::<K::Shape>::take(&mut moves);
            let keys = if node.is_solving() {
                self.kernel.expand(node.board, taken, &Solving::new(node.board), &mut batch)
            } else {
                let by_replies = [tuning::reply_cost(), tuning::corner_reply_cost(), 0, 0];
                let weights = if node.depth == Depth(1) { FRONTIER_WEIGHTS } else { by_replies };
                self.kernel.expand(node.board, taken, &Midgame { empty: node.board.empty(), weights }, &mut batch)
            };
            for (lane, square) in taken.indices().enumerate() {
                let (board, replies) = (batch.board(lane), batch.replies[lane]);
                children.0.push(Child {
                    board,
                    replies,
                    static_eval: None,
                    key: i32::from(keys.0[lane]),
                    square: square as u8,
                });
            }
        }
    }

    /// Looks the children up in the table. An entry may settle the node at once, which the result tells; weaker
    /// ones still say which children are worth trying first.
    #[inline(always)]
    pub fn enhanced_transposition_cut_off<const PV: bool>(
        &self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        best: &mut BestSoFar,
    ) -> bool {
        let table = self.shared.table;
        if node.is_solving() && node.depth - 1 <= SOLVER_DEPTH {
            let evaluator = self.shared.evaluator;
            let margin = evaluator.margin_within(node.alpha);
            for child in children {
                if !PV && self.solver.is_refuted(child.board, -margin - 2) {
                    best.record::<false>(child.square, evaluator.of_margin(margin + 2), &mut Vec::new());
                    return true;
                }
            }
            return false;
        }
        if node.depth <= Depth(2) {
            return false;
        }
        for child in children.iter() {
            self.kernel.prefetch(table.place(child.board));
        }
        if node.depth < ENHANCED_CUT_OFF_DEPTH {
            return false;
        }
        for child in children {
            let Some(entry) = table.probe(child.board) else { continue };
            let asked = node.child(child, node.alpha, node.alpha + EPSILON);
            let Some(score) = entry.verdict(asked.alpha).map(|score| -score) else { continue };
            if !PV && score > node.alpha && entry.cut_off(&asked).is_some() {
                best.record::<false>(child.square, score, &mut Vec::new());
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
        let cut_node = PV || node.cut_node;
        if children.len() < 2 {
            return Ok(());
        }
        if !node.is_solving() {
            return self.rank_by_score(node, children, cut_node);
        }
        let fails_low = !cut_node && node.static_eval.is_some_and(|score| score < node.alpha - CLEAR_FAIL_LOW);
        // A count of discs says nothing about who wins.
        if fails_low || matches!(self.shared.evaluator, Evaluator::DiscCount) {
            return Ok(());
        }
        self.rank_by_proof_size(node, children, cut_node)
    }

    /// Adds each child's score to its key: the static one, or high in the tree that of a shallow search.
    #[inline(always)]
    fn rank_by_score(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        cut_node: bool,
    ) -> Result<(), Aborted> {
        let depth = Depth((node.depth - (tuning::ranking_depth() + if cut_node { 0 } else { 3 }) as u32).0 / 3);
        for child in children {
            let mut score = *child.static_eval.insert(self.evaluate(child.board, child.replies));
            if depth > Depth::ZERO {
                // Scores far outside the node's window need not be told apart.
                let window =
                    node.child(child, (node.alpha - DISC * 6).max(-INFINITY), (node.beta + DISC * 16).min(INFINITY));
                score = self.search::<true>(&Node { depth, cut_node: false, ..window })?;
            }
            child.key += score.hundredths();
        }
        Ok(())
    }
}
