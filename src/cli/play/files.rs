//! Saves and loads games. A file is written whole or not at all, and none is replaced without consent.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueEnum;

use crate::program::write_file;
use crate::record::{Format, Reader, Record};
use crate::rules::Size;

/// Reads one game or position, from a file or from the text itself. `size` is that of a bare transcript.
pub fn load(source: &Path, size: Size) -> anyhow::Result<Record> {
    ensure!(source != "-", "standard input is for the moves: name a file");
    Ok(Reader::open(source).with_size(size).only()?)
}

/// The files that this run writes.
pub struct Files {
    on_leaving: Option<PathBuf>,
    /// The file that holds an earlier state of this game.
    saved: Option<PathBuf>,
}

impl Files {
    /// Refuses now, and not after the game, if it cannot be saved to `on_leaving`.
    pub fn new(on_leaving: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = on_leaving {
            ensure!(!path.exists(), "{path:?} exists: give --save a new name");
            crate::program::OwnedFile::create(path)?;
        }
        Ok(Self { on_leaving: on_leaving.map(Path::to_owned), saved: None })
    }

    /// Whether saving here would overwrite something other than this game.
    pub fn would_replace(&self, path: &Path) -> bool {
        path.exists() && self.saved.as_deref() != Some(path)
    }

    /// Takes note that another game is now on the board.
    pub fn forget_saves(&mut self) {
        self.saved = None;
    }

    pub fn save(&mut self, path: &Path, record: &Record) -> anyhow::Result<()> {
        write_file(path, |file| Ok(writeln!(file, "{}", record.to_text(format_of(path)))?))?;
        self.saved = Some(path.to_owned());
        Ok(())
    }

    pub fn save_on_leaving(&mut self, record: &Record) -> anyhow::Result<()> {
        self.on_leaving.take().map_or(Ok(()), |path| self.save(&path, record))
    }
}

/// The format that the extension names; otherwise GGF, which holds everything.
fn format_of(path: &Path) -> Format {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "txt" => Format::Transcript,
        extension => Format::from_str(extension, false).unwrap_or(Format::Ggf),
    }
}
