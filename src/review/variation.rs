//! A line of play that is small enough to be copied with its verdict.

use std::ops::Deref;

use crate::rules::Move;

const MAX_MOVES: usize = 31;

/// The first moves of a line, passes included: enough for an endgame that a review solves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variation {
    moves: [Move; MAX_MOVES],
    length: u8,
}

impl Default for Variation {
    fn default() -> Self {
        Self { moves: [Move::Pass; MAX_MOVES], length: 0 }
    }
}

impl Deref for Variation {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..self.length.into()]
    }
}

impl FromIterator<Move> for Variation {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut line = Self::default();
        for (place, played) in line.moves.iter_mut().zip(moves) {
            *place = played;
            line.length += 1;
        }
        line
    }
}
