//! The native protocol, as `protocol.md` specifies it.

mod command;
mod go;
mod info;
mod reply;

pub use command::Command;
pub use go::Go;
pub use info::Info;
pub use reply::Reply;
