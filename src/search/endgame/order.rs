//! Move ordering in the prover: a linear model of which move has the cheapest proof.

use crate::kernel::{BROOD, Brood, Kernel};
use crate::rules::{Bits, Board, Geometry};

/// The sort keys of the first `count` children, lowest first. The other lanes get the highest key.
#[inline(always)]
pub fn keys<K: Kernel>(_: K, board: Board<K::Shape>, brood: &Brood<K::Shape>, count: usize) -> [u16; BROOD] {
    let odd = board.odd_quadrants();
    let corners = K::Shape::mask(K::Shape::CORNERS);
    let mut keys = [u16::MAX; BROOD];
    for lane in 0..if K::WIDE { BROOD } else { count } {
        let played = brood.other[lane] & board.empty();
        let replies = brood.replies[lane];
        let key = 1000 + 16 * replies.count() + 16 * (replies & corners).count()
            - 14 * (played & odd).count()
            - 12 * (played & corners).count()
            + 6 * (played & K::Shape::mask(K::Shape::X_SQUARES)).count();
        keys[lane] = if lane < count { key as u16 } else { u16::MAX };
    }
    keys
}
