//! Many small searches at once, one on each core. That scales better than sharing each search among the cores,
//! and since every job starts from a cleared table, the results do not depend on how many cores there are.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{HashError, Searcher};
use crate::kernel::KernelChoice;

/// Single-threaded searchers that share out a list of jobs.
pub struct Batch {
    searchers: Vec<Searcher>,
}

impl Batch {
    /// The most table that one small search has use for, in MiB.
    const TABLE_MIB: usize = 16;

    /// A searcher for each thread, with an equal share of `hash_mib` if that is the tighter limit.
    pub fn new(kernel: KernelChoice, threads: usize, hash_mib: Option<usize>) -> Result<Self, HashError> {
        let table_mib = hash_mib.map_or(Self::TABLE_MIB, |mib| (mib / threads).clamp(1, Self::TABLE_MIB));
        let searcher = |_| {
            let mut searcher = Searcher::new(kernel);
            searcher.set_hash(table_mib).map(|()| searcher)
        };
        Ok(Self { searchers: (0..threads).map(searcher).collect::<Result<_, _>>()? })
    }

    /// Does the slow set-up of as many searchers as this many jobs will use.
    pub fn prepare(&mut self, jobs: usize) {
        self.searchers.iter_mut().take(jobs).for_each(Searcher::prepare);
    }

    /// See [`Searcher::set_network`].
    #[cfg(feature = "train")]
    pub(crate) fn set_network(&mut self, network: Option<&std::sync::Arc<crate::eval::Network>>) {
        self.searchers.iter_mut().for_each(|searcher| searcher.set_network(network.cloned()));
    }

    /// Does `work` for each job, and hands the results to `deliver` in the order of the jobs, each as soon as
    /// it can. An error from `deliver` ends the run.
    pub fn run<J: Sync, R: Send, E>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut Searcher, &J) -> R + Sync,
        mut deliver: impl FnMut(&J, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let (taken, work) = (&AtomicUsize::new(0), &work);
        thread::scope(|scope| {
            let (finished, results) = crossbeam_channel::unbounded();
            for searcher in self.searchers.iter_mut().take(jobs.len()) {
                let finished = finished.clone();
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
                    indices.map_while(|index| Some((index, jobs.get(index)?))).try_for_each(|(index, job)| {
                        searcher.clear();
                        finished.send((index, work(searcher, job))).ok()
                    })
                });
            }
            drop(finished);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    deliver(&jobs[due], result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
