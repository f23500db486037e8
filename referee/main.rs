//! The referee: plays tournaments between Othello engines, and trusts none of them.
//!
//! A [`request`] becomes [`settings`] and [`openings`], and a [`tournament`] hands their games to tables. At a table
//! the [`arbiter`] keeps the rules and the clocks, each [`player`] speaks one engine's protocol, and a [`process`]
//! enforces the deadlines. Finished games go to the [`folder`], and from there to the [`standings`], their [`stats`]
//! and the [`report`]. Spectators follow it all [`live`].

mod arbiter;
mod check;
mod cli;
mod fault;
mod folder;
mod live;
mod openings;
mod parallel;
mod player;
mod process;
mod rate;
mod replay;
mod report;
mod request;
mod settings;
mod standings;
mod stats;
mod tournament;
mod tune;

use std::process::ExitCode;

fn main() -> ExitCode {
    outflank::program::conclude(cli::run())
}
