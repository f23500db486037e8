//! The games in the forms that other programs read.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use outflank::program::regenerate;
use outflank::record::Format;
use outflank::record::results::GameLine;

use super::grid::inert;
use crate::replay::Replay;
use crate::settings::Settings;

/// Writes `games.ggf` and `games.pgn` in one pass over the games, which `feed` shows to its argument. Returns the
/// names that they got.
pub fn write_records(
    folder: &Path,
    settings: &Settings,
    feed: impl FnOnce(&mut dyn FnMut(&GameLine) -> Result<()>) -> Result<()>,
) -> Result<[PathBuf; 2]> {
    let mut pgn_path = PathBuf::new();
    let ggf_path = regenerate(&folder.join("games.ggf"), |ggf| {
        let write = |pgn: &mut dyn Write| {
            feed(&mut |line| {
                let record = Replay::new(line)?.into_record(settings);
                writeln!(ggf, "{}", record.to_text(Format::Ggf))?;
                Ok(writeln!(pgn, "{}", record.to_text(Format::Pgn))?)
            })
        };
        regenerate(&folder.join("games.pgn"), write).map(|path| pgn_path = path)
    })?;
    Ok([ggf_path, pgn_path])
}

pub fn write_csv(output: &mut dyn Write, replays: &[Replay]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    let header = "game black white black_discs white_discs termination black_seconds white_seconds start moves reason";
    writer.write_record(header.split(' '))?;
    for replay in replays {
        let GameLine { game, black, white, black_discs, white_discs, termination, start, moves, reason, .. } =
            replay.line;
        let seconds = replay.time_used().map(|milliseconds| format!("{:.3}", milliseconds / 1e3));
        let texts = [start.as_deref(), Some(moves), reason.as_deref()].map(|text| inert(text.unwrap_or_default()));
        writer.serialize((game, inert(black), inert(white), black_discs, white_discs, termination, seconds, texts))?;
    }
    Ok(writer.flush()?)
}
