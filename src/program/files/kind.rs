//! Judges a file by its header and size, so that the wrong one is refused at once, however large it is.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;

/// What the files of one format have in common.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// Completes "it is not …", such as "an Outflank book".
    pub name: &'static str,
    /// The bytes that every such file starts with; none for text.
    pub signature: &'static [u8],
    /// The size of the largest.
    pub max_bytes: u64,
}

impl FileKind {
    /// The content of a file of this kind, from its first byte, to be read piece by piece.
    pub fn open(&self, path: &Path) -> Result<impl Read + use<>> {
        self.judge(path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// The whole of a file of this kind.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let read = || {
            let mut bytes = Vec::new();
            // A pipe has no size to judge beforehand.
            self.judge(path)?.take(self.max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
            self.check_size(bytes.len() as u64).map(|()| bytes)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Whether a file starts as this kind does. A pipe is not looked into, since that would use up its start.
    pub fn describes(&self, path: &Path) -> bool {
        path.is_file() && Self { max_bytes: u64::MAX, ..*self }.judge(path).is_ok()
    }

    pub(super) fn judge(&self, path: &Path) -> Result<impl Read + use<>> {
        let (file, mut header) = (File::open(path)?, Vec::new());
        (&file).take(self.signature.len() as u64).read_to_end(&mut header)?;
        ensure!(header == self.signature, "it is not {}", self.name);
        self.check_size(file.metadata()?.len())?;
        Ok(Cursor::new(header).chain(file))
    }

    fn check_size(&self, bytes: u64) -> Result<()> {
        ensure!(bytes <= self.max_bytes, "it is too large: {} has at most {}", self.name, HumanBytes(self.max_bytes));
        Ok(())
    }
}
