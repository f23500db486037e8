//! Files that are replaced whole or not at all, so that a crash leaves either the old one or the new.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// Replaces a file with what `fill` writes.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        // Renaming over a device or a pipe would destroy it.
        ensure!(path.is_file() || !path.exists(), "it is not an ordinary file");
        let mut file = BufWriter::new(AtomicWriteFile::open(path)?);
        fill(&mut file)?;
        anyhow::Ok(file.into_inner().map_err(|failure| failure.into_error())?.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file with these bytes.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_file(path, |file| Ok(file.write_all(bytes)?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        save(&path, b"old").unwrap();
        assert!(write_file(&path, |file| Ok(file.write_all(b"new")?).and(Err(anyhow::anyhow!("halfway")))).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[test]
    #[cfg(unix)]
    fn a_socket_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let _listener = std::os::unix::net::UnixListener::bind(&path).unwrap();
        assert!(format!("{:#}", save(&path, b"new").unwrap_err()).ends_with("not an ordinary file"));
        assert!(path.exists() && !path.is_file());
    }
}
