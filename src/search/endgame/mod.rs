//! The null-window solver for the last empty squares, where most of a solve's time goes.
//!
//! It answers one question exactly: does the mover's final margin exceed the even number `alpha`? It shares nothing
//! with other threads, cannot be aborted and never evaluates a position. A position with five empty squares counts
//! as one node however a kernel solves it, which keeps node counts equal across kernels.

mod cache;
pub mod order;
mod weights;

pub use cache::Cache;
use order::Solving;
#[cfg(feature = "train")]
pub use weights::FEWEST_EMPTIES;

pub use super::depth::Depth;
use crate::kernel::{BATCH, ChildBatch, Kernel, Keys, Squares};
use crate::rules::{Bits, Board, Geometry};

/// Null-window nodes this close to the end of the game go to the solver.
pub const SOLVER_DEPTH: Depth = Depth(11);

/// From this size on, a node that is expected to cut first looks its children up.
const ENHANCED_CUT_OFF_EMPTIES: u32 = 9;

pub struct NullWindowSolver<'a, K> {
    kernel: K,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, K: Kernel> NullWindowSolver<'a, K> {
    pub fn new(kernel: K, cache: &'a mut Cache) -> Self {
        Self { kernel, cache, nodes: 0 }
    }

    /// Whether the mover, whose legal moves are `moves`, ends with a margin above `alpha`. The caller's guess,
    /// `cut_node`, changes only the cost.
    #[inline(always)]
    pub fn exceeds(&mut self, board: Board<K::Shape>, moves: Squares<K>, alpha: i32, cut_node: bool) -> bool {
        self.nodes += 1;
        if board.empties() == 5 && moves.any() {
            return self.kernel.last_five(board, moves, alpha);
        }
        self.kernel.enter(
            #[inline(always)]
            move || self.prove(board, moves, alpha, cut_node),
        )
    }

    #[inline(always)]
    fn prove(&mut self, board: Board<K::Shape>, mut moves: Squares<K>, alpha: i32, cut_node: bool) -> bool {
        if !moves.any() {
            let replies = self.kernel.moves(board.pass());
            return if replies.any() {
                !self.exceeds(board.pass(), replies, -alpha - 2, !cut_node)
            } else {
                board.final_margin() > alpha
            };
        }
        let place = Cache::place(board);
        self.kernel.prefetch(self.cache.slot(place));
        if stability_cut_off(self.kernel, board, alpha).is_some() {
            return false;
        }
        // The slot arrives while the children are made. Few nodes are found in it, so little work is wasted.
        let (order, mut batch) = (Solving::new(board), ChildBatch::default());
        let taken = ChildBatch::<K::Shape>::take(&mut moves);
        let keys = self.kernel.expand(board, taken, &order, &mut batch);
        if let Some(verdict) = self.cache.verdict(place, board, alpha) {
            return verdict;
        }
        let count = taken.count() as usize;
        let verdict = cut_node && board.empties() >= ENHANCED_CUT_OFF_EMPTIES && self.is_any_refuted(&batch, count, -alpha - 2)
            || self.refutes_any(&batch, keys, count, -alpha - 2, !cut_node)
            // Seldom, there are more moves than a batch holds.
            || moves.any() && self.exceeds(board, moves, alpha, false);
        self.cache.record(place, board, alpha, verdict);
        verdict
    }

    /// Whether the cache knows that the mover's margin is at most `alpha`.
    #[inline(always)]
    pub fn is_refuted(&self, board: Board<K::Shape>, alpha: i32) -> bool {
        self.cache.verdict(Cache::place(board), board, alpha) == Some(false)
    }

    #[inline(always)]
    fn is_any_refuted(&self, batch: &ChildBatch<K::Shape>, count: usize, alpha: i32) -> bool {
        let mut is_any = false;
        for lane in 0..count.min(BATCH) {
            is_any |= self.is_refuted(batch.board(lane), alpha);
        }
        is_any
    }

    /// Searches the first `count` children in the order of their keys, until one's margin is at most `alpha`.
    #[inline(always)]
    fn refutes_any(
        &mut self,
        batch: &ChildBatch<K::Shape>,
        mut keys: Keys,
        count: usize,
        alpha: i32,
        mut cut_node: bool,
    ) -> bool {
        for _ in 0..count {
            let lane = self.kernel.least(keys);
            keys = keys.with(lane, u16::MAX);
            if !self.exceeds(batch.board(lane), batch.replies[lane], alpha, cut_node) {
                return true;
            }
            cut_node = true;
        }
        false
    }
}

/// The most that the mover can make, if the opponent's stable discs hold that to `alpha` or less.
#[inline(always)]
pub fn stability_cut_off<K: Kernel>(kernel: K, board: Board<K::Shape>, alpha: i32) -> Option<i32> {
    let ceiling = |stable: Squares<K>| K::Shape::SQUARES as i32 - 2 * stable.count() as i32;
    // Each empty square unsettles a few discs, so the count is worth making only with many to spare.
    if ceiling(board.other) + 3 * board.empties() as i32 > alpha {
        return None;
    }
    Some(ceiling(kernel.stable_discs(board))).filter(|&ceiling| ceiling <= alpha)
}
