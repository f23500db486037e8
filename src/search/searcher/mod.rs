//! The search as its callers see it: settings, memory, and the threads of one search.

#[cfg(feature = "train")]
mod training;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::endgame::Cache;
use super::parallel::Pool;
use super::probcut::Margins;
use super::root::Root;
use super::table::{HashError, TranspositionTable};
use super::worker::{Shared, Worker};
use super::{Control, Objective, Report, Request, TimeBudget};
use crate::eval::{Evaluator, Network};
use crate::kernel::{Kernel, KernelChoice, KernelTask};
use crate::rules::{Geometry, Position, Size};

/// The table size that a new searcher has, in MiB.
pub const DEFAULT_HASH_MIB: usize = 64;
/// The most threads that a search uses.
pub const MAX_THREADS: usize = 256;

/// Room for the deepest search, whatever the platform's default is. Only the pages touched cost memory.
pub(crate) const STACK_BYTES: usize = 4 << 20;

/// With less than this on the clock, a searcher that was not prepared moves by the hand-made evaluation rather than
/// lose on time while it unpacks the network.
const UNPACKING_TIME: Duration = Duration::from_millis(100);

/// A search engine and what it remembers. Making one is cheap: memory is taken when it is first used.
pub struct Searcher {
    kernel: KernelChoice,
    table: TranspositionTable,
    /// The threads asked for.
    threads: usize,
    /// One for each thread that there is.
    caches: Vec<Cache>,
    /// The threads beside the caller's. They sleep between searches.
    helpers: Option<ThreadPool>,
    /// Absent until it is first needed.
    model: Option<Model>,
    /// The size of the positions in the table, and whether their scores count discs.
    contents: Option<(Size, bool)>,
}

/// How 8x8 positions are evaluated: by a network with its ProbCut margins, or else by hand.
#[derive(Default)]
struct Model(Option<(Arc<Network>, Margins)>);

impl Model {
    fn trained(network: Arc<Network>) -> Self {
        let margins = Margins::new(&network.sigma);
        Self(Some((network, margins)))
    }
}

impl Searcher {
    /// A searcher with one thread and the default table.
    #[doc(hidden)]
    pub fn new(kernel: KernelChoice) -> Self {
        let table = TranspositionTable::new(DEFAULT_HASH_MIB).expect("the default table fits in the address space");
        Self { kernel, table, threads: 1, caches: vec![Cache::default()], helpers: None, model: None, contents: None }
    }

    /// The kernel in use.
    #[doc(hidden)]
    pub fn kernel(&self) -> KernelChoice {
        self.kernel
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`]. If the system cannot start so many, fewer search.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, MAX_THREADS);
        if std::mem::replace(&mut self.threads, threads) != threads {
            self.helpers = start_helpers(threads - 1);
            let helpers = self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
            self.caches.resize_with(1 + helpers, Cache::default);
        }
    }

    /// Sets the table size in MiB. A refusal changes nothing.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), HashError> {
        self.table = TranspositionTable::new(mib)?;
        Ok(())
    }

    /// Does the slow set-up now (weights, table memory), so that no clock pays for it. Free the second time.
    pub fn prepare(&mut self) {
        self.unpack_network();
        self.kernel.prepare();
        self.table.touch(self.helpers.as_ref());
    }

    /// Forgets earlier searches, in constant time.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.iter_mut().for_each(Cache::clear);
    }

    /// Searches until a limit is reached, the score is proven or `control` stops it, telling `observer` of
    /// each finished iteration. The result always holds a legal move unless the game is over.
    pub fn search(
        &mut self,
        position: &Position,
        request: &Request,
        control: &Control,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        let contents = (position.size(), request.objective == Objective::DiscCount);
        if self.contents.replace(contents).is_some_and(|before| before != contents) {
            self.clear();
        }
        let is_pressed = request.limits.clock.is_some_and(|clock| clock.remaining < UNPACKING_TIME);
        if contents == (Size::Eight, false) && !is_pressed {
            self.unpack_network();
        }
        #[cfg(feature = "tune")]
        if let Some(Model(Some((network, margins)))) = &mut self.model {
            *margins = Margins::new(&network.sigma);
        }
        self.table.start_search();
        self.kernel.run(position.size(), Search { searcher: self, position, request, control, observer })
    }

    fn shared<'a, G: Geometry>(
        table: &'a TranspositionTable,
        model: Option<&'a Model>,
        threads: usize,
        request: &Request,
        control: &'a Control,
        empties: u32,
    ) -> Shared<'a, G> {
        let (evaluator, margins) = match model {
            _ if request.objective == Objective::DiscCount => (Evaluator::DiscCount, None),
            Some(Model(Some((network, margins)))) if G::SIZE == Size::Eight => {
                (Evaluator::Network(network), Some(margins))
            }
            _ => (Evaluator::Handmade, None),
        };
        Shared {
            table,
            evaluator,
            margins,
            control,
            // After a ponder hit the iteration under way has had a head start, so it gets no more than the usual time.
            deadline: TimeBudget::new(request, empties)
                .map(|budget| if control.clock_time().is_some() { budget.deadline } else { budget.target }),
            node_limit: request.limits.nodes,
            nodes: (0..threads).map(|_| Default::default()).collect(),
            halted: AtomicBool::new(false),
            pool: OnceLock::new(),
        }
    }

    fn unpack_network(&mut self) {
        self.model.get_or_insert_with(|| Model::trained(Network::standard()));
    }
}

/// Starts `wanted` threads. If the system refuses, it takes half as many as did start, which leaves the program some
/// of whatever ran out.
fn start_helpers(mut wanted: usize) -> Option<ThreadPool> {
    while wanted > 0 {
        let mut started = Vec::new();
        let spawn = |helper: rayon::ThreadBuilder| {
            started.push(thread::Builder::new().name("helper".into()).stack_size(STACK_BYTES).spawn(|| helper.run())?);
            Ok(())
        };
        match ThreadPoolBuilder::new().num_threads(wanted).spawn_handler(spawn).build() {
            Ok(helpers) => return Some(helpers),
            Err(error) => {
                wanted = started.len() / 2;
                log::warn!("searching with {} threads, since no more would start: {error}", wanted + 1);
                started.into_iter().for_each(|helper| drop(helper.join()));
            }
        }
    }
    None
}

/// A searcher with the fastest kernel that this CPU has, one thread and the default table.
impl Default for Searcher {
    fn default() -> Self {
        Self::new(KernelChoice::best())
    }
}

struct Search<'a> {
    searcher: &'a mut Searcher,
    position: &'a Position,
    request: &'a Request,
    control: &'a Control,
    observer: &'a mut dyn FnMut(&Report),
}

impl KernelTask for Search<'_> {
    type Output = Report;

    fn run<K: Kernel>(self, kernel: K) -> Report {
        let Searcher { table, caches, helpers, model, .. } = self.searcher;
        let (threads, empties) = (caches.len(), self.position.empties());
        let shared = &Searcher::shared(table, model.as_ref(), threads, self.request, self.control, empties);
        let (own_cache, other_caches) = caches.split_first_mut().expect("there is always one thread");
        let root = Root::new(Worker::new(kernel, shared, 0, own_cache), self.request, self.position.board());
        let Some(helpers) = helpers else { return root.run(&mut || {}, self.observer) };
        helpers.in_place_scope(|scope| {
            let mut unhired = (1..).zip(other_caches);
            let mut hire_helpers = || {
                shared.pool.get_or_init(|| Pool::new(threads));
                for (thread, cache) in &mut unhired {
                    scope.spawn(move |_| Worker::new(kernel, shared, thread, cache).help(None));
                }
            };
            let _closer = Closer(&shared.pool);
            let report = root.run(&mut hire_helpers, self.observer);
            shared.pool.get().map(Pool::resume_panic);
            report
        })
    }
}

/// Releases the helpers even after a panic, which would otherwise hang the scope.
struct Closer<'a, G: Geometry>(&'a OnceLock<Pool<G>>);

impl<G: Geometry> Drop for Closer<'_, G> {
    fn drop(&mut self) {
        self.0.get().map(Pool::close);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::rules::Eight;

    /// Fails on any thread but the one that began the search.
    #[derive(Clone, Copy)]
    struct Faulty;

    impl Kernel for Faulty {
        type Shape = Eight;

        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            assert!(thread::current().name() != Some("helper"), "a helper's fault");
            work()
        }
    }

    #[test]
    fn a_helpers_panic_ends_the_search_and_spares_the_searcher() {
        let (mut searcher, position, control) = (Searcher::default(), &Position::default(), &Control::new());
        searcher.set_threads(4);
        searcher.prepare();
        let endless =
            Search { searcher: &mut searcher, position, request: &Request::default(), control, observer: &mut |_| {} };
        let panic = catch_unwind(AssertUnwindSafe(|| endless.run(Faulty))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"a helper's fault"));
        let request = Request::new(crate::clock::Limits::depth(9));
        assert_eq!(searcher.search(position, &request, control, &mut |_| {}).best().depth, 9);
    }
}
