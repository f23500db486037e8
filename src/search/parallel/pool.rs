//! Where the threads of a search offer work and find it.

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

use super::idle::Idle;
use super::split_point::{SplitId, SplitPoint, Task, Work};
use crate::rules::{Geometry, Score};
use crate::search::best::Variation;
use crate::search::worker::Aborted;

/// The most split points that one thread owns at a time.
pub const LEVELS: usize = 16;
/// Work usually turns up sooner than a sleeping thread can be woken.
const YIELDS_BEFORE_SLEEP: u32 = 200;

/// One thread's split points, outermost first.
#[derive(Default)]
struct Seat<G: Geometry> {
    /// The depth of each that wants help, and zero for the others: all that an idle thread reads while it looks.
    offers: CachePadded<[AtomicU8; LEVELS]>,
    /// Whether each has helpers, for its owner to wait on.
    is_helped: CachePadded<[AtomicBool; LEVELS]>,
    splits: [SplitPoint<G>; LEVELS],
}

pub struct Pool<G: Geometry> {
    seats: Box<[Seat<G>]>,
    idle: Idle,
    closed: AtomicBool,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl<G: Geometry> Pool<G> {
    pub fn new(threads: usize) -> Self {
        let seats = (0..threads).map(|_| Seat::default()).collect();
        Self { seats, idle: Idle::new(threads), closed: AtomicBool::new(false), panic: Mutex::new(None) }
    }

    /// Sends the helpers home.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
        (0..self.seats.len()).for_each(|thread| self.idle.wake(thread));
    }

    pub(super) fn keep_panic(&self, panic: Box<dyn Any + Send>) {
        self.panic.lock().get_or_insert(panic);
    }

    /// Goes on with a panic that some thread had at a split point.
    pub fn resume_panic(&self) {
        if let Some(panic) = self.panic.lock().take() {
            std::panic::resume_unwind(panic);
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, id: SplitId) -> &SplitPoint<G> {
        &self.seats[id.owner()].splits[id.level()]
    }

    /// A split point and those above it. Seen from outside they may be in flux, so the walk is bounded.
    #[inline(always)]
    fn lineage(&self, id: SplitId) -> impl Iterator<Item = SplitId> {
        std::iter::successors(Some(id), |&id| self.at(id).parent()).take(G::SQUARES as usize * 4)
    }

    /// Whether this split point or one above it has had its cut-off.
    #[inline(always)]
    pub fn is_cancelled(&self, id: SplitId) -> bool {
        self.lineage(id).any(|id| self.at(id).is_cut_off.load(Relaxed))
    }

    /// Offers the node that `begin` sets up, and gives its owner the first task.
    pub(super) fn open(&self, id: SplitId, parent: Option<SplitId>, begin: impl FnOnce(&mut Work<G>)) -> Task<G> {
        let first = self.update(id, |work| {
            self.at(id).reset(parent);
            begin(work);
            work.take_task()
        });
        self.idle.recruit(self.lineage(id).skip(1).map(SplitId::owner));
        first.expect("a split point has children")
    }

    /// Hands in a child's result, and takes the next task there.
    pub(super) fn finish(
        &self,
        id: SplitId,
        square: u8,
        score: Result<Score, Aborted>,
        variation: &mut Variation,
    ) -> Option<Task<G>> {
        self.update(id, |work| {
            work.record(square, score, variation);
            if work.best.is_cut_off() {
                self.at(id).is_cut_off.store(true, Relaxed);
            }
            work.take_task()
        })
    }

    /// Ends a helper's stay at a split point.
    pub(super) fn leave(&self, id: SplitId) {
        let is_last = self.update(id, |work| {
            work.helpers -= 1;
            work.helpers == 0
        });
        if is_last {
            self.idle.wake(id.owner());
        }
    }

    /// Changes a split point under its lock, and with it what other threads see of it from outside.
    fn update<T>(&self, id: SplitId, change: impl FnOnce(&mut Work<G>) -> T) -> T {
        let (seat, mut work) = (&self.seats[id.owner()], self.at(id).work.lock());
        let result = change(&mut work);
        let (offer, depth) = (&seat.offers[id.level()], if work.wants_help() { work.node.depth.0 as u8 } else { 0 });
        // A needless store would take the line from those who are reading it.
        if offer.load(Relaxed) != depth {
            offer.store(depth, Relaxed);
        }
        seat.is_helped[id.level()].store(work.helpers > 0, Relaxed);
        result
    }

    /// Joins the deepest split point that wants help, which must lie below `own` if that is given.
    fn join(&self, thread: usize, own: Option<SplitId>) -> Option<(SplitId, Task<G>)> {
        let is_allowed = |id| !self.is_cancelled(id) && own.is_none_or(|own| self.lineage(id).any(|up| up == own));
        let mut deepest = (0, None);
        // Each thread starts with its neighbour, so that equal offers do not all draw the same crowd.
        for owner in (thread + 1..self.seats.len()).chain(0..thread) {
            for (level, offer) in self.seats[owner].offers.iter().enumerate() {
                let (depth, id) = (offer.load(Relaxed), SplitId::new(owner, level));
                if depth > deepest.0 && is_allowed(id) {
                    deepest = (depth, Some(id));
                }
            }
        }
        let id = deepest.1?;
        let task = self.update(id, |work| {
            // The place may have been taken by another node since. Now that it is locked, it stays this one.
            let task = (work.wants_help() && is_allowed(id)).then(|| work.take_task())??;
            work.helpers += 1;
            Some(task)
        });
        Some((id, task?))
    }

    /// Waits for work, or gives `None` once `own` has no helpers left or, without it, the pool is closed.
    pub(super) fn wait_for_work(&self, thread: usize, own: Option<SplitId>) -> Option<(SplitId, Task<G>)> {
        let is_done = || match own {
            Some(own) => !self.seats[thread].is_helped[own.level()].load(Relaxed),
            None => self.closed.load(Relaxed),
        };
        let look = |is_patient: bool| {
            let mut yields = (0..if is_patient { YIELDS_BEFORE_SLEEP } else { 0 }).take_while(|_| !is_done());
            self.join(thread, own).or_else(|| {
                yields.find_map(|_| {
                    std::thread::yield_now();
                    self.join(thread, own)
                })
            })
        };
        while !is_done() {
            if let Some(found) = if own.is_some() { look(true) } else { self.idle.seek(look) } {
                // Where there was work for one there may be more, and this thread has stopped looking.
                self.idle.recruit(std::iter::empty());
                return Some(found);
            }
            if !is_done() {
                self.idle.sleep(thread, own.is_some());
            }
        }
        None
    }
}
