//! A review on a thread of its own, for callers that must go on listening meanwhile.

use std::io;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, unbounded};

use super::{Effort, Review, Verdict, estimators};
use crate::kernel::KernelChoice;
use crate::record::Record;
use crate::search::{Control, DEFAULT_HASH_MIB, STACK_BYTES, Searcher};

/// A review in progress. Dropping it stops it.
pub struct Running {
    verdicts: Receiver<Verdict>,
    control: Control,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    /// Starts to review a record's main line, with tables of its own. The solver's has at most `hash_mib`.
    pub fn start(
        record: &Record,
        effort: Effort,
        kernel: KernelChoice,
        threads: usize,
        hash_mib: usize,
    ) -> io::Result<Self> {
        let (review, control) = (Review::new(record, effort), Control::new());
        let mut estimators = estimators(kernel, threads).map_err(io::Error::other)?;
        let mut solver = Searcher::new(kernel);
        solver.set_threads(threads);
        solver.set_hash(hash_mib.min(DEFAULT_HASH_MIB)).map_err(io::Error::other)?;
        let ((sender, verdicts), stop) = (unbounded(), control.clone());
        let thread = thread::Builder::new().name("review".into()).stack_size(STACK_BYTES).spawn(move || {
            review.run(&mut solver, &mut estimators, &stop, |verdict| sender.send(verdict).unwrap_or_default()).ok();
        })?;
        Ok(Self { verdicts, control, thread: Some(thread) })
    }

    /// The verdicts, last move first. The channel closes after the last.
    pub fn verdicts(&self) -> &Receiver<Verdict> {
        &self.verdicts
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.control.stop();
        self.thread.take().map(JoinHandle::join);
    }
}
