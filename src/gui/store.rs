//! The games and settings on disk: a file for each game that has been on a board, and one for the settings.
//!
//! A file's first line gives its kind and version, and one that this release does not know is left alone. A game's
//! second line is what a list needs, and its third is the desk. Any number of tabs and programs may share a store:
//! a game is replaced only under its lock, and only by whoever has seen the work that it holds. Anyone else's changes
//! become a game of their own.

use std::cmp::Reverse;
use std::fmt;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sheet::Summary;
use crate::desk::{Desk, Settings, Stored, Work};
use crate::program::{FileKind, OwnedFile};

const GAME: FileKind =
    FileKind { name: "a board's game of version 1", signature: b"outflank board game 1\n", max_bytes: 64 << 20 };
const SETTINGS: FileKind =
    FileKind { name: "a board's settings of version 1", signature: b"outflank board settings 1\n", max_bytes: 1 << 20 };

/// Names a game. It is a number that JavaScript can hold, so it can never be a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(u64);

impl GameId {
    const SPARE_BITS: u32 = 11;

    pub fn random() -> Self {
        Self(rand::random::<u64>() >> Self::SPARE_BITS)
    }

    /// The name that a game gets when it is opened, so that opening it again adds no copy. `edited` counts its copies
    /// that have been changed since.
    pub fn of(work: &Work, edited: u32) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one((&work.pgn, edited)) >> Self::SPARE_BITS)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The line of a game's file that can be read without the rest.
#[derive(Serialize, Deserialize)]
struct Label {
    /// When the work last changed, in milliseconds since 1970.
    edited: u64,
    is_blank: bool,
    summary: Summary,
    work: Work,
}

/// What the holder of a desk last saw of its file.
pub struct Receipt {
    pub id: GameId,
    work: Work,
    desk: String,
}

impl Receipt {
    /// For a desk that has no file, and needs none until it changes.
    pub fn unchanged(id: GameId, desk: &Desk) -> Self {
        Self { id, work: desk.work(), desk: to_line(&desk.stored()) }
    }

    /// For a desk that has yet to be saved.
    pub fn unsaved(id: GameId, desk: &Desk) -> Self {
        Self { id, work: desk.work(), desk: String::new() }
    }
}

/// The list of recent games.
#[derive(Default, Serialize)]
pub struct Recent {
    games: Vec<Listed>,
    problems: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    id: GameId,
    edited: u64,
    /// It has unfinished work in the editor.
    draft: bool,
    #[serde(flatten)]
    summary: Summary,
}

pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn open(data: &Path) -> io::Result<Self> {
        let folder = data.join("board");
        fs::create_dir_all(&folder).map(|()| Self { folder })
    }

    /// The settings, or the defaults if there are none that can be read.
    pub fn settings(&self) -> Settings {
        let lines = SETTINGS.open(&self.folder.join("settings")).map(BufReader::new);
        lines.and_then(|lines| line(lines, 1)).unwrap_or_default()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        let mut file = OwnedFile::open(&self.folder.join("settings"), &SETTINGS)?;
        file.save(&[SETTINGS.signature, to_line(settings).as_bytes()].concat())
    }

    /// A game, unless it was never saved.
    pub fn load(&self, id: GameId, settings: Settings) -> Result<Option<(Desk, Receipt)>> {
        let path = self.path(id);
        if !path.exists() {
            return Ok(None);
        }
        let stored: Stored = self.read(id, 2)?;
        let work = stored.work().clone();
        let desk = Desk::load(stored, settings)?;
        let receipt = Receipt { work, ..Receipt::unchanged(id, &desk) };
        Ok(Some((desk, receipt)))
    }

    /// Saves a desk if it has changed. The receipt names a new game if the old one holds another's work by now.
    pub fn save(&self, desk: &Desk, receipt: &mut Receipt) -> Result<()> {
        let (work, stored) = (desk.work(), to_line(&desk.stored()));
        if stored == receipt.desk {
            return Ok(());
        }
        // The folder may have been cleared out while the program ran.
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))?;
        let claimed = OwnedFile::open(&self.path(receipt.id), &GAME).ok();
        let found = self.read::<Label>(receipt.id, 1).ok();
        let is_ours = |file: &OwnedFile| match &found {
            Some(label) => label.work == receipt.work,
            None => file.length().is_none(),
        };
        let (id, mut file) = match claimed.filter(is_ours) {
            Some(file) => (receipt.id, file),
            // Looking at a game that another has since changed is no reason to copy it.
            None if found.is_some() && work == receipt.work && !receipt.desk.is_empty() => return Ok(()),
            None => {
                let id = GameId::random();
                (id, OwnedFile::create(&self.path(id))?)
            }
        };
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let edited = found.filter(|label| label.work == work).map_or(now, |label| label.edited);
        let label = Label { edited, is_blank: desk.is_blank(), summary: Summary::of(&desk.record()), work };
        file.save(&[GAME.signature, to_line(&label).as_bytes(), stored.as_bytes()].concat())?;
        *receipt = Receipt { id, work: label.work, desk: stored };
        Ok(())
    }

    /// Makes a game the [latest](Store::latest). The system's own stamps are too coarse to order two quick saves.
    pub fn touch(&self, id: GameId) {
        File::options().write(true).open(self.path(id)).and_then(|file| file.set_modified(SystemTime::now())).ok();
    }

    /// The game that was on a board last.
    pub fn latest(&self) -> Option<GameId> {
        self.ids().max_by_key(|&id| self.path(id).metadata().and_then(|file| file.modified()).ok())
    }

    /// Every game that is not blank, the one that changed last first.
    pub fn recent(&self) -> Recent {
        let mut recent = Recent::default();
        for id in self.ids() {
            match self.read(id, 1) {
                Ok(Label { is_blank: true, .. }) => {}
                Ok(Label { edited, summary, work, .. }) => {
                    recent.games.push(Listed { id, edited, draft: work.draft.is_some(), summary });
                }
                Err(cause) => recent.problems.push(format!("{cause:#}")),
            }
        }
        recent.games.sort_by_key(|game| Reverse(game.edited));
        recent
    }

    fn ids(&self) -> impl Iterator<Item = GameId> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".game")?.parse().ok().map(GameId))
    }

    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{id}.game"))
    }

    fn read<T: DeserializeOwned>(&self, id: GameId, index: usize) -> Result<T> {
        let path = self.path(id);
        line(BufReader::new(GAME.open(&path)?), index).with_context(|| format!("{} is damaged", path.display()))
    }
}

fn line<T: DeserializeOwned>(file: impl BufRead, index: usize) -> Result<T> {
    Ok(serde_json::from_str(&file.lines().nth(index).context("it is cut short")??)?)
}

fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text for keys") + "\n"
}
