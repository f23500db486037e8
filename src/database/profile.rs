//! A player's page: what they open with in each colour, how they score, and where they leave good play.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use serde::Serialize;

use super::filter::Sieve;
use super::key::{Key, MoveCode};
use super::{Database, Filter, Results, as_text};
use crate::opening;
use crate::record::Record;
use crate::review::{Stopped, better_than};
use crate::rules::{Color, Game, Move, Position, Score};
use crate::search::{Batch, Control};

/// The part of a game that is prepared at home.
const OPENING_MOVES: usize = 24;
/// How many of a player's most frequent moves are judged, so that a long career takes no longer than a short one.
const JUDGED_HABITS: usize = 400;
/// The least loss that leaves good play.
const DEPARTURE: Score = Score::from_discs(2);

/// All that can be said of a player without the engine.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Profile {
    /// The spellings of the name.
    pub names: BTreeSet<String>,
    /// The first year and the last.
    pub years: Option<[u16; 2]>,
    /// As Black and as White.
    pub sides: [Side; 2],
    #[serde(skip)]
    habits: Vec<Habit>,
    /// The player's opening moves in each game, as places in `habits`.
    #[serde(skip)]
    games: Vec<Vec<usize>>,
}

/// A player's games with one colour.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Side {
    pub results: Results,
    /// The most played first.
    pub openings: Vec<Opening>,
}

/// The games whose last named position was the same.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    pub name: &'static str,
    /// Its usual moves; none for the games that had no opening of their own.
    pub line: String,
    pub results: Results,
}

/// A move that was a player's first poor one in some games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Departure {
    #[serde(serialize_with = "as_text")]
    pub color: Color,
    /// The moves before it in one of the games.
    pub line: String,
    pub opening: Option<&'static str>,
    #[serde(serialize_with = "as_text")]
    pub played: Move,
    #[serde(serialize_with = "as_text")]
    pub best: Move,
    /// In discs.
    pub loss: f64,
    pub games: u32,
}

/// One move in one position, and how often the player chose it.
#[derive(Clone, Debug)]
struct Habit {
    line: Game,
    played: Move,
    games: u32,
}

impl Database {
    /// The page of the filter's player, from the games that pass it.
    pub fn profile(&self, filter: &Filter) -> Result<Profile> {
        self.read(|snapshot| {
            let (sieve, mut seats) = (Sieve::new(filter, snapshot)?, Vec::new());
            snapshot.for_each_game(|id, heading| {
                let colors =
                    Color::ALL.into_iter().filter(|&it| sieve.has_player(heading, it) && sieve.passes(heading));
                seats.extend(colors.map(|color| (id, color)));
            })?;
            let (mut profile, mut places) = (Profile::default(), HashMap::new());
            for (id, color) in seats {
                let record = snapshot.record(id)?;
                profile.add_result(&record, color);
                profile.add_habits(&record, color, &mut places);
            }
            for side in &mut profile.sides {
                side.openings.sort_by_key(|opening| (Reverse(opening.results.games), opening.name));
            }
            Ok(profile)
        })
    }
}

impl Profile {
    /// A depth at which [`Profile::departures`] takes a few seconds.
    pub const DEPTH: u32 = 12;

    /// Where the player first loses discs in the opening, the costliest over all games first.
    pub fn departures(&self, estimators: &mut Batch, depth: u32, control: &Control) -> Result<Vec<Departure>, Stopped> {
        let mut judged: Vec<_> = self.habits.iter().enumerate().collect();
        judged.sort_by_key(|(_, habit)| (Reverse(habit.games), habit.line.moves().len()));
        judged.truncate(JUDGED_HABITS);
        let mut poor = BTreeMap::new();
        estimators.run(
            &judged,
            |estimator, (_, habit)| better_than(habit.played, habit.line.position(), depth, estimator, control),
            |&(place, habit), better| {
                let better = better?.filter(|&(_, loss)| loss >= DEPARTURE);
                poor.extend(better.map(|(best, loss)| (place, habit.departure(best, loss))));
                Ok(())
            },
        )?;
        for game in &self.games {
            if let Some(&first) = game.iter().find(|place| poor.contains_key(place)) {
                poor.entry(first).and_modify(|departure| departure.games += 1);
            }
        }
        let mut departures: Vec<_> = poor.into_values().filter(|departure| departure.games > 0).collect();
        let cost = |departure: &Departure| departure.loss * f64::from(departure.games);
        departures.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        Ok(departures)
    }

    fn add_result(&mut self, record: &Record, color: Color) {
        self.names.insert(record.names[color as usize].clone());
        if let Some(year) = record.year() {
            self.years = Some(self.years.map_or([year; 2], |[first, last]| [first.min(year), last.max(year)]));
        }
        let name = if record.given > 0 { "Given opening" } else { opening::of(&record.game).unwrap_or("Other") };
        let Side { results, openings } = &mut self.sides[color as usize];
        let place = openings.iter().position(|opening| opening.name == name).unwrap_or_else(|| {
            let line = opening::all().iter().find(|it| it.0 == name).map(|it| it.1.transcript()).unwrap_or_default();
            openings.push(Opening { name, line, results: Results::default() });
            openings.len() - 1
        });
        results.count(record.outcome(), color);
        openings[place].results.count(record.outcome(), color);
    }

    fn add_habits(&mut self, record: &Record, color: Color, places: &mut HashMap<(u64, MoveCode), usize>) {
        if *record.game.start() != Position::default() {
            return;
        }
        let chosen = record.game.turns().enumerate().take(OPENING_MOVES).skip(record.given);
        let habit = |(index, (position, played)): (usize, (Position, Move))| {
            let key = Key::of(&position);
            let place = *places.entry((key.hash, key.code(played))).or_insert_with(|| {
                self.habits.push(Habit { line: record.game.first(index), played, games: 0 });
                self.habits.len() - 1
            });
            self.habits[place].games += 1;
            place
        };
        let game = chosen.filter(|(_, (position, _))| position.turn() == color).map(habit).collect();
        self.games.push(game);
    }
}

impl Habit {
    fn departure(&self, best: Move, loss: Score) -> Departure {
        let (color, line, opening) = (self.line.position().turn(), self.line.transcript(), opening::of(&self.line));
        Departure { color, line, opening, played: self.played, best, loss: loss.discs(), games: 0 }
    }
}
