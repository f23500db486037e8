//! The flags that say where the user's own games, book and database are.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::library::{Library, Names};

/// `--data`, `--book` and `--db`.
#[derive(clap::Args)]
pub struct Data {
    /// Where your games, settings and progress are kept [default: $OUTFLANK_DATA, or `outflank` in the system's data
    /// folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Your own book, now and from now on [default: the last one named, or `book` in that folder]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Your database of games, now and from now on [default: the last one named, or `games.db` in that folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

impl Data {
    pub fn open(self) -> Result<Library> {
        let folder = (self.data)
            .or_else(|| env::var_os("OUTFLANK_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from))
            .or_else(|| Some(dirs::data_local_dir()?.join("outflank")))
            .context("this user has no data folder: choose one with --data DIR")?;
        Library::open(folder, Names { book: self.book, database: self.db })
    }
}
