//! `outflank solve`: exact scores for positions, checked against the scores that their file gives.
//!
//! Each position is solved from a cleared table, so its result never depends on its neighbours. A big one gets
//! all the threads, and a run of small ones gets a thread each. Rows come in the order of the input.

mod problem;
mod sheet;

use std::process::ExitCode;

use std::time::Instant;

use self::problem::Problem;
use self::sheet::Sheet;
use super::inputs::{Inputs, arrivals};
use super::resources::Resources;
use crate::search::{Batch, Objective, Request};

/// The table for big positions unless `--hash` says otherwise, in MiB.
const TABLE_MIB: usize = 256;
/// Positions with at most this many empty squares are too small to be worth sharing among threads.
const SMALL_EMPTIES: u32 = 20;

/// Solve positions exactly, and check the scores that their file gives
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank solve problems.obf
  outflank solve --wdl --json games.ggf
  outflank solve --all '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'

A game stands for its last position. Scores are in discs, for the side to move.
The exit status is 1 if a position could not be read or a score in the file is wrong.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Find only whether the side to move wins, draws or loses, which is faster
    #[arg(long)]
    wdl: bool,
    /// Score every move, not only the best
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let request = Request {
        objective: if args.wdl { Objective::Outcome } else { Objective::Margin },
        multi_pv: if args.all { usize::MAX } else { 1 },
        ..Request::default()
    };
    let resources = Resources { hash: args.resources.hash.or(Some(TABLE_MIB)), ..args.resources };
    let mut searcher = resources.searcher()?;
    let mut batch = Batch::new(resources.kernel, resources.threads_or_all(), resources.hash)?;
    let mut sheet = Sheet::new(&request, args.json);

    let problems =
        (1..).zip(args.inputs.records()).map(|(number, found)| found.map(|found| Problem::new(number, found)));
    for arrived in arrivals(problems) {
        let mut arrived = arrived.into_iter().peekable();
        while arrived.peek().is_some() {
            let is_small = |item: &Result<Problem, _>| {
                item.as_ref().is_ok_and(|problem| problem.position.empties() <= SMALL_EMPTIES)
            };
            let small: Vec<_> = std::iter::from_fn(|| arrived.next_if(is_small)?.ok()).collect();
            batch.prepare(small.len());
            let started = Instant::now();
            batch.run(
                &small,
                |searcher, problem| problem.solve(searcher, &request, &mut |_| {}),
                |problem, solution| sheet.add(problem, &solution),
            )?;
            sheet.charge(started.elapsed());
            match arrived.next() {
                Some(Ok(problem)) => {
                    searcher.prepare();
                    searcher.clear();
                    let solution = problem.solve(&mut searcher, &request, &mut sheet.watch(&problem));
                    sheet.charge(solution.report.elapsed);
                    sheet.add(&problem, &solution)?;
                }
                Some(Err(error)) => sheet.refuse(&error),
                None => {}
            }
        }
    }
    Ok(sheet.finish()?)
}
