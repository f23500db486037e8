//! The `report` command: reads one results folder, or the shards of one tournament, and writes what people read.
//!
//! It changes none of the results, and works on a tournament that is still running.

mod bulletin;
pub mod findings;
mod games;
mod grid;
mod history;
mod page;
pub mod tables;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank::program::{printable, regenerate};

pub use self::bulletin::Bulletin;
pub use self::games::write_records;
pub use self::grid::{Grid, signed};
use crate::replay::Replay;
use crate::standings::Standings;
use crate::{folder, live};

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
    let (settings, lines) = folder::merge(folders)?;
    let own = matches!(folders, [only] if fs::canonicalize(only).ok() == fs::canonicalize(out).ok());
    ensure!(own || !folder::holds_results(out), "{} holds other results: choose another --out", out.display());
    let replays = lines.iter().map(Replay::new).collect::<Result<Vec<_>>>()?;
    let mut bulletin = Bulletin::with_history(&settings, lines.len() as u64);
    replays.iter().try_for_each(|replay| bulletin.add_replay(replay))?;
    let standings = &bulletin.standings;

    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let page = regenerate(&out.join("report.html"), |file| page::write(file, standings, &bulletin.charts(), &replays))?;
    let mut others = vec![
        regenerate(&out.join("standings.csv"), |file| tables::whole(standings).write_csv(file))?,
        regenerate(&out.join("games.csv"), |file| games::write_csv(file, &replays))?,
    ];
    others.extend(write_records(out, &settings, |each| lines.iter().try_for_each(each))?);
    if own && !live::is_on_air(out) {
        live::publish_standings(out, &bulletin.issue());
    }

    let others: Vec<_> = others.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    let wrote = printable(&format!("Wrote {}, with {} beside it.", page.display(), others.join(", ")));
    let shortfall = findings::shortfall(standings).map_or(String::new(), |line| line + "\n");
    Ok(format!("{}\n\n{}\n{shortfall}{wrote}", printable(&findings::title(&settings)), text(standings)))
}

/// Everything that is printed when a run ends.
pub fn text(results: &Standings) -> String {
    let mut parts = vec![tables::whole(results).to_string()];
    parts.extend(tables::crosstable(results).filter(|grid| !grid.is_wide()).map(|grid| grid.to_string()));
    let lines = findings::of_match(results).into_iter().chain(findings::counts(results));
    parts.push(lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n"));
    parts.join("\n\n")
}
