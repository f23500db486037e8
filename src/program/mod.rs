//! What the engine and the referee have in common as command-line programs.

mod files;
mod manual;
mod shard;
mod signals;
mod terminal;

pub use files::{FileKind, InUse, Lock, OwnedFile, regenerate};
pub use manual::Manual;
pub use shard::Shard;
pub use signals::on_interrupt;
pub use terminal::{complain, conclude, printable, progress, warn};

/// Replaces any file with what `fill` writes.
pub fn write_file(
    path: &std::path::Path,
    fill: impl FnOnce(&mut dyn std::io::Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    OwnedFile::overwrite(path)?.write(fill)
}

/// Replaces any file with these bytes.
pub fn save(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    OwnedFile::overwrite(path)?.save(bytes)
}
