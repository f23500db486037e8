//! Which passes the root runs. Each one gives the next its move order and a score to centre its window on.

use super::probcut::Confidence;
use crate::clock::Limits;

/// Thorough midgame passes stop this many squares short of the end, where a selective solve is within reach.
pub const SOLVING_GAP: u32 = 6;
/// From this size on a solve takes so long that every midgame pass is cheap beside it.
const LARGE_EMPTIES: u32 = 33;
/// For each level of confidence, the fewest empty squares at which its pass saves more than it costs.
const WORTHWHILE_EMPTIES: [u32; Confidence::SELECTIVE.len()] = [13, 24, 21, 28];

/// One search of the root.
#[derive(Clone, Copy)]
pub struct Pass {
    pub depth: u32,
    pub confidence: Confidence,
}

impl Pass {
    /// A pass that stops short of the end.
    pub fn midgame(depth: u32, selective: bool) -> Self {
        Self { depth, confidence: if selective && depth > 1 { Confidence::LOWEST } else { Confidence::EXACT } }
    }
}

/// The passes for a position. `selective` tells whether the evaluator supports ProbCut.
pub fn passes(limits: &Limits, empties: u32, selective: bool) -> Vec<Pass> {
    let to_depth = |depth| Pass::midgame(depth, selective);
    if let Some(depth) = limits.depth.filter(|&depth| depth < empties) {
        return (1..=depth.max(1)).map(to_depth).collect();
    }
    // When only the proof counts, earlier passes must pay for themselves. Under a limit any of them may be the
    // last, so they go up a ply at a time until a search to the end costs no more.
    let is_limited = limits.is_timed() || limits.nodes.is_some();
    let is_thorough = is_limited && empties > 20 || empties >= LARGE_EMPTIES;
    let deepest = if is_thorough { empties - SOLVING_GAP } else { empties.saturating_sub(10) * 5 / 8 };
    let midgame =
        (1..=deepest.max(1)).filter(|&depth| depth == 1 || is_limited || (deepest - depth) % 2 == 0).map(to_depth);
    let probable =
        Confidence::SELECTIVE.into_iter().zip(WORTHWHILE_EMPTIES).filter(|&(_, fewest)| selective && empties >= fewest);
    let endgame = probable.map(|(confidence, _)| confidence).chain([Confidence::EXACT]);
    midgame.chain(endgame.map(|confidence| Pass { depth: empties, confidence })).collect()
}
