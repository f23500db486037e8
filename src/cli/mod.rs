//! The engine's command line: one file for each subcommand, with its `Args` and its `run`.

mod analyze;
mod bench;
mod board;
mod book;
mod convert;
mod coursework;
#[cfg(feature = "gui")]
mod data;
#[cfg(feature = "database")]
mod db;
mod diagram;
#[cfg(feature = "gui")]
mod drill;
#[cfg(feature = "gui")]
mod gui;
mod inputs;
mod play;
mod resources;
mod serve;
mod solve;
#[cfg(feature = "train")]
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::eval::Network;
use crate::eval::weights_file::WEIGHTS_FILE;
use crate::program::{self, Manual};

/// An Othello engine. With no command it speaks its native protocol on standard input and output.
#[derive(Parser)]
#[command(name = "outflank", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  outflank gui
  outflank play human custom
  outflank analyze game.ggf
  printf 'setboard startpos moves f5d6\\ngo depth 12\\n' | outflank")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    native: serve::Args,
    /// Evaluate with weights from `outflank train`, not the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak GTP, for Quarry, GoGui and other controllers
    Gtp(serve::Args),
    /// Speak the NBoard protocol
    Nboard(serve::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Convert(convert::Args),
    Diagram(diagram::Args),
    #[cfg(feature = "database")]
    Db(db::Args),
    Play(play::Args),
    #[cfg(feature = "gui")]
    Gui(gui::Args),
    #[cfg(feature = "gui")]
    Drill(drill::Args),
    Move(coursework::Args),
    Bench(bench::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    Book(book::Args),
    #[command(flatten)]
    Manual(Manual),
}

/// Runs the program and reports a failure on standard error.
pub fn main() -> ExitCode {
    env_logger::init();
    program::conclude(run(Cli::parse()))
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(path) = &cli.weights {
        let network = Network::from_bytes(&WEIGHTS_FILE.read(path)?);
        network.with_context(|| format!("cannot read {}", path.display()))?.install();
    }
    match cli.command {
        None => serve::native(cli.native),
        Some(Command::Gtp(args)) => serve::gtp(args),
        Some(Command::Nboard(args)) => serve::nboard(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Diagram(args)) => diagram::run(args),
        #[cfg(feature = "database")]
        Some(Command::Db(args)) => db::run(args),
        Some(Command::Play(args)) => play::run(args),
        #[cfg(feature = "gui")]
        Some(Command::Gui(args)) => gui::run(args),
        #[cfg(feature = "gui")]
        Some(Command::Drill(args)) => drill::run(args),
        Some(Command::Move(args)) => coursework::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => train::run(args, cli.weights.is_some()),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Manual(manual)) => manual.run(Cli::command()),
    }
}
