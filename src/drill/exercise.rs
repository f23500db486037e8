//! What the three kinds of exercise have in common: each sets a game on the board, and says at every turn whether the
//! player is asked, what the answer is, and how good another move is.

use serde::Serialize;

use super::coach::Coach;
use super::progress::Progress;
use super::schedule::Card;
use crate::desk::text;
use crate::record::Record;
use crate::rules::{Game, Move, Score};

pub trait Exercise: Send {
    /// Where it comes from.
    fn title(&self) -> String;

    /// What the player is to do.
    fn task(&self) -> String;

    /// The game as it stands before the exercise begins.
    fn start(&self) -> Game;

    /// All that it asks.
    fn cards(&self) -> Vec<Card>;

    /// The card that the question at the end of `game` belongs to.
    fn card_at(&self, _game: &Game) -> Card {
        self.cards().swap_remove(0)
    }

    fn turn(&self, game: &Game, coach: &mut Coach) -> Turn;

    /// A right move.
    fn answer(&self, game: &Game, coach: &mut Coach) -> Move;

    /// Judges a legal move.
    fn grade(&self, game: &Game, played: Move, coach: &mut Coach) -> Grade;

    /// Whether a wrong move stands, and play goes on from it. Otherwise the question is asked again.
    fn is_played_out(&self) -> bool {
        false
    }

    fn can_be_dropped(&self) -> bool {
        true
    }

    /// Stores it, if it was made on the spot, so that it can come back.
    fn file_in(&self, _progress: &mut Progress) {}
}

/// What comes next in an exercise.
pub enum Turn {
    Ask,
    /// A move that is made for the player, or against them.
    Play(Move),
    End,
}

/// The judgement of one of the player's moves.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    #[serde(with = "text")]
    pub played: Move,
    /// `None` for a move that is no mistake, though not the one that is wanted.
    #[serde(rename = "isRight")]
    pub is_right: Option<bool>,
    /// The discs that it gives away, where scores decide.
    pub loss: f64,
    pub remark: String,
    /// The move that was best, in an exercise that goes on without it.
    pub better: Option<String>,
}

impl Grade {
    pub(super) fn new(played: Move, is_right: bool, loss: Score, remark: String) -> Self {
        Self { played, is_right: Some(is_right), loss: loss.discs(), remark, better: None }
    }
}

/// `6 discs`, or `about 3.2 discs` for an estimate.
pub fn discs(loss: Score, is_proven: bool) -> String {
    match loss.discs() {
        1.0 if is_proven => "1 disc".to_owned(),
        _ if is_proven => format!("{loss} discs"),
        estimate => format!("about {estimate:.1} discs"),
    }
}

/// The players, event and date of a record, as far as it knows them.
pub fn origin_of(record: &Record) -> String {
    let names =
        if record.names.iter().any(String::is_empty) { record.names.concat() } else { record.names.join(" – ") };
    let parts = [names.as_str(), &record.event, &record.date];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
