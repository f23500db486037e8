//! `outflank book add`, `remove`, `comment` and `mark`: the player's own lines.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::workshop::{self, Workshop};
use super::{depths, line};
use crate::book::{Book, Editor, Selection, check_size};
use crate::cli::inputs::{Inputs, Pasted, side};
use crate::cli::resources::Resources;
use crate::program::complain;
use crate::record::{Reader, Record};
use crate::rules::{Color, Game};

/// Add the lines of games to a book file, creating it if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book add my.book f5d6c3d3c4f4
  outflank book add my.book tiger.pgn --repertoire black
  outflank book add my.book WTH_*.wtb --moves 30 --min-games 10

Variations and comments are kept. The lines are saved at once, and then each new position is searched. Ctrl-C saves \
the book and stops; the same command goes on from there.")]
pub struct AddArgs {
    /// The book file
    book: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// Only the first N moves of each line
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// Only the positions that at least N of the games reach, by any order of moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Mark this side's moves as the repertoire: black or white
    #[arg(long, value_name = "SIDE", value_parser = side)]
    repertoire: Option<Color>,
    /// The depth of each search [default: the book's own, or 12 for a new one]
    #[arg(long, value_name = "D", value_parser = depths())]
    depth: Option<u8>,
    #[command(flatten)]
    resources: Resources,
}

/// A book and one of its lines.
#[derive(clap::Args)]
struct Spot {
    /// The book file
    book: PathBuf,
    /// A game, pasted or in a file
    #[arg(allow_hyphen_values = true, value_parser = Pasted)]
    line: OsString,
}

/// Remove a line's last move from a book, with the positions that only it leads to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book remove my.book f5d6c3d3c4b3")]
pub struct RemoveArgs {
    #[command(flatten)]
    spot: Spot,
}

/// Comment on the position after a line, adding the line if need be
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book comment my.book f5d6c3d3c4 'The Tiger. Expect f4.'")]
pub struct CommentArgs {
    #[command(flatten)]
    spot: Spot,
    /// The comment, which replaces the one before; an empty one removes it
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    resources: Resources,
}

/// Mark a line's last move as part of your repertoire, adding the line if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book mark my.book f5d6c3
  outflank book mark my.book f5d6c3 --clear

`outflank book add --repertoire` marks all of one side's moves.")]
pub struct MarkArgs {
    #[command(flatten)]
    spot: Spot,
    /// Take the mark away
    #[arg(long)]
    clear: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn add(args: AddArgs) -> Result<ExitCode> {
    let editor = workshop::open_or_new(&args.book, args.depth)?;
    let selection = Selection { moves: args.moves, repertoire: args.repertoire, min_games: args.min_games };
    add_games(editor, args.inputs.readers(), &selection, &args.resources)
}

/// Adds the games that can be read, and reports the others.
pub fn add_games(
    mut editor: Editor,
    readers: impl IntoIterator<Item = Reader>,
    selection: &Selection,
    resources: &Resources,
) -> Result<ExitCode> {
    let (mut records, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for mut reader in readers {
        while let Some(record) = reader.next() {
            let check =
                |record: Record| check_size(record.game.start()).map(|()| record).context(reader.origin().clone());
            match record.map_err(Into::into).and_then(check) {
                Ok(record) => records.push(record),
                Err(cause) => {
                    complain(&cause);
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    if records.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    editor.book.add_games(&records, selection);
    drop(records);
    let probes = editor.book.unscored();
    let mut workshop = Workshop::new(editor, resources)?;
    workshop.search_all(&probes)?;
    workshop.close().map(|()| status)
}

pub fn remove(RemoveArgs { spot }: &RemoveArgs) -> Result<()> {
    let (game, mut editor) = (line(&spot.line)?, workshop::open(&spot.book)?);
    let removed = editor.book.remove(&game)?.positions() - 1;
    workshop::close(editor, &format!("; {removed} removed"))
}

pub fn comment(args: &CommentArgs) -> Result<()> {
    annotate(&args.spot, &args.resources, |book, game| {
        book.set_comment(game, &args.text);
        Ok(())
    })
}

pub fn mark(args: &MarkArgs) -> Result<()> {
    annotate(&args.spot, &args.resources, |book, game| Ok(book.set_repertoire(game, !args.clear)?))
}

fn annotate(spot: &Spot, resources: &Resources, change: impl FnOnce(&mut Book, &Game) -> Result<()>) -> Result<()> {
    let (game, mut editor) = (line(&spot.line)?, workshop::open(&spot.book)?);
    change(&mut editor.book, &game)?;
    let probes = editor.book.unscored_in(&game);
    let mut workshop = Workshop::new(editor, resources)?;
    workshop.search_all(&probes)?;
    workshop.close()
}
