//! A book and its file: owned for the length of a command, or shared by the sessions that play from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use super::edax::EDAX_FILE;
use super::{BOOK_FILE, Book, DEFAULT_DEPTH};
use crate::program::OwnedFile;

impl Book {
    /// Reads a book file.
    pub fn load(path: &Path) -> Result<Self> {
        if EDAX_FILE.describes(path) {
            bail!("{0} is an Edax book: convert it with `outflank book import NEW.book {0}`", path.display());
        }
        Self::from_bytes(&BOOK_FILE.read(path)?).with_context(|| format!("cannot read {}", path.display()))
    }
}

/// A book that no other run can change meanwhile.
pub struct Editor {
    pub book: Book,
    file: OwnedFile,
}

impl Editor {
    /// Opens a book, or begins one with this depth.
    pub fn open(path: &Path, depth: u8) -> Result<Self> {
        let file = OwnedFile::open(path, &BOOK_FILE)?;
        Ok(Self { book: if file.length().is_some() { Book::load(path)? } else { Book::new(depth) }, file })
    }

    /// Whether the file is yet to be written.
    pub fn is_new(&self) -> bool {
        self.file.length().is_none()
    }

    /// Where the book is saved.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn save(&mut self) -> Result<()> {
        self.file.save(&self.book.to_bytes()?)
    }
}

/// The player's book, for any number of sessions and threads: clones share it. The file is locked only during an edit,
/// so other programs may work on it in between.
#[derive(Clone)]
pub struct BookFile(Arc<Shared>);

struct Shared {
    /// Held through an edit or a reload, so that they take turns.
    source: Mutex<Source>,
    book: Mutex<Arc<Book>>,
    name: PathBuf,
}

struct Source {
    /// The name, unless an edit has had to go beside it.
    path: PathBuf,
    /// The file's time and length when it was read.
    version: Option<(SystemTime, u64)>,
}

impl BookFile {
    /// Reads a book that must exist.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::with(path, version_of(path), Book::load(path)?))
    }

    /// The same, but a book that is not there is empty until the first edit makes it.
    pub fn open_or_new(path: &Path) -> Result<Self> {
        if path.exists() {
            return Self::open(path);
        }
        // Refuses now a name that could never be written.
        OwnedFile::create(path)?;
        Ok(Self::with(path, None, Book::new(DEFAULT_DEPTH)))
    }

    fn with(path: &Path, version: Option<(SystemTime, u64)>, book: Book) -> Self {
        let source = Mutex::new(Source { path: path.to_owned(), version });
        Self(Arc::new(Shared { source, book: Mutex::new(Arc::new(book)), name: path.to_owned() }))
    }

    /// The name that it was opened by.
    pub fn name(&self) -> &Path {
        &self.0.name
    }

    /// The book as it was last read or edited. It never waits.
    pub fn book(&self) -> Arc<Book> {
        Arc::clone(&self.0.book.lock())
    }

    /// Reads the file again if another program has changed it. If it has gone or is damaged, the book stays as it is.
    pub fn refresh(&self) {
        let Some(mut source) = self.0.source.try_lock() else { return };
        let version = version_of(&source.path);
        if std::mem::replace(&mut source.version, version) != version {
            match Book::load(&source.path) {
                Ok(book) => *self.0.book.lock() = Arc::new(book),
                Err(cause) => log::warn!("{cause:#}"),
            }
        }
    }

    /// Changes the book as it now is on disk, and saves it. If `change` fails, nothing has changed.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Book) -> Result<T>) -> Result<T> {
        let mut source = self.0.source.lock();
        let mut editor = Editor::open(&source.path, DEFAULT_DEPTH)?;
        let outcome = change(&mut editor.book)?;
        editor.save()?;
        *source = Source { path: editor.path().to_owned(), version: version_of(editor.path()) };
        editor.book.back_up();
        *self.0.book.lock() = Arc::new(editor.book);
        Ok(outcome)
    }
}

fn version_of(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
