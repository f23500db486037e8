//! The prover for the last empty squares, where most of a solve's time goes.
//!
//! It answers one question exactly: does the mover's final margin exceed the even number `alpha`? It shares nothing
//! with other threads, cannot be aborted and never evaluates a position. A position with four empty squares counts
//! as one node however a kernel solves it, which keeps node counts equal across kernels.

mod cache;
pub mod order;

pub use cache::Cache;

use super::t;
use crate::kernel::{Brood, Kernel, Squares};
use crate::rules::{Bits, Board, Geometry};

/// Null-window nodes with at most this many empty squares go to the prover.
pub const PROVER_EMPTIES: u32 = 11;

pub struct Prover<'a, K> {
    kernel: K,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, K: Kernel> Prover<'a, K> {
    pub fn new(kernel: K, cache: &'a mut Cache) -> Self {
        cache.prepare();
        Self { kernel, cache, nodes: 0 }
    }

    /// Whether the mover, whose legal moves are `moves`, ends with a margin above `alpha`.
    #[inline(always)]
    pub fn exceeds(&mut self, board: Board<K::Shape>, moves: Squares<K>, alpha: i32) -> bool {
        let Board { own, other } = board;
        self.kernel.enter(
            #[inline(always)]
            move || self.prove(Board { own, other }, moves, alpha),
        )
    }

    #[inline(always)]
    fn prove(&mut self, board: Board<K::Shape>, moves: Squares<K>, alpha: i32) -> bool {
        self.nodes += 1;
        if !moves.any() {
            let replies = self.kernel.moves(board.pass());
            return if replies.any() {
                !self.exceeds(board.pass(), replies, -alpha - 2)
            } else {
                board.final_margin() > alpha
            };
        }
        if stable_ceiling(self.kernel, board, alpha).is_some() {
            return false;
        }
        if (board.empties() as i32) < t(50, 7) {
            return self.refutation(board, moves, alpha);
        }
        if let Some(verdict) = self.cache.verdict(board, alpha) {
            return verdict;
        }
        let verdict = self.refutation(board, moves, alpha);
        self.cache.record(board, alpha, verdict);
        verdict
    }

    /// Whether some move leaves the opponent unable to hold the margin down to `alpha`.
    #[inline(always)]
    fn refutation(&mut self, board: Board<K::Shape>, mut moves: Squares<K>, alpha: i32) -> bool {
        while moves.any() {
            let batch = Brood::<K::Shape>::take(&mut moves);
            let brood = self.kernel.expand(board, batch);
            let mut keys = order::keys(self.kernel, board, &brood, batch.count() as usize);
            for _ in 0..batch.count() {
                let lane = self.kernel.least(&keys);
                keys[lane] = u16::MAX;
                let (child, replies) = (brood.board(lane), brood.replies[lane]);
                let holds = if board.empties() == 5 {
                    self.nodes += 1;
                    self.kernel.last_four(child, replies, -alpha - 2)
                } else {
                    self.exceeds(child, replies, -alpha - 2)
                };
                if !holds {
                    return true;
                }
            }
        }
        false
    }
}

/// The most that the mover can make, if the opponent's stable discs hold that to `alpha` or less.
#[inline(always)]
pub fn stable_ceiling<K: Kernel>(kernel: K, board: Board<K::Shape>, alpha: i32) -> Option<i32> {
    let ceiling = |stable: Squares<K>| K::Shape::SQUARES as i32 - 2 * stable.count() as i32;
    // Each empty square unsettles a few discs, so the count is worth making only with many to spare.
    if ceiling(board.other) + board.empties() as i32 * t(51, 12) / 4 + t(52, 0) > alpha {
        return None;
    }
    Some(ceiling(kernel.stable_discs(board))).filter(|&ceiling| ceiling <= alpha)
}
