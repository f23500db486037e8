//! The node function: fail-soft principal-variation search.
//!
//! PV nodes have an open window, take no short cuts and leave their variation in the worker. All others have a null
//! window.

use super::best::{BestSoFar, PASS};
use super::depth::Depth;
use super::endgame::{self, SOLVER_DEPTH};
use super::node::{INFINITY, Node};
use super::ordering::{Child, Children};
use super::table::Entry;
use super::tuning;
use super::worker::{Aborted, Worker};
use crate::eval::EPSILON;
use crate::kernel::{Kernel, Squares};
use crate::rules::{Bits, Board, Geometry, Score};

/// A late-move reduction is an even number of plies, so that the same side still moves last.
const REDUCTION: u32 = 2;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<Score, Aborted> {
        self.kernel.enter(
            #[inline(always)]
            move || self.search_stages::<PV>(node),
        )
    }

    #[inline(always)]
    fn search_stages<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<Score, Aborted> {
        node.assert_invariants::<PV>();
        if PV {
            self.variation.clear();
        }
        if node.depth == Depth::ZERO {
            return Ok(self.static_eval(node));
        }
        if !node.moves.any() {
            return self.search_pass::<PV>(node);
        }
        if !PV && node.is_solving() && node.depth <= SOLVER_DEPTH {
            return self.solve_null_window(node);
        }
        self.solver.nodes += 1;
        if node.depth == Depth(1) {
            return self.search_frontier::<PV>(node);
        }
        self.check_abort()?;

        let mut node = *node;
        let mut stored = self.shared.table.probe(node.board);
        if !PV {
            if let Some(score) = stored.and_then(|entry| entry.cut_off(&node)).or(self.bound_cut_off(&node)) {
                return Ok(score);
            }
            if let Some(score) = self.prob_cut(&mut node, &mut stored)? {
                return Ok(score);
            }
        }
        let mut best = BestSoFar::new(&node);
        self.search_children::<PV>(&node, stored, &mut best)?;
        self.shared.table.store(node.board, Entry::new(&node, best.score, best.square));
        if PV {
            self.variation = best.variation;
        }
        Ok(best.score)
    }

    #[inline(always)]
    pub fn static_eval(&mut self, node: &Node<K::Shape>) -> Score {
        match node.static_eval {
            Some(score) => score,
            None => self.evaluate(node.board, node.moves),
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: Board<K::Shape>, moves: Squares<K>) -> Score {
        self.solver.nodes += 1;
        self.shared.evaluator.score(self.kernel, board, moves)
    }

    /// The mover has no move: the opponent plays on, or the game is over.
    #[inline(always)]
    fn search_pass<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<Score, Aborted> {
        let replies = self.kernel.moves(node.board.pass());
        if !replies.any() {
            return Ok(self.shared.evaluator.of_margin(node.board.final_margin()));
        }
        let score = -self.search::<PV>(&Node { cut_node: !PV && !node.cut_node, ..node.passed(replies) })?;
        if PV {
            self.variation.push(PASS);
        }
        Ok(score)
    }

    /// Hands a node near the end of the game to the null-window solver.
    #[inline(always)]
    fn solve_null_window(&mut self, node: &Node<K::Shape>) -> Result<Score, Aborted> {
        if let Some(score) = self.prob_cut(&mut { *node }, &mut None)? {
            return Ok(score);
        }
        let margin = self.shared.evaluator.margin_within(node.alpha);
        let exceeds = self.solver.exceeds(node.board, node.moves, margin, node.cut_node);
        Ok(self.shared.evaluator.of_margin(if exceeds { margin + 2 } else { margin }))
    }

    /// One ply from the horizon, where the table and full ordering cost more than they save.
    #[inline(always)]
    fn search_frontier<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<Score, Aborted> {
        if !PV && let Some(score) = self.prob_cut(&mut { *node }, &mut None)? {
            return Ok(score);
        }
        let mut children = Children::new();
        self.expand(node, &mut children);
        let (mut best, mut square) = (-INFINITY, 0);
        for tried in 0..children.len().min(late_move_limit::<PV, _>(node)) {
            let child = children.promote_best(tried);
            let score = -self.evaluate(child.board, child.replies);
            if score > best {
                (best, square) = (score, child.square);
                if score >= node.beta {
                    break;
                }
            }
        }
        if PV {
            self.variation.push(square);
        }
        Ok(best)
    }

    /// Settles a null-window node whose score cannot reach the window: no margin passes a wipe-out, and in a search
    /// to the end the opponent's stable discs give a stability cut-off.
    #[inline(always)]
    fn bound_cut_off(&self, node: &Node<K::Shape>) -> Option<Score> {
        let evaluator = self.shared.evaluator;
        let wipe_out = evaluator.of_margin(K::Shape::SQUARES as i32);
        if !(-wipe_out..wipe_out).contains(&node.alpha) {
            return Some(if node.alpha < Score::ZERO { -wipe_out } else { wipe_out });
        }
        if !node.is_solving() {
            return None;
        }
        let ceiling = endgame::stability_cut_off(self.kernel, node.board, evaluator.margin_within(node.alpha))?;
        Some(evaluator.of_margin(ceiling))
    }

    /// Searches the children, best first, until one reaches beta. After an abort `best` holds those that finished.
    #[inline(always)]
    pub fn search_children<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        stored: Option<Entry>,
        best: &mut BestSoFar,
    ) -> Result<(), Aborted> {
        let mut children = Children::new();
        self.expand(node, &mut children);
        if self.enhanced_transposition_cut_off::<PV>(node, &mut children, best) {
            return Ok(());
        }
        // A stored move usually cuts, and then the others need no ranking.
        let ranked_from = usize::from(stored.is_some_and(|entry| children.promote_stored::<PV>(node, entry)));
        for tried in 0..children.len().min(late_move_limit::<PV, _>(node)) {
            if tried == ranked_from {
                self.rank::<PV>(node, &mut children[tried..])?;
            }
            if self.should_split(node, tried, children.len()) {
                return self.split::<PV>(node, &mut children, tried, best);
            }
            let child = if tried < ranked_from { &children[tried] } else { children.promote_best(tried) };
            let score = self.search_child::<PV>(node, child, best.alpha, tried)?;
            best.record::<PV>(child.square, score, &mut self.variation);
            if best.is_cut_off() {
                break;
            }
        }
        Ok(())
    }

    /// The score of the child that comes after `tried` others. Only the first gets the open window at once: the
    /// rest must first show in a null-window search that they beat alpha.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        child: &Child<K::Shape>,
        alpha: Score,
        tried: usize,
    ) -> Result<Score, Aborted> {
        if !PV || tried > 0 {
            let mut scout = node.child(child, alpha, alpha + EPSILON);
            scout.cut_node |= tried > 0;
            if deserves_reduction(node, child, alpha, tried) {
                let score = -self.search::<false>(&Node { depth: scout.depth - REDUCTION, ..scout })?;
                if score <= alpha {
                    return Ok(score);
                }
            }
            let score = -self.search::<false>(&scout)?;
            if !PV || score <= alpha || score >= node.beta {
                self.variation.clear();
                return Ok(score);
            }
        }
        Ok(-self.search::<true>(&Node { cut_node: false, ..node.child(child, alpha, node.beta) })?)
    }
}

/// Late-move pruning: how many moves a node tries before it gives up.
#[inline(always)]
fn late_move_limit<const PV: bool, G: Geometry>(node: &Node<G>) -> usize {
    if PV || node.depth.0 as i32 > tuning::pruning_depth() || !node.is_selective_midgame() {
        return usize::MAX;
    }
    (if node.depth == Depth(1) { tuning::frontier_moves() } else { tuning::pruning_moves() }) as usize
}

/// Late-move reductions: whether a move is late enough, and looks poor enough, to have to prove itself in a
/// shallower search first.
#[inline(always)]
fn deserves_reduction<G: Geometry>(node: &Node<G>, child: &Child<G>, alpha: Score, tried: usize) -> bool {
    let poor = alpha - Score::from_hundredths(tuning::reduction_margin());
    tried as i32 >= tuning::unreduced_moves()
        && child.static_eval.is_some_and(|score| -score < poor)
        && node.depth >= Depth(REDUCTION + 2)
        && node.is_selective_midgame()
}
