//! `outflank book import` and `export`: books in other programs' formats.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::{batch, edit, workshop};
use crate::book::edax::{self, EDAX_FILE};
use crate::book::{BOOK_FILE, Book, DEFAULT_DEPTH, Editor, Probe, Selection};
use crate::cli::resources::Resources;
use crate::program::{OwnedFile, progress};
use crate::record::{Format, Reader};
use crate::search::Control;

/// Take in a book of Edax or Outflank, or game trees, creating the book file if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book import my.book edax/data/book.dat
  outflank book import my.book repertoire.pgn

Where both books have a position, the deeper search counts, and the lines of both stay.")]
pub struct ImportArgs {
    /// The book file
    book: PathBuf,
    /// The file to take in; its content tells its format
    file: PathBuf,
    #[command(flatten)]
    resources: Resources,
}

/// Write a book in Edax's format, or its lines as game trees
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book export my.book --to edax --out book.dat
  outflank book export my.book --to pgn > lines.pgn")]
pub struct ExportArgs {
    /// The book file
    book: PathBuf,
    /// The format
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// A new file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// Edax's book.dat: whole discs, and no comments or marks
    Edax,
    /// Lines, scores, comments and marks, as a game with variations
    Pgn,
    /// The same in SGF
    Sgf,
}

pub fn import(args: &ImportArgs) -> Result<ExitCode> {
    let other = if EDAX_FILE.describes(&args.file) {
        edax::read(EDAX_FILE.open(&args.file)?).with_context(|| format!("cannot read {}", args.file.display()))?
    } else if BOOK_FILE.describes(&args.file) {
        Book::load(&args.file)?
    } else {
        let editor = Editor::open(&args.book, DEFAULT_DEPTH)?;
        return edit::add_games(editor, [Reader::open(&args.file)], &Selection::default(), &args.resources);
    };
    let mut editor = Editor::open(&args.book, other.depth())?;
    editor.book.merge(other);
    workshop::close(editor, "").map(|()| ExitCode::SUCCESS)
}

pub fn export(args: &ExportArgs) -> Result<()> {
    let is_unreadable = args.to == Target::Edax && args.out.is_none() && io::stdout().is_terminal();
    ensure!(!is_unreadable, "an Edax book is not text: add --out FILE");
    let (mut book, file) = (Book::load(&args.book)?, args.out.as_deref().map(OwnedFile::create).transpose()?);
    if args.to == Target::Edax {
        complete_for_edax(&mut book, &args.resources)?;
    }
    let trees = |output: &mut dyn Write, format| book.trees(|record| writeln!(output, "{}", record.to_text(format)));
    let write = |output: &mut dyn Write| match args.to {
        Target::Edax => edax::write(&book, output),
        Target::Pgn => trees(output, Format::Pgn),
        Target::Sgf => trees(output, Format::Sgf),
    };
    match file {
        Some(mut file) => file.write(|output| Ok(write(output)?)),
        None => {
            let mut output = BufWriter::new(io::stdout().lock());
            Ok(write(&mut output).and_then(|()| output.flush())?)
        }
    }
}

/// Searches what Edax needs and the book lacks. The book's own file stays as it is.
fn complete_for_edax(book: &mut Book, resources: &Resources) -> Result<()> {
    let (mut batch, bar) = (batch(resources)?, progress(0, "searches"));
    loop {
        let probes =
            Some(book.unscored()).filter(|probes| !probes.is_empty()).unwrap_or_else(|| edax::missing_leaves(book));
        if probes.is_empty() {
            bar.finish_and_clear();
            book.back_up();
            return Ok(());
        }
        bar.inc_length(probes.len() as u64);
        Probe::run_all(&probes, &mut batch, &Control::new(), |probe, report| {
            book.add(probe, &report);
            bar.inc(1);
        });
    }
}
