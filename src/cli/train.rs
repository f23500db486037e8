//! `outflank train`: the steps that make the evaluation's weights.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;

use super::resources::Resources;
use crate::eval::Network;
use crate::kernel::KernelChoice;
use crate::program::Shard;
use crate::search::Searcher;
use crate::train::{fit, order, probcut, selfplay};

/// Self-play searches are tiny, and a table that stays in the cache serves them best.
const SELFPLAY_HASH_MIB: usize = 1;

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
        /// Percent of each label that comes from the rest of its game
        #[arg(long, default_value_t = 85, value_parser = value_parser!(u8).range(..=100))]
        hindsight: u8,
        /// Start from random weights, not the engine's
        #[arg(long, conflicts_with = "weights")]
        fresh: bool,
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
        /// The weights file to write
        #[arg(long)]
        out: PathBuf,
        /// Positions to search
        #[arg(long, default_value_t = 2000)]
        positions: u64,
        /// The deepest search short of a solve
        #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=60))]
        depth: u32,
    },
}

pub fn run(Args { step, seed }: Args) -> Result<ExitCode> {
    let mut stdout = io::stdout();
    match step {
        Step::Generate { out, games, depth, exact, shard, handmade, resources } => {
            let each =
                Resources { threads: Some(1), hash: resources.hash.or(Some(SELFPLAY_HASH_MIB)), ..resources.clone() };
            let mut searchers =
                (0..resources.threads_or_all()).map(|_| each.searcher()).collect::<Result<Vec<_>, _>>()?;
            if handmade {
                searchers.iter_mut().for_each(|searcher| searcher.set_network(None));
            }
            let job = selfplay::Job { out, games, depth, exact, seed, shard };
            let games = job.run(&mut searchers)?;
            writeln!(stdout, "{} holds {games} games", job.out.display())?;
        }
        Step::Fit { data, out, epochs, rate, hindsight, fresh } => {
            let start = (!fresh).then(Network::standard);
            let (rate, hindsight) = (f32::from(rate) / 100.0, f32::from(hindsight) / 100.0);
            fit::Job { data, out, start, epochs, rate, hindsight, seed }.run(KernelChoice::best(), &mut stdout)?;
        }
        Step::Order { data, walks } => {
            let mut searcher = Searcher::default();
            searcher.set_hash(SELFPLAY_HASH_MIB)?;
            write!(stdout, "{}", order::Job { data, walks, seed }.run(&mut searcher)?)?;
        }
        Step::Probcut { data, out, positions, depth } => {
            let network = Network::standard();
            let spread = probcut::Job { data, out, positions, depth, seed }.run(&mut Searcher::default(), &network)?;
            writeln!(stdout, "standard deviation in discs of a depth-8 score around shallower ones:")?;
            for empties in [12, 20, 30, 40, 50] {
                let deviation =
                    |shallow| format!("depth {shallow}: {:.2}", spread.deviation(empties, shallow, 8) / 100.0);
                writeln!(stdout, "{empties} empty: {}", [0, 2, 4].map(deviation).join("  "))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
