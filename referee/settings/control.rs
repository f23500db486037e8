//! The limits of one engine's thinking.

use std::fmt;
use std::time::Duration;

use outflank::clock::{Clock, Limits};
use serde::{Deserialize, Serialize};

/// What an engine may spend on its moves. Times are milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Control {
    /// The time for the game, and the increment.
    pub tc: Option<(u64, u64)>,
    pub st: Option<u64>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How far a clock or a move time may be overdrawn.
    pub timemargin: u64,
    /// When an engine that has no clock is taken to hang.
    pub timeout: u64,
}

impl Default for Control {
    fn default() -> Self {
        Self { tc: None, st: None, depth: None, nodes: None, timemargin: 100, timeout: 3_600_000 }
    }
}

impl Control {
    /// The limits of the first move.
    pub fn limits(&self) -> Limits {
        let time = Duration::from_millis;
        Limits {
            clock: self.tc.map(|(game, increment)| Clock { remaining: time(game), increment: time(increment) }),
            move_time: self.st.map(time),
            depth: self.depth,
            nodes: self.nodes,
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |milliseconds: u64| milliseconds as f64 / 1e3;
        let words = [
            self.tc.map(|(game, increment)| format!("tc={}+{}", seconds(game), seconds(increment))),
            self.st.map(|time| format!("st={}", seconds(time))),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
