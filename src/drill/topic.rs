//! What there is to practise, what it is made from, and how far the player has come with it.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::book::Book;
use crate::database::Database;
use crate::desk::text::Side;
use crate::library::Library;
use crate::rules::Color;

/// The three drills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Mistakes,
    Endgames,
    Repertoire,
}

/// A drill and its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Topic {
    pub kind: Kind,
    /// The size of an endgame, within [`EMPTIES`](super::EMPTIES).
    pub empties: u32,
    /// Whether new endgames come from the database, not from self-play.
    pub from_database: bool,
    /// Whose repertoire.
    #[serde(with = "Side")]
    pub side: Color,
}

impl Default for Topic {
    fn default() -> Self {
        Self { kind: Kind::Endgames, empties: 10, from_database: false, side: Color::Black }
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Mistakes => f.write_str("Mistakes"),
            Kind::Endgames => write!(f, "Endgames of {} squares", self.empties),
            Kind::Repertoire => write!(f, "Repertoire as {}", self.side),
        }
    }
}

/// What exercises are made from.
#[derive(Default)]
pub struct Material {
    pub book: Option<Arc<Book>>,
    /// Without one, endgames come from self-play.
    pub database: Option<Database>,
}

impl Material {
    /// Opens only what the topic needs.
    pub fn of(library: &Library, topic: Topic) -> Result<Self> {
        let database = || {
            let name = library.database_path.display();
            library
                .database()?
                .with_context(|| format!("there is no database yet: `outflank db import {name} GAMES…` makes it"))
        };
        Ok(Self {
            book: (topic.kind == Kind::Repertoire).then(|| library.book()).transpose()?.map(|file| file.book()),
            database: (topic.kind == Kind::Endgames && topic.from_database).then(database).transpose()?,
        })
    }
}

/// How far a player has come with a topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub cards: usize,
    /// Those to practise now, new and missed ones included.
    pub due: usize,
    /// Those whose last answer was wrong.
    pub missed: usize,
    /// Those that have been answered and never missed.
    pub flawless: usize,
    /// How long it is until the next of the others is due.
    pub hours_to_next: Option<u64>,
}

impl Summary {
    pub fn in_words(self, kind: Kind) -> String {
        let Self { cards, due, missed, flawless, hours_to_next } = self;
        let missed = if missed == 0 { String::new() } else { format!(", {missed} missed last time") };
        match (kind, hours_to_next) {
            _ if cards == 0 => "none yet".to_owned(),
            (Kind::Endgames, _) => format!("{flawless} of {cards} perfect at the first try{missed}"),
            (_, Some(hours)) if due == 0 => {
                let wait = match hours {
                    ..2 => "soon".to_owned(),
                    2..48 => format!("in {hours} hours"),
                    _ => format!("in {} days", (hours + 12) / 24),
                };
                format!("{cards} of {cards} known; the next is due {wait}")
            }
            _ => format!("{due} of {cards} due{missed}"),
        }
    }
}
