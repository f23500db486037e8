//! The null-window solver for the last empty squares, where most of a solve's time goes.
//!
//! It answers one question exactly: does the mover's final margin exceed the even number `alpha`? It shares nothing
//! with other threads, cannot be aborted and never evaluates a position. A position with five empty squares counts
//! as one node however a kernel solves it, which keeps node counts equal across kernels.

mod cache;
pub mod order;
mod weights;

pub use cache::Cache;
#[cfg(feature = "train")]
pub use weights::FEWEST_EMPTIES;

pub use super::depth::Depth;
use crate::kernel::{ChildBatch, Kernel, Squares};
use crate::rules::{Bits, Board, Geometry};

/// Null-window nodes this close to the end of the game go to the solver.
pub const SOLVER_DEPTH: Depth = Depth(11);

pub struct NullWindowSolver<'a, K> {
    kernel: K,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, K: Kernel> NullWindowSolver<'a, K> {
    pub fn new(kernel: K, cache: &'a mut Cache) -> Self {
        cache.prepare();
        Self { kernel, cache, nodes: 0 }
    }

    /// Whether the mover, whose legal moves are `moves`, ends with a margin above `alpha`. The caller's guess,
    /// `cut_node`, changes only the cost.
    #[inline(always)]
    pub fn exceeds(&mut self, board: Board<K::Shape>, moves: Squares<K>, alpha: i32, cut_node: bool) -> bool {
        self.kernel.enter(
            #[inline(always)]
            move || self.prove(board, moves, alpha, cut_node),
        )
    }

    #[inline(always)]
    fn prove(&mut self, board: Board<K::Shape>, moves: Squares<K>, alpha: i32, cut_node: bool) -> bool {
        self.nodes += 1;
        if !moves.any() {
            let replies = self.kernel.moves(board.pass());
            return if replies.any() {
                !self.exceeds(board.pass(), replies, -alpha - 2, !cut_node)
            } else {
                board.final_margin() > alpha
            };
        }
        if board.empties() == 5 {
            return self.last_five(&ChildBatch::of_one(board, moves), 1, alpha);
        }
        if stability_cut_off(self.kernel, board, alpha).is_some() {
            return false;
        }
        if let Some(verdict) = self.cache.verdict(board, alpha) {
            return verdict;
        }
        let verdict = self.has_good_move(board, moves, alpha, cut_node);
        self.cache.record(board, alpha, verdict);
        verdict
    }

    #[inline(always)]
    fn has_good_move(&mut self, board: Board<K::Shape>, mut moves: Squares<K>, alpha: i32, mut cut_node: bool) -> bool {
        while moves.any() {
            let taken = ChildBatch::<K::Shape>::take(&mut moves);
            let (batch, count) = (self.kernel.expand(board, taken), taken.count() as usize);
            let mut keys = order::keys(self.kernel, board, &batch, count);
            let mut untried = ((1u32 << count) - 1) as u8;
            // Children that the kernel can solve together.
            let fives = if board.empties() == 6 { batch.with_replies() } else { 0 };
            while untried != 0 {
                // Where every child is expected to hold, their order does not matter and the kernel takes them all.
                let mut lanes = if cut_node { 0 } else { untried & fives };
                if lanes == 0 {
                    let lane = self.kernel.least(&keys);
                    (keys[lane], lanes) = (u16::MAX, untried & 1 << lane);
                }
                let holds = if lanes & fives == 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    lanes == 0 || self.exceeds(batch.board(lane), batch.replies[lane], -alpha - 2, !cut_node)
                } else {
                    self.nodes += u64::from(lanes.count_ones());
                    self.last_five(&batch, lanes, -alpha - 2)
                };
                if !holds {
                    return true;
                }
                (untried, cut_node) = (untried & !lanes, false);
            }
        }
        false
    }

    #[inline(always)]
    fn last_five(&self, batch: &ChildBatch<K::Shape>, lanes: u8, alpha: i32) -> bool {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || kernel.last_five(batch, lanes, alpha),
        )
    }
}

/// The most that the mover can make, if the opponent's stable discs hold that to `alpha` or less.
#[inline(always)]
pub fn stability_cut_off<K: Kernel>(kernel: K, board: Board<K::Shape>, alpha: i32) -> Option<i32> {
    let ceiling = |stable: Squares<K>| K::Shape::SQUARES as i32 - 2 * stable.count() as i32;
    // Each empty square unsettles a few discs, so the count is worth making only with many to spare.
    if ceiling(board.other) + 2 * board.empties() as i32 > alpha {
        return None;
    }
    Some(ceiling(kernel.stable_discs(board))).filter(|&ceiling| ceiling <= alpha)
}
