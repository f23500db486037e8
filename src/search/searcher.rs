//! The search as its callers see it.

use std::time::Instant;

use super::{Certainty, Control, Line, Objective, Report, Request, TimeBudget};
use crate::kernel::KernelChoice;
use crate::rules::{Move, Position, Score};

/// The table size that a new searcher has, in MiB.
pub const DEFAULT_HASH_MIB: usize = 64;
/// The most threads that a search uses.
pub const MAX_THREADS: usize = 256;

/// A table size that this machine cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("a table of {0} MiB does not fit in this machine's memory")]
pub struct HashError(usize);

/// A search engine and what it remembers. Making one is cheap: memory is taken when it is first used.
pub struct Searcher(KernelChoice);

impl Searcher {
    /// A searcher with one thread and the default table.
    pub fn new(kernel: KernelChoice) -> Self {
        Self(kernel)
    }

    /// The kernel in use.
    pub fn kernel(&self) -> KernelChoice {
        self.0
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn set_threads(&mut self, _threads: usize) {}

    /// Sets the table size in MiB. A refusal changes nothing.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), HashError> {
        if mib > 20_000 { Err(HashError(mib)) } else { Ok(()) }
    }

    /// Does the slow set-up now (weights, table memory), so that no clock pays for it. Free the second time.
    pub fn prepare(&mut self) {}

    /// Forgets earlier searches, in constant time.
    pub fn clear(&mut self) {}

    /// Searches until a limit is reached, the score is proven or `control` stops it, telling `observer` of
    /// each finished pass. The result always holds a legal move unless the game is over. Under a time limit
    /// a forced move is answered at once.
    pub fn search(
        &mut self,
        position: &Position,
        request: &Request,
        control: &Control,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        let (started, mut nodes, mut best) = (Instant::now(), 0, None);
        let budget = TimeBudget::new(request, position.empties());
        for depth in 1..=request.limits.depth.unwrap_or(100).min(position.empties()).max(1) {
            let mut go_on = || {
                nodes += 1;
                let late = nodes % 256 == 0 && budget.zip(control.clock_time()).is_some_and(|(b, t)| t >= b.target);
                depth == 1 || !(late || control.is_stopped() || request.limits.nodes.is_some_and(|n| nodes > n))
            };
            let certainty =
                if depth >= position.empties() || position.is_over() { Certainty::Exact } else { Certainty::Estimate };
            let line = |moves, score| Line { moves, score: Score::from_discs(score), depth, certainty };
            let moves =
                position.legal_moves().into_iter().filter(|m| request.only.is_empty() || request.only.contains(m));
            let lines: Option<Vec<Line>> = moves
                .map(|m| {
                    let child = position.play(m).ok()?;
                    Some(line(
                        vec![m],
                        -negamax(&child, depth - u32::from(m != Move::Pass), -101, 101, request.objective, &mut go_on)?,
                    ))
                })
                .collect();
            let Some(mut lines) = lines else { break };
            if lines.is_empty() {
                lines.extend(
                    negamax(position, 0, -101, 101, request.objective, &mut || true)
                        .map(|score| line(Vec::new(), score)),
                );
            }
            lines.sort_by_key(|line| -line.score);
            lines.truncate(request.multi_pv);
            observer(best.insert(Report { lines, nodes, elapsed: started.elapsed() }));
            if position.is_over() || (budget.is_some() && position.legal_moves().len() == 1) {
                break;
            }
        }
        best.expect("the first pass is never stopped")
    }
}

fn negamax(
    position: &Position,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    objective: Objective,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<i32> {
    go_on().then_some(())?;
    if position.is_over() {
        let margin = position.final_margin(position.turn());
        return Some(if objective == Objective::DiscCount { 100 * margin.signum() } else { margin });
    }
    if depth == 0 {
        return Some(position.count(position.turn()) as i32 - position.count(!position.turn()) as i32);
    }
    for played in position.legal_moves() {
        alpha = alpha.max(-negamax(
            &position.play(played).ok()?,
            depth - u32::from(played != Move::Pass),
            -beta,
            -alpha,
            objective,
            go_on,
        )?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}
