//! An Othello engine, and the parts that it shares with its tournament referee.
//!
//! Start with [`rules`] for positions and games, [`record`] for game files and [`search`] for the engine.
//! `examples/best-move.rs` uses all three.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod cli;
pub mod clock;
#[cfg(feature = "database")]
#[doc(hidden)]
pub mod database;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod desk;
#[doc(hidden)]
pub mod dialect;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod drill;
mod eval;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
#[doc(hidden)]
pub mod kernel;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod library;
pub mod opening;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod protocol;
pub mod record;
#[doc(hidden)]
pub mod review;
pub mod rules;
pub mod search;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod strategy;
pub mod svg;
#[cfg(feature = "train")]
mod train;
