//! Openings from the user's file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use outflank::program::FileKind;
use outflank::record::Reader;
use outflank::rules::{Game, Size};

use super::{DEFAULT_PLIES, shorten};

const FILE: FileKind = FileKind { name: "a file of openings", signature: b"", max_bytes: 256 << 20 };
const MAX_OPENINGS: usize = 500_000;

/// The games or positions of a file in any format. With `trim`, whole games are cut down to their openings.
pub fn read(path: &Path, size: Option<Size>, trim: bool) -> Result<Vec<Game>> {
    if path.is_file() {
        drop(FILE.open(path)?);
    }
    let mut games = Vec::new();
    for record in Reader::from_path(path).with_size(size.unwrap_or_default()) {
        let record = record?;
        ensure!(games.len() < MAX_OPENINGS, "there are more than {MAX_OPENINGS}");
        games.push((record.result.is_some() || record.game.position().is_over(), record.game));
    }
    let size = size.unwrap_or(games.first().context("the file has none")?.1.start().size());
    // In a collection of games, one that stops short was abandoned, and is no opening either.
    let is_collection = 2 * games.iter().filter(|(is_whole, _)| *is_whole).count() > games.len();
    let opening = |(number, (is_whole, mut game)): (u32, (bool, Game))| {
        let found = game.start().size();
        ensure!(found == size, "opening {number} is for a {found}x{found} board, not {size}x{size}");
        if trim && (is_whole || is_collection) {
            shorten(&mut game, DEFAULT_PLIES);
        }
        Ok(game)
    };
    (1..).zip(games).map(opening).collect()
}
