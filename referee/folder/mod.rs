//! The results folder: `tournament.json` with the settings and the openings, and `games.jsonl`.
//!
//! The settings are written atomically before the first game. Each game is then appended in one write, and is
//! the only record of progress: every other file is derived from these two.

mod merge;
mod store;

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use outflank::program::FileKind;
use outflank::record::results::{GAMES_FILE, GameLine, GameLines};
use serde::{Deserialize, Serialize};

pub use self::merge::merge;
pub use self::store::Store;
use crate::settings::{Conduct, Settings};

const MANIFEST_FILE: &str = "tournament.json";
const MANIFEST: FileKind = FileKind { name: "a tournament's settings file", signature: b"", max_bytes: 128 << 20 };
/// Version 1 has no conduct and no openings, and lacks the settings that have a default.
const VERSION: u32 = 2;

/// The content of `tournament.json`.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    pub settings: Settings,
    #[serde(default)]
    pub conduct: Conduct,
    /// In the order of play.
    #[serde(default)]
    pub openings: Vec<String>,
}

impl Manifest {
    pub const fn new(settings: Settings, conduct: Conduct, openings: Vec<String>) -> Self {
        Self { version: VERSION, settings, conduct, openings }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let path = folder.join(MANIFEST_FILE);
        let text = read_text(&path, &MANIFEST)?;
        let parse = || {
            let Head { version } = serde_json::from_str(&text)?;
            ensure!(version <= VERSION, "its format is version {version}, and this referee reads up to {VERSION}");
            let manifest: Self = serde_json::from_str(&text)?;
            manifest.settings.validate().map(|()| manifest)
        };
        parse().with_context(|| format!("cannot read {}", path.display()))
    }
}

/// The text of a file that a person may have saved.
pub fn read_text(path: &Path, kind: &FileKind) -> Result<String> {
    let text = io::read_to_string(DecodeReaderBytes::new(&kind.read(path)?[..]));
    text.with_context(|| format!("cannot read {}", path.display()))
}

pub fn holds_results(folder: &Path) -> bool {
    folder.join(MANIFEST_FILE).exists() || fs::metadata(folder.join(GAMES_FILE)).is_ok_and(|file| file.len() > 0)
}

/// Shows `each` the games of a folder, and returns the length of the lines that are complete.
pub fn read_games(folder: &Path, mut each: impl FnMut(GameLine) -> Result<()>) -> Result<u64> {
    let path = folder.join(GAMES_FILE);
    let context = || format!("cannot read {}", path.display());
    let mut lines = GameLines::new(BufReader::new(File::open(&path).with_context(context)?));
    lines.by_ref().try_for_each(|line| each(line.with_context(context)?))?;
    Ok(lines.consumed())
}
