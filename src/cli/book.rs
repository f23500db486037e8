//! `outflank book`: grows a book, lists a position's moves, and makes balanced openings for matches.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::resources::Resources;
use crate::book::{Book, Openings};
use crate::program::{progress, save};
use crate::record::Reader;
use crate::rules::{Position, Score, Size};
use crate::search::{Batch, Control};

const DEFAULT_DEPTH: u8 = 12;

/// Grow an opening book, look into one, or make balanced openings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book list f5d6c3
  outflank book grow my.book --positions 20000 --depth 12
  outflank book list f5 --book my.book
  outflank book openings --count 2000 > openings.txt")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Grow(GrowArgs),
    List(ListArgs),
    Openings(OpeningsArgs),
}

/// Add the likeliest lines to a book file, creating it if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book grow my.book --positions 20000 --depth 12
  outflank book grow my.book --positions 25000 --from f5d6c3d3c4

Ctrl-C saves the book and stops; the same command goes on from there.")]
struct GrowArgs {
    /// The book file
    file: PathBuf,
    /// Stop when the book holds this many positions
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    positions: usize,
    /// The depth of each search [default: the book's own, or 12 for a new one]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
    /// Grow the lines after this game or board [default: the start position]
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    from: Option<OsString>,
    #[command(flatten)]
    resources: Resources,
}

/// List the book's moves in a position, best first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book list
  outflank book list f5d6c3 --book my.book")]
struct ListArgs {
    /// A game or a board, pasted or in a file [default: the start position]
    #[arg(allow_hyphen_values = true)]
    game: Option<OsString>,
    /// A book file [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

/// Print balanced openings, one transcript a line, no two alike even when turned or mirrored
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book openings --count 2000 > openings.txt
  outflank book openings --size 6 --moves 6 --count 100")]
struct OpeningsArgs {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=30))]
    moves: u8,
    /// The largest lead, in discs, that counts as balanced
    #[arg(long, value_name = "DISCS", default_value_t = 2)]
    margin: u8,
    /// The depth of the search that judges an opening
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH, value_parser = clap::value_parser!(u8).range(1..=60))]
    depth: u8,
    /// The board size: 6, 8 or 10
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    /// The seed of the random lines
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::Grow(args) => grow(args),
        Command::List(args) => list(args),
        Command::Openings(args) => openings(&args),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn grow(args: GrowArgs) -> anyhow::Result<()> {
    let root = position(args.from)?;
    let mut book = if args.file.exists() { load(&args.file)? } else { Book::new(args.depth.unwrap_or(DEFAULT_DEPTH)) };
    if let Some(depth) = args.depth.filter(|&depth| u32::from(depth) != book.depth()) {
        bail!("{} has depth {}, and scores from depth {depth} would not compare", args.file.display(), book.depth());
    }

    let (mut batch, control) = (batch(&args.resources)?, Control::new());
    let on_interrupt = control.clone();
    ctrlc::set_handler(move || on_interrupt.stop())?;
    let bar = progress(args.positions as u64, "positions");
    while book.positions() < args.positions && !control.is_stopped() {
        // A round is small beside the book, so that the values which choose its searches are fresh.
        let round = (book.positions() / 16).clamp(4, 1024).min(args.positions - book.positions());
        let probes = book.probes(&root, round);
        if probes.is_empty() {
            break;
        }
        batch.run(
            &probes,
            |searcher, probe| {
                let search = || searcher.search(&probe.position, &probe.request, &control, &mut |_| {});
                (!control.is_stopped()).then(search).filter(|_| !control.is_stopped())
            },
            |probe, report| {
                report.inspect(|report| book.add(probe, report));
                bar.set_position(book.positions() as u64);
                anyhow::Ok(())
            },
        )?;
        book.back_up();
        save(&args.file, &book.to_bytes())?;
    }
    bar.finish_and_clear();
    let ending = if control.is_stopped() { "; stopped, and the same command goes on" } else { "" };
    Ok(writeln!(io::stdout(), "{}: {}{ending}", args.file.display(), summary(&book))?)
}

fn list(args: ListArgs) -> anyhow::Result<()> {
    let position = position(args.game)?;
    let loaded = args.book.as_deref().map(load).transpose()?;
    let book = loaded.as_ref().unwrap_or_else(|| Book::embedded());
    let (moves, mut output) = (book.moves(&position), io::stdout().lock());
    let finding = if moves.is_empty() { "not in the book".to_owned() } else { format!("{} to move", position.turn()) };
    writeln!(output, "{finding} ({})\n", summary(book))?;
    for (played, score) in moves {
        // The main line: this move, and then the book's best as far as it goes.
        let best_after = |(position, played): &(Position, _)| {
            let next = position.play(*played).ok()?;
            book.moves(&next).first().map(|&(best, _)| (next, best))
        };
        let line = std::iter::successors(Some((position, played)), best_after).map(|(_, played)| played.to_string());
        writeln!(output, "{:<4} {score:>+7}  {}", played.to_string(), line.collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

fn openings(args: &OpeningsArgs) -> anyhow::Result<()> {
    let (mut batch, bar) = (batch(&args.resources)?, progress(args.count as u64, "openings"));
    let mut source = Openings::new(args.size, args.moves.into(), args.seed);
    let (margin, mut found) = (Score::from_discs(args.margin.into()), 0);
    while found < args.count {
        let candidates = source.candidates();
        ensure!(!candidates.is_empty(), "found only {found} balanced openings: allow more --moves or a wider --margin");
        batch.run(
            &candidates,
            |searcher, game| Openings::is_level(searcher, game.position(), args.depth.into(), margin),
            |game, is_level| {
                if is_level && found < args.count {
                    found += 1;
                    bar.inc(1);
                    bar.suspend(|| writeln!(io::stdout(), "{}", game.transcript()))?;
                }
                io::Result::Ok(())
            },
        )?;
    }
    Ok(())
}

fn position(game: Option<OsString>) -> anyhow::Result<Position> {
    let Some(game) = game else { return Ok(Position::default()) };
    let position = *Reader::open(game).only()?.game.position();
    ensure!(position.size() == Size::Eight, "a book holds only 8x8 positions");
    Ok(position)
}

fn load(path: &Path) -> anyhow::Result<Book> {
    let read = || anyhow::Ok(Book::from_bytes(&fs::read(path)?)?);
    read().with_context(|| path.display().to_string())
}

fn summary(book: &Book) -> String {
    format!("{} positions, depth {}", book.positions(), book.depth())
}

fn batch(resources: &Resources) -> anyhow::Result<Batch> {
    Ok(Batch::new(resources.kernel, resources.threads_or_all(), resources.hash)?)
}
