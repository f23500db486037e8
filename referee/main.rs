//! The referee: plays tournaments between Othello engines, and trusts none of them.
//!
//! A [`tournament`] hands games to tables. At a table the [`arbiter`] keeps the rules and the clocks, each
//! [`player`] speaks one engine's protocol, and a [`process`] enforces the deadlines. Finished games go to the
//! [`folder`], and from there to the [`stats`] and the [`report`].

mod arbiter;
mod check;
mod cli;
mod fault;
mod folder;
mod parallel;
mod player;
mod process;
mod rate;
mod records;
mod report;
mod settings;
mod stats;
mod tournament;
mod tune;

use std::process::ExitCode;

fn main() -> ExitCode {
    outflank::program::conclude(cli::run())
}
