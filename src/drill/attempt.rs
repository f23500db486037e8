//! One go at an exercise: the moves so far, their grades, and what is said about them.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::coach::Coach;
use super::exercise::{Exercise, Grade, Turn, discs};
use super::schedule::Card;
use crate::desk::text::{self, Side};
use crate::record::{Format, Record};
use crate::rules::{Color, Game, Move, Position, Score};

pub struct Attempt {
    exercise: Box<dyn Exercise>,
    game: Game,
    side: Color,
    is_finished: bool,
    /// The player's moves that stand, each after the length that the game had before it.
    grades: Vec<(usize, Grade)>,
    /// The move just tried, whether or not it stands.
    latest: Option<Grade>,
    answer: Option<Move>,
    /// The length of the game before the last step.
    shown: usize,
    /// Only the first answer to a card counts.
    answered: HashSet<Card>,
}

/// A board, and the square that was last played on.
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    #[serde(with = "text")]
    pub board: Position,
    #[serde(serialize_with = "some_text")]
    pub last: Option<Move>,
}

/// An attempt as it is to be drawn.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub title: String,
    pub task: String,
    /// The player's.
    #[serde(with = "Side")]
    pub side: Color,
    #[serde(flatten)]
    pub scene: Scene,
    /// The boards that the last step went through on its way here.
    pub between: Vec<Scene>,
    /// The squares that may be tried.
    pub legal: Vec<String>,
    pub remark: String,
    pub latest: Option<Grade>,
    /// The answer, once it has been asked for.
    #[serde(serialize_with = "some_text")]
    pub answer: Option<Move>,
    /// Those of an endgame. They name the better moves only when it is finished.
    pub grades: Vec<Grade>,
    pub is_finished: bool,
    pub can_take_back: bool,
    pub can_be_dropped: bool,
    /// The whole game so far, as GGF.
    pub game: String,
}

impl Attempt {
    pub fn new(exercise: Box<dyn Exercise>, coach: &mut Coach) -> Result<Self> {
        let game = exercise.start();
        let mut attempt = Self {
            exercise,
            side: game.position().turn(),
            shown: game.moves().len(),
            game,
            is_finished: false,
            grades: Vec::new(),
            latest: None,
            answer: None,
            answered: HashSet::new(),
        };
        attempt.go_on(coach)?;
        attempt.side = attempt.game.position().turn();
        Ok(attempt)
    }

    pub fn exercise(&self) -> &dyn Exercise {
        &*self.exercise
    }

    /// Tells which card this has answered, and whether rightly, if it is the first answer to that card.
    pub fn play(&mut self, played: Move, coach: &mut Coach) -> Result<Option<(Card, bool)>> {
        ensure!(!self.is_finished, "this exercise is finished");
        self.game.position().play(played)?;
        let (card, grade) = (self.exercise.card_at(&self.game), self.exercise.grade(&self.game, played, coach));
        self.shown = self.game.moves().len();
        if grade.is_right == Some(true) || self.exercise.is_played_out() {
            self.grades.push((self.shown, grade.clone()));
            self.answer = None;
            self.game.play(played)?;
            self.go_on(coach)?;
        }
        let is_open = self.exercise.is_played_out() && !self.is_finished;
        let outcome = self.latest.insert(grade).is_right.filter(|&is_right| !(is_right && is_open));
        Ok(outcome.and_then(|is_right| self.first_answer(card, is_right)))
    }

    pub fn reveal(&mut self, coach: &mut Coach) -> Result<Option<(Card, bool)>> {
        ensure!(!self.is_finished, "this exercise is finished");
        (self.answer, self.latest) = (Some(self.exercise.answer(&self.game, coach)), None);
        self.shown = self.game.moves().len();
        Ok(self.first_answer(self.exercise.card_at(&self.game), false))
    }

    pub fn take_back(&mut self) -> Result<()> {
        let taken = self.grades.pop_if(|_| self.exercise.is_played_out());
        (self.shown, _) = taken.context("there is no move to take back")?;
        self.game = self.game.first(self.shown);
        (self.is_finished, self.latest, self.answer) = (false, None, None);
        Ok(())
    }

    pub fn picture(&self) -> Picture {
        let scene = |length| {
            let game = self.game.first(length);
            Scene { board: *game.position(), last: game.moves().iter().copied().rfind(|&played| played != Move::Pass) }
        };
        let unspoiled =
            |grade: &Grade| Grade { better: grade.better.clone().filter(|_| self.is_finished), ..grade.clone() };
        let (length, is_played_out) = (self.game.moves().len(), self.exercise.is_played_out());
        let legal = self.game.position().legal_squares().filter(|_| !self.is_finished);
        Picture {
            title: self.exercise.title(),
            task: self.exercise.task(),
            side: self.side,
            scene: scene(length),
            between: (self.shown + 1..length).map(scene).collect(),
            legal: legal.map(|square| square.to_string()).collect(),
            remark: self.remark(),
            latest: self.latest.as_ref().map(unspoiled),
            answer: self.answer,
            grades: self.grades.iter().filter(|_| is_played_out).map(|(_, grade)| unspoiled(grade)).collect(),
            is_finished: self.is_finished,
            can_take_back: is_played_out && !self.grades.is_empty(),
            can_be_dropped: self.exercise.can_be_dropped(),
            game: Record::new(self.game.clone()).to_text(Format::Ggf),
        }
    }

    /// Makes the moves that the player is not asked for.
    fn go_on(&mut self, coach: &mut Coach) -> Result<()> {
        loop {
            match self.exercise.turn(&self.game, coach) {
                Turn::Play(played) => self.game.play(played)?,
                turn => {
                    self.is_finished = matches!(turn, Turn::End);
                    return Ok(());
                }
            }
        }
    }

    fn first_answer(&mut self, card: Card, is_right: bool) -> Option<(Card, bool)> {
        self.answered.insert(card.clone()).then_some((card, is_right))
    }

    /// The grade of the move just tried, the moves that followed it, and what is to be done now.
    fn remark(&self) -> String {
        let mut sentences = Vec::from_iter(self.latest.as_ref().map(|grade| grade.remark.clone()));
        for (position, played) in self.game.turns().skip(self.shown + usize::from(self.latest.is_some())) {
            sentences.push(match played {
                Move::Pass => format!("{} passes.", position.turn()),
                Move::Place(square) => format!("{} plays {square}.", position.turn()),
            });
        }
        let was_refused = self.latest.is_some() && self.shown == self.game.moves().len();
        sentences.extend(match self.answer {
            Some(answer) => Some(format!("Play {answer}.")),
            None if was_refused => Some("Try again.".to_owned()),
            None if self.is_finished && self.exercise.is_played_out() => Some(self.ending()),
            None if self.is_finished => Some("Done.".to_owned()),
            None => sentences.is_empty().then(|| format!("{} to move.", self.side)),
        });
        sentences.join(" ")
    }

    fn ending(&self) -> String {
        let [own, other] = [self.side, !self.side].map(|color| self.game.position().official_discs(color));
        match Score::from_f64(self.grades.iter().map(|(_, grade)| grade.loss).sum()) {
            Score::ZERO => format!("It ends {own}–{other}, the best that there was."),
            loss => format!("It ends {own}–{other}: you gave away {}.", discs(loss, true)),
        }
    }
}

fn some_text<S: serde::Serializer>(played: &Option<Move>, to: S) -> Result<S::Ok, S::Error> {
    played.map(|played| played.to_string()).serialize(to)
}
