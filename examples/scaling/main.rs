//! Measures how the solver's work and the pool's traffic grow with threads, and estimates the speed-up on more cores
//! than this machine has by replaying a recorded search.
//!
//!     cargo run --release --example scaling -- positions.obf

mod replay;
mod trace;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use outflank::record::Reader;
use outflank::rules::Position;
use outflank::search::{Control, Request, Searcher};
use sysinfo::{ProcessesToUpdate, System};
use trace::Trace;

#[derive(Parser)]
struct Args {
    /// Positions to solve
    file: PathBuf,
    /// The numbers of threads to compare with one, and of cores to simulate
    #[arg(long, value_delimiter = ',', default_value = "2,8,32,64")]
    threads: Vec<usize>,
    /// The table's size in MiB
    #[arg(long, default_value_t = 256)]
    hash: usize,
}

struct Cost {
    nodes: f64,
    seconds: f64,
    cpu_seconds: f64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let positions = Reader::from_path(&args.file).map(|record| Ok(*record?.game.position()));
    let positions: Vec<Position> = positions.collect::<Result<_>>()?;
    let mut searcher = Searcher::default();
    searcher.set_hash(args.hash)?;
    trace::install()?;

    let alone = measure(&mut searcher, 1, &positions)?;
    // Two threads search nearly the tree of one, and unlike one they mark its split points.
    let trees = record(&mut searcher, 2, &positions);
    println!("one thread: {:.0} nodes, {:.2} s", alone.nodes, alone.seconds);
    println!("         against one thread          for each million nodes          estimated");
    println!("threads  nodes  CPU time  speed      offers  shared writes  wake-ups  speed-up");
    for &threads in &args.threads {
        let (cost, traces) = (measure(&mut searcher, threads, &positions)?, record(&mut searcher, threads, &positions));
        let total = |count: fn(&Trace) -> u64| traces.iter().map(count).sum::<u64>() as f64;
        let rate = |count| 1e6 * total(count) / total(|trace| trace.nodes);
        let span: u64 = trees.iter().map(|tree| replay::span(tree, threads)).sum();
        let parallelism = trees.iter().map(|tree| tree.nodes).sum::<u64>() as f64 / span as f64;
        println!(
            "{threads:>7}  {:>5.2}  {:>8.2}  {:>5.2}      {:>6.0}  {:>13.1}  {:>8.2}  {:>8.1}",
            cost.nodes / alone.nodes,
            cost.cpu_seconds / alone.cpu_seconds,
            alone.seconds / cost.seconds,
            rate(|trace| trace.splits.len() as u64),
            rate(Trace::shared_writes),
            rate(|trace| trace.wake_ups),
            // A replay cannot see the transpositions that threads miss, so it is charged the measured extra nodes.
            parallelism * (alone.nodes / cost.nodes).min(1.0),
        );
    }
    Ok(())
}

fn solve(searcher: &mut Searcher, position: &Position) -> u64 {
    searcher.clear();
    searcher.search(position, &Request::default(), &Control::new(), &mut |_| {}).nodes
}

fn measure(searcher: &mut Searcher, threads: usize, positions: &[Position]) -> Result<Cost> {
    searcher.set_threads(threads);
    searcher.prepare();
    let (started, cpu_before) = (Instant::now(), cpu_seconds()?);
    let nodes = positions.iter().map(|position| solve(searcher, position) as f64).sum();
    Ok(Cost { nodes, seconds: started.elapsed().as_secs_f64(), cpu_seconds: cpu_seconds()? - cpu_before })
}

fn record(searcher: &mut Searcher, threads: usize, positions: &[Position]) -> Vec<Trace> {
    searcher.set_threads(threads);
    positions.iter().map(|position| Trace::record(|| solve(searcher, position))).collect()
}

fn cpu_seconds() -> Result<f64> {
    let (mut system, pid) = (System::new()?, sysinfo::get_current_pid()?);
    system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
    Ok(system.process(pid).context("this process has no statistics")?.accumulated_cpu_time() as f64 / 1e3)
}
