//! Measures how close limited searches come to the exact scores of an OBF file.
//!
//!     cargo run --release --example accuracy -- hard-30.obf --time 0.05

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::Parser;
use outflank::clock::{Limits, parse_seconds};
use outflank::record::Reader;
use outflank::search::{Control, Request, Searcher};

#[derive(Parser)]
struct Args {
    /// Positions with exact scores for their moves
    file: PathBuf,
    /// Seconds for each position
    #[arg(long, value_parser = parse_seconds, required_unless_present = "nodes")]
    time: Option<Duration>,
    /// Nodes for each position
    #[arg(long)]
    nodes: Option<u64>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let request = Request::new(Limits { move_time: args.time, nodes: args.nodes, ..Limits::default() });
    let mut searcher = Searcher::default();
    searcher.prepare();
    let (mut positions, mut error, mut best_moves) = (0.0, 0.0, 0.0);
    for record in Reader::from_path(&args.file) {
        let record = record?;
        let exact = record.move_scores.iter().map(|&(_, score)| score).max().context("a position has no scores")?;
        searcher.clear();
        let report = searcher.search(record.game.position(), &request, &Control::new(), &mut |_| {});
        positions += 1.0;
        error += (report.best().score - exact).discs().abs();
        best_moves += f64::from(report.best_move().is_some_and(|found| record.move_scores.contains(&(found, exact))));
    }
    println!(
        "{positions} positions: mean error {:.2} discs, best move {:.1}%",
        error / positions,
        100.0 * best_moves / positions
    );
    Ok(())
}
