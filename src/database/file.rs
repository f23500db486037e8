//! Makes and opens a database's file. Any number of programs may read it while one writes.

use std::fs;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use redb::{
    Builder, ConcurrencyMode, DatabaseError, ReadOnlyDatabase, ReadableDatabase, ReadableTable, StorageError,
    TableDefinition, TableError, TransactionError,
};

use super::DAMAGED;
use super::tables::{EVENTS, GAMES, HEADINGS, PLAYERS, VISITS};
use crate::program::{FileKind, InUse, OwnedFile};

const VERSION: u32 = 1;
const ABOUT: TableDefinition<(), u32> = TableDefinition::new("outflank database version");
const FILE: FileKind = FileKind { name: "an Outflank database", signature: b"redb\x1a\x0a", max_bytes: u64::MAX };
const CACHE_BYTES: usize = 64 << 20;

/// Explains what goes wrong in some work with the store. redb trusts its file, and may panic on one that
/// something else has damaged.
pub fn guard<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!(DAMAGED))).map_err(explained)
}

pub fn open_to_read(path: &Path) -> Result<ReadOnlyDatabase> {
    // The caller says which file it is.
    drop(FILE.open(path).map_err(|error| anyhow!("{}", error.root_cause()))?);
    let store = match builder().open_read_only(path) {
        // An import was killed. Opening the file to write puts it back to that import's last commit.
        Err(DatabaseError::RepairAborted) => builder().open(path).and_then(|_repairer| builder().open_read_only(path)),
        opened => opened,
    }?;
    let version = match store.begin_read()?.open_table(ABOUT) {
        Err(TableError::TableDoesNotExist(_)) => bail!("it is not {}", FILE.name),
        about => about?.get(())?.context(DAMAGED)?.value(),
    };
    ensure!(version == VERSION, "it is of version {version}, and this Outflank reads version {VERSION}");
    Ok(store)
}

pub fn open_to_write(path: &Path) -> Result<redb::Database> {
    // Only what is known to be ours is opened to write.
    drop(open_to_read(path)?);
    Ok(builder().set_check_integrity_on_open(true).open(path)?)
}

/// Makes a database with no games. It is made elsewhere, so that a kill leaves all of it or nothing.
pub fn create(path: &Path) -> Result<()> {
    let (mut file, folder) = (OwnedFile::create(path)?, tempfile::tempdir()?);
    let draft = folder.path().join("games.db");
    let store = builder().create(&draft)?;
    let write = store.begin_write()?;
    write.open_table(ABOUT)?.insert((), VERSION)?;
    for names in [PLAYERS, EVENTS] {
        write.open_table(names)?.insert(0, "")?;
    }
    drop((write.open_table(GAMES)?, write.open_table(HEADINGS)?, write.open_table(VISITS)?));
    write.commit()?;
    store.close()?;
    file.save(&fs::read(draft)?)
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_concurrency_mode(ConcurrencyMode::SingleWriter).set_cache_size(CACHE_BYTES);
    builder
}

/// An error of redb's in the user's terms, where it has some.
fn explained(error: anyhow::Error) -> anyhow::Error {
    let cause = match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(DatabaseError::DatabaseAlreadyOpen), ..) => return InUse.into(),
        (Some(DatabaseError::Storage(cause)), ..)
        | (_, Some(TransactionError::Storage(cause)), _)
        | (.., Some(TableError::Storage(cause))) => Some(cause),
        _ => error.downcast_ref(),
    };
    match cause {
        Some(StorageError::Corrupted(_)) => anyhow!(DAMAGED),
        Some(StorageError::Io(cause)) if cause.kind() == ErrorKind::UnexpectedEof => anyhow!(DAMAGED),
        _ => error,
    }
}
