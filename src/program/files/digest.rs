//! Tells whether a file's content has changed. Times cannot: some file systems keep them to two seconds, and copying
//! a folder changes them all.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The length and checksum of some content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub bytes: u64,
    crc32: u32,
}

impl Digest {
    pub fn of(content: impl Read) -> io::Result<Self> {
        let (mut content, mut digest) = (BufReader::with_capacity(1 << 16, content), Self::default());
        while let chunk @ [_, ..] = content.fill_buf()? {
            let length = chunk.len();
            digest = digest.followed_by(chunk);
            content.consume(length);
        }
        Ok(digest)
    }

    /// The digest of a file, if there is one.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        match File::open(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            file => Self::of(file?).map(Some),
        }
    }

    pub fn followed_by(self, more: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(more);
        Self { bytes: self.bytes + more.len() as u64, crc32: hasher.finalize() }
    }

    /// Whether a file has this content and may be replaced. One of another length is not read.
    pub fn matches(self, path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == self.bytes && !file.permissions().readonly())
            && Self::of_file(path).is_ok_and(|found| found == Some(self))
    }
}
