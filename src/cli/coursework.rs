//! `outflank move`: one position in and one line out, as coursework assignments ask.
//!
//! The line always describes a finished pass of the search, so its value is the minimax value at its depth.

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use crossbeam_channel::bounded;

use super::resources::Resources;
use crate::clock::{Limits, parse_seconds};
use crate::protocol::coursework::{Answer, Question};
use crate::rules::{Color, Move, Position};
use crate::search::{Control, Objective, Request, Searcher};

/// Time kept back for starting and ending the program.
const RESERVE: Duration = Duration::from_millis(50);

/// Read one position and print one line, in the coursework format
///
/// Standard input holds eight rows of . (free), + (Black) and - (White), then a line with + or - for the side to
/// move. The value is that of alpha-beta over Black's discs minus White's, with 100 for a game that Black has won,
/// -100 for White and 0 for a draw.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank move --time 5 < board.txt
  outflank move --depth 8 < board.txt

The answer looks like: move c 4 nodes 123345 depth 12 minimax 27")]
pub struct Args {
    /// Seconds to search, unless the depth or the end of the game is reached first
    #[arg(long, value_name = "S", default_value = "180", value_parser = parse_seconds)]
    time: Duration,
    /// Plies to search; passes do not count
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Question(position) = Question::read(io::stdin().lock())?;
    let answer = if position.can_place() {
        let time = args.time - RESERVE.min(args.time / 10);
        search(&mut args.resources.searcher()?, &position, args.depth, time)
    } else {
        Answer::default()
    };
    writeln!(io::stdout(), "{answer}")?;
    Ok(ExitCode::SUCCESS)
}

fn search(searcher: &mut Searcher, position: &Position, depth: Option<u32>, time: Duration) -> Answer {
    let request = Request { objective: Objective::DiscCount, ..Request::new(Limits { depth, ..Limits::default() }) };
    let (control, mut finished) = (Control::new(), None);
    // A timer stops the search, because one that knew its time would answer a forced move without valuing it.
    let report = thread::scope(|scope| {
        let (_searching, ended) = bounded::<()>(0);
        let timed = control.clone();
        scope.spawn(move || {
            ended.recv_timeout(time).ok();
            timed.stop();
        });
        searcher.search(position, &request, &control, &mut |report| finished = Some(report.best().clone()))
    });
    let line = finished.as_ref().unwrap_or(report.best());
    let for_black = if position.turn() == Color::Black { line.score } else { -line.score };
    Answer {
        square: line.moves.first().copied().and_then(Move::square),
        nodes: report.nodes,
        depth: line.depth,
        minimax: for_black.hundredths() / 100,
    }
}
