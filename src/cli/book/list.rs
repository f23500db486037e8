//! `outflank book list`: one position's moves.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::{position, summary};
use crate::book::Book;
use crate::cli::inputs::Pasted;
use crate::program::printable;
use crate::rules::Position;

/// List the book's moves in a position, best first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank book list
  outflank book list f5d6c3 --book my.book

Each move has its score and its main line. A star marks the repertoire, and ? a move that is yet to be searched.")]
pub struct Args {
    /// A game or a board, pasted or in a file [default: the start position]
    #[arg(allow_hyphen_values = true, value_parser = Pasted)]
    game: Option<OsString>,
    /// A book file [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let position = position(args.game.as_deref())?;
    let loaded = args.book.as_deref().map(Book::load).transpose()?;
    let book = loaded.as_ref().unwrap_or_else(|| Book::embedded());
    let mut output = io::stdout().lock();
    let finding =
        if book.has(&position) { format!("{} to move", position.turn()) } else { "not in the book".to_owned() };
    writeln!(output, "{finding} ({})\n{}", summary(book), indented(book.comment(&position), ""))?;
    for listed in book.listing(&position, None) {
        // The main line: this move, and then the book's best as far as it goes.
        let best_after = |(position, played): &(Position, _)| {
            let next = position.play(*played).ok()?;
            book.listing(&next, None).first().map(|best| (next, best.played))
        };
        let line = std::iter::successors(Some((position, listed.played)), best_after);
        let line = line.map(|(_, played)| played.to_string()).collect::<Vec<_>>().join(" ");
        let name = format!("{}{}", listed.played, if listed.is_repertoire { " *" } else { "" });
        let score = listed.score.map_or("?".to_owned(), |score| format!("{score:+}"));
        let comment = position.play(listed.played).ok().filter(|_| !position.must_pass());
        let comment = indented(comment.map_or("", |next| book.comment(&next)), &" ".repeat(14));
        write!(output, "{name:<4} {score:>7}  {line}\n{comment}")?;
    }
    Ok(())
}

/// A comment, safe for a terminal, with a line break after each line.
fn indented(comment: &str, margin: &str) -> String {
    comment.lines().flat_map(|line| [margin.to_owned(), printable(line), "\n".to_owned()]).collect()
}
