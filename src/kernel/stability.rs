//! Discs that can never flip. A disc is safe along an axis if that line is full, or if on one side it has the
//! board's edge or a stable disc of its own colour. It is stable if it is safe along all four axes.

use crate::rules::{Bits, Board, Geometry};

/// Stable discs of the side not to move.
#[inline(always)]
pub fn stable_discs<G: Geometry>(board: Board<G>) -> G::Bits {
    let mut safe = [G::Bits::NONE; 4];
    for (safe, (step, between)) in safe.iter_mut().zip(G::AXES) {
        let between = G::mask(between);
        // The squares that see an empty one along this axis. Line ends are left out: they are safe anyway.
        let mut open = board.empty();
        let (mut up, mut down, mut reach) = (between, between, step);
        while reach <= (G::SIDE - 2) * step {
            open |= up & open << reach | down & open >> reach;
            (up, down, reach) = (up & up << reach, down & down >> reach, 2 * reach);
        }
        *safe = !(open & between);
    }
    let mut stable = G::Bits::NONE;
    loop {
        let mut grown = board.other;
        for (safe, (step, _)) in safe.into_iter().zip(G::AXES) {
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}
