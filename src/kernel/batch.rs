//! Several children of one position, laid out so that vector code can treat them all at once.

use crate::rules::{Bits, Board, Geometry, Sets};

/// The most children in a [`ChildBatch`].
pub const BATCH: usize = 8;

/// Children in the order of their squares. Lanes past the last child hold nothing of use.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct ChildBatch<G: Geometry> {
    /// In each child, the discs of the side to move.
    pub own: [G::Bits; BATCH],
    /// In each child, the discs of the side that just moved.
    pub other: [G::Bits; BATCH],
    /// The legal moves in each child.
    pub replies: [G::Bits; BATCH],
}

impl<G: Geometry> ChildBatch<G> {
    /// One position in the first lane.
    #[inline(always)]
    pub fn of_one(board: Board<G>, moves: G::Bits) -> Self {
        Self { own: [board.own; BATCH], other: [board.other; BATCH], replies: [moves; BATCH] }
    }

    /// The set of lanes whose mover has a move.
    #[inline(always)]
    pub fn with_replies(&self) -> u8 {
        (0..BATCH).fold(0, |lanes, lane| lanes | u8::from(self.replies[lane].any()) << lane)
    }

    /// One child.
    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board<G> {
        Board { own: self.own[lane], other: self.other[lane] }
    }

    /// Takes the moves of one batch out of a set.
    #[inline(always)]
    pub fn take(moves: &mut G::Bits) -> G::Bits {
        let all = std::mem::take(moves);
        if all.count() as usize > BATCH {
            *moves = all;
            for _ in 0..BATCH {
                moves.pop();
            }
        }
        all ^ *moves
    }
}

/// The sets of squares whose sizes decide a child's place in the move order.
pub trait Counted<G: Geometry, const N: usize> {
    /// The sets for a child, from the `discs` of the side that just moved and the opponent's `replies`.
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; N];
}
