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
