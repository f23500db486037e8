//! Several children of one position, laid out so that vector code can treat them all at once.

use crate::rules::{Bits, Board, Geometry, Sets};

/// The most children in a [`ChildBatch`].
pub const BATCH: usize = 8;

/// Children in the order of their squares. Lanes past the last child hold nothing of use.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct ChildBatch<G: Geometry> {
    /// In each child, the discs of the side to move.
    pub own: [G::Bits; BATCH],
    /// In each child, the discs of the side that just moved.
    pub other: [G::Bits; BATCH],
    /// The legal moves in each child.
    pub replies: [G::Bits; BATCH],
}

impl<G: Geometry> ChildBatch<G> {
    /// As [`super::Kernel::expand`], one move at a time. `play` gives a child and its legal moves.
    #[inline(always)]
    pub(super) fn fill<const N: usize>(
        &mut self,
        mut moves: G::Bits,
        order: &impl Order<G, N>,
        play: impl Fn(u32) -> (Board<G>, G::Bits),
    ) -> Keys {
        let (mut keys, mut lane) = (Keys([u16::MAX; BATCH]), 0);
        while let Some(square) = moves.pop() {
            let (child, replies) = play(square);
            (self.own[lane], self.other[lane], self.replies[lane]) = (child.own, child.other, replies);
            // In 64 bits, or the compiler would gather the counts into a vector, which takes longer than the sum.
            let mut key = i64::from(Keys::MIDDLE);
            for (set, &weight) in order.sets(child.other, replies).iter().zip(order.weights()) {
                key += i64::from(set.count()) * i64::from(weight);
            }
            (keys, lane) = (keys.with(lane, key as u16), (lane + 1) % BATCH);
        }
        keys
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

/// The sort key of each lane of a batch, lowest first. Lanes without a child have the highest key.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Keys(pub [u16; BATCH]);

impl Keys {
    /// The key of a weighted sum of zero.
    pub(super) const MIDDLE: u16 = 1 << 15;

    /// These keys with one changed. Written so that they stay in a vector register: reading all of them after a store
    /// to one would stall.
    #[inline(always)]
    pub fn with(mut self, lane: usize, key: u16) -> Self {
        const ONLY: [[u16; BATCH]; BATCH] = {
            let (mut masks, mut lane) = ([[0; BATCH]; BATCH], 0);
            while lane < BATCH {
                masks[lane][lane] = u16::MAX;
                lane += 1;
            }
            masks
        };
        for (old, mask) in self.0.iter_mut().zip(&ONLY[lane % BATCH]) {
            *old = *old & !mask | key & mask;
        }
        self
    }
}

/// A move order in which a child's key is a weighted sum of the sizes of some sets of squares.
pub trait Order<G: Geometry, const N: usize> {
    /// The sets for a child, from the `discs` of the side that just moved and the opponent's `replies`.
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; N];

    /// Of each set. Weights and sums fit 16 bits.
    fn weights(&self) -> &[i32; N];
}

/// Gives all children the same key.
pub struct Unordered;

impl<G: Geometry> Order<G, 0> for Unordered {
    #[inline(always)]
    fn sets<S: Sets<G::Bits>>(&self, _: S, _: S) -> [S; 0] {
        []
    }

    #[inline(always)]
    fn weights(&self) -> &[i32; 0] {
        &[]
    }
}
