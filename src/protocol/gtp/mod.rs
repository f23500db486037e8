//! The Go Text Protocol, version 2, as Othello programs speak it.

mod command;
mod frame;
mod vertex;

pub use command::Command;
pub use frame::{Response, ResponseReader, split_id};
pub use vertex::{Choice, Columns};
