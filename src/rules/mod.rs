//! The rules of Othello on 6x6, 8x8 and 10x10 boards.
//!
//! There are two levels. [`Position`] and [`Game`] carry their size as a value and are what programs use.
//! [`Board`] is generic over a [`Geometry`] and is what the search uses. Its portable code is the definition
//! of the rules: positions delegate to it, and the vector kernels are tested equal to it.
//!
//! ```
//! use outflank::rules::{Color, Game, Size};
//!
//! let game = Game::from_transcript(Size::Eight, "e6f4e3f6g5d6e7f5c5")?;
//! assert!(game.position().is_over());
//! assert_eq!(game.position().official_discs(Color::Black), 64);
//! # Ok::<(), outflank::rules::MovesError>(())
//! ```

mod bits;
mod board;
mod certainty;
mod game;
mod geometry;
mod notation;
mod position;
mod random_start;
mod score;
mod square;
mod symmetry;

#[doc(hidden)]
pub use bits::{Bits, Sets};
#[doc(hidden)]
pub use board::{Board, moves_of};
pub use certainty::Certainty;
pub use game::{Game, MovesError};
pub(crate) use geometry::with_geometry;
#[doc(hidden)]
pub use geometry::{Eight, Geometry, Six, Ten};
pub(crate) use notation::excerpt;
#[doc(hidden)]
pub use notation::move_token;
pub use notation::{NotationError, parse_moves};
pub use position::{BoardError, IllegalMove, Position};
pub use random_start::random_start;
pub use score::Score;
pub use square::{Color, Move, Size, Square};
pub use symmetry::Symmetry;
