//! `outflank book grow` and `deepen`: the commands that only search.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::workshop::{self, ROUND, Workshop};
use super::{depths, position};
use crate::cli::inputs::Pasted;
use crate::cli::resources::Resources;
use crate::program::{progress, warn};

/// Add the likeliest lines to a book file, creating it if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book grow my.book --positions 20000 --depth 12
  outflank book grow my.book --positions 25000 --from f5d6c3d3c4

Ctrl-C saves the book and stops; the same command goes on from there.")]
pub struct GrowArgs {
    /// The book file
    book: PathBuf,
    /// Stop when the book holds this many positions
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    positions: usize,
    /// The depth of each search [default: the book's own, or 12 for a new one]
    #[arg(long, value_name = "D", value_parser = depths())]
    depth: Option<u8>,
    /// Grow the lines after this game or board [default: the start position]
    #[arg(long, value_name = "GAME", allow_hyphen_values = true, value_parser = Pasted)]
    from: Option<OsString>,
    /// Go on though the book was scored under other weights
    #[arg(long)]
    mix_weights: bool,
    #[command(flatten)]
    resources: Resources,
}

/// Search a book's positions again, more deeply
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book deepen my.book --depth 20
  outflank book deepen my.book --depth 24 --from f5d6c3d3c4

Ctrl-C saves the book and stops; the same command goes on from there.")]
pub struct DeepenArgs {
    /// The book file
    book: PathBuf,
    /// Search the positions that have had less than this depth [default: the book's own]
    #[arg(long, value_name = "D", value_parser = depths())]
    depth: Option<u8>,
    /// Only the lines after this game or board [default: all, and new positions then get this depth too]
    #[arg(long, value_name = "GAME", allow_hyphen_values = true, value_parser = Pasted)]
    from: Option<OsString>,
    #[command(flatten)]
    resources: Resources,
}

pub fn grow(args: &GrowArgs) -> Result<()> {
    let root = position(args.from.as_deref())?;
    let (editor, name) = (workshop::open_or_new(&args.book, args.depth)?, args.book.display());
    match editor.book.has_these_weights() {
        Some(false) if !args.mix_weights => {
            bail!("{name} was scored under other weights: give those with --weights, or add --mix-weights")
        }
        None if (1..args.positions).contains(&editor.book.positions()) => {
            warn(&format_args!("{name} does not say which weights scored it, and goes on under the present ones"));
        }
        _ => {}
    }
    let mut workshop = Workshop::new(editor, &args.resources)?;
    let unscored = workshop.book().unscored();
    workshop.search_all(&unscored)?;
    let bar = progress(args.positions as u64, "positions");
    while workshop.book().positions() < args.positions && !workshop.is_stopped() {
        let book = workshop.book();
        book.back_up();
        // A round is small beside the book, so that the values which choose its searches are fresh.
        let round = (book.positions() / 16).clamp(4, ROUND).min(args.positions - book.positions());
        let probes = book.probes(&root, round);
        if probes.is_empty() {
            break;
        }
        workshop.search(&probes, |book| bar.set_position(book.positions() as u64));
        workshop.save_if_due()?;
    }
    bar.finish_and_clear();
    workshop.close()
}

pub fn deepen(args: &DeepenArgs) -> Result<()> {
    let root = args.from.as_deref().map(|from| position(Some(from))).transpose()?;
    let mut workshop = Workshop::new(workshop::open(&args.book)?, &args.resources)?;
    let book = workshop.book();
    if root.is_some_and(|root| !book.has(&root)) {
        bail!("{} does not have that position: `outflank book add` adds it", args.book.display());
    }
    let probes = book.deepen(root.as_ref(), args.depth.unwrap_or(book.depth()));
    workshop.search_all(&probes)?;
    workshop.close()
}
