//! What can be asked of a desk, and why it may refuse.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::editor::Stroke;
use super::play::Reply;
use super::text::Side;
use super::{Player, Settings, text};
use crate::record::{NodeId, ReadError};
use crate::rules::{BoardError, Color, IllegalMove, Move};

/// One way of using the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are the page's tabs")]
pub enum View {
    Play,
    Analyse,
    Edit,
    Player,
    Review,
    Games,
    Drills,
    Watch,
}

/// A step through the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// To the start position.
    First,
    /// One move back.
    Back,
    /// One move on.
    Forward,
    /// To the end of the line.
    Last,
    /// To the previous alternative at the nearest fork.
    Up,
    /// To the next one.
    Down,
}

/// Something done at the board.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Action {
    /// Only time has passed.
    Tick,
    /// Changes the view. The computer and the clocks run only in [`View::Play`].
    Show { view: View },
    /// Changes the settings.
    Choose { settings: Settings },
    /// A person chooses a square.
    Select {
        #[serde(with = "text")]
        square: Move,
    },
    /// The computer answers a [`Turn`](super::Turn).
    Reply(Reply),
    /// Gives a side to a player, and the player's name.
    Seat {
        #[serde(with = "Side")]
        color: Color,
        player: Player,
    },
    /// Holds the computer and the clocks.
    Pause,
    /// Lets them go on.
    Resume,
    /// Lets the computer make one move.
    PlayOne,
    /// Shows a move.
    Go { to: NodeId },
    /// Shows a neighbouring one.
    Step { step: Step },
    /// Makes the line on show the main one.
    Promote,
    /// Removes the move on show and all that follow it.
    Delete,
    /// Takes back the last edit, with the computer's answer to it.
    Undo,
    /// Makes it again.
    Redo,
    /// Works in the editor.
    Draw(Stroke),
}

/// Why an action changed nothing.
#[derive(Debug, Error)]
pub enum Refusal {
    /// The move breaks the rules, or comes after the result.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A person moved for the computer.
    #[error("it is the computer's turn")]
    ComputersTurn,
    /// The editor's board cannot be played from.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A stored game is damaged.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}
