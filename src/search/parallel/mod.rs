//! Young Brothers Wait: once a node's eldest child is searched, other threads may take its siblings.
//!
//! Every large enough node is offered as a split point, so a thread that falls idle finds the biggest piece of work
//! at once. An offer writes only to its owner's cache lines and allocates nothing. An owner that waits for its
//! helpers works for them below its own split point.
//!
//! At the log level `trace` the target `outflank::pool` gets every event, from which `examples/scaling` counts
//! the traffic and estimates the speed-up on many cores.

mod idle;
mod pool;
mod split_point;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

pub use pool::Pool;
pub use split_point::SplitId;

use super::best::BestSoFar;
use super::depth::Depth;
use super::node::Node;
use super::ordering::Child;
use super::worker::{Aborted, Worker};
use crate::kernel::Kernel;

/// The smallest nodes that are shared, when solving and otherwise: some tens of microseconds of work.
const SHARED_SOLVING_DEPTH: Depth = Depth(14);
const SHARED_MIDGAME_DEPTH: Depth = Depth(6);
const LOG_TARGET: &str = "outflank::pool";

/// Whether a search of this depth is large enough to share.
#[inline(always)]
pub fn is_worth_sharing(depth: Depth, empties: u32) -> bool {
    depth >= if depth == Depth(empties) { SHARED_SOLVING_DEPTH } else { SHARED_MIDGAME_DEPTH }
}

impl<'a, K: Kernel> Worker<'a, K> {
    /// Whether to share the children that are left after `tried` of `count`.
    #[inline(always)]
    pub fn should_split(&self, node: &Node<K::Shape>, tried: usize, count: usize) -> bool {
        // At a cut node the next move often still gives the cut-off, and help would be wasted.
        let elders = if node.cut_node { 2 } else { 1 };
        tried >= elders
            && count - tried >= 2
            && is_worth_sharing(node.depth, node.board.empties())
            && self.owned_splits < pool::LEVELS
            && self.shared.pool.get().is_some()
    }

    /// Searches the children after the first `tried` with whoever comes to help.
    pub fn split<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        tried: usize,
        best: &mut BestSoFar,
    ) -> Result<(), Aborted> {
        children[tried..].sort_unstable_by_key(|child| (child.key, child.square));
        let (pool, id) = (self.pool(), SplitId::new(self.thread, self.owned_splits));
        self.trace(format_args!("open {id} {} {} {}", node.depth.0, children.len() - tried, node.cut_node));
        let first = pool.open(id, self.split, |work| work.begin(node, PV, children, tried, best));
        self.owned_splits += 1;
        self.work_at(id, first);
        self.help(Some(id));
        self.owned_splits -= 1;
        std::mem::swap(best, &mut pool.at(id).work.lock().best);
        self.trace(format_args!("close {id}"));
        // A child is left unfinished only after a cut-off here, which needs no more children, or for a reason that
        // aborts this node too.
        self.check_abort()
    }

    /// Works for others until the pool closes or, for an owner, until its own helpers have finished.
    pub fn help(&mut self, own: Option<SplitId>) {
        let pool = self.pool();
        while let Some((id, task)) = pool.wait_for_work(self.thread, own) {
            self.work_at(id, task);
            self.report_nodes();
            pool.leave(id);
        }
    }

    /// Searches children of a split point until none is left. A panic halts the search and is kept for the root,
    /// since other threads are waiting for this one.
    fn work_at(&mut self, id: SplitId, first: split_point::Task<K::Shape>) {
        let (pool, outer) = (self.pool(), self.split.replace(id));
        let mut next = Some(first);
        while let Some(task) = next {
            self.trace(format_args!("begin {id} {}", task.tried));
            let score = catch_unwind(AssertUnwindSafe(|| match task.is_pv {
                true => self.search_child::<true>(&task.node, &task.child, task.alpha, task.tried),
                false => self.search_child::<false>(&task.node, &task.child, task.alpha, task.tried),
            }));
            let score = score.unwrap_or_else(|panic| {
                self.shared.halted.store(true, Relaxed);
                pool.keep_panic(panic);
                Err(Aborted)
            });
            self.trace(format_args!("end {}", score.is_ok_and(|score| score >= task.node.beta)));
            next = pool.finish(id, task.child.square, score, &mut self.variation);
        }
        self.split = outer;
    }

    fn pool(&self) -> &'a Pool<K::Shape> {
        self.shared.pool.get().expect("only a search with a pool splits")
    }

    fn trace(&self, event: std::fmt::Arguments<'_>) {
        log::trace!(target: LOG_TARGET, "{} {} {event}", self.thread, self.solver.nodes);
    }
}
