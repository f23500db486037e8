//! The arguments that say which of a database's games are meant.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::inputs::{Pasted, one_player};
use crate::database::{Database, Filter, Known};
use crate::program::warn;
use crate::record::Reader;
use crate::rules::{Color, Position, Size};

#[derive(clap::Args)]
pub struct Selection {
    /// The database
    #[arg(value_name = "DB")]
    database: PathBuf,
    /// Moves or a board, pasted or in a file. A game stands for its last position
    #[arg(allow_hyphen_values = true, value_parser = Pasted)]
    position: Option<OsString>,
    /// The rest of a position that was pasted without quotes
    #[arg(hide = true)]
    more: Vec<OsString>,
    /// The board size of a bare transcript, and of the start: 6, 8 or 10
    #[arg(long, value_name = "N", default_value_t)]
    pub size: Size,
    /// Only this player's games. Accents, case and the order of names do not matter
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    narrowing: Narrowing,
}

/// The filters besides the player.
#[derive(clap::Args)]
pub struct Narrowing {
    /// Only games in which the player had this colour
    #[arg(long, visible_alias = "colour", requires = "player", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["black", "white"]).map(color))]
    color: Option<Color>,
    /// Only games of these years: 2019, 2010-2019, 2010- or -2019
    #[arg(long, visible_alias = "year", value_name = "RANGE", allow_hyphen_values = true, value_parser = years)]
    years: Option<[Option<u16>; 2]>,
    /// Only games of this event
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
}

impl Selection {
    pub fn open(self) -> Result<(Database, Option<Position>, Filter)> {
        let database = Database::open(&self.database)?;
        let read = |mut text: OsString| {
            self.more.iter().for_each(|word| text.extend([" ".as_ref(), word.as_os_str()]));
            if text == "startpos" || text.is_empty() {
                return Ok(Position::start(self.size));
            }
            Reader::open(text).with_size(self.size).only().map(|record| *record.game.position())
        };
        let position = self.position.map(read).transpose()?;
        if let Some(player) = &self.player
            && let Err(several) = one_player(&selected(database.players(player)?, "player", player)?, player)
        {
            warn(&several);
        }
        let filter = self.narrowing.filter(self.player.unwrap_or_default(), &database)?;
        Ok((database, position, filter))
    }
}

impl Narrowing {
    pub fn filter(self, player: String, database: &Database) -> Result<Filter> {
        if let Some(event) = &self.event {
            selected(database.events(event)?, "event", event)?;
        }
        let [from, to] = self.years.unwrap_or_default();
        Ok(Filter { player, color: self.color, from, to, event: self.event.unwrap_or_default() })
    }
}

/// The names that a filter takes. None at all is more likely a slip than an answer.
pub fn selected(found: Vec<Known>, kind: &str, sought: &str) -> Result<Vec<String>> {
    ensure!(!found.is_empty(), "no {kind} in the database has a name like {sought:?}");
    Ok(found.into_iter().filter(|known| known.selected).map(|known| known.name).collect())
}

fn color(word: String) -> Color {
    if word.eq_ignore_ascii_case("black") { Color::Black } else { Color::White }
}

fn years(text: &str) -> Result<[Option<u16>; 2], &'static str> {
    let (from, to) = text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let year = |text: &str| match text.trim() {
        "" => Ok(None),
        text => text.parse().ok().filter(|year| *year >= 1000).map(Some).ok_or("write years with four digits"),
    };
    match [year(from)?, year(to)?] {
        [Some(from), Some(to)] if from > to => Err("the earlier year comes first"),
        range => Ok(range),
    }
}
