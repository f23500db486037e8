//! The `report` command: reads one results folder, or the shards of one tournament, and writes what people read.
//!
//! It changes none of the results, and works on a tournament that is still running.

mod grid;
mod page;
pub mod summary;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use outflank::program::{printable, write_file};
use outflank::record::results::GameLine;

use self::grid::inert;

use self::page::History;
use crate::records::Replay;
use crate::settings::Settings;
use crate::stats::Standings;
use crate::tournament::store;

/// Write an HTML page, CSV tables and game records from a results folder, or from the shards of one tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank-referee report results
  outflank-referee report shard-* --out merged")]
pub struct Args {
    /// Results folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Folder to write to [default: DIR itself, or `report` when there are several]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, lines) = merge(&args.folders)?;
    let replays = lines.iter().map(Replay::new).collect::<Result<Vec<_>>>()?;
    let (mut standings, mut history) = (Standings::new(&settings), History::new(lines.len()));
    for replay in &replays {
        standings.add(replay.line, replay.time_used())?;
        history.follow(&standings);
    }

    let folder = match (&args.out, &args.folders[..]) {
        (Some(folder), _) | (None, [folder]) => folder.clone(),
        (None, _) => "report".into(),
    };
    let own = matches!(&args.folders[..], [only] if fs::canonicalize(only).ok() == fs::canonicalize(&folder).ok());
    ensure!(own || !store::holds_results(&folder), "{} holds other results: choose another --out", folder.display());
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let page = folder.join("report.html");
    write_file(&page, |file| page::write(file, &standings, &history, &replays))?;
    write_file(&folder.join("standings.csv"), |file| summary::standings(&standings).write_csv(file))?;
    write_file(&folder.join("games.csv"), |file| write_games(file, &replays))?;
    store::export(&folder, &settings, |each| lines.iter().try_for_each(each))?;

    let mut out = io::stdout().lock();
    writeln!(out, "{}\n\n{}", printable(&summary::title(&settings)), summary::text(&standings))?;
    if let Some(shortfall) = summary::shortfall(&standings) {
        writeln!(out, "{shortfall}")?;
    }
    let page = printable(&page.to_string_lossy());
    Ok(writeln!(out, "Wrote {page}, with standings.csv, games.csv, games.ggf and games.pgn beside it.")?)
}

/// The games of all the folders, each once: in the order in which they ended, or in the order of the schedule
/// if there are several folders.
fn merge(folders: &[PathBuf]) -> Result<(Settings, Vec<GameLine>)> {
    let mut settings = store::read_settings(&folders[0])?;
    let (mut lines, mut places) = (Vec::<GameLine>::new(), HashMap::new());
    for folder in folders {
        let part = store::read_settings(folder)?;
        settings.shard.take_if(|shard| Some(*shard) != part.shard);
        if let Some(difference) = store::difference(&settings, &Settings { shard: settings.shard, ..part }) {
            bail!("{} and {} are not one tournament: {difference}", folders[0].display(), folder.display());
        }
        store::read_games(folder, |line| {
            match places.entry(line.game) {
                Entry::Occupied(place) => {
                    ensure!(lines[*place.get()] == line, "game {} was played again in {}", line.game, folder.display());
                }
                Entry::Vacant(place) => {
                    place.insert(lines.len());
                    lines.push(line);
                }
            }
            Ok(())
        })?;
    }
    if folders.len() > 1 {
        lines.sort_by_key(|line| line.game);
    }
    Ok((settings, lines))
}

fn write_games(output: &mut dyn Write, replays: &[Replay]) -> Result<()> {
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
