//! Move ordering when solving: a linear model of which move proves the point in the fewest nodes.
//!
//! That is seldom the best move. It is one that is good enough and leaves the opponent little to try. The model
//! reads counts of squares, which vector code takes for all children at once, and above the null-window solver also how far
//! the evaluation puts the child past the bound.

use super::weights::{FEWEST_EMPTIES, WEIGHTS};
use crate::kernel::{BATCH, ChildBatch, Counted, Kernel};
use crate::rules::{Board, Geometry, Sets};

const DISC: i32 = crate::eval::DISC.hundredths();
/// Features that count squares.
pub const COUNTS: usize = 10;
/// Features that come from the evaluation.
pub const LEADS: usize = 5;

/// The weights of the counts and then the leads, for one number of empty squares.
pub type Weights = [i32; COUNTS + LEADS];

#[inline(always)]
pub fn weights(empties: u32) -> &'static Weights {
    &WEIGHTS[(empties.saturating_sub(FEWEST_EMPTIES) as usize).min(WEIGHTS.len() - 1)]
}

/// What the children of one position have in common.
pub struct Parent<G: Geometry> {
    empty: G::Bits,

    /// The squares beside an empty one.
    paired: G::Bits,
}

impl<G: Geometry> Parent<G> {
    #[inline(always)]
    pub fn new(board: Board<G>) -> Self {
        Self { empty: board.empty(), paired: G::neighbours(board.empty()) }
    }
}

impl<G: Geometry> Counted<G, COUNTS> for Parent<G> {
    #[inline(always)]
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; COUNTS] {
        let (corners, x_squares, edges) = (G::mask(G::CORNERS), G::mask(G::X_SQUARES), G::mask(G::FLANKS | G::ENDS));
        let played = discs.within(self.empty);
        [
            replies,
            replies.within(corners),
            replies.within(x_squares),
            replies.within(!self.paired),
            replies & G::neighbours(played),
            played.within(corners),
            played.within(self.paired),
            discs,
            discs.within(edges),
            discs.within(self.paired),
        ]
    }
}

/// A child's expected lead over the bound, in discs, cut into ranges that each get their own slope.
#[inline(always)]
pub fn leads(lead: i32) -> [i32; LEADS] {
    let part = |from: i32, to: i32| lead.clamp(from * DISC, to * DISC) - from.max(0) * DISC;
    [part(-64, 0), part(0, 4), part(4, 10), part(10, 20), part(20, 64)]
}

/// What a lead in hundredths of a disc adds to a key.
#[inline(always)]
pub fn lead_key(empties: u32, lead: i32) -> i32 {
    leads(lead).into_iter().zip(&weights(empties)[COUNTS..]).map(|(part, &weight)| part * weight).sum::<i32>() / DISC
}

/// The keys of the first `count` children from their counts alone, lowest first. Other lanes get the highest key.
#[inline(always)]
pub fn keys<K: Kernel>(kernel: K, board: Board<K::Shape>, batch: &ChildBatch<K::Shape>, count: usize) -> [u16; BATCH] {
    let weights = weights(board.empties()).first_chunk::<COUNTS>().expect("the counts come first");
    kernel.weigh(batch, count, &Parent::new(board), weights)
}
