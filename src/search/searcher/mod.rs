//! The search as its callers see it: settings, memory, and the threads of one search.

#[cfg(feature = "train")]
mod training;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use super::endgame::Cache;
use super::parallel::Pool;
use super::probcut::Margins;
use super::root::Root;
use super::table::{HashError, Table};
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
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// With less than this on the clock, a searcher that was not prepared moves by the hand-made evaluation rather than
/// lose on time while it unpacks the network.
const UNPACKING_TIME: Duration = Duration::from_millis(100);

/// A search engine and what it remembers. Making one is cheap: memory is taken when it is first used.
pub struct Searcher {
    kernel: KernelChoice,
    table: Table,
    /// One for each thread.
    caches: Vec<Cache>,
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
        let margins = Margins::new(&network.spread);
        Self(Some((network, margins)))
    }
}

impl Searcher {
    /// A searcher with one thread and the default table.
    #[doc(hidden)]
    pub fn new(kernel: KernelChoice) -> Self {
        let table = Table::new(DEFAULT_HASH_MIB).expect("the default table fits in the address space");
        Self { kernel, table, caches: vec![Cache::default()], model: None, contents: None }
    }

    /// The kernel in use.
    #[doc(hidden)]
    pub fn kernel(&self) -> KernelChoice {
        self.kernel
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        self.caches.resize_with(threads.clamp(1, MAX_THREADS), Cache::default);
    }

    /// Sets the table size in MiB. A refusal changes nothing.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), HashError> {
        self.table = Table::new(mib)?;
        Ok(())
    }

    /// Does the slow set-up now (weights, table memory), so that no clock pays for it. Free the second time.
    pub fn prepare(&mut self) {
        self.unpack_network();
        self.table.touch();
    }

    /// Forgets earlier searches, in constant time.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.iter_mut().for_each(Cache::clear);
    }

    /// Searches until a limit is reached, the score is proven or `control` stops it, telling `observer` of
    /// each finished pass. The result always holds a legal move unless the game is over.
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
        self.table.start_search();
        self.kernel.run(position.size(), Search { searcher: self, position, request, control, observer })
    }

    fn shared<'a, G: Geometry>(
        table: &'a Table,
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
            // After a ponder hit the pass under way has had a head start, so it gets no more than the usual time.
            deadline: TimeBudget::new(request, empties)
                .map(|budget| if control.clock_time().is_some() { budget.deadline } else { budget.target }),
            node_limit: request.limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            halted: AtomicBool::new(false),
            pool: Pool::new(threads),
        }
    }

    fn unpack_network(&mut self) {
        self.model.get_or_insert_with(|| Model::trained(Network::standard()));
    }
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
        let Searcher { table, caches, model, .. } = self.searcher;
        let shared =
            &Searcher::shared(table, model.as_ref(), caches.len(), self.request, self.control, self.position.empties());
        let mut workers = caches.iter_mut().enumerate().map(|(id, cache)| Worker::new(kernel, shared, id, cache));
        let root = Root::new(workers.next().expect("there is always one thread"), self.request, self.position.board());
        thread::scope(|scope| {
            let mut hire_helpers = || {
                for mut helper in workers.by_ref() {
                    if let Err(error) =
                        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || helper.help(None))
                    {
                        log::warn!("searching with one thread fewer: {error}");
                    }
                }
            };
            let _closer = Closer(&shared.pool);
            root.run(&mut hire_helpers, self.observer)
        })
    }
}

/// Releases the helpers even if the observer panics, which would otherwise hang the scope.
struct Closer<'a, G: Geometry>(&'a Pool<G>);

impl<G: Geometry> Drop for Closer<'_, G> {
    fn drop(&mut self) {
        self.0.close();
    }
}
