//! How far a node is searched.

use std::ops::Sub;

use crate::rules::{Board, Geometry};

/// Plies to the horizon. A pass is not a ply, so a depth equal to the empty squares reaches the end of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub u32);

impl Depth {
    pub const ZERO: Self = Self(0);

    /// The depth that reaches the end of the game.
    #[inline(always)]
    pub fn to_end<G: Geometry>(board: Board<G>) -> Self {
        Self(board.empties())
    }
}

/// Fewer plies, down to none.
impl Sub<u32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, plies: u32) -> Self {
        Self(self.0.saturating_sub(plies))
    }
}
