//! One run's hold on a name, which ends with the process.
//!
//! The lock is on a hidden file beside the real one. A lock on the file itself would be left behind each time that it
//! is replaced, and on Windows would shut readers out.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use thiserror::Error;

use super::names::{follow_links, lock_of};

/// Time for a run that has just been killed to let go.
const PATIENCE: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_millis(5);

/// Why a lock cannot be had, for callers that can do without it: `error.is::<InUse>()`.
#[derive(Debug, Error)]
#[error("another run is writing it")]
pub struct InUse;

/// While it lives, no other can be had for the same file, by whatever symbolic link.
#[derive(Debug)]
pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Takes the lock of a file, which need not exist. It fails if the folder cannot be written to.
    pub fn take(guarded: &Path) -> Result<Self> {
        Self::wait_for(guarded, PATIENCE)
    }

    /// The same, for a file that others hold only briefly.
    pub fn wait_for(guarded: &Path, patience: Duration) -> Result<Self> {
        let (path, started) = (lock_of(&follow_links(guarded)?)?, Instant::now());
        loop {
            let is_late = started.elapsed() >= patience;
            match try_lock(&path) {
                Ok(Some(file)) => return Ok(Self { file, path }),
                Ok(None) if is_late => return Err(InUse.into()),
                Ok(None) => {}
                // Windows refuses to open a file while its deletion is pending.
                Err(cause) if cfg!(windows) && cause.kind() == ErrorKind::PermissionDenied && !is_late => {}
                Err(cause) => return Err(cause.into()),
            }
            thread::sleep(RETRY);
        }
    }
}

fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // Some network file systems have no locks, which is no reason not to work.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken && file.metadata()?.len() == 0).then_some(file))
}

impl Drop for Lock {
    /// Another run may have opened the file just before it is removed. The length tells it to open the name anew.
    fn drop(&mut self) {
        fs::remove_file(&self.path).and_then(|()| self.file.set_len(1)).ok();
    }
}
