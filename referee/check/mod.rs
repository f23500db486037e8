//! The `check` command: takes engines through their protocols. One engine gets a line for each check, and several
//! get one table.

mod steps;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use outflank::program::printable;

use self::steps::Outcome;
use crate::parallel;
use crate::process::{INTERRUPTED, Launcher, Supervisor};
use crate::report::Grid;
use crate::request::entries::{Entries, ManyEngines, OneEngine};
use crate::request::flags::Occurrences;
use crate::request::{Request, names};
use crate::settings::{Engine, sets_a_limit};

/// Take engines through their protocols and list what passes and what fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank-referee check cmd=outflank
  outflank-referee check 'cmd=gtp-rhino -l 2' proto=gtp
  outflank-referee check --engines 'submissions/*' 'cmd=python3 engine.py' --each st=1")]
pub struct Args {
    /// One engine, in the words of --engine [default limits: tc=5+0.1 depth=4]
    #[arg(value_name = "KEY=VALUE")]
    words: Vec<String>,
    #[command(flatten)]
    engine: Occurrences<OneEngine>,
    #[command(flatten)]
    engines: Occurrences<ManyEngines>,
    /// Words for every engine that does not set its own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Check the engines of a tournament's TOML file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Engines to check at once [default: one for each core]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZero<usize>>,
    /// Append all traffic with the engines to a file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Args {
    fn engines(&self) -> Result<Vec<Engine>> {
        let file = self.config.as_deref().map(Request::from_file).transpose()?.unwrap_or_default();
        let mut entries = file.entries()?.0;
        entries.extend(Entries::of((!self.words.is_empty()).then(|| self.words.clone())).0);
        entries.extend(Entries::new(&self.engine, &self.engines)?.0);
        ensure!(!entries.is_empty(), "name an engine to check: cmd=PROGRAM");
        let each = [&file.each[..], &self.each].concat();
        for entry in entries.iter_mut().filter(|entry| !sets_a_limit(&entry.words) && !sets_a_limit(&each)) {
            entry.words.extend(["tc=5+0.1".into(), "depth=4".into()]);
        }
        let mut engines = Entries(entries).engines(&each)?;
        names::complete(&mut engines)?;
        Ok(engines)
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let engines = args.engines()?;
    let supervisor = &Supervisor::install(args.log.as_deref(), &engines)?;
    let out = &mut io::stdout().lock();
    let failures = match &engines[..] {
        [engine] if args.engines.0.is_empty() => list(outcomes(engine, supervisor), out)?,
        _ => {
            let threads = args.concurrency.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
            let all = parallel::map(&engines, threads, |engine| outcomes(engine, supervisor).collect::<Vec<_>>())?;
            if supervisor.is_halted() { 0 } else { tabulate(&engines, &all, out)? }
        }
    };
    supervisor.check_log()?;
    Ok(if supervisor.is_halted() { INTERRUPTED } else { u8::from(failures > 0) }.into())
}

fn outcomes<'a>(engine: &'a Engine, supervisor: &'a Arc<Supervisor>) -> impl Iterator<Item = Outcome> + 'a {
    steps::outcomes(Launcher { engine, supervisor, label: engine.name.clone() }).take_while(|_| !supervisor.is_halted())
}

/// The checks that passed, the required ones that failed and the optional ones that did.
fn tally(outcomes: &[Outcome]) -> [usize; 3] {
    let passed = outcomes.iter().filter(|outcome| outcome.failure.is_none()).count();
    let failed = outcomes.iter().filter(|outcome| outcome.is_fatal()).count();
    [passed, failed, outcomes.len() - passed - failed]
}

/// Prints each check as it ends, and returns the number that failed.
fn list(outcomes: impl Iterator<Item = Outcome>, out: &mut impl Write) -> io::Result<usize> {
    let print = |outcome| write!(out, "{outcome}").map(|()| outcome);
    let [passed, failed, absent] = tally(&outcomes.map(print).collect::<io::Result<Vec<_>>>()?);
    writeln!(out, "\n{passed} passed, {failed} failed, {absent} optional not supported").map(|()| failed)
}

/// Prints a row for each engine and then each first failure, and returns the number of engines that failed.
fn tabulate(engines: &[Engine], all: &[Vec<Outcome>], out: &mut impl Write) -> io::Result<usize> {
    let rows = engines.iter().zip(all).zip(1_usize..).map(|((engine, outcomes), number)| {
        let counts = tally(outcomes);
        let verdict = if counts[1] == 0 { "pass" } else { "FAIL" };
        let first = outcomes.iter().find(|outcome| outcome.is_fatal()).map_or("", |outcome| outcome.name);
        let named = [number.to_string(), engine.name.clone(), verdict.into()];
        named.into_iter().chain(counts.map(|count| count.to_string())).chain([first.into()]).collect()
    });
    writeln!(
        out,
        "{}",
        Grid::new(["#", "Engine", "Result", "Passed", "Failed", "Optional lacking", "First failure"], rows)
    )?;
    let mut failures = 0;
    for (engine, outcomes) in engines.iter().zip(all) {
        if let Some(first) = outcomes.iter().find(|outcome| outcome.is_fatal()) {
            write!(out, "\n{}\n{first}", printable(&engine.name))?;
            failures += 1;
        }
    }
    writeln!(out, "\n{} of {} engines can play", engines.len() - failures, engines.len()).map(|()| failures)
}
