//! Multi-threaded principal-variation alpha-beta, from the opening to the exact end.
//!
//! One search serves play, analysis and solving. The root deepens iteratively, then searches to the end of the
//! game at rising confidence, then exactly. Every iteration uses the same node function, which hands the last empty
//! squares to a null-window solver. An abort is a result of its own and never a score, so nothing unproven
//! reaches the table. One thread with a depth or node limit is deterministic.
//!
//! ```
//! use outflank::rules::{Position, Score};
//! use outflank::search::{Certainty, Control, Request, Searcher};
//!
//! let position: Position = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X".parse()?;
//! let report = Searcher::default().search(&position, &Request::default(), &Control::new(), &mut |_| {});
//! assert_eq!((report.best().score, report.best().certainty), (Score::from_discs(32), Certainty::Exact));
//! # Ok::<(), outflank::rules::BoardError>(())
//! ```

mod batch;
mod best;
mod budget;
mod control;
mod depth;
pub(crate) mod endgame;
mod node;
mod ordering;
mod parallel;
mod probcut;
mod proof_size;
mod pvs;
mod report;
mod request;
mod root;
mod schedule;
mod searcher;
mod table;
#[doc(hidden)]
pub mod tuning;
mod worker;

#[doc(hidden)]
pub use batch::Batch;
#[doc(hidden)]
pub use budget::TimeBudget;
pub use control::Control;
pub use report::{Certainty, Line, Report};
pub use request::{Objective, Request};
pub(crate) use searcher::STACK_BYTES;
pub use searcher::{DEFAULT_HASH_MIB, MAX_THREADS, Searcher};
pub use table::HashError;
