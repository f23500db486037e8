//! Minimax: each side is assumed to play the move that is best for it.

use super::lookahead::{children, deepen};
use super::watch::{Interrupted, Watch};
use super::{Strategy, Task, weights};
use crate::rules::{Color, Position};
use crate::search::Report;

/// Plain minimax over square weights, without pruning.
pub struct Minimax;

impl Strategy for Minimax {
    fn choose(&mut self, task: Task<'_>) -> Report {
        deepen(task, minimax)
    }
}

fn minimax(position: &Position, me: Color, depth: u32, watch: &mut Watch<'_>) -> Result<f64, Interrupted> {
    watch.nodes += 1;
    if depth == 0 || position.is_over() {
        return Ok(weights::value(position, me));
    }
    watch.check()?;
    let mut values = children(position, depth).map(|(child, depth)| minimax(&child, me, depth, watch));
    if position.turn() == me {
        values.try_fold(f64::NEG_INFINITY, |best, value| Ok(best.max(value?)))
    } else {
        values.try_fold(f64::INFINITY, |worst, value| Ok(worst.min(value?)))
    }
}
