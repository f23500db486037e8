//! `outflank analyze`: the review of each game in the input, as a table with a graph, a line of JSON or an annotated
//! game; or one summary of a player's games.
//!
//! A lone game gets all the threads, and a run of games gets a thread each. Reviews come in the order of the input.

mod analysis;
mod player;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::analysis::{Analysis, Assignment};
pub(super) use self::player::Player;
use super::inputs::{Inputs, arrivals};
use super::resources::Resources;
use crate::program::{complain, progress};
use crate::record::{Format, Origin, Record};
use crate::review::{Effort, Summary, annotate, estimators};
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
  outflank analyze saved.ggf --to pgn > annotated.pgn
  outflank analyze club.pgn --player 'Imre Leader'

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
    /// Blame nobody for the first N moves; 8 for XOT [default: what the record says, or 8 if they look given]
    #[arg(long, value_name = "N")]
    given: Option<usize>,
    /// Review only this player's games, and sum them up: discs lost by phase, and mistakes that recur
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print each game with its scores, marks and better lines
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with = "json")]
    #[arg(value_parser = PossibleValuesParser::new(["pgn", "sgf"]).try_map(|name| clap::ValueEnum::from_str(&name, true) as Result<Format, _>))]
    to: Option<Format>,
    /// Print a line of JSON for each game, or for the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { inputs, game, exact, depth, last, given, player, to, json, resources } = args;
    let mut games = inputs.chosen(game);
    let mut printer = Printer { to, json, summed_up: None };
    if let Some(sought) = player {
        let (player, theirs) = Player::find(&sought, games)?;
        games = Box::new(theirs.into_iter());
        printer.summed_up = to.is_none().then(|| (player, Summary::default()));
    }
    let assign = move |(origin, record): (Origin, Record)| {
        ensure!(
            !record.game.moves().is_empty(),
            "{origin}: there are no moves to review; `outflank solve` scores a position"
        );
        let usual = Effort::for_size(record.game.start().size());
        let effort =
            Effort { exact_empties: exact.unwrap_or(usual.exact_empties), depth: depth.unwrap_or(usual.depth) };
        Ok(Assignment::new(origin, record, effort, last, given))
    };
    let status = review_all(games.map(move |found| found.and_then(assign)), &resources, &mut printer)?;
    if let Some((player, summary)) = printer.summed_up {
        writeln!(io::stdout(), "{}", if json { player.json(&summary).to_string() } else { player.text(&summary) })?;
    }
    Ok(status)
}

fn review_all(
    games: impl Iterator<Item = Result<Assignment>> + Send + 'static,
    resources: &Resources,
    printer: &mut Printer,
) -> Result<ExitCode> {
    let threads = resources.threads_or_all();
    let (mut searcher, mut estimators) = (resources.searcher()?, estimators(resources.kernel, threads)?);
    let mut status = ExitCode::SUCCESS;
    for arrived in arrivals(games) {
        let bar = progress(arrived.iter().flatten().map(|game| game.review.moves() as u64).sum(), "moves");
        let review = |searcher: &mut Searcher, estimators: Option<&mut Batch>, game: &Result<Assignment>| {
            Some(Analysis::new(game.as_ref().ok()?, searcher, estimators, &bar))
        };
        let mut print = |game: &Result<Assignment>, analysis: Option<Analysis>| {
            if let Err(fault) = game {
                bar.suspend(|| complain(fault));
                status = ExitCode::FAILURE;
            }
            let text = analysis.and_then(|analysis| printer.take(&analysis));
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

/// What becomes of each review.
struct Printer {
    to: Option<Format>,
    json: bool,
    summed_up: Option<(Player, Summary)>,
}

impl Printer {
    /// The text of a review, unless it only goes into the summary.
    fn take(&mut self, analysis: &Analysis) -> Option<String> {
        let Analysis { origin, record, verdicts, .. } = analysis;
        if let Some((player, summary)) = &mut self.summed_up {
            player.colors(record).for_each(|color| summary.add(origin, record, color, verdicts));
            return None;
        }
        Some(match self.to {
            Some(format) => annotate(record, verdicts).to_text(format),
            None if self.json => analysis.json().to_string(),
            None => analysis.text(),
        })
    }
}
