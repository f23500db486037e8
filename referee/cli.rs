//! The referee's command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};
use outflank::program::Manual;

use crate::settings::request::Request;
use crate::{check, report, tournament};

const AFTER_HELP: &str = "Engine words:
  cmd=COMMAND       The program and its arguments; quote the whole word if it has blanks
  name=NAME         Its name in the results
  proto=PROTOCOL    native (the default), gtp, nboard or stdin
  dir=DIR           The folder to run it in
  tc=TIME[+INC]     Seconds for the game, or M:SS, and seconds added for each move
  st=SECONDS        Time for each move
  depth=N, nodes=N  Search limits; limits combine, and with none at all tc=10+0.1 applies
  timemargin=MS     How far the time may be overdrawn [default: 100]
  timeout=SECONDS   When an engine with no clock is taken to hang [default: 3600]
  startup=SECONDS   Time allowed for starting [default: 20]
  ponder=true       Think in the opponent's time
  option.NAME=V     Set one of the engine's options

Examples:
  outflank-referee
  outflank-referee --engine cmd=outflank --engine 'cmd=gtp-rhino -l 3' proto=gtp --each tc=10+0.1 --games 100
  outflank-referee --engine cmd=./new --engine cmd=./old --each tc=1+0.01 --sprt elo0=0 elo1=10 --concurrency 4
  outflank-referee --config class.toml --out class --resume";

/// Plays tournaments between Othello engines. With no engine it plays a short match between two copies of outflank.
#[derive(Parser)]
#[command(name = "outflank-referee", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    request: Request,
    /// Go on with a tournament that was stopped; give the same settings as before
    #[arg(long)]
    resume: bool,
    /// Read settings from a TOML file; flags win over it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Report(report::Args),
    Check(check::Args),
    #[command(flatten)]
    Manual(Manual),
}

/// The derived command plus `--engine`, whose words stay grouped by occurrence, which deriving cannot express.
fn command() -> clap::Command {
    let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
    Cli::command()
        .arg(engine.display_order(0).help("An engine, in the words listed below; give it once for each engine"))
}

pub fn run() -> Result<ExitCode> {
    let matches = command().get_matches();
    let Cli { command: subcommand, mut request, resume, config } = Cli::from_arg_matches(&matches)?;
    match subcommand {
        None => {
            let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
            request.engine = engines.map(|words| words.cloned().collect()).collect();
            if let Some(path) = config {
                request = request.with_file(&path)?;
            }
            tournament::run(&request, resume)
        }
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Report(args)) => report::run(&args).map(|()| ExitCode::SUCCESS),
        Some(Command::Manual(manual)) => manual.run(command()),
    }
}
