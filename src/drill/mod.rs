//! Drills: retrying the mistakes of a review, playing out endgames, and a quiz on a repertoire.
//!
//! [`Drills`] deals an exercise, grades each move and keeps the progress, and gives a [`Picture`] to draw. The terminal
//! and the browser only translate for it. It never reads a clock: it is told the time.

mod attempt;
mod coach;
mod endgame;
mod exercise;
mod mistake;
mod progress;
mod quiz;
mod schedule;
mod topic;

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

pub use attempt::{Picture, Scene};
pub use endgame::EMPTIES;
pub use exercise::Grade;
pub use mistake::Mistake;
pub use topic::{Kind, Material, Summary, Topic};

use self::attempt::Attempt;
use self::coach::Coach;
use self::endgame::Endgame;
use self::exercise::Exercise;
use self::progress::{Progress, ProgressFile};
use self::quiz::Repertoire;
use self::schedule::{Card, Moment};
use crate::rules::Move;
use crate::search::Searcher;

const NOTHING_SET: &str = "no exercise has been set";

/// One player's drills. Their progress is read and saved at each step, so several programs may share it.
pub struct Drills {
    file: ProgressFile,
    coach: Coach,
    attempt: Option<Attempt>,
    /// The one last used, since finding it means a pass over the whole book.
    repertoire: Option<Repertoire>,
}

impl Drills {
    /// The drills whose progress is in this folder. A seed makes new endgames repeat.
    pub fn new(folder: &Path, searcher: Searcher, seed: Option<u64>) -> Self {
        Self {
            file: ProgressFile::in_folder(folder),
            coach: Coach::new(searcher, seed),
            attempt: None,
            repertoire: None,
        }
    }

    /// What was last chosen with [`Drills::remember`].
    pub fn topic(&self) -> Result<Topic> {
        Ok(self.file.read()?.topic)
    }

    pub fn remember(&self, topic: Topic) -> Result<Topic> {
        self.file.edit(|progress| progress.topic = topic).map(|()| topic)
    }

    /// Takes in mistakes, which come up before those of earlier games. One that is known already is due again.
    pub fn add_mistakes(&self, mistakes: Vec<Mistake>) -> Result<()> {
        self.file.edit(|progress| {
            for mistake in mistakes.into_iter().rev() {
                progress.mistakes.retain(|known| known.card() != mistake.card());
                progress.schedule.recall(&mistake.card());
                progress.mistakes.insert(0, mistake);
            }
        })
    }

    /// How far the player has come with a topic.
    pub fn summary(&mut self, topic: Topic, material: &Material, now: SystemTime) -> Result<Summary> {
        let progress = self.file.read()?;
        Ok(progress.schedule.summary(&self.cards(topic, material, &progress), now.into()))
    }

    /// Sets the next exercise, unless the topic has none. If nothing is due, it is the one seen longest ago.
    pub fn deal(&mut self, topic: Topic, material: &Material, now: SystemTime) -> Result<()> {
        self.put_away();
        let (progress, now) = (self.file.read()?, Moment::from(now));
        let cards = self.cards(topic, material, &progress);
        let first = progress.schedule.first(cards.iter().enumerate(), now);
        let exercise: Box<dyn Exercise> = match (topic.kind, first, &self.repertoire) {
            (Kind::Endgames, ..) => {
                let missed = cards.iter().enumerate().filter(|(_, card)| progress.schedule.is_owed(card, now));
                match progress.schedule.first(missed, now).and_then(|index| progress.endgames(topic.empties).nth(index))
                {
                    Some(endgame) => Box::new(endgame.clone()),
                    None => Box::new(self.new_endgame(topic, material, &cards)?),
                }
            }
            (Kind::Mistakes, Some(index), _) => Box::new(progress.mistakes[index].clone()),
            (Kind::Repertoire, Some(index), Some(lines)) => Box::new(lines.quiz(index, &progress.schedule, now)),
            _ => return Ok(()),
        };
        // A new endgame has no card until it is answered.
        let mut shown = exercise.cards();
        shown.retain(|card| cards.contains(card));
        self.attempt = Some(Attempt::new(exercise, &mut self.coach)?);
        self.file.edit(|progress| shown.into_iter().for_each(|card| progress.schedule.show(card, now)))
    }

    pub fn put_away(&mut self) {
        self.attempt = None;
    }

    /// The exercise in hand.
    pub fn picture(&self) -> Option<Picture> {
        self.attempt.as_ref().map(Attempt::picture)
    }

    /// Grades a move, and goes on to the next question if there is one.
    pub fn play(&mut self, played: Move, now: SystemTime) -> Result<()> {
        self.answer(now, |attempt, coach| attempt.play(played, coach))
    }

    /// Shows the answer, which counts as a miss.
    pub fn reveal(&mut self, now: SystemTime) -> Result<()> {
        self.answer(now, Attempt::reveal)
    }

    /// Takes back the player's last move in an endgame. A miss stays one.
    pub fn take_back(&mut self) -> Result<()> {
        self.attempt.as_mut().context(NOTHING_SET)?.take_back()
    }

    /// Drops the mistake or endgame in hand for good.
    pub fn forget(&mut self) -> Result<()> {
        let exercise = self.attempt.as_ref().context(NOTHING_SET)?.exercise();
        ensure!(exercise.can_be_dropped(), "a move leaves the quiz when its mark is taken away in the book");
        self.file.edit(|progress| exercise.cards().iter().for_each(|card| progress.forget(card)))?;
        self.attempt = None;
        Ok(())
    }

    /// Keeps the first answer to each card.
    fn answer(
        &mut self,
        now: SystemTime,
        step: impl FnOnce(&mut Attempt, &mut Coach) -> Result<Option<(Card, bool)>>,
    ) -> Result<()> {
        let attempt = self.attempt.as_mut().context(NOTHING_SET)?;
        let Some((card, is_right)) = step(attempt, &mut self.coach)? else { return Ok(()) };
        self.file.edit(|progress| {
            attempt.exercise().file_in(progress);
            progress.schedule.answer(card, is_right, now.into());
        })
    }

    fn cards(&mut self, topic: Topic, material: &Material, progress: &Progress) -> Vec<Card> {
        match (topic.kind, &material.book) {
            (Kind::Mistakes, _) => progress.mistakes.iter().map(Mistake::card).collect(),
            (Kind::Endgames, _) => progress.endgames(topic.empties).map(Endgame::card).collect(),
            (Kind::Repertoire, None) => Vec::new(),
            (Kind::Repertoire, Some(book)) => {
                self.repertoire.take_if(|known| !known.is_of(book, topic.side));
                self.repertoire.get_or_insert_with(|| Repertoire::new(Arc::clone(book), topic.side)).cards().to_vec()
            }
        }
    }

    fn new_endgame(&mut self, topic: Topic, material: &Material, known: &[Card]) -> Result<Endgame> {
        let (fewest, most) = EMPTIES.into_inner();
        ensure!(EMPTIES.contains(&topic.empties), "an endgame has from {fewest} to {most} empty squares");
        match &material.database {
            Some(database) => Endgame::from_database(database, topic.empties, known, &mut self.coach),
            None => Ok(Endgame::from_self_play(topic.empties, known, &mut self.coach)),
        }
    }
}
