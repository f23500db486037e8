//! The ways in which an engine can forfeit a game.

use outflank::record::Ending;
use thiserror::Error;

/// Something that an engine did, in words that follow its name: "exited with status 1".
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{reason}")]
pub struct Fault {
    pub termination: Ending,
    pub reason: String,
}

impl Fault {
    pub fn time(reason: impl Into<String>) -> Self {
        Self { termination: Ending::Time, reason: reason.into() }
    }

    pub fn illegal(reason: impl Into<String>) -> Self {
        Self { termination: Ending::Illegal, reason: reason.into() }
    }

    /// The engine answered a request for a move with something else.
    pub fn not_a_move(answer: &str) -> Self {
        Self::illegal(format!("answered {:?}, which is not a move", excerpt(answer)))
    }

    pub fn crash(reason: impl Into<String>) -> Self {
        Self { termination: Ending::Crash, reason: reason.into() }
    }

    /// The engine refused a command that it had to accept.
    pub fn refusal(cause: &str) -> Self {
        Self::crash(format!("refused a command: {}", excerpt(cause)))
    }

    pub fn memory(reason: String) -> Self {
        Self { termination: Ending::Memory, reason }
    }

    /// The same fault, met while waiting for this line.
    pub fn awaiting(self, line: &str) -> Self {
        Self { reason: format!("{self} when {line} was due"), ..self }
    }

    /// The likely causes of a silence before any game, to follow the reason.
    pub fn hint(&self) -> &'static str {
        let hint = " (does it flush its output after each line, speak the protocol of proto=, and keep to its time?)";
        if self.termination == Ending::Time { hint } else { "" }
    }

    pub fn resignation() -> Self {
        Self { termination: Ending::Resignation, reason: "resigned".into() }
    }
}

/// As much of an engine's line as is worth keeping.
pub fn excerpt(line: &str) -> &str {
    &line[..line.floor_char_boundary(300)]
}
