//! One thread's view of a search, and the limits that can abort it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crossbeam_utils::CachePadded;

use super::Control;
use super::best::Variation;
use super::endgame::{Cache, NullWindowSolver};
use super::parallel::{Pool, SplitId};
use super::probcut::Margins;
use super::table::TranspositionTable;
use crate::eval::Evaluator;
use crate::kernel::Kernel;
use crate::rules::Geometry;

/// Nodes between two looks at the clock: some tens of microseconds.
const POLL_INTERVAL: u64 = 512;

/// The search of a node was abandoned, so it has no score.
#[derive(Clone, Copy, Debug)]
pub struct Aborted;

/// What all the threads of one search share. Every node reads it, so nothing in it is written while the search goes
/// on.
pub struct Shared<'a, G: Geometry> {
    pub table: &'a TranspositionTable,
    pub evaluator: Evaluator<'a>,
    /// Present when the evaluator has an error model, which selective search needs.
    pub margins: Option<&'a Margins>,
    pub control: &'a Control,
    pub deadline: Option<Duration>,
    pub node_limit: Option<u64>,
    /// The nodes that each thread has reported.
    pub nodes: Box<[CachePadded<AtomicU64>]>,
    /// Set for good once a limit is reached.
    pub halted: AtomicBool,
    /// Made when the first iteration is large enough to share.
    pub pool: OnceLock<Pool<G>>,
}

pub struct Worker<'a, K: Kernel> {
    pub kernel: K,
    pub shared: &'a Shared<'a, K::Shape>,
    /// This thread's place in the pool.
    pub thread: usize,
    /// Solves the last empty squares, and counts all of this thread's nodes.
    pub solver: NullWindowSolver<'a, K>,
    /// The innermost split point that this thread works for.
    pub split: Option<SplitId>,
    /// How many split points this thread owns.
    pub owned_splits: usize,
    /// The variation of the PV node that returned last.
    pub variation: Variation,
    poll_at: u64,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, shared: &'a Shared<'a, K::Shape>, thread: usize, cache: &'a mut Cache) -> Self {
        let solver = NullWindowSolver::new(kernel, cache);
        Self { kernel, shared, thread, solver, split: None, owned_splits: 0, variation: Vec::new(), poll_at: 0 }
    }

    /// Fails once this thread's work is no longer wanted.
    #[inline(always)]
    pub fn check_abort(&mut self) -> Result<(), Aborted> {
        if self.solver.nodes >= self.poll_at {
            self.poll_limits();
        }
        let is_cancelled = |split| self.shared.pool.get().is_some_and(|pool| pool.is_cancelled(split));
        if self.shared.halted.load(Relaxed) || self.split.is_some_and(is_cancelled) { Err(Aborted) } else { Ok(()) }
    }

    /// Lets other threads see this one's count of nodes.
    pub fn report_nodes(&self) {
        self.shared.nodes[self.thread].store(self.solver.nodes, Relaxed);
    }

    /// The nodes of all threads.
    pub fn total_nodes(&self) -> u64 {
        self.report_nodes();
        self.shared.nodes.iter().map(|nodes| nodes.load(Relaxed)).sum()
    }

    #[cold]
    fn poll_limits(&mut self) {
        let shared = self.shared;
        let nodes_left = shared.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.total_nodes()));
        // Adding up the counts reads every thread's cache line, so it is done less often the more there are.
        let interval = POLL_INTERVAL * shared.node_limit.map_or(1, |_| shared.nodes.len().div_ceil(8) as u64);
        self.poll_at = self.solver.nodes + nodes_left.min(interval);
        let late =
            shared.deadline.is_some_and(|deadline| shared.control.clock_time().is_some_and(|time| time >= deadline));
        if nodes_left == 0 || late || shared.control.is_stopped() {
            shared.halted.store(true, Relaxed);
        }
    }
}
