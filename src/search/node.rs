//! The node function: fail-soft principal-variation search.
//!
//! A pass costs no depth, so a node whose depth equals its empty squares is searched to the end of the game, and
//! so is every node below it. Principal nodes (`PV`) have an open window, take no short cuts and leave their
//! variation in the worker; all others have a null window.

use super::endgame::{self, PROVER_EMPTIES};
use super::ordering::{Child, Children};
use super::probcut::Confidence;
use super::table::Entry;
use super::tally::{PASS, Tally};
use super::worker::{Aborted, Worker};
use crate::kernel::Kernel;
use crate::rules::{Bits, Board, Geometry};

/// Beyond every score.
pub const INFINITY: i32 = 30_000;

/// Late moves lose an even number of plies, so that the same side still moves last.
const REDUCTION: u32 = 2;
const UNREDUCED_MOVES: usize = 2;
/// This close to the horizon, a null-window node gives up after a few moves.
const HASTY_DEPTH: u32 = 3;
const HASTY_MOVES: usize = 4;
/// A selective search that gets this close to the end goes all the way: a proof costs little more than an estimate.
const CHEAP_EMPTIES: u32 = 9;

/// A position and the question asked about it.
#[derive(Clone, Copy)]
pub struct Node<G: Geometry> {
    pub board: Board<G>,
    /// The legal moves; at the root, those under consideration.
    pub moves: G::Bits,
    /// At most the number of empty squares.
    pub depth: u32,
    pub confidence: Confidence,
    pub alpha: i32,
    pub beta: i32,
    /// The static score, if the parent has worked it out.
    pub estimate: Option<i32>,
    /// Whether a move is expected to reach beta.
    pub expects_cut: bool,
}

impl<G: Geometry> Node<G> {
    /// A root with the widest window.
    pub fn new(board: Board<G>, moves: G::Bits, depth: u32, confidence: Confidence) -> Self {
        Self { board, moves, depth, confidence, alpha: -INFINITY, beta: INFINITY, estimate: None, expects_cut: false }
    }

    /// Whether this node is searched to the end of the game.
    #[inline(always)]
    pub fn is_solving(&self) -> bool {
        self.depth == self.board.empties()
    }

    /// Whether unpromising moves may get less than their full depth.
    #[inline(always)]
    fn may_skimp(&self) -> bool {
        !self.is_solving() && self.confidence != Confidence::EXACT
    }

    /// What a table entry needs to answer this node.
    #[inline(always)]
    pub fn quality(&self) -> u16 {
        (self.depth as u16) << 8 | self.confidence.rank()
    }

    /// A child, asked whether this node's score lies in `alpha..beta`.
    #[inline(always)]
    pub fn child(&self, child: &Child<G>, alpha: i32, beta: i32) -> Self {
        let empties = child.board.empties();
        Self {
            board: child.board,
            moves: child.replies,
            depth: if self.may_skimp() && empties <= CHEAP_EMPTIES { empties } else { self.depth - 1 },
            confidence: self.confidence,
            alpha: -beta,
            beta: -alpha,
            estimate: child.estimate,
            expects_cut: !self.expects_cut,
        }
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<i32, Aborted> {
        self.kernel.enter(
            #[inline(always)]
            move || self.search_stages::<PV>(node),
        )
    }

    #[inline(always)]
    fn search_stages<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<i32, Aborted> {
        if PV {
            self.variation.clear();
        }
        if node.depth == 0 {
            return Ok(self.estimate(node));
        }
        if !node.moves.any() {
            return self.search_pass::<PV>(node);
        }
        if !PV && node.is_solving() && node.depth <= PROVER_EMPTIES {
            return self.prove(node);
        }
        self.prover.nodes += 1;
        if node.depth == 1 {
            return self.search_frontier::<PV>(node);
        }
        self.check_abort()?;

        let stored = self.shared.table.probe(node.board);
        if !PV && let Some(score) = self.short_cut(node, stored)? {
            return Ok(score);
        }
        let mut tally = Tally::new(node);
        self.search_children::<PV>(node, stored, &mut tally)?;
        self.shared
            .table
            .store(node.board, Entry::new(node.quality(), (node.alpha, node.beta), tally.score, tally.square));
        if PV {
            self.variation = tally.variation;
        }
        Ok(tally.score)
    }

    /// The static score of a node.
    #[inline(always)]
    pub fn estimate(&mut self, node: &Node<K::Shape>) -> i32 {
        match node.estimate {
            Some(estimate) => estimate,
            None => self.evaluate(node.board, node.moves),
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: Board<K::Shape>, moves: <K::Shape as Geometry>::Bits) -> i32 {
        self.prover.nodes += 1;
        self.shared.evaluator.score(self.kernel, board, moves)
    }

    /// The mover has no move: the opponent plays on, or the game is over.
    #[inline(always)]
    fn search_pass<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<i32, Aborted> {
        let board = node.board.pass();
        let moves = self.kernel.moves(board);
        if !moves.any() {
            return Ok(self.shared.evaluator.of_margin(node.board.final_margin()));
        }
        let (alpha, beta, estimate) = (-node.beta, -node.alpha, node.estimate.map(|estimate| -estimate));
        let score = -self.search::<PV>(&Node {
            board,
            moves,
            alpha,
            beta,
            estimate,
            expects_cut: !node.expects_cut,
            ..*node
        })?;
        if PV {
            self.variation.push(PASS);
        }
        Ok(score)
    }

    /// Hands a null-window node near the end of the game to the prover.
    #[inline(always)]
    fn prove(&mut self, node: &Node<K::Shape>) -> Result<i32, Aborted> {
        if let Some(score) = self.prob_cut(node)? {
            return Ok(score);
        }
        let margin = self.shared.evaluator.margin_within(node.alpha);
        let exceeds = self.prover.exceeds(node.board, node.moves, margin, node.expects_cut);
        Ok(self.shared.evaluator.of_margin(if exceeds { margin + 2 } else { margin }))
    }

    /// One ply from the horizon, where the table and full ordering cost more than they save.
    #[inline(always)]
    fn search_frontier<const PV: bool>(&mut self, node: &Node<K::Shape>) -> Result<i32, Aborted> {
        if !PV && let Some(score) = self.prob_cut(node)? {
            return Ok(score);
        }
        let mut children = Children::new();
        self.expand(node, &mut children);
        let (mut best, mut square) = (-INFINITY, 0);
        for tried in 0..children.len() {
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

    /// The ways to settle a null-window node without searching its children.
    #[inline(always)]
    fn short_cut(&mut self, node: &Node<K::Shape>, stored: Option<Entry>) -> Result<Option<i32>, Aborted> {
        if let Some(score) =
            stored.filter(|entry| entry.quality >= node.quality()).and_then(|entry| entry.verdict(node.alpha))
        {
            return Ok(Some(score));
        }
        let evaluator = self.shared.evaluator;
        let wipe_out = evaluator.of_margin(K::Shape::SQUARES as i32);
        if !(-wipe_out..wipe_out).contains(&node.alpha) {
            return Ok(Some(node.alpha.signum() * wipe_out));
        }
        if node.is_solving()
            && let Some(ceiling) = endgame::stable_ceiling(self.kernel, node.board, evaluator.margin_within(node.alpha))
        {
            return Ok(Some(evaluator.of_margin(ceiling)));
        }
        self.prob_cut(node)
    }

    /// Searches the children, best first, until one reaches beta. After an abort `tally` holds those that finished.
    #[inline(always)]
    pub fn search_children<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        stored: Option<Entry>,
        tally: &mut Tally,
    ) -> Result<(), Aborted> {
        let mut children = Children::new();
        self.expand(node, &mut children);
        if self.consult_table::<PV>(node, &mut children, tally) {
            return Ok(());
        }
        // A stored move usually cuts, and then the others need no ranking.
        let ranked_from = usize::from(stored.is_some_and(|entry| children.promote_stored::<PV>(node, entry)));
        let most = if !PV && node.depth <= HASTY_DEPTH && node.may_skimp() { HASTY_MOVES } else { usize::MAX };
        for tried in 0..children.len().min(most) {
            if tried == ranked_from {
                self.rank::<PV>(node, &mut children[tried..])?;
            }
            if self.should_split(node, tried, children.len()) {
                return self.share_out::<PV>(node, &mut children[tried..], tally);
            }
            let child = if tried < ranked_from { &children[tried] } else { children.promote_best(tried) };
            let score = self.search_child::<PV>(node, child, tally.alpha, tried)?;
            tally.record::<PV>(child.square, score, &mut self.variation);
            if tally.is_cut() {
                break;
            }
        }
        Ok(())
    }

    /// The score of the child that comes after `tried` others. Only the first gets the open window at once: the
    /// rest must first show, more cheaply, that they beat alpha.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        child: &Child<K::Shape>,
        alpha: i32,
        tried: usize,
    ) -> Result<i32, Aborted> {
        if !PV || tried > 0 {
            let mut scout = node.child(child, alpha, alpha + 1);
            scout.expects_cut |= tried > 0;
            // A late move that looks too poor must first prove itself in a reduced search.
            let looks_poor = child.estimate.is_some_and(|estimate| -estimate < alpha);
            if tried >= UNREDUCED_MOVES && looks_poor && node.depth >= REDUCTION + 2 && node.may_skimp() {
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
        Ok(-self.search::<true>(&Node { expects_cut: false, ..node.child(child, alpha, node.beta) })?)
    }
}
