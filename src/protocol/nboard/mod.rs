//! The NBoard protocol, version 2. Both sides ignore lines that give [`super::SyntaxError::Unknown`].

mod command;
mod played;
mod reply;

pub use command::Command;
pub use played::Played;
pub use reply::{Hint, Reply};
