//! The strategies by name.

use std::fmt;
use std::str::FromStr;

use crate::clock::Limits;

/// One of the built-in strategies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StrategyName {
    /// A uniformly random legal move.
    Random,
    /// Minimax over square weights.
    Minimax,
    /// The same against an opponent who moves at random.
    Expectimax,
    /// Monte Carlo tree search.
    Mcts,
    /// The full engine.
    #[default]
    Custom,
}

/// A word that names no strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the strategies are {}", StrategyName::NAMES.join(", "))]
pub struct UnknownStrategy;

impl StrategyName {
    /// Every strategy.
    pub const ALL: [Self; 5] = [Self::Random, Self::Minimax, Self::Expectimax, Self::Mcts, Self::Custom];
    /// Their names, in the same order.
    pub const NAMES: [&str; 5] = ["random", "minimax", "expectimax", "mcts", "custom"];

    /// The name, in lower case.
    pub const fn as_str(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The limits, with this strategy's default added if none of them would end its search. `custom` has no
    /// default: it goes on until the score is proven.
    pub fn bounded(self, limits: Limits) -> Limits {
        if limits.is_timed() || limits.nodes.is_some() {
            return limits;
        }
        match self {
            Self::Random | Self::Custom => limits,
            Self::Minimax | Self::Expectimax => Limits::depth(limits.depth.unwrap_or(4)),
            Self::Mcts => Limits { nodes: Some(10_000), ..limits },
        }
    }
}

impl FromStr for StrategyName {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        Self::ALL.into_iter().find(|name| name.as_str().eq_ignore_ascii_case(text)).ok_or(UnknownStrategy)
    }
}

impl fmt::Display for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
