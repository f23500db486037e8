//! Which passes the root runs. Each one gives the next its move order and a score to centre its window on.

use super::probcut::Confidence;
use super::t;
use crate::clock::Limits;

/// One search of the root.
#[derive(Clone, Copy)]
pub struct Pass {
    pub depth: u32,
    pub confidence: Confidence,
}

/// The passes for a position. `selective` tells whether the evaluator supports ProbCut.
pub fn passes(limits: &Limits, empties: u32, selective: bool) -> Vec<Pass> {
    let midgame = if selective { Confidence::LOWEST } else { Confidence::EXACT };
    let to_depth = |depth| Pass { depth, confidence: midgame };
    if let Some(depth) = limits.depth.filter(|&depth| depth < empties) {
        return (1..=depth.max(1)).map(to_depth).collect();
    }
    // When only the proof counts, earlier passes must pay for themselves. Under a limit any of them may be the
    // last, so they deepen until a search to the end costs no more.
    let e = empties as i32;
    let is_limited = limits.is_timed() || limits.nodes.is_some();
    let deepest = if is_limited && e > 20 || e > 32 { e - t(40, 12) } else { (e - t(41, 10)) * t(42, 10) / 16 };
    let mut passes = vec![to_depth(1)];
    passes.extend(
        (2..=deepest).filter(|depth| is_limited || (deepest - depth) % 2 == 0).map(|depth| to_depth(depth as u32)),
    );
    let first_empties = [t(43, 18), t(44, 40), t(45, 24), t(46, 40)];
    for level in 0..4 {
        if selective && (e >= first_empties[level] || is_limited && e >= 24) {
            passes.push(Pass { depth: empties, confidence: Confidence(level as u8) });
        }
    }
    if empties > 1 || selective {
        passes.push(Pass { depth: empties, confidence: Confidence::EXACT });
    }
    passes
}
