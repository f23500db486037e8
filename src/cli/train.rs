//! `outflank train`: the steps that make the evaluation's weights.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;

use super::resources::Resources;
use crate::eval::{DepthPair, Network};
use crate::kernel::KernelChoice;
use crate::program::{Shard, progress};
use crate::rules::Position;
use crate::search::{Batch, Searcher};
use crate::train::mine::{self, Finding};
use crate::train::starts::Starts;
use crate::train::{fit, order, probcut, selfplay};

/// Self-play searches are tiny, and a table that stays in the cache serves them best.
const SELFPLAY_HASH_MIB: usize = 2;
const MEASURING_HASH_MIB: usize = 16;

/// Make new weights for the evaluation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank train generate games.bin --games 100000
  outflank train fit games.bin --out new.weights
  outflank train probcut games.bin --weights new.weights --out new.weights")]
pub struct Args {
    #[command(subcommand)]
    step: Step,
    /// Decides every random choice
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play and label games; run it again to continue
    Generate {
        /// The training file to write
        out: PathBuf,
        /// Games over all shards
        #[arg(long, default_value_t = 100_000)]
        games: u64,
        /// Search depth for each move and label
        #[arg(long, default_value_t = 6, value_parser = value_parser!(u8).range(1..=60))]
        depth: u8,
        /// Solve positions with at most this many empty squares
        #[arg(long, default_value_t = 14, value_parser = value_parser!(u8).range(..=60))]
        exact: u8,
        /// Play only part I of N, counted from 1
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        /// Search with the hand-made evaluation, to start from nothing
        #[arg(long, conflicts_with = "weights")]
        handmade: bool,
        /// Games or positions, in any format, for some games to start from
        #[arg(long, value_name = "FILE", num_args = 1..)]
        openings: Vec<PathBuf>,
        /// Percent of the games that do
        #[arg(long, value_name = "PERCENT", default_value_t = 35, value_parser = value_parser!(u8).range(..=100))]
        openings_share: u8,
        #[command(flatten)]
        resources: Resources,
    },
    /// Fit the network to training files; run it again to continue
    Fit {
        /// Training files
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The weights file to write
        #[arg(long)]
        out: PathBuf,
        /// Passes over the positions
        #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
        epochs: u32,
        /// Learning rate in percent of the usual one
        #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..=1000))]
        rate: u16,
        /// Percent of each label that comes from the rest of its game: the λ of TD(λ)
        #[arg(long, default_value_t = 85, value_parser = value_parser!(u8).range(..=100))]
        hindsight: u8,
        /// Start from random weights, not the engine's
        #[arg(long, conflicts_with = "weights")]
        fresh: bool,
        /// Threads, which do not change the result [default: every core]
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
        threads: Option<u8>,
    },
    /// Fit the solver's move ordering and print its table
    Order {
        /// A training file to draw positions from
        data: PathBuf,
        /// Lines of play to follow to the end
        #[arg(long, default_value_t = 10_000)]
        walks: u64,
    },
    /// Measure the ProbCut error model and store it with the weights
    Probcut {
        /// A training file to draw positions from
        data: PathBuf,
        /// The weights file to write; if it exists, its network is the one measured
        #[arg(long)]
        out: PathBuf,
        /// Positions to search
        #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(..=1_000_000))]
        positions: u64,
        /// The deepest search short of a solve
        #[arg(long, default_value_t = 14, value_parser = value_parser!(u32).range(1..=60))]
        depth: u32,
        #[command(flatten)]
        resources: Resources,
    },
    /// Find moves that the search misses, as positions for `generate --openings`
    Mine {
        /// Games or positions, in any format
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// Positions to draw from them
        #[arg(long, default_value_t = 1000)]
        positions: u64,
        /// Nodes for the search that is put to the test
        #[arg(long, default_value_t = 200_000, value_parser = value_parser!(u64).range(100..=1 << 40))]
        nodes: u64,
        #[command(flatten)]
        resources: Resources,
    },
}

/// Runs a step. `has_weights` tells whether `--weights` named the standard network.
pub fn run(Args { step, seed }: Args, has_weights: bool) -> Result<ExitCode> {
    let mut stdout = io::stdout();
    match step {
        Step::Generate { out, games, depth, exact, shard, handmade, openings, openings_share, resources } => {
            let (network, starts) = ((!handmade).then(Network::standard), Starts::read(&openings, openings_share)?);
            let job = selfplay::Job { out, games, depth, exact, network, starts, seed, shard };
            let file = job.run(&mut searchers(&resources, SELFPLAY_HASH_MIB)?)?;
            writeln!(stdout, "{} holds {} games", file.path().display(), file.count)?;
        }
        Step::Fit { data, out, epochs, rate, hindsight, fresh, threads } => {
            let start = (!fresh).then(Network::standard);
            let (rate, lambda) = (f32::from(rate) / 100.0, f32::from(hindsight) / 100.0);
            let job = fit::Job { data, out, start, epochs, rate, lambda, seed };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
            pool.install(|| job.run(KernelChoice::best(), &mut stdout))?;
        }
        Step::Order { data, walks } => {
            let mut searcher = Searcher::default();
            searcher.set_hash(1)?;
            write!(stdout, "{}", order::Job { data, walks, seed }.run(&mut searcher)?)?;
        }
        Step::Probcut { data, out, positions, depth, resources } => {
            let job = probcut::Job { data, out, network: has_weights.then(Network::standard), positions, depth, seed };
            let sigma = job.run(&mut searchers(&resources, MEASURING_HASH_MIB)?)?;
            writeln!(stdout, "sigma in discs of a deep score around a shallow one, and the bias of depth 1:")?;
            for empties in [20, 30, 40, 50] {
                let pair = |(shallow, deep)| DepthPair { empties, shallow, deep };
                let column =
                    |depths: (u32, u32)| format!("{}/{}: {:.2}", depths.0, depths.1, sigma.of(pair(depths)) / 100.0);
                let columns = [(0, 2), (2, 4), (4, 8), (8, 12)].map(column).join("  ");
                writeln!(stdout, "{empties} empty: {columns}  bias {:+.2}", sigma.bias_of(pair((0, 1))) / 100.0)?;
            }
        }
        Step::Mine { games, positions, nodes, resources } => {
            print_blind_spots(&games, positions, nodes, seed, &mut searchers(&resources, MEASURING_HASH_MIB)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A searcher for each thread, each with a table of its own.
fn searchers(resources: &Resources, usual_mib: usize) -> Result<Batch> {
    let threads = resources.threads_or_all();
    Ok(Batch::new(resources.kernel, threads, Some(resources.hash.unwrap_or(usual_mib).saturating_mul(threads)))?)
}

/// Prints the position after each missed move, which is where the network needs games, and then the rate.
fn print_blind_spots(games: &[PathBuf], count: u64, nodes: u64, seed: u64, searchers: &mut Batch) -> Result<()> {
    let positions = Starts::read(games, 100)?.sample(count, seed);
    let (progress, mut examined, mut blind) = (progress(positions.len() as u64, "positions"), 0, 0);
    let examine = |searcher: &mut Searcher, position: &Position| mine::examine(searcher, position, nodes);
    searchers.run(&positions, examine, |position, finding| {
        progress.inc(1);
        examined += u32::from(!matches!(finding, Finding::Skipped));
        if let Finding::Blind { missed, by } = finding {
            blind += 1;
            let line = format!("% {missed} was missed by {by} in {position}\n{};", position.play(missed)?);
            progress.suspend(|| writeln!(io::stdout(), "{line}"))?;
        }
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    let rate = 100.0 * f64::from(blind) / f64::from(examined.max(1));
    Ok(writeln!(io::stdout(), "% {blind} blind spots in {examined} open positions: {rate:.2}%")?)
}
