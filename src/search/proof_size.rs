//! Ranks the moves of a solving node by the size of their proofs.
//!
//! A key of the ordering model is a scaled logarithm of that size. High in the tree it is sharpened by looking
//! ahead: a proof meets every reply with one answer, so its size is the sum over the replies of the cheapest answer.

use super::endgame::order;
use super::node::Node;
use super::ordering::{Child, Children};
use super::worker::{Aborted, Worker};
use crate::kernel::Kernel;
use crate::rules::{Geometry, Score};

/// Key units for a factor of e in size.
const KEY_SCALE: f32 = 400.0;
/// From this many empty squares on, looking ahead pays; each five more pay for another reply and answer.
const LOOKAHEAD_EMPTIES: u32 = 18;
const MOST_ROUNDS: u32 = 3;
/// Only this many moves, and only within this distance of the best key, are looked into.
const CANDIDATES: usize = 4;
const CANDIDATE_ANSWERS: usize = 2;
const CANDIDATE_RANGE: i32 = 160;
/// Near the end, a move whose counts are this much worse than the best is not even evaluated.
const EVALUATED_RANGE: i32 = 300;
const ALL_EVALUATED_EMPTIES: u32 = 17;
/// The model is fitted to small positions, and a lead saves more in large ones.
const LEAD_PERCENT: i32 = 125;
/// Put a move behind those that got a closer look.
const UNEVALUATED: i32 = 3000;
const UNEXAMINED: i32 = 100_000;

/// Sorts the children and counts those that are close to the best.
#[inline(always)]
fn sort_candidates<G: Geometry>(children: &mut [Child<G>]) -> usize {
    children.sort_unstable_by_key(|child| (child.key, child.square));
    children.partition_point(|child| child.key - children[0].key < CANDIDATE_RANGE)
}

impl<K: Kernel> Worker<'_, K> {
    /// Completes the keys of a solving node's children.
    #[inline(always)]
    pub fn rank_by_proof_size(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        cut_node: bool,
    ) -> Result<(), Aborted> {
        let empties = (node.depth - if cut_node { 0 } else { 2 }).0;
        let rounds = ((empties + 5).saturating_sub(LOOKAHEAD_EMPTIES) / 5).min(MOST_ROUNDS);
        self.add_leads(node, children);
        // A lone candidate goes first whatever a closer look would find.
        if rounds > 0 && sort_candidates(children) > 1 {
            self.examine(node, children, CANDIDATES, rounds)
        } else {
            Ok(())
        }
    }

    /// Adds to each key what the evaluation says of the child's lead over the bound.
    #[inline(always)]
    fn add_leads(&mut self, node: &Node<K::Shape>, children: &mut [Child<K::Shape>]) {
        let bound = Score::from_discs(self.shared.evaluator.margin_within(node.alpha) + 1);
        let best = children.iter().fold(i32::MAX, |best, child| best.min(child.key));
        for child in children {
            if child.key - best > EVALUATED_RANGE && node.depth.0 < ALL_EVALUATED_EMPTIES {
                child.key += UNEVALUATED;
            } else {
                let score = *child.static_eval.insert(self.evaluate(child.board, child.replies));
                child.key += order::lead_key(node.depth.0, (-score - bound).hundredths()) * LEAD_PERCENT / 100;
            }
        }
    }

    /// Looks `rounds` pairs of plies ahead for at most `most` of the children, and puts the others behind them.
    #[inline(always)]
    fn examine(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        most: usize,
        rounds: u32,
    ) -> Result<(), Aborted> {
        self.check_abort()?;
        let count = sort_candidates(children).min(most);
        let (candidates, others) = children.split_at_mut(count);
        others.iter_mut().for_each(|child| child.key += UNEXAMINED);
        let mut limit = 2 * UNEXAMINED;
        for child in candidates {
            let examined = self.kernel.enter(
                #[inline(always)]
                || self.examined_key(node, child, rounds, limit),
            )?;
            limit = limit.min(examined + 100);
            child.key += (examined - child.key) * 13 / 16;
        }
        Ok(())
    }

    /// A child's key from the answers to its replies. The sum is abandoned once it passes `limit`.
    #[inline(always)]
    fn examined_key(
        &mut self,
        node: &Node<K::Shape>,
        child: &Child<K::Shape>,
        rounds: u32,
        limit: i32,
    ) -> Result<i32, Aborted> {
        let opponent = node.child(child, node.alpha, node.beta);
        let mut replies = Children::new();
        self.expand(&opponent, &mut replies);
        // Sizes are relative to the child's own key, and bounded so that their logarithm stays finite.
        let size = |key: i32| libm::expf((key - child.key).clamp(-30_000, 30_000) as f32 / KEY_SCALE);
        let (mut total, most) = (if replies.is_empty() { 1.0 } else { 0.0 }, size(limit));
        for reply in replies.iter() {
            let answering = opponent.child(reply, opponent.alpha, opponent.beta);
            let mut answers = Children::new();
            self.expand(&answering, &mut answers);
            total += if answers.is_empty() {
                1.0
            } else {
                self.add_leads(&answering, &mut answers);
                if rounds > 1 {
                    self.examine(&answering, &mut answers, CANDIDATE_ANSWERS, rounds - 1)?;
                }
                size(answers.promote_best(0).key)
            };
            if total > most {
                break;
            }
        }
        Ok(child.key + (KEY_SCALE * libm::logf(total)) as i32)
    }
}
