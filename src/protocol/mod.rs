//! The messages of each protocol as types, with a parser (`FromStr`) and a printer (`Display`) for both directions.
//!
//! The engine parses commands and prints replies; the referee does the reverse with the same types. Commands are
//! read strictly, so that a typing mistake gets a message. Replies are read tolerantly, because other people's
//! engines write them. Nothing here checks that a move is legal, and no printer adds the final line break.

pub mod coursework;
pub mod gtp;
mod lines;
pub mod native;
pub mod nboard;
mod words;

pub use lines::{LineError, Lines, MAX_LINE_BYTES};
pub use words::SyntaxError;
