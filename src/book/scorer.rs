//! Searches for a shared book, on a thread of their own, while the program goes on answering.
//!
//! Jobs run one after another, and each saves as it goes. The book's file is locked only during those saves.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::{Book, BookFile, Probe};
use crate::rules::{Game, Position};
use crate::search::{Batch, Control, Report};

/// A long job saves about this often.
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// Which positions to search.
pub enum Job {
    /// Those of a game that have been added and have no score yet.
    Line(Game),
    /// All that have no score yet.
    Unscored,
    /// Those from `root` on that have had less than this depth.
    Deepen { root: Position, depth: u8 },
}

impl Job {
    fn probes(&self, book: &Book) -> Vec<Probe> {
        match self {
            Self::Line(game) => book.unscored_in(game),
            Self::Unscored => book.unscored(),
            Self::Deepen { root, depth } => book.shallower(Some(root), *depth),
        }
    }
}

/// Dropping it is the same as [`Scorer::stop`].
pub struct Scorer {
    control: Control,
    /// The latest job's thread, which waits for the one before.
    thread: Option<JoinHandle<()>>,
    outcomes: (Sender<Result<()>>, Receiver<Result<()>>),
    left: Arc<AtomicUsize>,
}

impl Scorer {
    /// Queues a job, which chooses its positions when its turn comes.
    pub fn start(&mut self, file: &BookFile, job: Job, mut batch: Batch) -> io::Result<()> {
        let (file, left) = (file.clone(), Arc::clone(&self.left));
        let (earlier, control, outcomes) = (self.thread.take(), self.control.clone(), self.outcomes.0.clone());
        self.thread = Some(thread::Builder::new().name("book".into()).spawn(move || {
            earlier.map(JoinHandle::join);
            outcomes.send(search(&file, &job.probes(&file.book()), &mut batch, &control, &left)).ok();
        })?);
        Ok(())
    }

    /// Gives one outcome for each job, once its scores are saved.
    pub const fn outcomes(&self) -> &Receiver<Result<()>> {
        &self.outcomes.1
    }

    pub fn is_busy(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// The positions that the running job has still to search.
    pub fn left(&self) -> usize {
        self.left.load(Relaxed)
    }

    /// Ends all jobs, and waits until the scores so far are saved.
    pub fn stop(&mut self) {
        std::mem::take(&mut self.control).stop();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Default for Scorer {
    fn default() -> Self {
        Self { control: Control::new(), thread: None, outcomes: unbounded(), left: Arc::default() }
    }
}

impl Drop for Scorer {
    fn drop(&mut self) {
        self.stop();
    }
}

fn search(file: &BookFile, probes: &[Probe], batch: &mut Batch, control: &Control, left: &AtomicUsize) -> Result<()> {
    let (mut results, mut saved) = (Vec::new(), Instant::now());
    left.store(probes.len(), Relaxed);
    Probe::run_all(probes, batch, control, |probe, report| {
        results.push((*probe, report));
        left.fetch_sub(1, Relaxed);
        if saved.elapsed() >= SAVE_EVERY {
            // If another run has the file just now, the results wait for the next save.
            save(file, &mut results).ok();
            saved = Instant::now();
        }
    });
    left.store(0, Relaxed);
    if results.is_empty() { Ok(()) } else { save(file, &mut results) }
}

fn save(file: &BookFile, results: &mut Vec<(Probe, Report)>) -> Result<()> {
    file.edit(|book| {
        for (probe, report) in results.iter() {
            // The line may have been removed or searched meanwhile.
            if book.awaits(probe) {
                book.add(probe, report);
            }
        }
        Ok(())
    })
    .inspect(|()| results.clear())
}
