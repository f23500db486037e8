//! Statistics of results. Nothing here knows about processes or files, and no figure is ever NaN or infinite.
//!
//! The unit of evidence is the opening pair, two games with the colours swapped: its two results are not
//! independent, but different pairs are.

mod duels;
mod margins;
mod pairs;
mod ratings;
#[cfg(test)]
mod resampling;
mod sprt;
mod spsa;

pub use duels::{Duel, Duels, Results};
pub use margins::Margins;
pub use pairs::Pairs;
pub use ratings::{Rating, ratings};
pub use sprt::{Model, Sprt, Verdict};
pub use spsa::{Parameter, Spsa, Tuning};

/// Elo points in one unit of log-odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// The standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// The expected share of the points at an advantage given in log-odds.
fn expected_score(advantage: f64) -> f64 {
    1.0 / (1.0 + (-advantage).exp())
}

/// The advantage in log-odds that a share of the points implies.
fn log_odds(score: f64) -> f64 {
    (score / (1.0 - score)).ln()
}
