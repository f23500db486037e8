//! Which iterations the root runs. Each gives the next its move order and a score to centre its window on.

use super::depth::Depth;
use super::probcut::Confidence;
use super::tuning;
use crate::clock::Limits;

/// From this size on a solve takes so long that every midgame iteration is cheap beside it.
const LARGE_EMPTIES: u32 = 33;
/// For each level of confidence, the fewest empty squares at which its iteration saves more than it costs.
const WORTHWHILE_EMPTIES: [u32; Confidence::SELECTIVE.len()] = [13, 24, 21, 28];

/// One search of the root.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub depth: Depth,
    pub confidence: Confidence,
}

impl Iteration {
    /// One that stops short of the end.
    pub fn midgame(depth: Depth, selective: bool) -> Self {
        Self { depth, confidence: if selective && depth > Depth(1) { Confidence::LOWEST } else { Confidence::EXACT } }
    }
}

/// The deepest midgame search that costs less than a selective solve.
pub fn deepest_midgame(empties: u32) -> Depth {
    Depth(empties) - tuning::solving_gap() as u32
}

/// Iterative deepening, then searches to the end at rising confidence. `selective` tells whether the evaluator
/// supports ProbCut.
pub fn iterations(limits: &Limits, empties: u32, selective: bool) -> Vec<Iteration> {
    let to_depth = |plies| Iteration::midgame(Depth(plies), selective);
    if let Some(plies) = limits.depth.filter(|&plies| plies < empties) {
        return (1..=plies.max(1)).map(to_depth).collect();
    }
    // When only the proof counts, earlier iterations must pay for themselves. Under a limit any of them may be the
    // last, so they go up a ply at a time until a search to the end costs no more.
    let is_limited = limits.is_timed() || limits.nodes.is_some();
    let is_thorough = is_limited && empties > 20 || empties >= LARGE_EMPTIES;
    let deepest = if is_thorough { deepest_midgame(empties).0 } else { empties.saturating_sub(10) * 5 / 8 };
    let midgame =
        (1..=deepest.max(1)).filter(|&plies| plies == 1 || is_limited || (deepest - plies) % 2 == 0).map(to_depth);
    let probable =
        Confidence::SELECTIVE.into_iter().zip(WORTHWHILE_EMPTIES).filter(|&(_, fewest)| selective && empties >= fewest);
    let endgame = probable.map(|(confidence, _)| confidence).chain([Confidence::EXACT]);
    midgame.chain(endgame.map(|confidence| Iteration { depth: Depth(empties), confidence })).collect()
}
