//! Counts the game tree with the search's own kernels and no hashing.

use super::{ChildBatch, Kernel, KernelChoice, KernelTask, Squares, Unordered};
use crate::rules::{Bits, Board, Position};

/// Subtrees shallower than this finish too quickly to be worth a look at the stop signal.
const STOPPABLE_DEPTH: u32 = 4;

impl KernelChoice {
    /// Counts the leaves `depth` plies down, or gives `None` once `stopped` says so. A pass is a ply, and a game
    /// that ends earlier is one leaf.
    pub fn perft(self, position: &Position, depth: u32, stopped: &dyn Fn() -> bool) -> Option<u64> {
        self.run(position.size(), Perft { position, depth, stopped })
    }
}

struct Perft<'a> {
    position: &'a Position,
    depth: u32,
    stopped: &'a dyn Fn() -> bool,
}

impl KernelTask for Perft<'_> {
    type Output = Option<u64>;

    fn run<K: Kernel>(self, kernel: K) -> Option<u64> {
        let board = self.position.board();
        if self.depth == 0 { Some(1) } else { self.leaves(kernel, board, board.moves(), self.depth) }
    }
}

impl Perft<'_> {
    #[inline(always)]
    fn leaves<K: Kernel>(&self, kernel: K, board: Board<K::Shape>, moves: Squares<K>, depth: u32) -> Option<u64> {
        if depth == 1 {
            return Some(u64::from(moves.count().max(1)));
        }
        kernel.enter(
            #[inline(always)]
            move || self.leaves_below(kernel, board, moves, depth),
        )
    }

    #[inline(always)]
    fn leaves_below<K: Kernel>(
        &self,
        kernel: K,
        board: Board<K::Shape>,
        mut moves: Squares<K>,
        depth: u32,
    ) -> Option<u64> {
        if depth >= STOPPABLE_DEPTH && (self.stopped)() {
            return None;
        }
        if !moves.any() {
            let replies = kernel.moves(board.pass());
            return if replies.any() { self.leaves(kernel, board.pass(), replies, depth - 1) } else { Some(1) };
        }
        let mut leaves = 0;
        while moves.any() {
            let taken = ChildBatch::<K::Shape>::take(&mut moves);
            let mut batch = ChildBatch::default();
            kernel.expand(board, taken, &Unordered, &mut batch);
            for lane in 0..taken.count() as usize {
                leaves += self.leaves(kernel, batch.board(lane), batch.replies[lane], depth - 1)?;
            }
        }
        Some(leaves)
    }
}
