//! A position in the tree, and the question asked about it.
//!
//! A pass costs no depth, so a node whose depth equals its empty squares is searched to the end of the game, and
//! so is every node below it.

use super::depth::Depth;
use super::ordering::Child;
use super::probcut::Confidence;
use super::table::Quality;
use super::tuning;
use crate::eval::EPSILON;
use crate::rules::{Bits, Board, Geometry, Score};

/// Beyond every score.
pub const INFINITY: Score = Score::from_hundredths(30_000);

#[derive(Clone, Copy, Default)]
pub struct Node<G: Geometry> {
    pub board: Board<G>,
    /// The legal moves; at the root, those under consideration.
    pub moves: G::Bits,
    /// At most the number of empty squares.
    pub depth: Depth,
    pub confidence: Confidence,
    pub alpha: Score,
    pub beta: Score,
    /// The static evaluation, if it has been worked out.
    pub static_eval: Option<Score>,
    /// Whether a move is expected to reach beta.
    pub cut_node: bool,
}

impl<G: Geometry> Node<G> {
    /// A root with the widest window.
    pub fn new(board: Board<G>, moves: G::Bits, depth: Depth, confidence: Confidence) -> Self {
        Self { board, moves, depth, confidence, alpha: -INFINITY, beta: INFINITY, static_eval: None, cut_node: false }
    }

    /// The same node, asked only whether its score exceeds `alpha`.
    #[inline(always)]
    pub fn with_null_window(&self, alpha: Score) -> Self {
        Self { alpha, beta: alpha + EPSILON, ..*self }
    }

    /// What the node function relies on.
    #[inline(always)]
    pub fn assert_invariants<const PV: bool>(&self) {
        debug_assert!(-INFINITY <= self.alpha && self.alpha < self.beta && self.beta <= INFINITY);
        debug_assert!(PV || self.beta == self.alpha + EPSILON, "only a PV node has an open window");
        debug_assert!(!(PV && self.cut_node), "a PV node expects no cut-off");
        debug_assert!(self.depth <= Depth::to_end(self.board), "no search goes past the end of the game");
        debug_assert!(!(self.board.own & self.board.other).any() && self.moves == self.board.moves());
    }

    /// Whether this node is searched to the end of the game.
    #[inline(always)]
    pub fn is_solving(&self) -> bool {
        self.depth == Depth::to_end(self.board)
    }

    /// Whether late moves may be reduced or pruned.
    #[inline(always)]
    pub fn is_selective_midgame(&self) -> bool {
        !self.is_solving() && self.confidence != Confidence::EXACT
    }

    /// What a table entry needs to answer this node.
    #[inline(always)]
    pub fn quality(&self) -> Quality {
        Quality::new(self.depth, self.confidence)
    }

    /// A child, asked whether this node's score lies in `alpha..beta`.
    #[inline(always)]
    pub fn child(&self, child: &Child<G>, alpha: Score, beta: Score) -> Self {
        let to_end = Depth::to_end(child.board);
        let is_cheap = self.is_selective_midgame() && to_end.0 as i32 <= tuning::cheap_empties();
        Self {
            board: child.board,
            moves: child.replies,
            depth: if is_cheap { to_end } else { self.depth - 1 },
            confidence: self.confidence,
            alpha: -beta,
            beta: -alpha,
            static_eval: child.static_eval,
            cut_node: !self.cut_node,
        }
    }

    /// The same question after a pass, for the opponent, whose legal moves these are.
    #[inline(always)]
    pub fn passed(&self, moves: G::Bits) -> Self {
        let (alpha, beta, static_eval) = (-self.beta, -self.alpha, self.static_eval.map(|score| -score));
        Self { board: self.board.pass(), moves, alpha, beta, static_eval, ..*self }
    }
}
