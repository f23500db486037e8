//! Reads the games of a referee's results folder a batch at a time, while the referee may still be adding to them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::Serialize;

use super::sheet::{Collection, Sheet};
use crate::record::results::{GAMES_FILE, GameLines, ResultsError};

/// The most lines in one answer.
const BATCH: usize = 2000;

/// What a folder has gained.
#[derive(Default, Serialize)]
pub struct Batch {
    #[serde(flatten)]
    collection: Collection,
    /// The byte from which to read on.
    next: u64,
    /// The batch starts from the top of the file: earlier ones no longer count.
    anew: bool,
    /// The batch is full, so more may be waiting.
    more: bool,
}

/// The games from byte `from` on. A folder in which no game has ended yet is empty.
pub fn read(folder: &Path, from: u64) -> Result<Batch, ResultsError> {
    let mut file = match File::open(folder.join(GAMES_FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Batch { anew: from > 0, ..Batch::default() });
        }
        opened => opened?,
    };
    // If no line ends there, another tournament has replaced the file.
    let anew = from > 0 && !line_ends_at(&mut file, from);
    let from = file.seek(SeekFrom::Start(if anew { 0 } else { from }))?;
    let mut lines = GameLines::new(BufReader::new(file));
    let mut collection = Collection::default();
    collect(&mut lines, BATCH, &mut collection)?;
    let more = collection.count() == BATCH;
    Ok(Batch { collection, next: from + lines.consumed(), anew, more })
}

/// Adds up to `limit` lines of a results file. A damaged line is a problem to show, and the rest are still read.
pub fn collect(
    lines: &mut GameLines<impl BufRead>,
    limit: usize,
    collection: &mut Collection,
) -> Result<(), ResultsError> {
    for line in lines.take(limit) {
        collection.add(match line {
            Ok(line) => Sheet::from_results(&line).map_err(|cause| format!("game {}: {cause}", line.game)),
            Err(ResultsError::Line { cause, .. }) => Err(format!("a line is not a game: {cause}")),
            Err(fatal) => return Err(fatal),
        });
    }
    Ok(())
}

fn line_ends_at(file: &mut File, offset: u64) -> bool {
    let mut byte = [0];
    file.seek(SeekFrom::Start(offset - 1)).and_then(|_| file.read_exact(&mut byte)).is_ok() && byte == *b"\n"
}
