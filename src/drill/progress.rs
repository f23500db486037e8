//! What is kept from one sitting to the next: the mistakes, the endgames that have been tried, and the schedule.
//!
//! It is one JSON file, locked only while it is being changed. One that cannot be read is never overwritten.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::endgame::Endgame;
use super::schedule::{Card, Schedule};
use super::{Mistake, Topic};
use crate::program::{FileKind, OwnedFile};

const PROGRESS_FILE: FileKind = FileKind { name: "the progress of drills", signature: b"{", max_bytes: 64 << 20 };
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    pub topic: Topic,
    /// Those of the latest game first.
    pub mistakes: Vec<Mistake>,
    pub endgames: Vec<Endgame>,
    pub schedule: Schedule,
}

impl Progress {
    pub fn endgames(&self, empties: u32) -> impl Iterator<Item = &Endgame> {
        self.endgames.iter().filter(move |endgame| endgame.empties() == empties)
    }

    pub fn forget(&mut self, card: &Card) {
        self.mistakes.retain(|mistake| mistake.card() != *card);
        self.endgames.retain(|endgame| endgame.card() != *card);
        self.schedule.forget(card);
    }
}

pub struct ProgressFile(PathBuf);

impl ProgressFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("drills.json"))
    }

    pub fn read(&self) -> Result<Progress> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        if !self.0.exists() {
            return Ok(Progress { version: VERSION, ..Progress::default() });
        }
        let bytes = PROGRESS_FILE.read(&self.0)?;
        let parse = || {
            let Head { version } = serde_json::from_slice(&bytes)?;
            ensure!(version == VERSION, "it has format version {version}, and this program reads version {VERSION}");
            Ok(serde_json::from_slice(&bytes)?)
        };
        parse().with_context(|| format!("cannot read {}", self.0.display()))
    }

    /// Changes the progress as it now is on disk, and saves it.
    pub fn edit(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        if let Some(folder) = self.0.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot keep progress in {}", folder.display()))?;
        }
        let mut file = OwnedFile::open(&self.0, &PROGRESS_FILE)?;
        let mut progress = self.read()?;
        change(&mut progress);
        let bytes = serde_json::to_vec(&progress)?;
        ensure!(bytes.len() as u64 <= PROGRESS_FILE.max_bytes, "{} is full", self.0.display());
        file.save(&bytes)
    }
}

/// Serde for a game, as its start and its moves: `#[serde(with = "moves")]`.
pub mod moves {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::rules::{Game, parse_moves};

    pub fn serialize<S: Serializer>(game: &Game, to: S) -> Result<S::Ok, S::Error> {
        [game.start().to_string(), game.moves().iter().map(ToString::to_string).collect()].serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Game, D::Error> {
        let [start, moves] = <[String; 2]>::deserialize(from)?;
        let read = || {
            let mut game = Game::new(start.parse()?);
            game.play_all(&parse_moves(&moves)?)?;
            anyhow::ensure!(game.position().can_place(), "an exercise has no move to find");
            Ok(game)
        };
        read().map_err(de::Error::custom)
    }
}
