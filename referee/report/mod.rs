//! The `report` command: reads one results folder, or the shards of one tournament, and writes what people read.
//!
//! It changes none of the results, and works on a tournament that is still running.

mod bulletin;
pub mod findings;
mod grid;
mod history;
mod page;
mod tables;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use outflank::program::{printable, regenerate};
use outflank::record::results::GameLine;

pub use self::bulletin::Bulletin;
use self::grid::inert;
pub use self::grid::{Grid, signed};
use crate::folder::{self, Manifest, live};
use crate::records::Replay;
use crate::settings::{Settings, difference};
use crate::stats::Standings;

/// The widest field whose crosstable suits a terminal.
const MAX_CROSSTABLE: usize = 16;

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
    let out = match (&args.out, &args.folders[..]) {
        (Some(folder), _) | (None, [folder]) => folder.clone(),
        (None, _) => "report".into(),
    };
    Ok(writeln!(io::stdout(), "{}", write(&args.folders, &out)?)?)
}

/// Writes the report of some folders into `out`, and returns what there is to say about it.
pub fn write(folders: &[PathBuf], out: &Path) -> Result<String> {
    let (settings, lines) = merge(folders)?;
    let own = matches!(folders, [only] if fs::canonicalize(only).ok() == fs::canonicalize(out).ok());
    ensure!(own || !folder::holds_results(out), "{} holds other results: choose another --out", out.display());
    let replays = lines.iter().map(Replay::new).collect::<Result<Vec<_>>>()?;
    let mut bulletin = Bulletin::with_history(&settings, lines.len() as u64);
    replays.iter().try_for_each(|replay| bulletin.add_replay(replay))?;
    let standings = &bulletin.standings;

    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let page = regenerate(&out.join("report.html"), |file| page::write(file, standings, &bulletin.charts(), &replays))?;
    let mut others = vec![
        regenerate(&out.join("standings.csv"), |file| main_table(standings).write_csv(file))?,
        regenerate(&out.join("games.csv"), |file| write_games(file, &replays))?,
    ];
    others.extend(folder::export(out, &settings, |each| lines.iter().try_for_each(each))?);
    if own && !live::has_standings(out) {
        live::publish_standings(out, &bulletin.issue());
    }

    let others: Vec<_> = others.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    let wrote = printable(&format!("Wrote {}, with {} beside it.", page.display(), others.join(", ")));
    let shortfall = findings::shortfall(standings).map_or(String::new(), |line| line + "\n");
    Ok(format!("{}\n\n{}\n{shortfall}{wrote}", printable(&findings::title(&settings)), text(standings)))
}

/// The values of a tuning, or else the standings.
pub fn main_table(results: &Standings) -> Grid {
    tables::tuning(results).unwrap_or_else(|| tables::standings(results))
}

/// Everything that is printed when a run ends.
pub fn text(results: &Standings) -> String {
    let mut parts = vec![main_table(results).to_string()];
    if (3..=MAX_CROSSTABLE).contains(&results.totals.len()) {
        parts.push(tables::crosstable(results).to_string());
    }
    let lines = findings::of_match(results).into_iter().chain(findings::counts(results));
    parts.push(lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n"));
    parts.join("\n\n")
}

/// The games of all the folders, each once: in the order in which they ended, or in the order of the schedule
/// if there are several folders.
fn merge(folders: &[PathBuf]) -> Result<(Settings, Vec<GameLine>)> {
    let mut settings = Manifest::read(&folders[0])?.settings;
    let (mut lines, mut places) = (Vec::<GameLine>::new(), HashMap::new());
    for folder in folders {
        let part = Manifest::read(folder)?.settings;
        settings.shard.take_if(|shard| Some(*shard) != part.shard);
        if let Some(difference) = difference(&settings, &Settings { shard: settings.shard, ..part }) {
            bail!("{} and {} are not one tournament: {difference}", folders[0].display(), folder.display());
        }
        folder::read_games(folder, |line| {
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
