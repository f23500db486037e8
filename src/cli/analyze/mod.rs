//! `outflank analyze`: the review of each game in the input, as a table with a graph or as a line of JSON.
//!
//! A lone game gets all the threads, and a run of games gets a thread each. Reviews come in the order of the input.

mod analysis;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use self::analysis::{Analysis, Assignment};
use super::inputs::{Inputs, arrivals};
use super::resources::Resources;
use crate::program::{complain, progress};
use crate::record::{Origin, Reader, Record};
use crate::review::{Effort, estimators};
use crate::search::{Batch, Searcher};

/// With fewer games than this for each thread, too many threads would wait for the last game.
const GAMES_A_THREAD: usize = 4;

/// Review a game: each move's score, the best move and the discs lost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank analyze saved.ggf
  outflank analyze f5d6c3d3c4f4f6f3e6e7d7g6 --depth 18
  outflank analyze WTH_2024.wtb --game 17 --json
  outflank analyze xot-game.txt --given 8

Scores are in discs, for the side that moved.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Review only this game of each input, counting from 1 [default: every game]
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Solve positions with at most this many empty squares [default: 22; 16 on 10x10]
    #[arg(long, value_name = "EMPTIES")]
    exact: Option<u32>,
    /// Search earlier positions to this depth [default: 14; 10 on 6x6, 6 on 10x10]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Review only the last N moves
    #[arg(long, value_name = "N")]
    last: Option<NonZero<u32>>,
    /// Blame nobody for the first N moves; 8 for XOT [default: what the record says]
    #[arg(long, value_name = "N")]
    given: Option<usize>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { inputs, game, exact, depth, last, given, json, resources } = args;
    let threads = resources.threads_or_all();
    let mut searcher = resources.searcher()?;
    let mut estimators = estimators(resources.kernel, threads)?;
    let assign = move |(origin, mut record): (Origin, Record)| {
        ensure!(
            !record.game.moves().is_empty(),
            "{origin}: there are no moves to review; `outflank solve` scores a position"
        );
        record.given = given.unwrap_or(record.given);
        let usual = Effort::for_size(record.game.start().size());
        let effort =
            Effort { exact_empties: exact.unwrap_or(usual.exact_empties), depth: depth.unwrap_or(usual.depth) };
        Ok(Assignment::new(origin.number, record, effort, last))
    };
    let games: Box<dyn Iterator<Item = Result<_>> + Send> = match game {
        Some(number) => Box::new(inputs.readers().map(move |reader| numbered(reader, number.get()))),
        None => Box::new(inputs.records().map(|found| Ok(found?))),
    };
    let mut status = ExitCode::SUCCESS;
    for arrived in arrivals(games.map(move |found| found.and_then(assign))) {
        let bar = progress(arrived.iter().flatten().map(|game| game.review.moves() as u64).sum(), "moves");
        let review = |searcher: &mut Searcher, estimators: Option<&mut Batch>, game: &Result<Assignment>| {
            let analysis = Analysis::new(game.as_ref().ok()?, searcher, estimators, &bar);
            Some(if json { analysis.json().to_string() } else { analysis.text() })
        };
        let mut print = |game: &Result<Assignment>, text: Option<String>| {
            if let Err(fault) = game {
                bar.suspend(|| complain(fault));
                status = ExitCode::FAILURE;
            }
            text.map_or(Ok(()), |text| bar.suspend(|| writeln!(io::stdout(), "{text}")))
        };
        if threads > 1 && arrived.len() >= GAMES_A_THREAD * threads {
            estimators.run(&arrived, |estimator, game| review(estimator, None, game), print)?;
        } else {
            arrived.iter().try_for_each(|game| print(game, review(&mut searcher, Some(&mut estimators), game)))?;
        }
    }
    Ok(status)
}

/// One game of an input, whatever is wrong with the others.
fn numbered(mut reader: Reader, number: usize) -> Result<(Origin, Record)> {
    while let Some(record) = reader.next() {
        // A fault of the whole input has no game number.
        if [0, number].contains(&reader.origin().number) {
            return Ok((reader.origin().clone(), record?));
        }
    }
    Err(anyhow!("{}: this is the last game, so there is no game {number}", reader.origin()))
}
