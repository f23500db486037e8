//! The ways in which an engine can forfeit a game.

use outflank::record::results::Termination;
use thiserror::Error;

/// Something that an engine did, in words that follow its name: "exited with status 1".
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{reason}")]
pub struct Fault {
    pub termination: Termination,
    pub reason: String,
}

impl Fault {
    pub fn time(reason: impl Into<String>) -> Self {
        Self { termination: Termination::Time, reason: reason.into() }
    }

    pub fn illegal(reason: impl Into<String>) -> Self {
        Self { termination: Termination::Illegal, reason: reason.into() }
    }

    /// The engine answered a request for a move with something else.
    pub fn not_a_move(answer: &str) -> Self {
        Self::illegal(format!("answered {:?}, which is not a move", excerpt(answer)))
    }

    pub fn crash(reason: impl Into<String>) -> Self {
        Self { termination: Termination::Crash, reason: reason.into() }
    }

    /// The engine refused a command that it had to accept.
    pub fn refusal(cause: &str) -> Self {
        Self::crash(format!("refused a command: {}", excerpt(cause)))
    }

    pub fn resignation() -> Self {
        Self { termination: Termination::Resign, reason: "resigned".into() }
    }
}

/// As much of an engine's line as is worth keeping.
pub fn excerpt(line: &str) -> &str {
    &line[..line.floor_char_boundary(300)]
}
