//! A results folder that this run alone writes to.

use std::fs::{self, File};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use outflank::program::{InUse, Lock, OwnedFile};
use outflank::record::results::{GAMES_FILE, GameLine};

use super::{MANIFEST, MANIFEST_FILE, Manifest, holds_results, read_games};

pub struct Store {
    folder: PathBuf,
    /// Windows can neither shorten nor flush a file that is open only for appending, so this one is open for writing.
    games: File,
    _lock: Lock,
}

impl Store {
    /// The tournament to go on with, if there is one. Results that are not to be resumed are an error.
    pub fn reopen(out: Option<&Path>, resume: bool) -> Result<Option<(Self, Manifest)>> {
        let last_default = || default_folders().take_while(|folder| folder.exists()).last().filter(|_| resume);
        let folder = out.map(PathBuf::from).or_else(last_default);
        let Some(folder) = folder.filter(|folder| holds_results(folder)) else { return Ok(None) };
        ensure!(resume, occupied(&folder));
        // A folder that is not ours is left without a trace.
        Manifest::read(&folder)?;
        let store = Self::lock(folder)?;
        let manifest = Manifest::read(&store.folder)?;
        Ok(Some((store, manifest)))
    }

    /// A folder with no results. If none is named, it is the first of the usual names that nobody else has made.
    pub fn create(out: Option<&Path>) -> Result<Self> {
        let make = |folder: PathBuf| match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => None,
            made => Some((made, folder)),
        };
        let (made, folder) = match out {
            Some(folder) => (fs::create_dir_all(folder), folder.into()),
            None => default_folders().find_map(make).expect("the names do not run out"),
        };
        made.with_context(|| format!("cannot create {}", folder.display()))?;
        let store = Self::lock(folder)?;
        ensure!(!holds_results(&store.folder), occupied(&store.folder));
        Ok(store)
    }

    fn lock(folder: PathBuf) -> Result<Self> {
        let path = folder.join(GAMES_FILE);
        let context = || format!("cannot write {}", path.display());
        let _lock = match Lock::take(&path) {
            Err(cause) if cause.is::<InUse>() => bail!("another referee is using {}", folder.display()),
            lock => lock.with_context(context)?,
        };
        let games = File::options().create(true).write(true).truncate(false).open(&path).with_context(context)?;
        Ok(Self { folder, games, _lock })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Shows `each` the games so far, cuts off a half-written one, and records what is going to be played.
    pub fn begin(&self, manifest: &Manifest, each: impl FnMut(GameLine) -> Result<()>) -> Result<()> {
        let complete = read_games(&self.folder, each)?;
        let repaired = self.games.set_len(complete).and_then(|()| (&self.games).seek(SeekFrom::End(0)));
        repaired.with_context(|| self.failure())?;

        OwnedFile::open(&self.folder.join(MANIFEST_FILE), &MANIFEST)?.write(|file| {
            serde_json::to_writer_pretty(&mut *file, manifest)?;
            Ok(writeln!(file)?)
        })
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

fn default_folders() -> impl Iterator<Item = PathBuf> {
    std::iter::once("results".into()).chain((2_u64..).map(|number| format!("results-{number}").into()))
}

fn occupied(folder: &Path) -> String {
    format!("{} already holds results: add --resume to go on with them, or choose another --out", folder.display())
}
