//! Boards as people and programs draw them: on one line or on many, with the side to move stated anywhere near.
//!
//! The parts here only look at text. [`super::position`] joins them to the lines around a board.

pub mod diagram;
pub mod line;
pub mod numbered;
pub mod obf;
pub mod row;
pub mod side;
pub mod symbol;
