//! The engine behind a pipe: each dialect translates lines into [`Session`](crate::session::Session) requests, and
//! the session's events into lines.
//!
//! Every `serve` returns at `quit`, at the end of input, or with the error of an output that has closed. It flushes
//! before it waits, and uses no CPU while it waits.

mod diagram;
pub mod gtp;
mod inbox;
pub mod native;
pub mod nboard;

use std::time::Duration;

use crate::clock::Limits;
use crate::strategy::StrategyName;

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The limits for a GUI that sets none, and still expects an answer.
fn casual_limits(strategy: StrategyName) -> Limits {
    Limits { move_time: Some(Duration::from_secs(1)), ..strategy.bounded(Limits::default()) }
}
