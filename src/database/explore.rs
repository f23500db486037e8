//! The moves played from a position, and the games that have it.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::Result;
use serde::Serialize;

use super::filter::Sieve;
use super::heading::Heading;
use super::key::{Key, MoveCode};
use super::tables::Snapshot;
use super::{Database, Filter, Results, as_text, as_texts};
use crate::opening;
use crate::rules::{Move, Position};

/// What was played in a position. Results are for the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Exploration {
    /// Of all the games, those that stopped here included.
    pub total: Results,
    /// The most played first.
    pub moves: Vec<Continuation>,
}

/// A move that was played, as on the board that was asked about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Continuation {
    #[serde(serialize_with = "as_text")]
    pub played: Move,
    /// The other moves that are the same by symmetry, and are counted with it.
    #[serde(serialize_with = "as_texts")]
    pub equal: Vec<Move>,
    /// The name of the position that it leads to.
    pub opening: Option<&'static str>,
    pub results: Results,
}

/// A part of the list of games that have a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    /// The length of the whole list.
    pub total: usize,
    pub games: Vec<Entry>,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub id: u32,
    pub black: String,
    pub white: String,
    pub event: String,
    pub year: Option<u16>,
    /// Such as `33-31`, Black first.
    pub result: Option<String>,
    /// The move played in the position, as on the board that was asked about.
    pub next: Option<String>,
}

impl Database {
    pub fn explore(&self, position: &Position, filter: &Filter) -> Result<Exploration> {
        let (key, mover) = (Key::of(position), position.turn());
        let mut by_code = [Results::default(); 1 << MoveCode::BITS];
        let count = |_, heading: &Heading, code: MoveCode| by_code[usize::from(code.0)].count(heading.outcome(), mover);
        self.read(|snapshot| for_each_match(snapshot, &key, filter, count))?;
        let total = by_code.into_iter().fold(Results::default(), |total, results| total + results);
        let continuation = |(code, results): (u8, Results)| {
            let moves = key.moves(MoveCode(code));
            let (&played, equal) = moves.split_first()?;
            let opening = opening::name(&position.play(played).ok()?);
            Some(Continuation { played, equal: equal.to_vec(), opening, results })
        };
        let mut moves: Vec<_> = (0..).zip(by_code).filter(|it| it.1.games > 0).filter_map(continuation).collect();
        moves.sort_by_key(|continuation| (Reverse(continuation.results.games), continuation.played));
        Ok(Exploration { total, moves })
    }

    /// Some of the games that have a position, by their places in a list that begins with the newest.
    pub fn list(&self, position: &Position, filter: &Filter, places: Range<usize>) -> Result<Listing> {
        self.read(|snapshot| {
            let (key, mut found) = (Key::of(position), Vec::new());
            for_each_match(snapshot, &key, filter, |id, heading, code| {
                found.push(Reverse((heading.year(), id, code)))
            })?;
            let total = found.len();
            if places.end < total {
                found.select_nth_unstable(places.end);
                found.truncate(places.end);
            }
            found.sort_unstable();
            let entry = |&Reverse((year, id, code)): &_| {
                let heading = snapshot.heading(id)?;
                let ([black, white], event) = snapshot.names(&heading)?;
                let result = heading.outcome().map(|outcome| outcome.text(position.size()));
                let next = key.moves(code).first().map(Move::to_string);
                Ok(Entry { id, black, white, event, year, result, next })
            };
            Ok(Listing { total, games: found.iter().skip(places.start).map(entry).collect::<Result<_>>()? })
        })
    }

    /// The numbers of all the games that pass a filter, or of those among them that have a position, in order.
    pub fn ids(&self, position: Option<&Position>, filter: &Filter) -> Result<Vec<u32>> {
        let mut ids = Vec::new();
        self.read(|snapshot| match position {
            Some(position) => for_each_match(snapshot, &Key::of(position), filter, |id, _, _| ids.push(id)),
            None => {
                let sieve = Sieve::new(filter, snapshot)?;
                snapshot.for_each_game(|id, heading| ids.extend(sieve.passes(heading).then_some(id)))
            }
        })?;
        Ok(ids)
    }
}

fn for_each_match(
    snapshot: &Snapshot,
    key: &Key,
    filter: &Filter,
    mut take: impl FnMut(u32, &Heading, MoveCode),
) -> Result<()> {
    let sieve = Sieve::new(filter, snapshot)?;
    snapshot.for_each_visit(key.hash, |id, heading, code| {
        if sieve.passes(heading) {
            take(id, heading, code);
        }
    })
}
