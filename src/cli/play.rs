//! `outflank play`: a game in the terminal between any two of people and strategies.

mod command;
mod files;
mod keyboard;
mod player;
mod screen;
mod state;
mod table;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::inputs::Pasted;
use super::resources::Resources;
use crate::book::BookFile;
use crate::clock::{Clock, Limits, parse_seconds};
use crate::record::Record;
use crate::rules::{Game, Position, Size};
use crate::session::{Session, Setting};
use crate::strategy::Level;
use files::Files;
use player::{Player, Seat};
use state::State;
use table::Table;

/// Play a game in the terminal
///
/// Each side is human or a strategy: random, minimax, expectimax, mcts or custom (the full engine). A number after
/// a colon sets that side's strength: the depth of minimax and expectimax, the iterations of mcts, the level of
/// custom. During the game, type help for the commands.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank play human custom:3
  outflank play human human --clock 5:00+2
  outflank play minimax:2 mcts:1000 --size 6 --seed 1
  outflank play custom human --load game.ggf")]
pub struct Args {
    /// Who plays Black and moves first
    black: Player,
    /// Who plays White
    white: Player,
    /// Squares along an edge: 6, 8 or 10
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    /// How well custom plays, from 1 to 10
    #[arg(long, value_name = "N", default_value_t)]
    level: Level,
    /// A clock for each side, as SECONDS[+INCREMENT] or M:SS[+INCREMENT]; running out loses the game
    #[arg(long, value_name = "TIME")]
    clock: Option<Clock>,
    /// Seconds that the computer may think about a move [default: 1 for custom, if nothing else limits it]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Plies that the computer may look ahead
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Makes the computer's random choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Do not use the opening book
    #[arg(long)]
    no_book: bool,
    /// Your own book, from `outflank book`. The built-in one answers where it has nothing
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Go on from the game or position in this file, or from these moves
    #[arg(long, value_name = "GAME", allow_hyphen_values = true, value_parser = Pasted)]
    load: Option<OsString>,
    /// Save the game to this new file on leaving, even at a hang-up; the extension gives the format
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let record = match &args.load {
        Some(source) => files::load(source.as_ref(), args.size)?,
        None => Record::new(Game::new(Position::start(args.size))),
    };
    let limits = Limits { move_time: args.time, depth: args.depth, ..Limits::default() };
    let seats = [args.black, args.white].map(|player| Seat::new(player, args.level, limits));
    let files = Files::new(args.save.as_deref())?;
    Table::new(session(&args)?, seats, State::new(record, args.clock), files)?.run()?;
    Ok(ExitCode::SUCCESS)
}

fn session(args: &Args) -> anyhow::Result<Session> {
    let mut session = Session::new(args.resources.kernel);
    session.set_book_file(args.book.as_deref().map(BookFile::open).transpose()?);
    let settings =
        [Setting::Threads(args.resources.threads_or_all()), Setting::Seed(args.seed), Setting::OwnBook(!args.no_book)];
    settings.into_iter().chain(args.resources.hash.map(Setting::Hash)).try_for_each(|setting| session.set(setting))?;
    Ok(session)
}
