//! Expectimax: minimax against an opponent who is assumed to move at random.

use super::lookahead::{children, deepen};
use super::watch::{Interrupted, Watch};
use super::{Strategy, Task, weights};
use crate::rules::{Color, Position};
use crate::search::Report;

/// Expectimax over square weights: the opponent's turns are worth the mean of their children.
pub struct Expectimax;

impl Strategy for Expectimax {
    fn choose(&mut self, task: Task<'_>) -> Report {
        deepen(task, expectimax)
    }
}

fn expectimax(position: &Position, me: Color, depth: u32, watch: &mut Watch<'_>) -> Result<f64, Interrupted> {
    watch.nodes += 1;
    if depth == 0 || position.is_over() {
        return Ok(weights::value(position, me));
    }
    watch.check()?;
    let values = children(position, depth).map(|(child, depth)| expectimax(&child, me, depth, watch));
    let values: Vec<f64> = values.collect::<Result<_, _>>()?;
    if position.turn() == me {
        Ok(values.into_iter().fold(f64::NEG_INFINITY, f64::max))
    } else {
        Ok(values.iter().sum::<f64>() / values.len() as f64)
    }
}
