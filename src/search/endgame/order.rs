//! Move ordering when solving: a linear model of which move proves the point in the fewest nodes.
//!
//! That is seldom the best move. It is one that is good enough and leaves the opponent little to try. The model
//! reads counts of squares, which vector code takes for all children at once, and above the null-window solver also how far
//! the evaluation puts the child past the bound.

use super::weights::{FEWEST_EMPTIES, WEIGHTS};
use crate::kernel::Order;
use crate::rules::{Board, Geometry, Sets};

const DISC: i32 = crate::eval::DISC.hundredths();
/// Features that count squares.
pub const COUNTS: usize = 6;
/// Features that come from the evaluation.
pub const LEADS: usize = 5;

/// The weights of the counts and then the leads, for one number of empty squares.
pub type Weights = [i32; COUNTS + LEADS];

#[inline(always)]
pub fn weights(empties: u32) -> &'static Weights {
    &WEIGHTS[(empties.saturating_sub(FEWEST_EMPTIES) as usize).min(WEIGHTS.len() - 1)]
}

/// The order of one position's children by their counts alone.
pub struct Solving<G: Geometry> {
    /// The squares beside an empty one.
    frontier: G::Bits,
    weights: &'static [i32; COUNTS],
}

impl<G: Geometry> Solving<G> {
    #[inline(always)]
    pub fn new(board: Board<G>) -> Self {
        let weights = weights(board.empties()).first_chunk().expect("the counts come first");
        Self { frontier: G::neighbours(board.empty()), weights }
    }
}

impl<G: Geometry> Order<G, COUNTS> for Solving<G> {
    #[inline(always)]
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; COUNTS] {
        let (corners, edges) = (G::mask(G::CORNERS), G::mask(G::FLANKS | G::ENDS));
        [
            replies,
            replies.first(),
            replies.within(corners),
            discs.within(corners),
            discs.within(edges),
            discs.within(self.frontier),
        ]
    }

    #[inline(always)]
    fn weights(&self) -> &[i32; COUNTS] {
        self.weights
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
