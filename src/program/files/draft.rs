//! New content under a temporary name, complete and on disk before it takes the name that it is meant for.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use anyhow::Result;
use tempfile::{PathPersistError, TempPath};

use super::digest::Digest;
use super::names::folder_of;

/// Content that is deleted unless it is given a name. It holds no handle, which Windows might not let be renamed.
pub struct Draft {
    path: TempPath,
    pub digest: Digest,
}

/// A name that could not be given, with the draft intact.
pub type Unplaced = (Draft, io::Error);

impl Draft {
    /// What `fill` writes, in the folder of `target`, and with its mode and owner if it exists.
    pub fn write(target: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let folder = folder_of(target);
        // The folder was there when the file was claimed. That it has gone is no reason to lose the work.
        fs::create_dir_all(folder)?;
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let (mut file, path) = tempfile::Builder::new().prefix(".outflank-").make_in(folder, create)?.into_parts();
        if let Some(old) = target.metadata().ok().filter(|old| old.is_file() && !old.permissions().readonly()) {
            // Only a privileged user may give a file away, and some file systems have no modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(&file, Some(old.uid()), Some(old.gid())).ok();
            }
            file.set_permissions(old.permissions()).ok();
        }
        let mut buffered = BufWriter::new(&file);
        fill(&mut buffered)?;
        buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.sync_all()?;
        file.rewind()?;
        Ok(Self { path, digest: Digest::of(file)? })
    }

    /// Takes the name `target`: in place of the content `old`, or else only if nothing has that name.
    pub fn place(self, target: &Path, old: Option<Digest>) -> Result<(), Unplaced> {
        let Self { path, digest } = self;
        let replaces = old.is_some_and(|old| old.matches(target));
        let renamed = if replaces { path.persist(target) } else { path.persist_noclobber(target) };
        renamed.map_err(|PathPersistError { error, path }| (Self { path, digest }, error))?;
        // The new name survives a power cut once its folder is on disk. Windows cannot open a folder this way.
        File::open(folder_of(target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}
