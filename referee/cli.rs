//! The referee's command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use outflank::program::Manual;

use crate::request::Request;
use crate::{check, rate, report, tournament, tune};

const AFTER_HELP: &str = "Engine words:
  cmd=COMMAND       The program and its arguments; quote the whole word if it has blanks
  name=NAME         Its name in the results
  proto=PROTOCOL    native (the default), gtp, nboard or stdin
  dir=DIR           The folder to run it in
  tc=TIME[+INC]     Seconds for the game, or M:SS, and seconds added for each move
  st=SECONDS        Time for each move
  depth=N, nodes=N  Search limits; limits combine, and with none at all tc=10+0.1 applies
  memory=MIB        The most memory that it may hold, with its children
  timemargin=MS     How far the time may be overdrawn [default: 100]
  timeout=SECONDS   When an engine with no clock is taken to hang [default: 3600]
  startup=SECONDS   Time allowed for starting [default: 20]
  ponder=true       Think in the opponent's time
  gtptime=HOW       Tell a GTP engine its time in whole seconds (the default), fractions or none
  option.NAME=V     Set one of the engine's options

Examples:
  outflank-referee
  outflank-referee --engine cmd=outflank --engine 'cmd=gtp-rhino -l 3' proto=gtp --each tc=10+0.1 --games 100
  outflank-referee --engine cmd=./new --engine cmd=./old --each tc=1+0.01 --sprt elo0=0 elo1=10 --concurrency 4
  outflank-referee --engines 'submissions/*' 'cmd=python3 engine.py' --each st=1 memory=512 --forfeit-absent --report
  outflank-referee --out results --resume --games 200";

/// Plays tournaments between Othello engines. With no engine it plays a short match between two copies of outflank.
#[derive(Parser)]
#[command(name = "outflank-referee", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    request: Request,
}

#[derive(Subcommand)]
enum Command {
    Report(report::Args),
    Check(check::Args),
    Rate(rate::Args),
    Tune(Box<tune::Args>),
    #[command(flatten)]
    Manual(Manual),
}

pub fn run() -> Result<ExitCode> {
    let Cli { command, request } = Cli::parse();
    match command {
        None => tournament::run(&request.with_file()?),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Report(args)) => report::run(&args).map(|()| ExitCode::SUCCESS),
        Some(Command::Rate(args)) => rate::run(&args).map(|()| ExitCode::SUCCESS),
        Some(Command::Tune(args)) => tune::run(*args),
        Some(Command::Manual(manual)) => manual.run(Cli::command()),
    }
}
