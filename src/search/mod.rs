//! Alpha-beta search.

mod budget;
mod control;
mod report;
mod request;
mod searcher;

pub use budget::TimeBudget;
pub use control::Control;
pub use report::{Certainty, Line, Report};
pub use request::{Objective, Request};
pub use searcher::{DEFAULT_HASH_MIB, HashError, MAX_THREADS, Searcher};
