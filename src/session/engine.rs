//! Decides who answers a search (the book, a strategy or the full engine) and keeps what lasts between searches.

use rand::SeedableRng;

use super::opening::Books;
use super::{Go, Options, Purpose, Refusal};
use crate::book::Book;
use crate::clock::Limits;
use crate::kernel::KernelChoice;
use crate::rules::Position;
use crate::search::{Control, Report, Request, Searcher};
use crate::strategy::{Custom, Dice, Expectimax, Level, Mcts, Minimax, Random, Strategy, StrategyName, Task};

/// Enough for the shallow searches of the lower levels.
const AMATEUR_HASH_MIB: usize = 2;

/// Everything that one search needs, fixed when it was accepted.
pub struct Plan {
    pub position: Position,
    pub request: Request,
    pub options: Options,
    pub books: Books,
    pub purpose: Purpose,
    pub infinite: bool,
    pub ponder: bool,
    pub forget: bool,
    pub reseed: bool,
}

impl Plan {
    pub fn new(position: Position, go: Go, mut options: Options) -> Result<Self, Refusal> {
        let Go { purpose, mut limits, infinite, ponder, multi_pv, only, .. } = go;
        only.iter().try_for_each(|&candidate| position.play(candidate).map(drop))?;
        let multi_pv = multi_pv.unwrap_or(options.multi_pv).max(1);
        if purpose != Purpose::Play {
            (options.strategy, options.level) = (StrategyName::Custom, Level::MAX);
        }
        let wants_one_move = purpose == Purpose::Play && !infinite && multi_pv == 1 && only.is_empty();
        options.own_book &= wants_one_move && options.strategy == StrategyName::Custom && options.level == Level::MAX;
        if !infinite {
            limits = options.strategy.bounded(limits);
        }
        let (overhead, move_only) = (options.move_overhead, purpose == Purpose::Play);
        let request = Request { multi_pv, only, overhead, move_only, ..Request::new(limits) };
        Ok(Self {
            position,
            request,
            options,
            books: Books::default(),
            purpose,
            infinite,
            ponder,
            forget: false,
            reseed: false,
        })
    }

    /// Whether the search may go on for ever, though nobody asked for a proof.
    pub fn is_unlimited(&self) -> bool {
        self.request.limits == Limits::default() && self.purpose != Purpose::Solve && self.options.level == Level::MAX
    }

    /// Whether the answer takes no thought.
    pub fn is_instant(&self) -> bool {
        self.options.strategy == StrategyName::Random
    }
}

/// What lasts from one search to the next.
pub struct Engine {
    searcher: Searcher,
    /// The lower levels' own, cleared for each move: they must not read what a hint or a stronger player has found,
    /// nor wipe it.
    amateur: Searcher,
    dice: Dice,
}

impl Engine {
    pub fn new(kernel: KernelChoice) -> Self {
        let mut amateur = Searcher::new(kernel);
        amateur.set_hash(AMATEUR_HASH_MIB).expect("a few MiB fit in the address space");
        Self { searcher: Searcher::new(kernel), amateur, dice: Dice::seed_from_u64(0) }
    }

    pub fn kernel(&self) -> KernelChoice {
        self.searcher.kernel()
    }

    pub fn set_hash(&mut self, mib: usize) -> Result<(), Refusal> {
        self.searcher.set_hash(mib).map_err(Refusal::Hash)
    }

    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    pub fn prepare(&mut self, options: &Options) {
        if options.strategy == StrategyName::Custom {
            self.searcher_for(options).prepare();
            if options.own_book {
                Book::embedded();
            }
        }
    }

    pub fn search(&mut self, plan: &Plan, control: &Control, observer: &mut dyn FnMut(&Report)) -> Report {
        let Plan { position, request, options, .. } = plan;
        if plan.forget {
            self.forget();
        }
        if plan.reseed {
            self.dice = options.seed.map_or_else(rand::make_rng, Dice::seed_from_u64);
        }
        // A search to a fixed depth or node count repeats from run to run, unless a seed asks for variety.
        let varies = options.seed.is_some() || request.limits.is_timed();
        if options.own_book
            && let Some(report) = plan.books.choose(position, varies.then_some(&mut self.dice))
        {
            observer(&report);
            return report;
        }
        let mut dice = self.dice.clone();
        let task = Task { position, request, control, dice: &mut dice, observer };
        let report = match options.strategy {
            StrategyName::Custom => Custom { searcher: self.searcher_for(options), level: options.level }.choose(task),
            StrategyName::Random => Random.choose(task),
            StrategyName::Minimax => Minimax.choose(task),
            StrategyName::Expectimax => Expectimax.choose(task),
            StrategyName::Mcts => Mcts.choose(task),
        };
        self.dice = dice;
        report
    }

    /// The lower levels keep to one thread: they search little, and only so do they repeat under a seed.
    fn searcher_for(&mut self, options: &Options) -> &mut Searcher {
        if options.level == Level::MAX {
            self.searcher.set_threads(options.threads);
            &mut self.searcher
        } else {
            self.amateur.clear();
            &mut self.amateur
        }
    }
}
