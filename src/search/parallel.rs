//! Young Brothers Wait: once a node's first child is searched, other threads may take its siblings.
//!
//! Every large enough node is published as a split point, so a thread that falls idle finds the biggest piece of
//! work at once. Each thread lists its own split points, which keeps them from contending for one lock. An owner
//! that waits for its helpers works for them below its own split point, and idle threads sleep.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use parking_lot::{Condvar, Mutex};

use super::node::Node;
use super::ordering::Child;
use super::tally::Tally;
use super::worker::{Aborted, Worker};
use crate::kernel::Kernel;
use crate::rules::Geometry;

/// The smallest nodes that are shared, when solving and otherwise: some tens of microseconds of work.
const SHARED_EMPTIES: u32 = 14;
const SHARED_DEPTH: u32 = 6;
/// Work usually turns up sooner than a sleeping thread can be woken.
const YIELDS_BEFORE_SLEEP: u32 = 400;

/// Whether a search of this depth is large enough to share.
#[inline(always)]
pub fn is_worth_sharing(depth: u32, empties: u32) -> bool {
    depth >= if depth == empties { SHARED_EMPTIES } else { SHARED_DEPTH }
}

/// A node whose remaining children any thread may search.
pub struct Split<G: Geometry> {
    node: Node<G>,
    is_principal: bool,
    children: Vec<Child<G>>,
    /// Children that the owner searched before it shared the rest.
    tried_before: usize,
    parent: Option<Arc<Self>>,
    /// The next child to hand out.
    next: AtomicUsize,
    tally: Mutex<Tally>,
    is_cut: AtomicBool,
    helpers: AtomicUsize,
}

impl<G: Geometry> Split<G> {
    /// Whether this split point or one above it has had its cut-off.
    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    #[inline(always)]
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.children.len() && !self.is_cancelled()
    }
}

/// One thread's open split points, outermost first, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
struct Offers<G: Geometry>(Mutex<Vec<Arc<Split<G>>>>);

/// Where the threads of a search find work.
#[derive(Default)]
pub struct Pool<G: Geometry> {
    offers: Vec<Offers<G>>,
    idle: AtomicUsize,
    /// Counts the events that an idle thread should look at.
    news: AtomicU64,
    bed: Mutex<()>,
    alarm: Condvar,
    closed: AtomicBool,
}

impl<G: Geometry> Pool<G> {
    pub fn new(threads: usize) -> Self {
        Self { offers: (0..threads).map(|_| Offers::default()).collect(), ..Self::default() }
    }

    /// Sends the helpers home.
    pub fn close(&self) {
        self.closed.store(true, SeqCst);
        self.announce();
    }

    /// A thread counts itself idle before it looks for work, so one that missed the event is seen here.
    fn announce(&self) {
        std::sync::atomic::fence(SeqCst);
        if self.idle.load(SeqCst) > 0 {
            self.news.fetch_add(1, SeqCst);
            drop(self.bed.lock());
            self.alarm.notify_all();
        }
    }

    /// Joins the deepest split point with work left, which must lie below `own` if that is given.
    fn join(&self, own: Option<&Split<G>>) -> Option<Arc<Split<G>>> {
        let is_open = |split: &&Arc<Split<G>>| {
            split.has_work() && own.is_none_or(|own| split.lineage().any(|above| std::ptr::eq(above, own)))
        };
        let depths =
            self.offers.iter().filter_map(|offers| Some((offers.0.lock().iter().find(is_open)?.node.depth, offers)));
        let splits = depths.max_by_key(|&(depth, _)| depth)?.1.0.lock();
        let split = splits.iter().find(is_open)?;
        // The owner unlists a split point under this lock before it counts its helpers.
        split.helpers.fetch_add(1, SeqCst);
        Some(Arc::clone(split))
    }

    /// Waits for work, or gives `None` once `own` has no helpers left or, without it, the pool is closed.
    fn wait_for_work(&self, own: Option<&Split<G>>) -> Option<Arc<Split<G>>> {
        let is_done = || own.map_or_else(|| self.closed.load(SeqCst), |own| own.helpers.load(SeqCst) == 0);
        if is_done() {
            return None;
        }
        self.idle.fetch_add(1, SeqCst);
        let work = loop {
            let seen = self.news.load(SeqCst);
            if is_done() {
                break None;
            }
            if let Some(split) = self.join(own) {
                break Some(split);
            }
            let is_quiet = || self.news.load(SeqCst) == seen;
            (0..YIELDS_BEFORE_SLEEP).take_while(|_| is_quiet()).for_each(|_| std::thread::yield_now());
            self.alarm.wait_while(&mut self.bed.lock(), |()| is_quiet());
        };
        self.idle.fetch_sub(1, SeqCst);
        work
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Whether to share the children that are left after `tried` of `count`.
    #[inline(always)]
    pub fn should_split(&self, node: &Node<K::Shape>, tried: usize, count: usize) -> bool {
        // Where a cut was expected the next move often still gives it, and help would be wasted.
        let elders = if node.expects_cut { 2 } else { 1 };
        self.shared.pool.offers.len() > 1
            && tried >= elders
            && count - tried >= 2
            && is_worth_sharing(node.depth, node.board.empties())
    }

    /// Searches the remaining children with whoever comes to help.
    pub fn share_out<const PV: bool>(
        &mut self,
        node: &Node<K::Shape>,
        children: &mut [Child<K::Shape>],
        tally: &mut Tally,
    ) -> Result<(), Aborted> {
        children.sort_by_key(|child| child.key);
        let split = Arc::new(Split {
            node: *node,
            is_principal: PV,
            children: children.to_vec(),
            tried_before: tally.searched,
            parent: self.split.clone(),
            // The owner keeps the first child for itself.
            next: AtomicUsize::new(1),
            tally: Mutex::new(tally.clone()),
            is_cut: AtomicBool::new(false),
            helpers: AtomicUsize::new(0),
        });
        let pool = &self.shared.pool;
        pool.offers[self.id].0.lock().push(Arc::clone(&split));
        pool.announce();
        self.work_at::<PV>(&split, 0);
        pool.offers[self.id].0.lock().pop();
        self.help(Some(&split));
        std::mem::swap(tally, &mut split.tally.lock());
        // A child is left unfinished only after a cut here, which needs no more children, or for a reason that
        // aborts this node too.
        self.check_abort()
    }

    /// Works for others until the pool closes or, for an owner, until its own helpers have finished.
    pub fn help(&mut self, own: Option<&Split<K::Shape>>) {
        let pool = &self.shared.pool;
        while let Some(split) = pool.wait_for_work(own) {
            let first = split.next.fetch_add(1, Relaxed);
            if split.is_principal {
                self.work_at::<true>(&split, first)
            } else {
                self.work_at::<false>(&split, first)
            }
            self.report_nodes();
            split.helpers.fetch_sub(1, SeqCst);
            pool.announce();
        }
    }

    fn work_at<const PV: bool>(&mut self, split: &Arc<Split<K::Shape>>, mut place: usize) {
        let outer = self.split.replace(Arc::clone(split));
        while let Some(child) = split.children.get(place) {
            let alpha = split.tally.lock().alpha;
            if alpha >= split.node.beta {
                break;
            }
            let Ok(score) = self.search_child::<PV>(&split.node, child, alpha, split.tried_before + place) else {
                break;
            };
            let mut tally = split.tally.lock();
            tally.record::<PV>(child.square, score, &mut self.variation);
            if tally.is_cut() {
                split.is_cut.store(true, Relaxed);
                break;
            }
            place = split.next.fetch_add(1, Relaxed);
        }
        split.next.store(split.children.len(), Relaxed);
        self.split = outer;
    }
}
