//! The one rule for files, which every command follows by reading and writing through this module.
//!
//! - A file is judged by its header and size before it is read whole: [`FileKind`].
//! - Two runs cannot both own a file: [`Lock`].
//! - A command never replaces a file that it did not make or that the user has changed, and never drops what it was
//!   asked to save: the work then goes beside that file, and it says so. [`OwnedFile`] sees to this within a run, and
//!   [`regenerate`] from one run to the next.
//! - A file is replaced whole or not at all. A symbolic link is written through, and the file keeps its mode.

mod digest;
mod draft;
mod kind;
mod lock;
mod names;
mod owned;
mod regenerate;

pub use kind::FileKind;
pub use lock::{InUse, Lock};
pub use owned::OwnedFile;
pub use regenerate::regenerate;
