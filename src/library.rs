//! The user's own book and database of games, and the data folder in which they are found again.
//!
//! They are the files `book` and `games.db` there, until others are named. A name is remembered, and counts for as
//! long as its file is there. Both files are opened when they are first needed, so a damaged one stops nothing else.

use std::fs;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::book::BookFile;
use crate::database::Database;
use crate::program::{FileKind, OwnedFile, warn};

const NAMES: FileKind =
    FileKind { name: "a library's names of version 1", signature: b"outflank library 1\n", max_bytes: 1 << 16 };

/// The files that take the place of the data folder's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    pub book: Option<PathBuf>,
    pub database: Option<PathBuf>,
}

/// What a user studies from.
pub struct Library {
    pub folder: PathBuf,
    pub book_path: PathBuf,
    pub database_path: PathBuf,
    book: Mutex<Option<BookFile>>,
}

impl Library {
    /// Finds the files. A `named` one need not exist yet; if it cannot be used, that is an error and it is not
    /// remembered.
    pub fn open(folder: PathBuf, named: Names) -> Result<Self> {
        let [book, database] = [named.book, named.database].map(|path| path.map(absolute).transpose());
        let (book, database, list) = (book?, database?, folder.join("library"));
        let known = recall(&list).unwrap_or_default();
        let choose = |named: &Option<PathBuf>, known: &Option<PathBuf>, usual| {
            named.clone().or_else(|| known.clone().filter(|path| is_there(path))).unwrap_or_else(|| folder.join(usual))
        };
        let book_path = choose(&book, &known.book, "book");
        let database_path = choose(&database, &known.database, "games.db");
        let library = Self { folder, book_path, database_path, book: Mutex::default() };
        if book.is_some() {
            library.book()?;
        }
        if database.is_some() {
            library.database()?;
        }
        let names = Names { book: book.or(known.book.clone()), database: database.or(known.database.clone()) };
        if names != known {
            library.remember(&list, &names).unwrap_or_else(|cause| warn(&format_args!("{cause:#}")));
        }
        Ok(library)
    }

    /// The book as it now is on disk. It is empty until its first edit makes the file.
    pub fn book(&self) -> Result<BookFile> {
        let mut opened = self.book.lock();
        if let Some(book) = opened.clone() {
            drop(opened);
            book.refresh();
            return Ok(book);
        }
        self.make_folder()?;
        Ok(opened.insert(BookFile::open_or_new(&self.book_path)?).clone())
    }

    /// The database, unless no games have been imported yet.
    pub fn database(&self) -> Result<Option<Database>> {
        self.database_path.exists().then(|| Database::open(&self.database_path)).transpose()
    }

    fn remember(&self, list: &Path, names: &Names) -> Result<()> {
        self.make_folder()?;
        let line = serde_json::to_vec(names).context("cannot remember the book's or the database's name")?;
        OwnedFile::open(list, &NAMES)?.save(&[NAMES.signature, &line, b"\n"].concat())
    }

    fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))
    }
}

fn recall(list: &Path) -> Option<Names> {
    serde_json::from_slice(NAMES.read(list).ok()?.strip_prefix(NAMES.signature)?).ok()
}

fn is_there(path: &Path) -> bool {
    if !path.exists() {
        warn(&format_args!("{} was used last time and is not there, so the data folder's own is used", path.display()));
    }
    path.exists()
}
