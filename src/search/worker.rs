//! One thread's view of a search, and the limits that can abort it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::Control;
use super::endgame::{Cache, Prover};
use super::parallel::{Pool, Split};
use super::probcut::Margins;
use super::table::Table;
use super::tally::Variation;
use crate::eval::Evaluator;
use crate::kernel::Kernel;
use crate::rules::Geometry;

/// Nodes between two looks at the clock: some tens of microseconds.
const POLL_INTERVAL: u64 = 512;

/// The search of a node was abandoned, so it has no score.
#[derive(Clone, Copy, Debug)]
pub struct Aborted;

/// What all the threads of one search share.
pub struct Shared<'a, G: Geometry> {
    pub table: &'a Table,
    pub evaluator: Evaluator<'a>,
    /// Present when the evaluator has an error model, which selective search needs.
    pub margins: Option<&'a Margins>,
    pub control: &'a Control,
    pub deadline: Option<Duration>,
    pub node_limit: u64,
    /// Nodes that the workers have reported.
    pub nodes: AtomicU64,
    /// Set for good once a limit is reached.
    pub halted: AtomicBool,
    pub pool: Pool<G>,
}

pub struct Worker<'a, K: Kernel> {
    pub kernel: K,
    pub shared: &'a Shared<'a, K::Shape>,
    /// This thread's place in the pool.
    pub id: usize,
    /// Solves the last empty squares, and counts this thread's unreported nodes.
    pub prover: Prover<'a, K>,
    /// The innermost split point that this thread works for.
    pub split: Option<Arc<Split<K::Shape>>>,
    /// The variation of the principal node that returned last.
    pub variation: Variation,
    poll_at: u64,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, shared: &'a Shared<'a, K::Shape>, id: usize, cache: &'a mut Cache) -> Self {
        Self { kernel, shared, id, prover: Prover::new(kernel, cache), split: None, variation: Vec::new(), poll_at: 0 }
    }

    /// Fails once this thread's work is no longer wanted.
    #[inline(always)]
    pub fn check_abort(&mut self) -> Result<(), Aborted> {
        if self.prover.nodes >= self.poll_at {
            self.poll_limits();
        }
        if self.shared.halted.load(Relaxed) || self.split.as_ref().is_some_and(|split| split.is_cancelled()) {
            return Err(Aborted);
        }
        Ok(())
    }

    /// Adds this thread's nodes to the shared count and returns the total.
    pub fn report_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.prover.nodes);
        self.poll_at = self.poll_at.saturating_sub(nodes);
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    #[cold]
    fn poll_limits(&mut self) {
        let shared = self.shared;
        let nodes_left = shared.node_limit.saturating_sub(self.report_nodes());
        self.poll_at = nodes_left.min(POLL_INTERVAL);
        let late =
            shared.deadline.is_some_and(|deadline| shared.control.clock_time().is_some_and(|time| time >= deadline));
        if nodes_left == 0 || late || shared.control.is_stopped() {
            shared.halted.store(true, Relaxed);
        }
    }
}
