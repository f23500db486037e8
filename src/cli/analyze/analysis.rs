//! `outflank analyze`: the review of each game in the input, as a table with a graph or as a line of JSON.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::convert::{Inputs, complain};
use super::resources::Resources;
use crate::record::{Origin, Record};
use crate::review::{Effort, Review, Tally, Verdict, graph};
use crate::rules::{Color, Move, Position, Score};
use crate::search::{Control, Request, Searcher};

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

/// A reviewed game.
struct Analysis {
    origin: Origin,
    record: Record,
    /// In the order of play.
    verdicts: Vec<Verdict>,
    nodes: u64,
    time: Duration,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut searcher = args.resources.searcher()?;
    let mut status = ExitCode::SUCCESS;
    let mut fail = |message: &dyn std::fmt::Display| {
        complain(message);
        status = ExitCode::FAILURE;
    };
    for mut reader in args.inputs.readers() {
        let (mut skipped, mut wanted) = args.game.map_or((0, usize::MAX), |game| (game.get() - 1, 1));
        while wanted > 0
            && let Some(record) = reader.next()
        {
            let origin = reader.origin().clone();
            // A fault of the whole input has no game number, and is never skipped.
            if skipped > 0 && origin.number > 0 {
                skipped -= 1;
                continue;
            }
            wanted -= 1;
            match record {
                Err(error) => fail(&error),
                Ok(record) if record.game.moves().is_empty() => {
                    fail(&format_args!("{origin}: there are no moves to review; `outflank solve` scores a position"));
                }
                Ok(mut record) => {
                    record.given = args.given.unwrap_or(record.given);
                    let usual = Effort::for_size(record.game.start().size());
                    let effort = Effort {
                        exact_empties: args.exact.unwrap_or(usual.exact_empties),
                        depth: args.depth.unwrap_or(usual.depth),
                    };
                    let analysis = Analysis::new(origin, record, effort, args.last, &mut searcher);
                    writeln!(
                        io::stdout(),
                        "{}",
                        if args.json { analysis.json().to_string() } else { analysis.text() }
                    )?;
                }
            }
        }
        if let Some(game) = args.game.filter(|_| wanted > 0) {
            let last = reader.origin();
            fail(&format_args!("{last}: this is the last game, so there is no game {game}"));
        }
    }
    Ok(status)
}

impl Analysis {
    fn new(
        origin: Origin,
        record: Record,
        effort: Effort,
        last: Option<NonZero<u32>>,
        searcher: &mut Searcher,
    ) -> Self {
        let most_empties = last.map_or(u32::MAX, |last| record.game.position().empties().saturating_add(last.get()));
        let count = record.game.turns().filter(|(position, _)| position.empties() <= most_empties).count();
        let style = ProgressStyle::with_template("reviewing {wide_bar} {pos}/{len} moves").expect("a valid template");
        let bar = ProgressBar::new(count as u64).with_style(style);
        searcher.prepare();
        searcher.clear();
        let (started, mut nodes) = (Instant::now(), 0);
        let search = |position: &Position, request: &Request| {
            Some(searcher.search(position, request, &Control::new(), &mut |_| {}))
                .inspect(|report| nodes += report.nodes)
        };
        let mut verdicts: Vec<_> = bar.wrap_iter(Review::new(&record, effort, search).take(count)).collect();
        verdicts.reverse();
        Self { origin, record, verdicts, nodes, time: started.elapsed() }
    }

    fn player(&self, color: Color) -> String {
        match self.record.names[color as usize].as_str() {
            "" => color.to_string(),
            name => format!("{color} ({name})"),
        }
    }

    fn text(&self) -> String {
        let discs = self.record.result.and_then(|result| result.discs(self.record.game.start().size()));
        let result = discs.map(|[black, white]| format!(", {black}-{white}")).unwrap_or_default();
        let mut text = format!("{} against {}{result}\n\n", self.player(Color::Black), self.player(Color::White));
        text += "  #  side   move    score  best    score    loss\n";
        text.extend(self.verdicts.iter().map(row));
        let _infallible = write!(text, "\n{}\n", graph(&self.verdicts));
        for color in Color::ALL {
            let tally = Tally::of(&self.verdicts, color);
            let mistake = |worst: &Verdict| {
                format!("{}. {} (lost {}, best {})", worst.number, worst.played, worst.loss(), worst.best)
            };
            let worst = tally.worst.iter().map(mistake).collect::<Vec<_>>().join(", ");
            let _infallible = writeln!(
                text,
                "{} lost {} discs, {} of them proven.{}",
                self.player(color),
                tally.loss,
                tally.proven_loss,
                if worst.is_empty() { worst } else { format!("\n  Worst: {worst}") }
            );
        }
        text
    }

    fn json(&self) -> Value {
        let side = |color: Color| {
            let tally = Tally::of(&self.verdicts, color);
            json!({
                "name": self.record.names[color as usize],
                "loss": tally.loss.discs(),
                "proven_loss": tally.proven_loss.discs(),
                "worst": tally.worst.iter().map(|verdict| verdict.number).collect::<Vec<_>>(),
            })
        };
        let judged = |verdict: &Verdict| {
            json!({
                "number": verdict.number,
                "side": verdict.mover.to_string().to_lowercase(),
                "move": verdict.played.to_string(),
                "score": verdict.score.discs(),
                "best": verdict.best.to_string(),
                "best_score": verdict.best_score.discs(),
                "loss": verdict.loss().discs(),
                "proven": verdict.proven,
                "given": verdict.given,
            })
        };
        json!({
            "game": self.origin.number,
            "black": side(Color::Black),
            "white": side(Color::White),
            "moves": self.verdicts.iter().map(judged).collect::<Vec<_>>(),
            "nodes": self.nodes,
            "seconds": self.time.as_secs_f64(),
        })
    }
}

fn row(verdict: &Verdict) -> String {
    let number = if verdict.played == Move::Pass { String::new() } else { verdict.number.to_string() };
    let loss = if verdict.loss() == Score::ZERO { String::new() } else { verdict.loss().to_string() };
    let basis = match (verdict.given, verdict.proven) {
        (true, _) => "given",
        (false, true) => "proven",
        (false, false) => "estimate",
    };
    let Verdict { mover, score, best_score, .. } = verdict;
    let (played, best) = (verdict.played.to_string(), verdict.best.to_string());
    format!("{number:>3}  {mover}  {played:<4}  {score:>+7}  {best:<4}  {best_score:>+7}  {loss:>6}  {basis}\n")
}
