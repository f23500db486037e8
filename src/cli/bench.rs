//! `outflank bench`: speed on a fixed workload. With one thread its node counts are the same on every kernel and
//! every machine, so a refactoring must keep them.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::resources::Resources;
use crate::clock::Limits;
use crate::rules::Position;
use crate::search::{Control, Request, Searcher};

const POSITIONS: usize = 20;
const MIDGAME_EMPTIES: u32 = 40;

/// Measure speed on a fixed workload
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank bench --threads 1
  outflank bench --threads 1 --kernel avx2")]
pub struct Args {
    /// Plies to count from the start position
    #[arg(long, value_name = "DEPTH", default_value_t = 11, value_parser = clap::value_parser!(u32).range(..=16))]
    perft: u32,
    /// Depth of the midgame searches
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..i64::from(MIDGAME_EMPTIES)))]
    depth: u32,
    /// Empty squares in the positions to solve
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=40))]
    empties: u32,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut searcher = args.resources.searcher()?;
    searcher.prepare();
    let mut stdout = io::stdout();
    writeln!(stdout, "kernel {} threads {}", args.resources.kernel, args.resources.threads_or_all())?;
    let mut print = |task: String, (nodes, time): (u64, Duration)| {
        let seconds = time.as_secs_f64();
        writeln!(
            stdout,
            "{task:<12} {nodes:>12} nodes {seconds:>8.3} s {:>8.1} M/s",
            nodes as f64 / seconds.max(1e-9) / 1e6
        )
    };
    let started = Instant::now();
    let leaves = args.resources.kernel.perft(&Position::default(), args.perft, &|| false).unwrap_or_default();
    print(format!("perft {}", args.perft), (leaves, started.elapsed()))?;
    print(format!("midgame {}", args.depth), search_all(&mut searcher, MIDGAME_EMPTIES, Limits::depth(args.depth)))?;
    print(format!("endgame {}", args.empties), search_all(&mut searcher, args.empties, Limits::default()))?;
    Ok(ExitCode::SUCCESS)
}

/// The total nodes and time over positions from seeded random play, each from a cleared table.
fn search_all(searcher: &mut Searcher, empties: u32, limits: Limits) -> (u64, Duration) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(empties.into());
    let mut random_position = || {
        let next = |position: &Position| position.play(*position.legal_moves().choose(&mut random)?).ok();
        std::iter::successors(Some(Position::default()), next).find(|position| position.empties() == empties)
    };
    std::iter::repeat_with(&mut random_position).flatten().take(POSITIONS).fold(
        (0, Duration::ZERO),
        |(nodes, time), position| {
            searcher.clear();
            let report = searcher.search(&position, &Request::new(limits), &Control::new(), &mut |_| {});
            (nodes + report.nodes, time + report.elapsed)
        },
    )
}
