//! `outflank db explore`: the moves played from a position, as a table or as lines of JSON.

use std::fmt::Write as _;
use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::selection::Selection;
use crate::cli::resources::Resources;
use crate::clock::Limits;
use crate::database::{Continuation, Results};
use crate::opening;
use crate::rules::{Move, Position, Score};
use crate::search::{Control, Request};

/// The heads of the columns that [`columns`] fills.
pub const COLUMNS: &str = "  games     won   drawn    lost  points  margin";

/// Show the moves played from a position, however it was reached or turned
#[derive(clap::Args)]
#[command(after_help = "With no position, it is the start. Results are for the side to move.")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Add the engine's score for each move, searched to this depth
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(Args { selection, depth, json, resources }: Args) -> Result<()> {
    let start = Position::start(selection.size);
    let (database, position, filter) = selection.open()?;
    let position = position.unwrap_or(start);
    let found = database.explore(&position, &filter)?;
    let scores = match depth.filter(|_| !found.moves.is_empty()) {
        Some(depth) => scores(&position, found.moves.iter().map(|it| it.played).collect(), depth, &resources)?,
        None => Vec::new(),
    };
    let score = |continuation: &Continuation| scores.iter().find(|it| it.0 == continuation.played).map(|it| it.1);
    let mut text = String::new();
    if json {
        text.extend(found.moves.iter().map(|continuation| json_line(continuation, score(continuation))));
    } else {
        let name = opening::name(&position).map(|name| format!("{name}. ")).unwrap_or_default();
        writeln!(text, "{name}{} to move. {}.", position.turn(), found.total)?;
        if !found.moves.is_empty() {
            writeln!(text, "\nmove{COLUMNS}{}", if depth.is_some() { "   score" } else { "" })?;
        }
        text.extend(found.moves.iter().map(|continuation| row(continuation, score(continuation))));
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn scores(position: &Position, only: Vec<Move>, depth: u32, resources: &Resources) -> Result<Vec<(Move, Score)>> {
    let request = Request { only, multi_pv: usize::MAX, ..Request::new(Limits::depth(depth)) };
    let report = resources.searcher()?.search(position, &request, &Control::new(), &mut |_| {});
    Ok(report.lines.iter().filter_map(|line| Some((*line.moves.first()?, line.score))).collect())
}

fn json_line(Continuation { played, equal, opening, results }: &Continuation, score: Option<Score>) -> String {
    let mut line = json!(results);
    line["move"] = played.to_string().into();
    line["equal"] = equal.iter().map(Move::to_string).collect();
    line["opening"] = json!(opening);
    if let Some(score) = score {
        line["score"] = score.discs().into();
    }
    format!("{line}\n")
}

fn row(Continuation { played, equal, opening, results }: &Continuation, score: Option<Score>) -> String {
    let score = score.map(|score| format!("{:>+8.1}", score.discs())).unwrap_or_default();
    let equal: Vec<_> = equal.iter().map(Move::to_string).collect();
    let equal = if equal.is_empty() { String::new() } else { format!("  (with {})", equal.join(", ")) };
    let name = opening.map(|name| format!("  {name}")).unwrap_or_default();
    format!("{:<4}{}{score}{name}{equal}\n", played.to_string(), columns(results))
}

pub fn columns(results: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = results;
    let share = results.share().map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default();
    let margin = results.margin().map(|margin| format!("{margin:+.1}")).unwrap_or_default();
    format!("{games:>7} {wins:>7} {draws:>7} {losses:>7} {share:>7} {margin:>7}")
}
