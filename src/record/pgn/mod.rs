//! PGN as Othello sites and programs bend it: Black moves first and comes first in the result, and a FEN tag
//! holds a set-up board.

mod date;
mod read;
mod write;

pub use read::read;
pub use write::write;
