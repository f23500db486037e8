//! The three protocol modes: the same session on standard input and output, in one dialect or another.

use std::io::{self, BufWriter, Stdin, StdoutLock};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::resources::Resources;
use crate::book::BookFile;
use crate::dialect;
use crate::rules::Size;
use crate::session::{Session, Setting};
use crate::strategy::{Level, StrategyName};

const EXAMPLES: &str = "\
Examples:
  printf 'play f5\\ngo depth 12\\n' | outflank    One search in the native protocol
  outflank gtp --level 4                        An easier opponent for Quarry or GoGui
  outflank nboard --threads 4 --hash 1024       An analysis engine for NBoard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    resources: Resources,
    /// Playing strength, from 1 (a beginner) to 10 (full strength)
    #[arg(long, value_name = "N", default_value_t)]
    level: Level,
    /// Who chooses the moves: random, minimax, expectimax, mcts or custom (the full engine)
    #[arg(long, value_name = "NAME", default_value_t)]
    strategy: StrategyName,
    /// Search from the first move instead of playing from the opening book
    #[arg(long)]
    no_book: bool,
    /// Your own book, from `outflank book`. The built-in one answers where it has nothing
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The board to start with: 6, 8 or 10. GoGui takes its board size from the engine
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
}

pub fn native(args: Args) -> anyhow::Result<ExitCode> {
    serve(args, BookFile::open, dialect::native::serve)
}

pub fn gtp(args: Args) -> anyhow::Result<ExitCode> {
    serve(args, BookFile::open, dialect::gtp::serve)
}

pub fn nboard(args: Args) -> anyhow::Result<ExitCode> {
    // NBoard's `learn` can make the book.
    serve(args, BookFile::open_or_new, dialect::nboard::serve)
}

fn serve(
    Args { resources, level, strategy, no_book, book, size }: Args,
    open_book: fn(&Path) -> anyhow::Result<BookFile>,
    dialect: fn(Session, Stdin, BufWriter<StdoutLock<'static>>) -> io::Result<()>,
) -> anyhow::Result<ExitCode> {
    let mut session = Session::new(resources.kernel);
    session.new_game(size);
    session.set_book_file(book.as_deref().map(open_book).transpose()?);
    let given = [resources.threads.map(Setting::Threads), resources.hash.map(Setting::Hash)].into_iter().flatten();
    for setting in given.chain([Setting::Level(level), Setting::Strategy(strategy), Setting::OwnBook(!no_book)]) {
        session.set(setting)?;
    }
    dialect(session, io::stdin(), BufWriter::new(io::stdout().lock()))?;
    Ok(ExitCode::SUCCESS)
}
