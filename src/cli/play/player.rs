//! Who plays a side: the name on the command line, and the settings that follow from it.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use crate::clock::{Clock, Limits};
use crate::strategy::{Level, StrategyName};

/// How long `custom` thinks when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// A player as named: `human`, `STRATEGY` or `STRATEGY:STRENGTH`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    /// `None` for a person.
    strategy: Option<StrategyName>,
    level: Option<Level>,
    depth: Option<NonZero<u32>>,
    iterations: Option<NonZero<u64>>,
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, strength) = text.split_once(':').map_or((text, None), |(name, strength)| (name, Some(strength)));
        let mut player = Self::default();
        if !name.eq_ignore_ascii_case("human") {
            let known = |_| format!("the players are human, {}", StrategyName::NAMES.join(", "));
            player.strategy = Some(name.parse().map_err(known)?);
        }
        let Some(strength) = strength else { return Ok(player) };
        let positive = |what| move |_| format!("after {name}: comes {what}, a whole number from 1 up");
        match player.strategy {
            None | Some(StrategyName::Random) => return Err(format!("{name} has no strength to set")),
            Some(StrategyName::Custom) => player.level = Some(Level::from_str(strength).map_err(|e| e.to_string())?),
            Some(StrategyName::Mcts) => player.iterations = Some(strength.parse().map_err(positive("the iterations"))?),
            Some(_) => player.depth = Some(strength.parse().map_err(positive("the depth"))?),
        }
        Ok(player)
    }
}

/// A side's player with everything settled.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// `None` for a person.
    pub strategy: Option<StrategyName>,
    pub level: Level,
    limits: Limits,
}

impl Seat {
    /// What the player's name says outranks the level and limits given for both sides.
    pub fn new(player: Player, level: Level, limits: Limits) -> Self {
        let depth = player.depth.map(NonZero::get).or(limits.depth);
        let limits = Limits { depth, nodes: player.iterations.map(NonZero::get), ..limits };
        Self { strategy: player.strategy, level: player.level.unwrap_or(level), limits }
    }

    pub fn is_human(&self) -> bool {
        self.strategy.is_none()
    }

    /// The limits of a move with this much on the clock.
    pub fn limits(&self, clock: Option<Clock>) -> Limits {
        let limits = Limits { clock, ..self.limits };
        let endless = limits == Limits::default() && self.strategy == Some(StrategyName::Custom);
        if endless { Limits::move_time(DEFAULT_MOVE_TIME) } else { limits }
    }
}

/// The name, in the form that the command line takes.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strength = match self.strategy {
            None | Some(StrategyName::Random) => None,
            Some(StrategyName::Custom) => (self.level != Level::MAX).then(|| self.level.get().into()),
            Some(StrategyName::Mcts) => self.limits.nodes,
            Some(_) => self.limits.depth.map(u64::from),
        };
        let name = self.strategy.map_or("human", StrategyName::as_str);
        f.pad(&strength.map_or_else(|| name.to_owned(), |strength| format!("{name}:{strength}")))
    }
}
