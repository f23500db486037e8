//! The file that a name stands for, and the names that go with it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a chain of symbolic links ends, even if nothing is there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The one spelling that all names of a file share, even if it is not there yet.
pub fn full_name(path: &Path) -> io::Result<PathBuf> {
    let path = follow_links(path)?;
    path.canonicalize().or_else(|_| Ok(folder_of(&path).canonicalize()?.join(path.file_name().unwrap_or_default())))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `.NAME.lock`, in the same folder.
pub fn lock_of(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(path.with_file_name(OsString::from_iter([".".as_ref(), name, ".lock".as_ref()])))
}

/// `game-2.ggf`, `game-3.ggf` and so on for `game.ggf`. The extension stays, since it tells the format.
pub fn beside(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = path.to_owned();
    (2_u64..).map(move |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    })
}
