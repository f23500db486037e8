//! Spaced repetition, by Leitner's boxes: a card that is answered rightly comes back ever later, and one that is missed
//! comes back at once and starts again.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::rules::{Move, Position, Symmetry};

const DAY: u64 = 24 * 3600 * 1000;
/// The days for which a card rests in each box. A miss puts it in the first.
const DAYS: [u64; 8] = [0, 1, 3, 7, 16, 35, 80, 180];
/// A card that was known at first sight skips the box of those that have just been relearnt.
const KNOWN_AT_ONCE: usize = 2;
/// A rest ends this much early, so that someone who practises at the same hour each day finds the card due.
const EARLY: u64 = DAY / 6;
/// A card that was shown this lately lets the others go first.
const LATELY: u64 = 60_000;

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(u64);

impl From<SystemTime> for Moment {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64)
    }
}

/// One thing to know, named in the same way however the board is turned.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(String);

impl Card {
    pub fn of_position(kind: &str, position: &Position) -> Self {
        Self(format!("{kind} {}", position.canonical().0))
    }

    /// Moves that are the same but for symmetry share a card.
    pub fn of_move(position: &Position, played: Move) -> Self {
        let images = Symmetry::ALL.map(|by| (position.transformed(by), by.turn(played, position.size()).to_string()));
        let (position, played) = images.into_iter().min().expect("there are eight");
        Self(format!("{played} {position}"))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Standing {
    #[serde(rename = "box")]
    level: usize,
    due: Moment,
    shown: Moment,
    right: u32,
    wrong: u32,
}

impl Standing {
    const fn is_new(self) -> bool {
        self.right == 0 && self.wrong == 0
    }

    const fn is_missed(self) -> bool {
        self.level == 0 && self.wrong > 0
    }

    const fn was_shown_lately(self, now: Moment) -> bool {
        now.0.abs_diff(self.shown.0) < LATELY
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Schedule(BTreeMap<Card, Standing>);

impl Schedule {
    /// The number of the card to ask next. Of those that are due, missed ones come first, then new ones in the order
    /// given, then the longest overdue. Otherwise it is the one that was shown longest ago.
    pub fn first<'a>(&self, cards: impl Iterator<Item = (usize, &'a Card)>, now: Moment) -> Option<usize> {
        let urgency = |card| match self.standing(card) {
            standing if standing.due > now => (4, standing.shown),
            standing if standing.was_shown_lately(now) => (3, standing.shown),
            standing if standing.is_missed() => (0, standing.shown),
            standing if standing.is_new() => (1, standing.shown),
            standing => (2, standing.due),
        };
        cards.min_by_key(|&(_, card)| urgency(card)).map(|(number, _)| number)
    }

    /// Whether a card was missed, and long enough ago to be asked again.
    pub fn is_owed(&self, card: &Card, now: Moment) -> bool {
        let standing = self.standing(card);
        standing.is_missed() && !standing.was_shown_lately(now)
    }

    pub fn show(&mut self, card: Card, now: Moment) {
        self.0.entry(card).or_default().shown = now;
    }

    /// A right answer moves a card on only if it was due: the first moves of a repertoire are asked in every line.
    pub fn answer(&mut self, card: Card, is_right: bool, now: Moment) {
        let standing = self.0.entry(card).or_default();
        if !is_right || standing.due <= now {
            let raised = if standing.is_new() { KNOWN_AT_ONCE } else { standing.level.saturating_add(1) };
            standing.level = if is_right { raised.min(DAYS.len() - 1) } else { 0 };
            standing.due = Moment(now.0 + (DAYS[standing.level] * DAY).saturating_sub(EARLY));
        }
        standing.shown = now;
        let count = if is_right { &mut standing.right } else { &mut standing.wrong };
        *count = count.saturating_add(1);
    }

    /// Makes a card due, and keeps its history.
    pub fn recall(&mut self, card: &Card) {
        if let Some(standing) = self.0.get_mut(card) {
            (standing.due, standing.shown) = Default::default();
        }
    }

    pub fn forget(&mut self, card: &Card) {
        self.0.remove(card);
    }

    pub fn summary(&self, cards: &[Card], now: Moment) -> Summary {
        let standings: Vec<_> = cards.iter().map(|card| self.standing(card)).collect();
        let count = |test: &dyn Fn(Standing) -> bool| standings.iter().filter(|&&standing| test(standing)).count();
        let next = standings.iter().map(|standing| standing.due).filter(|&due| due > now).min();
        Summary {
            cards: cards.len(),
            due: count(&|standing| standing.due <= now),
            missed: count(&Standing::is_missed),
            flawless: count(&|standing| standing.right > 0 && standing.wrong == 0),
            hours_to_next: next.map(|due| (due.0 - now.0) * 24 / DAY),
        }
    }

    fn standing(&self, card: &Card) -> Standing {
        self.0.get(card).copied().unwrap_or_default()
    }
}
