//! Which games a question is about, and the search for a player or an event by name.

use std::cmp::Reverse;

use anyhow::Result;
use serde::Serialize;

use super::Database;
use super::heading::Heading;
use super::tables::{Snapshot, Texts, spellings};
use crate::record::Name;
use crate::rules::Color;

/// What a game must have. The default takes every game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// A name or a part of one, which stands for the names that [`Name::select`] gives. Empty for anyone.
    pub player: String,
    /// The player's colour.
    pub color: Option<Color>,
    /// The first year and the last. Either leaves out games with no date.
    pub from: Option<u16>,
    pub to: Option<u16>,
    /// As for the player.
    pub event: String,
}

/// A player or an event that a search has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Known {
    pub name: String,
    pub games: u32,
    /// Whether a filter with the same text takes it, since no other is more like that.
    pub selected: bool,
}

/// A filter with its names looked up.
pub struct Sieve<'a> {
    filter: &'a Filter,
    /// Whether each is wanted, by its number.
    players: Option<Vec<bool>>,
    events: Option<Vec<bool>>,
}

impl<'a> Sieve<'a> {
    pub fn new(filter: &'a Filter, snapshot: &Snapshot) -> Result<Self> {
        let players = select(&snapshot.players, &filter.player, Name::player)?;
        Ok(Self { filter, players, events: select(&snapshot.events, &filter.event, Name::event)? })
    }

    pub fn passes(&self, heading: &Heading) -> bool {
        Color::ALL.into_iter().any(|color| self.has_player(heading, color))
            && is_among(heading.event, self.events.as_deref())
            && self.filter.from.is_none_or(|from| heading.year().is_some_and(|year| year >= from))
            && self.filter.to.is_none_or(|to| heading.year().is_some_and(|year| year <= to))
    }

    /// Whether the player had a colour in a game, and is wanted with it.
    pub fn has_player(&self, heading: &Heading, color: Color) -> bool {
        self.filter.color.is_none_or(|wanted| wanted == color)
            && is_among(heading.players[color as usize], self.players.as_deref())
    }
}

fn select(table: &Texts, text: &str, name: fn(&str) -> Name) -> Result<Option<Vec<bool>>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(name(text).select(spellings(table)?.iter().map(|spelling| name(spelling)))))
}

fn is_among(number: u32, wanted: Option<&[bool]>) -> bool {
    wanted.is_none_or(|wanted| wanted.get(number as usize) == Some(&true))
}

impl Database {
    /// The players whose names are like a text, the likest first and then by their games. No text finds them all.
    pub fn players(&self, text: &str) -> Result<Vec<Known>> {
        self.read(|snapshot| search(snapshot, &snapshot.players, text, Name::player, |heading| heading.players))
    }

    /// The same for events.
    pub fn events(&self, text: &str) -> Result<Vec<Known>> {
        self.read(|snapshot| search(snapshot, &snapshot.events, text, Name::event, |heading| [heading.event; 2]))
    }
}

fn search(
    snapshot: &Snapshot,
    table: &Texts,
    text: &str,
    name: fn(&str) -> Name,
    numbers: impl Fn(&Heading) -> [u32; 2],
) -> Result<Vec<Known>> {
    let (all, sought) = (spellings(table)?, name(text));
    let mut games = vec![0; all.len()];
    snapshot.for_each_game(|_, heading| {
        let [first, second] = numbers(heading).map(|number| number as usize);
        games[first] += 1;
        games[second] += u32::from(second != first);
    })?;
    let rated =
        all.into_iter().zip(games).map(|(spelling, games)| (name(&spelling).likeness(&sought), games, spelling));
    let mut found: Vec<_> = rated.skip(1).filter(|it| it.1 > 0 && (it.0.is_some() || text.trim().is_empty())).collect();
    found.sort_by_key(|&(likeness, games, _)| Reverse((likeness, games)));
    let best = found.first().and_then(|first| first.0);
    Ok(found.into_iter().map(|(likeness, games, name)| Known { name, games, selected: likeness == best }).collect())
}
