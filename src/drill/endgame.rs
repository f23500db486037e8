//! An endgame to play out against perfect defence, and the search for one that is worth playing.
//!
//! The side to move can win or draw it, but only with a few of its moves.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::coach::Coach;
use super::exercise::{Exercise, Grade, Turn, discs, origin_of};
use super::progress::{Progress, moves};
use super::schedule::Card;
use crate::database::Database;
use crate::rules::{Game, Move, Score};

/// The sizes of endgames, in empty squares.
pub const EMPTIES: RangeInclusive<u32> = 4..=24;
/// At most one move in this many keeps the result.
const ONE_IN: usize = 3;
/// A glance to this depth spares most solves. It may be wrong by [`SLACK`] without costing an endgame.
const GLANCE_DEPTH: u32 = 6;
const SLACK: Score = Score::from_discs(2);
/// The most games that are looked into for one endgame. About one in ten has one.
const MOST_GAMES: usize = 2000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Endgame {
    origin: String,
    #[serde(with = "moves")]
    game: Game,
    /// With best play.
    margin: i32,
}

impl Endgame {
    pub(super) fn from_self_play(empties: u32, known: &[Card], coach: &mut Coach) -> Self {
        loop {
            if let Some(found) = Self::within(&coach.self_play(empties), empties, known, coach) {
                return Self { origin: "From self-play".to_owned(), ..found };
            }
        }
    }

    pub(super) fn from_database(database: &Database, empties: u32, known: &[Card], coach: &mut Coach) -> Result<Self> {
        let count = database.count()? as usize;
        for number in rand::seq::index::sample(&mut coach.dice, count, count.min(MOST_GAMES)) {
            let record = database.game(number as u32, None)?.record;
            if let Some(found) = Self::within(&record.game, empties, known, coach) {
                let origin = Some(origin_of(&record)).filter(|origin| !origin.is_empty());
                return Ok(Self { origin: origin.unwrap_or_else(|| "From the database".to_owned()), ..found });
            }
        }
        bail!("the database has no new endgame of {empties} empty squares that few moves save: try another size")
    }

    pub(super) fn card(&self) -> Card {
        Card::of_position("endgame", self.game.position())
    }

    pub(super) fn empties(&self) -> u32 {
        self.game.position().empties()
    }

    /// A game's position with this many empty squares, if it makes a new exercise.
    fn within(game: &Game, empties: u32, known: &[Card], coach: &mut Coach) -> Option<Self> {
        let mut positions = game.positions().enumerate();
        let (length, position) =
            positions.find(|(_, position)| position.empties() == empties && position.can_place())?;
        let few = position.legal_squares().count() / ONE_IN;
        if few == 0 || known.contains(&Card::of_position("endgame", &position)) {
            return None;
        }
        let glance = coach.glance(&position, few + 1, GLANCE_DEPTH);
        if glance[0].score < -SLACK || glance.get(few)?.score > SLACK {
            return None;
        }
        let solved = coach.solve(&position, few + 1);
        let [margin, next] = [solved.first()?, solved.get(few)?].map(|line| line.score.discs() as i32);
        (margin >= 0 && next.signum() < margin.signum()).then(|| Self {
            origin: String::new(),
            game: game.first(length),
            margin,
        })
    }
}

impl Exercise for Endgame {
    fn title(&self) -> String {
        self.origin.clone()
    }

    fn task(&self) -> String {
        let goal = if self.margin == 0 { "draw".to_owned() } else { format!("win by {}", self.margin) };
        format!("{} to play and {goal}, with {} squares left.", self.game.position().turn(), self.empties())
    }

    fn start(&self) -> Game {
        self.game.clone()
    }

    fn cards(&self) -> Vec<Card> {
        vec![self.card()]
    }

    fn turn(&self, game: &Game, coach: &mut Coach) -> Turn {
        match game.position() {
            position if position.is_over() => Turn::End,
            position if position.can_place() && position.turn() == self.game.position().turn() => Turn::Ask,
            _ => Turn::Play(self.answer(game, coach)),
        }
    }

    fn answer(&self, game: &Game, coach: &mut Coach) -> Move {
        coach.solve(game.position(), 1)[0].moves[0]
    }

    fn grade(&self, game: &Game, played: Move, coach: &mut Coach) -> Grade {
        let best = coach.solve(game.position(), 1).swap_remove(0);
        let score = coach.judge(game.position(), played, None).score;
        match best.score - score {
            Score::ZERO => Grade::new(played, true, Score::ZERO, format!("{played} keeps {}.", result(score))),
            loss => {
                let remark = format!("{played} gives away {}, and leaves {}.", discs(loss, true), result(score));
                Grade { better: Some(best.moves[0].to_string()), ..Grade::new(played, false, loss, remark) }
            }
        }
    }

    fn is_played_out(&self) -> bool {
        true
    }

    fn file_in(&self, progress: &mut Progress) {
        if progress.endgames.iter().all(|known| known.game != self.game) {
            progress.endgames.push(self.clone());
        }
    }
}

fn result(score: Score) -> String {
    match score {
        Score::ZERO => "a draw".to_owned(),
        _ => format!("a {} by {}", if score > Score::ZERO { "win" } else { "loss" }, score.abs()),
    }
}
