//! The results folder: `tournament.json` with the version and the settings, and `games.jsonl`.
//!
//! The settings are written atomically before the first game. Each game is then appended in one write, and is
//! the only record of progress: there is no second file that a crash could leave out of step with it.

use std::fs::{self, File, TryLockError};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use outflank::program::write_file;
use outflank::record::results::{GAMES_FILE, GameLine, GameLines};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::records::{EXPORTS, Replay};
use crate::settings::Settings;

const SETTINGS_FILE: &str = "tournament.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest<S> {
    version: u32,
    settings: S,
}

/// A results folder, locked against other referees.
pub struct Store {
    folder: PathBuf,
    games: File,
}

impl Store {
    /// The folder to use when none is named: the first free one, or the last used one when resuming.
    pub fn default_folder(resume: bool) -> PathBuf {
        let name =
            |number: u64| PathBuf::from(if number == 1 { "results".into() } else { format!("results-{number}") });
        let used = (1..).take_while(|&number| name(number).exists()).last().unwrap_or(0);
        name(if resume { used.max(1) } else { used + 1 })
    }

    /// Fails unless the folder can take this tournament. It changes nothing.
    pub fn check(folder: &Path, settings: &Settings, resume: bool) -> Result<()> {
        if holds_results(folder) || EXPORTS.iter().any(|(name, _)| folder.join(name).exists()) {
            let folder_name = folder.display();
            ensure!(
                resume,
                "{folder_name} already holds results: add --resume to go on with them, or choose another --out"
            );
            if let Some(difference) = difference(&read_settings(folder)?, settings) {
                bail!("cannot resume {folder_name} with different settings: {difference}");
            }
        }
        Ok(())
    }

    /// Creates or reopens the folder, and shows `each` the games that it holds.
    pub fn open(
        folder: &Path,
        settings: &Settings,
        resume: bool,
        each: impl FnMut(GameLine) -> Result<()>,
    ) -> Result<Self> {
        let path = folder.join(GAMES_FILE);
        let games = fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(&path));
        let games = games.with_context(|| format!("cannot create {}", path.display()))?;
        ensure!(lock(&games), "another referee is using {}", folder.display());
        Self::check(folder, settings, resume)?;
        if !folder.join(SETTINGS_FILE).exists() {
            write_file(&folder.join(SETTINGS_FILE), |file| {
                serde_json::to_writer_pretty(&mut *file, &Manifest { version: VERSION, settings })?;
                Ok(writeln!(file)?)
            })?;
        }
        let complete = read_games(folder, each)?;
        games.set_len(complete).with_context(|| format!("cannot repair {}", path.display()))?;
        Ok(Self { folder: folder.into(), games })
    }

    /// Once this returns, the game survives the death of the referee.
    pub fn append(&self, line: &GameLine) -> Result<()> {
        let mut bytes = Vec::with_capacity(4096);
        serde_json::to_writer(&mut bytes, line)?;
        bytes.push(b'\n');
        (&self.games).write_all(&bytes).with_context(|| self.failure())
    }

    /// Makes the games survive a power cut too.
    pub fn sync(&self) -> Result<()> {
        self.games.sync_data().with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {} (--resume goes on from the games in it)", self.folder.join(GAMES_FILE).display())
    }
}

/// Whether the file is ours alone. A referee that has just been killed is given a moment to let go of it.
fn lock(file: &File) -> bool {
    (0..50).any(|_| {
        // Some network file systems have no locks, which is no reason not to play.
        let taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if taken {
            thread::sleep(Duration::from_millis(10));
        }
        !taken
    })
}

pub fn holds_results(folder: &Path) -> bool {
    folder.join(SETTINGS_FILE).exists() || fs::metadata(folder.join(GAMES_FILE)).is_ok_and(|file| file.len() > 0)
}

pub fn read_settings(folder: &Path) -> Result<Settings> {
    let path = folder.join(SETTINGS_FILE);
    let read = || {
        let Manifest::<Value> { version, settings } = serde_json::from_slice(&fs::read(&path)?)?;
        ensure!(version == VERSION, "its format is version {version}, and this referee reads version {VERSION}");
        let settings: Settings = serde_json::from_value(settings)?;
        settings.validate()?;
        Ok(settings)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Shows `each` the games of a folder, and returns the length of the lines that are complete.
pub fn read_games(folder: &Path, mut each: impl FnMut(GameLine) -> Result<()>) -> Result<u64> {
    let path = folder.join(GAMES_FILE);
    let context = || format!("cannot read {}", path.display());
    let mut lines = GameLines::new(BufReader::new(File::open(&path).with_context(context)?));
    lines.by_ref().try_for_each(|line| each(line.with_context(context)?))?;
    Ok(lines.consumed())
}

/// Writes `games.ggf` and `games.pgn` in one pass over the games, which `feed` shows to its argument.
pub fn export(
    folder: &Path,
    settings: &Settings,
    feed: impl FnOnce(&mut dyn FnMut(&GameLine) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let [(ggf_name, ggf_format), (pgn_name, pgn_format)] = EXPORTS;
    write_file(&folder.join(ggf_name), |ggf| {
        write_file(&folder.join(pgn_name), |pgn| {
            feed(&mut |line| {
                let record = Replay::new(line)?.into_record(settings);
                writeln!(ggf, "{}", record.to_text(ggf_format))?;
                Ok(writeln!(pgn, "{}", record.to_text(pgn_format))?)
            })
        })
    })
}

/// A setting in which two tournaments differ, in words.
pub fn difference(before: &Settings, now: &Settings) -> Option<String> {
    fn first(path: &str, before: &Value, now: &Value) -> Option<String> {
        match (before, now) {
            _ if before == now => None,
            (Value::Object(old), Value::Object(_)) => {
                let inner = old.iter().find_map(|(key, old)| first(format!("{path} {key}").trim(), old, &now[key]));
                inner.or_else(|| Some(format!("{path} was {before} and is now {now}")))
            }
            (Value::Array(old), Value::Array(new)) if path == "engines" && old.len() == new.len() => (1..)
                .zip(old.iter().zip(new))
                .find_map(|(number, (old, new))| first(&format!("engine {number}"), old, new)),
            _ if path == "engines" => Some("the number of engines differs".into()),
            _ if path == "openings" => {
                Some("the openings or their order differ (--openings, --plies, --seed, --size)".into())
            }
            _ => Some(format!("{path} was {before} and is now {now}")),
        }
    }
    first("", &serde_json::json!(before), &serde_json::json!(now))
}
