//! The `tune` command: a match between two copies of one engine, whose numeric options move as the results come in.
//!
//! This file turns the command line into that match. The method is [`crate::stats::Spsa`], and the match is stored,
//! resumed, watched and reported like any other.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::request::{Request, TuningRequest};
use crate::tournament;

/// Tune an engine's numeric options by SPSA, in games against itself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank-referee tune cmd=./engine nodes=20000 --games 40000 --concurrency 8 --out tuning
  outflank-referee tune cmd=./engine tc=2+0.02 --param 'Cut*' --param Margin start=30 min=0 max=90 step=8
  outflank-referee tune --out tuning --resume")]
#[command(mut_args(|arg| if ["tournament", "rounds", "sprt", "shard", "engines", "forfeit_absent"]
    .contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }))]
pub struct Args {
    /// The engine, in the words of --engine
    #[arg(value_name = "KEY=VALUE")]
    words: Vec<String>,
    #[command(flatten)]
    tuning: TuningRequest,
    #[command(flatten)]
    request: Request,
}

pub fn run(Args { words, tuning, request }: Args) -> Result<ExitCode> {
    let mut request = request.with_file()?;
    ensure!(request.engine.0.len() <= 1 && request.engines.0.is_empty(), "tune takes one engine");
    let words = [request.engine.0.pop().unwrap_or_default(), words].concat();
    if !words.is_empty() {
        request.engine.0 = ["name=plus", "name=minus"].map(|name| [&words[..], &[name.into()]].concat()).into();
    }
    request.tuning = Some(tuning);
    tournament::run(&request)
}
