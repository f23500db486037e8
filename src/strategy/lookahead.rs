//! What minimax and expectimax share: a position's children, and the loop that deepens until a limit is reached.
//!
//! As in the full engine, a pass uses up no depth.

use super::watch::{Interrupted, Watch};
use super::{Task, weights};
use crate::rules::{Color, Move, Position};
use crate::search::{Certainty, Line, Report};

/// The worth of a position to one side, looking so many plies ahead. At depth 0 it cannot be interrupted.
pub type Valuation = fn(&Position, Color, u32, &mut Watch<'_>) -> Result<f64, Interrupted>;

/// The positions after each legal move, with the depth left in them. A side with no move has one child: the pass.
pub fn children(position: &Position, depth: u32) -> impl Iterator<Item = (Position, u32)> {
    position.legal_moves().into_iter().map(move |played| child(position, played, depth))
}

fn child(position: &Position, played: Move, depth: u32) -> (Position, u32) {
    (position.play(played).expect("the move is legal"), depth - u32::from(played != Move::Pass))
}

/// Values every move at depth 1, 2, 3 and so on, and reports the deepest round that was finished.
pub fn deepen(task: Task<'_>, valuation: Valuation) -> Report {
    if task.position.is_over() {
        return task.game_over();
    }
    let mut watch = Watch::new(&task);
    let mut lines = Vec::new();
    for depth in 1..=task.request.limits.depth.unwrap_or(u32::MAX).clamp(1, task.position.empties()) {
        let Ok(deeper) = rank_moves(&task, depth, valuation, &mut watch) else { break };
        lines = deeper;
        (task.observer)(&watch.report(lines.iter().cloned()));
    }
    watch.report(lines)
}

/// The moves from best to worst; equal moves stay in the order of the board.
fn rank_moves(
    task: &Task<'_>,
    depth: u32,
    valuation: Valuation,
    watch: &mut Watch<'_>,
) -> Result<Vec<Line>, Interrupted> {
    let mut valued = Vec::new();
    for played in task.candidates() {
        let (child, left) = child(task.position, played, depth);
        // The first round must give an answer, so there even a pass is valued as it stands.
        let left = if depth == 1 { 0 } else { left };
        valued.push((played, valuation(&child, task.position.turn(), left, watch)?));
    }
    valued.sort_by(|a, b| b.1.total_cmp(&a.1));
    let line = |(played, value)| Line {
        moves: vec![played],
        score: weights::score(value, task.position.size()),
        depth,
        certainty: Certainty::Estimate,
    };
    Ok(valued.into_iter().map(line).collect())
}
