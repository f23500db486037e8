//! The board editor. It works on a draft, which may break the rules until it is done.

use serde::{Deserialize, Serialize};

use super::text::Side;
use super::{Desk, Refusal, View, text};
use crate::record::Record;
use crate::rules::{Color, Game, Position, Size};

/// Squares and a side to move, as a board is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft(pub(super) String);

/// What a square can hold.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Brush {
    X,
    O,
    #[serde(rename = "-")]
    Empty,
}

/// One thing done in the editor.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "stroke", rename_all = "lowercase")]
pub enum Stroke {
    /// Fills the squares that one drag passed over, counted row by row from a1.
    Paint { squares: Vec<usize>, brush: Brush },
    /// Chooses the side to move.
    Turn {
        #[serde(with = "Side")]
        color: Color,
    },
    /// Starts again from the four discs.
    Start {
        #[serde(with = "text")]
        size: Size,
    },
    /// Drops the draft and leaves the editor.
    Cancel,
}

impl Desk {
    /// The draft, which is the position on show until it is first changed.
    pub(super) fn draft(&self) -> Draft {
        self.draft.clone().unwrap_or_else(|| Draft(self.position().to_string()))
    }

    pub(super) fn draw(&mut self, stroke: Stroke) {
        let mut board: Vec<char> = self.draft().0.chars().collect();
        let area = board.len().saturating_sub(2);
        match stroke {
            Stroke::Paint { squares, brush } => {
                let symbol = ['X', 'O', '-'][brush as usize];
                squares.into_iter().filter(|&index| index < area).for_each(|index| board[index] = symbol);
            }
            Stroke::Turn { color } => drop(board.splice(area.., [' ', color.symbol()])),
            Stroke::Start { size } => board = Position::start(size).to_string().chars().collect(),
            Stroke::Cancel => return (self.draft, self.view) = (None, View::Analyse),
        }
        self.draft = Some(Draft(board.into_iter().collect()));
    }

    /// Ends the editing, and gives a desk for the position that was set up. This one keeps its game.
    pub fn set_up(&mut self) -> Result<Self, Refusal> {
        let position: Position = self.draft().0.parse()?;
        self.edit(|desk| desk.draw(Stroke::Cancel));
        Ok(self.opened(Record::new(Game::new(position)), View::Analyse))
    }
}
