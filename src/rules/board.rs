//! Bitboards seen from the side to move: the one definition of moves, flips and the final margin.

use super::{Bits, Eight, Geometry, Sets};

/// The discs of the side to move and of its opponent. The two sets never overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<G: Geometry = Eight> {
    /// The discs of the side to move.
    pub own: G::Bits,
    /// The discs of the other side.
    pub other: G::Bits,
}

impl<G: Geometry> Board<G> {
    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> G::Bits {
        !(self.own | self.other) & G::mask(G::ALL)
    }

    /// How many squares are empty.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count()
    }

    /// The squares where the side to move may play.
    #[inline(always)]
    pub fn moves(self) -> G::Bits {
        moves_of::<G, _>(self.own, self.other)
    }

    /// The discs that a move on the empty square `index` turns over: none if the move is illegal.
    #[inline(always)]
    pub fn flips(self, index: u32) -> G::Bits {
        let mut flips = G::Bits::NONE;
        for (step, between) in G::AXES {
            let (up, down) = runs::<G, _>(G::Bits::bit(index), self.other & G::mask(between), step);
            for (run, beyond) in [(up, up << step), (down, down >> step)] {
                flips |= if (beyond & self.own).any() { run } else { G::Bits::NONE };
            }
        }
        flips
    }

    /// The board after a move whose flips are known, seen from the next side to move.
    #[inline(always)]
    pub fn with_flips(self, index: u32, flips: G::Bits) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ G::Bits::bit(index) }
    }

    /// The board after a legal move, seen from the next side to move.
    #[inline(always)]
    pub fn play(self, index: u32) -> Self {
        self.with_flips(index, self.flips(index))
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The mover's discs minus the opponent's.
    #[inline(always)]
    pub fn disc_difference(self) -> i32 {
        self.own.count() as i32 - self.other.count() as i32
    }

    /// The mover's official margin if the game ends here: empty squares go to the winner.
    #[inline(always)]
    pub fn final_margin(self) -> i32 {
        let difference = self.disc_difference();
        difference + difference.signum() * self.empties() as i32
    }
}

/// The squares where `own` may play.
#[inline(always)]
pub fn moves_of<G: Geometry, S: Sets<G::Bits>>(own: S, other: S) -> S {
    let mut beyond = own;
    for (step, between) in G::AXES {
        let (up, down) = runs::<G, S>(own, other.within(G::mask(between)), step);
        beyond = beyond | (up << step | down >> step);
    }
    (beyond & !(own | other)).within(G::mask(G::ALL))
}

/// The unbroken runs of `discs` that start next to a seed, towards higher and towards lower indices.
#[inline(always)]
fn runs<G: Geometry, S: Sets<G::Bits>>(seeds: S, discs: S, step: u32) -> (S, S) {
    let (mut up, mut down) = (discs & seeds << step, discs & seeds >> step);
    (up, down) = (up | discs & up << step, down | discs & down >> step);
    // From here a run grows two squares at a time, over pairs of neighbouring discs.
    let pairs = discs & discs << step;
    for _ in 0..(G::SIDE - 4) / 2 {
        (up, down) = (up | pairs & up << (2 * step), down | pairs >> step & down >> (2 * step));
    }
    (up, down)
}
