//! The threads that have no work. A few keep looking for it, and the rest sleep until they are woken one by one.
//!
//! A wake-up for new work may be missed, which only leaves that work to its owner: the next offer tries again. So an
//! offer needs no fence, and with every thread busy it reads one word that nobody is writing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crossbeam_utils::CachePadded;
use crossbeam_utils::sync::{Parker, Unparker};
use parking_lot::Mutex;

use super::LOG_TARGET;

/// More threads than this looking at once would only slow the owners whose cache lines they read.
const MOST_SEEKERS: usize = 4;

/// Where one thread sleeps. A wake-up that comes first ends the next sleep at once.
struct Bed {
    parker: Mutex<Parker>,
    unparker: Unparker,
    /// Whether it sleeps as an owner, which only work below its own split point can use.
    is_waiting_owner: AtomicBool,
}

pub struct Idle {
    beds: Box<[CachePadded<Bed>]>,
    /// Sleeping threads of either kind.
    sleeping: CachePadded<AtomicUsize>,
    /// Threads that own nothing and are looking for work.
    seekers: CachePadded<AtomicUsize>,
    /// Sleeping threads that own nothing, the one with the warmest cache last.
    free: CachePadded<Mutex<Vec<usize>>>,
}

impl Idle {
    pub fn new(threads: usize) -> Self {
        let bed = |_| {
            let parker = Parker::new();
            let unparker = parker.unparker().clone();
            Bed { parker: Mutex::new(parker), unparker, is_waiting_owner: AtomicBool::new(false) }.into()
        };
        let (sleeping, seekers, free) = Default::default();
        Self { beds: (0..threads).map(bed).collect(), sleeping, seekers, free }
    }

    /// Lets a thread that owns nothing look for work, and tells it whether to keep at it: few others are looking.
    pub fn seek<T>(&self, look: impl FnOnce(bool) -> T) -> T {
        let found = look(self.seekers.fetch_add(1, Relaxed) < MOST_SEEKERS);
        self.seekers.fetch_sub(1, Relaxed);
        found
    }

    /// Sleeps until some thread calls [`Idle::wake`] or offers work that this one can take.
    pub fn sleep(&self, thread: usize, is_owner: bool) {
        log::trace!(target: LOG_TARGET, "{thread} 0 sleep");
        let bed = &self.beds[thread];
        if is_owner {
            bed.is_waiting_owner.store(true, Relaxed);
        } else {
            self.free.lock().push(thread);
        }
        self.sleeping.fetch_add(1, Relaxed);
        bed.parker.lock().park();
        self.sleeping.fetch_sub(1, Relaxed);
        if is_owner {
            bed.is_waiting_owner.store(false, Relaxed);
        } else {
            self.free.lock().retain(|&other| other != thread);
        }
    }

    pub fn wake(&self, thread: usize) {
        self.beds[thread].unparker.unpark();
    }

    /// Wakes one thread for new work, unless one is looking anyway. The `owners` of the split points above the work
    /// come first, since they can do nothing else.
    #[inline]
    pub fn recruit(&self, mut owners: impl Iterator<Item = usize>) {
        if self.sleeping.load(Relaxed) == 0 {
            return;
        }
        let is_waiting = |&owner: &usize| {
            let flag = &self.beds[owner].is_waiting_owner;
            flag.load(Relaxed) && flag.swap(false, Relaxed)
        };
        let free = || (self.seekers.load(Relaxed) == 0).then(|| self.free.try_lock()?.pop()).flatten();
        if let Some(thread) = owners.find(is_waiting).or_else(free) {
            self.wake(thread);
        }
    }
}
