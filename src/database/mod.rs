//! A database of games that is searched by position, however that was reached or turned.
//!
//! [`Import`] adds games and [`Database`] answers questions, in one process or in several at once. A game's number
//! never changes. The file is a redb store: `tables` says what is in it, and `file` how it is opened.

mod explore;
mod file;
mod filter;
mod heading;
mod identity;
mod import;
mod key;
mod profile;
mod tables;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use redb::{ReadOnlyDatabase, ReadableDatabase};
use serde::Serializer;

pub use explore::{Continuation, Entry, Exploration, Listing};
pub use filter::{Filter, Known};
pub use import::{Import, Imported};
pub use profile::{Departure, Opening, Profile, Side};

use self::tables::Snapshot;
use crate::record::Record;
pub use crate::review::Results;
use crate::rules::{Position, Symmetry};

const DAMAGED: &str = "it is damaged: import the games into a new database";

/// A database that is open for reading. Each question sees all that has been imported until then.
pub struct Database {
    store: ReadOnlyDatabase,
    path: PathBuf,
}

/// A game from the database.
pub struct Found {
    pub record: Record,
    /// How many of its moves, passes included, lead to the position that was asked for.
    pub index: usize,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let store = file::guard(|| file::open_to_read(path)).with_context(|| cannot_read(path))?;
        Ok(Self { store, path: path.to_owned() })
    }

    /// The number of games. They are numbered from zero.
    pub fn count(&self) -> Result<u32> {
        self.read(Snapshot::count)
    }

    /// A game, turned so that it passes through a position. If it has no such position, it is as it was imported.
    pub fn game(&self, id: u32, through: Option<&Position>) -> Result<Found> {
        let record = self.read(|snapshot| snapshot.record(id))?;
        let (index, symmetry) = through.and_then(|position| find(position, &record)).unwrap_or_default();
        Ok(Found { record: if symmetry == Symmetry::default() { record } else { record.transformed(symmetry) }, index })
    }

    fn read<T>(&self, question: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        file::guard(|| question(&Snapshot::of(&self.store.begin_read()?)?)).with_context(|| cannot_read(&self.path))
    }
}

/// After how many moves a game has a position, and how it must be turned to show it.
fn find(wanted: &Position, Record { game, .. }: &Record) -> Option<(usize, Symmetry)> {
    // A game that can keep its start does so, since only then is it still a plain transcript.
    let mut symmetries = Symmetry::ALL;
    symmetries.sort_by_key(|&symmetry| game.start().transformed(symmetry) != *game.start());
    let positions = game.positions().enumerate();
    positions.filter(|(_, position)| position.empties() == wanted.empties()).find_map(|(index, position)| {
        Some((index, symmetries.into_iter().find(|&symmetry| position.transformed(symmetry) == *wanted)?))
    })
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn as_texts<S: Serializer>(values: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}
