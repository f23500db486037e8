//! A mistake that a review has found, to be tried again.

use serde::{Deserialize, Serialize};

use super::coach::Coach;
use super::exercise::{Exercise, Grade, Turn, discs, origin_of};
use super::progress::moves;
use super::schedule::Card;
use crate::desk::text;
use crate::record::Record;
use crate::review::{Effort, Verdict};
use crate::rules::{Game, Move, Score};

/// An estimate cannot tell moves apart that are this close.
const TOLERANCE: Score = Score::from_discs(1);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    origin: String,
    /// Up to just before the mistake.
    #[serde(with = "moves")]
    game: Game,
    #[serde(with = "text")]
    played: Move,
    score: f64,
    #[serde(with = "text")]
    best: Move,
    best_score: f64,
    /// The review's, unless it proved its scores.
    depth: Option<u32>,
}

impl Mistake {
    /// The moves that a review at this effort has marked, in the order of play.
    pub fn all_in<'a>(record: &Record, verdicts: impl IntoIterator<Item = &'a Verdict>, effort: Effort) -> Vec<Self> {
        let mut marked: Vec<_> = verdicts.into_iter().filter(|verdict| verdict.mark().is_some()).collect();
        marked.sort_by_key(|verdict| verdict.index);
        let mistake = |verdict: &Verdict| Self {
            origin: match origin_of(record) {
                unknown if unknown.is_empty() => format!("Move {}", verdict.number),
                origin => format!("{origin}, move {}", verdict.number),
            },
            game: record.game.first(verdict.index),
            played: verdict.played,
            score: verdict.score.discs(),
            best: verdict.best,
            best_score: verdict.best_score.discs(),
            depth: (!verdict.proven).then_some(effort.depth),
        };
        marked.into_iter().map(mistake).collect()
    }

    pub(super) fn card(&self) -> Card {
        Card::of_position("mistake", self.game.position())
    }

    fn loss(&self, score: Score) -> Score {
        (Score::from_f64(self.best_score) - score).max(Score::ZERO)
    }

    fn in_discs(&self, loss: Score) -> String {
        discs(loss, self.depth.is_none())
    }
}

impl Exercise for Mistake {
    fn title(&self) -> String {
        self.origin.clone()
    }

    fn task(&self) -> String {
        let (mover, loss) = (self.game.position().turn(), self.in_discs(self.loss(Score::from_f64(self.score))));
        format!("{mover} played {} here, which lost {loss}. Find the best move.", self.played)
    }

    fn start(&self) -> Game {
        self.game.clone()
    }

    fn cards(&self) -> Vec<Card> {
        vec![self.card()]
    }

    fn turn(&self, game: &Game, _: &mut Coach) -> Turn {
        if *game == self.game { Turn::Ask } else { Turn::End }
    }

    fn answer(&self, _: &Game, _: &mut Coach) -> Move {
        self.best
    }

    fn grade(&self, game: &Game, played: Move, coach: &mut Coach) -> Grade {
        let position = game.position();
        let is_like = |other| Card::of_move(position, played) == Card::of_move(position, other);
        if is_like(self.best) {
            return Grade::new(played, true, Score::ZERO, format!("{played} is best."));
        }
        // The review's score for the game's move comes from later in the game, and knows more than a search from here.
        let score = match is_like(self.played) {
            true => Score::from_f64(self.score),
            false => coach.judge(position, played, self.depth).score,
        };
        match self.loss(score) {
            loss if loss <= self.depth.map_or(Score::ZERO, |_| TOLERANCE) => {
                Grade::new(played, true, loss, format!("{played} is as good as the review's {}.", self.best))
            }
            loss => Grade::new(played, false, loss, format!("{played} loses {}.", self.in_discs(loss))),
        }
    }
}
