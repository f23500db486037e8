//! A file that this run alone writes, and that it replaces only while it is as this run last saw it.
//!
//! Claim it before the work starts, so that a wrong name costs nothing. From then on saving is not refused: if the
//! file has appeared or changed, or cannot be replaced, the work goes beside it, and so do later saves.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::digest::Digest;
use super::draft::Draft;
use super::names::{beside, follow_links, full_name};
use super::{FileKind, InUse, Lock};
use crate::program::warn;

#[derive(Debug)]
pub struct OwnedFile {
    /// The name as the user knows it.
    path: PathBuf,
    /// Where its symbolic links led when it was claimed.
    target: PathBuf,
    /// The first such name, which the names beside it are numbered from.
    origin: PathBuf,
    /// The content that may be replaced.
    known: Option<Digest>,
    _lock: Lock,
}

impl OwnedFile {
    /// Claims a name that no file has yet.
    pub fn create(path: &Path) -> Result<Self> {
        Self::claim(path, |target| {
            ensure!(!target.exists(), "it exists: choose a new name");
            Ok(())
        })
    }

    /// Claims a file of this kind to go on with, or a free name. Any other file is refused.
    pub fn open(path: &Path, kind: &FileKind) -> Result<Self> {
        Self::claim(path, |target| if target.exists() { kind.judge(target).map(drop) } else { Ok(()) })
    }

    /// Claims whatever has this name, because the user has agreed to lose it.
    pub fn overwrite(path: &Path) -> Result<Self> {
        Self::claim(path, |_| Ok(()))
    }

    fn claim(path: &Path, check: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let claim = || {
            if let Ok(found) = path.metadata() {
                // Renaming over a device or a pipe would destroy it.
                ensure!(found.is_file(), "it is not an ordinary file");
                ensure!(!found.permissions().readonly(), "it is read-only");
            }
            let (target, lock) = (follow_links(path)?, Lock::take(path)?);
            check(&target)?;
            let known = Digest::of_file(&target)?;
            Ok(Self { path: path.to_owned(), origin: target.clone(), target, known, _lock: lock })
        };
        claim().with_context(|| cannot_write(path))
    }

    /// The name that was claimed, or the one beside it that the work has gone to.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `path` is this file, however it is spelt.
    pub fn is_named(&self, path: &Path) -> bool {
        full_name(path).is_ok_and(|name| full_name(&self.target).is_ok_and(|own| own == name))
    }

    /// The length of the content that was found or last written, if there is any.
    pub fn length(&self) -> Option<u64> {
        self.known.map(|known| known.bytes)
    }

    /// Whether someone else has made or changed the file, so that the next save would go beside it.
    pub fn is_changed(&self) -> bool {
        self.target.exists() && !self.known.is_some_and(|known| known.matches(&self.target))
    }

    /// The whole content, if there is any.
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        let bytes = self.known.map(|_| fs::read(&self.target)).transpose();
        bytes.with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// Replaces the content with these bytes.
    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        self.write(|file| Ok(file.write_all(bytes)?))
    }

    /// Replaces the content with what `fill` writes. If that fails, the old content stays.
    pub fn write(&mut self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let written = Draft::write(&self.target, fill).and_then(|draft| self.adopt(draft));
        written.with_context(|| cannot_write(&self.path))
    }

    /// Leaves the content as it now is for good: the next save goes beside it.
    pub fn preserve(&mut self) {
        self.known = None;
    }

    /// Lets the next save replace whatever is there now, because the user has agreed to lose it.
    pub fn accept_changes(&mut self) -> Result<()> {
        self.known = Digest::of_file(&self.target).with_context(|| cannot_write(&self.path))?;
        Ok(())
    }

    /// Adds bytes at the end, where they survive a kill. A new file starts with `header`: the first one, or the one
    /// beside it if the length is not what this run left.
    pub fn append(&mut self, header: &[u8], bytes: &[u8]) -> Result<()> {
        let opened = File::options().append(true).open(&self.target).ok().zip(self.known);
        match opened.filter(|(file, known)| file.metadata().is_ok_and(|found| found.len() == known.bytes)) {
            Some((mut file, known)) => {
                file.write_all(bytes).with_context(|| cannot_write(&self.path))?;
                self.known = Some(known.followed_by(bytes));
                Ok(())
            }
            None => {
                self.preserve();
                self.save(&[header, bytes].concat())
            }
        }
    }

    /// Cuts off what a kill left half appended.
    pub fn truncate(&mut self, length: u64) -> Result<()> {
        if self.length().is_some_and(|found| found > length) {
            let cut = || {
                let file = File::options().read(true).write(true).open(&self.target)?;
                file.set_len(length).and_then(|()| Digest::of(file))
            };
            self.known = Some(cut().with_context(|| cannot_write(&self.path))?);
        }
        Ok(())
    }

    /// Deletes a file that has served its purpose, unless someone else has changed it.
    pub fn remove(self) -> Result<()> {
        if self.known.is_some_and(|known| known.matches(&self.target)) {
            fs::remove_file(&self.target).with_context(|| format!("cannot remove {}", self.path.display()))?;
        }
        Ok(())
    }

    fn adopt(&mut self, draft: Draft) -> Result<()> {
        let digest = draft.digest;
        if let Err((draft, cause)) = draft.place(&self.target, self.known) {
            let (path, lock) = place_beside(draft, &self.origin)?;
            match cause.kind() {
                ErrorKind::AlreadyExists => report_detour(&self.path, "holds other work by now", &path),
                // Windows does not replace a file that another program has open.
                _ => report_detour(&self.path, &format!("cannot be replaced ({cause})"), &path),
            }
            (self.target, self.path, self._lock) = (path.clone(), path, lock);
        }
        self.known = Some(digest);
        Ok(())
    }
}

/// Gives a draft the first name beside `taken` that no file has and no run has claimed.
fn place_beside(mut draft: Draft, taken: &Path) -> Result<(PathBuf, Lock)> {
    for path in beside(taken).filter(|path| path.symlink_metadata().is_err()) {
        let lock = match Lock::wait_for(&path, Duration::ZERO) {
            Err(cause) if cause.is::<InUse>() => continue,
            lock => lock?,
        };
        match draft.place(&path, None) {
            Ok(()) => return Ok((path, lock)),
            Err((kept, cause)) if cause.kind() == ErrorKind::AlreadyExists => draft = kept,
            Err((_, cause)) => return Err(cause.into()),
        }
    }
    unreachable!("the names do not run out")
}

pub(super) fn report_detour(meant: &Path, reason: &str, used: &Path) {
    warn(&format_args!("{} {reason} and is left as it is; saved to {} instead", meant.display(), used.display()));
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
