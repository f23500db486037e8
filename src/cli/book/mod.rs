//! `outflank book`: makes, edits, lists and exchanges opening books, and makes balanced openings for matches.

mod edit;
mod exchange;
mod grow;
mod list;
mod openings;
mod workshop;

use std::ffi::OsStr;
use std::process::ExitCode;

use anyhow::Result;

use super::resources::Resources;
use crate::book::{Book, check_size};
use crate::record::Reader;
use crate::rules::{Game, Position};
use crate::search::Batch;

/// Make and keep your own opening book, look into one, or make balanced openings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book list f5d6c3
  outflank book add my.book f5d6c3d3c4 games.pgn
  outflank book grow my.book --positions 20000
  outflank book import my.book book.dat
  outflank play human custom --book my.book
  outflank book openings --count 2000 > openings.txt")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    Add(edit::AddArgs),
    Grow(grow::GrowArgs),
    Deepen(grow::DeepenArgs),
    Remove(edit::RemoveArgs),
    Comment(edit::CommentArgs),
    Mark(edit::MarkArgs),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Openings(openings::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Add(args) => return edit::add(args),
        Command::Import(args) => return exchange::import(&args),
        Command::List(args) => list::run(&args),
        Command::Grow(args) => grow::grow(&args),
        Command::Deepen(args) => grow::deepen(&args),
        Command::Remove(args) => edit::remove(&args),
        Command::Comment(args) => edit::comment(&args),
        Command::Mark(args) => edit::mark(&args),
        Command::Export(args) => exchange::export(&args),
        Command::Openings(args) => openings::run(&args),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn depths() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=60)
}

/// One game or board, pasted or in a file.
fn line(argument: &OsStr) -> Result<Game> {
    let game = Reader::open(argument).only()?.game;
    check_size(game.position()).map(|()| game)
}

fn position(argument: Option<&OsStr>) -> Result<Position> {
    argument.map_or(Ok(Position::default()), |argument| Ok(*line(argument)?.position()))
}

fn summary(book: &Book) -> String {
    format!("{} positions, depth {}", book.positions(), book.depth())
}

fn batch(resources: &Resources) -> Result<Batch> {
    Ok(Batch::new(resources.kernel, resources.threads_or_all(), resources.hash)?)
}
