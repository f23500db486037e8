//! `outflank book openings`: balanced openings for matches.

use std::io::{self, Write};

use anyhow::ensure;

use super::{batch, depths};
use crate::book::{DEFAULT_DEPTH, Openings};
use crate::cli::resources::Resources;
use crate::program::progress;
use crate::rules::{Score, Size};

/// Print balanced openings, one transcript a line, no two alike even when turned or mirrored
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book openings --count 2000 > openings.txt
  outflank book openings --size 6 --moves 6 --count 100")]
pub struct Args {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=30))]
    moves: u8,
    /// The largest lead, in discs, that counts as balanced
    #[arg(long, value_name = "DISCS", default_value_t = 2)]
    margin: u8,
    /// The depth of the search that judges an opening
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH, value_parser = depths())]
    depth: u8,
    /// The board size: 6, 8 or 10
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    /// The seed of the random lines
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut batch, bar) = (batch(&args.resources)?, progress(args.count as u64, "openings"));
    let mut source = Openings::new(args.size, args.moves.into(), args.seed);
    let (margin, mut found) = (Score::from_discs(args.margin.into()), 0);
    while found < args.count {
        let candidates = source.candidates();
        ensure!(!candidates.is_empty(), "found only {found} balanced openings: allow more --moves or a wider --margin");
        batch.run(
            &candidates,
            |searcher, game| Openings::is_level(searcher, game.position(), args.depth.into(), margin),
            |game, is_level| {
                if is_level && found < args.count {
                    found += 1;
                    bar.inc(1);
                    bar.suspend(|| writeln!(io::stdout(), "{}", game.transcript()))?;
                }
                io::Result::Ok(())
            },
        )?;
    }
    Ok(())
}
