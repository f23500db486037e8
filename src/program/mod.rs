//! What the engine and the referee have in common as command-line programs.

mod file;
mod manual;
mod shard;
mod terminal;

pub use file::{save, write_file};
pub use manual::Manual;
pub use shard::Shard;
pub use terminal::{complain, conclude, printable, progress};
