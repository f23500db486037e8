//! What the user has chosen that outlasts a game.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::text::{self, Side};
use crate::clock::Clock;
use crate::review::Effort;
use crate::rules::{Color, Size};
use crate::strategy::{Level, StrategyName};

/// The longest time that a setting can stand for, in seconds.
const LONGEST: f64 = 1e6;

/// All the settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// How the last new game was set up.
    pub new_game: NewGame,
    /// Whether the Analyse view searches.
    pub engine_on: bool,
    /// What it shows beside the board.
    pub pane: Pane,
    /// The explorer's filter, field by field as it was typed.
    pub filter: BTreeMap<String, String>,
    /// How hard a review looks.
    pub effort: Care,
    /// The format that Save offers first.
    pub format: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            new_game: NewGame::default(),
            engine_on: true,
            pane: Pane::Lines,
            filter: BTreeMap::new(),
            effort: Care::Normal,
            format: "pgn".into(),
        }
    }
}

/// A part of the Analyse view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Pane {
    Lines,
    Explorer,
    Book,
}

/// How a game is set up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NewGame {
    /// The board.
    #[serde(with = "text")]
    pub size: Size,
    /// Where play starts.
    pub opening: Opening,
    /// The user's side.
    #[serde(with = "Side")]
    pub color: Color,
    /// Who has the other.
    pub opponent: Player,
    /// Each side's time; none for a game without clocks.
    pub minutes: f64,
    /// Seconds added after each move.
    pub increment: f64,
    /// The computer's seconds for a move when there is no clock.
    pub thinking: f64,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            size: Size::Eight,
            opening: Opening::Usual,
            color: Color::Black,
            opponent: Player::Computer(StrategyName::Custom, Level::new(3).expect("there is a level 3")),
            minutes: 0.0,
            increment: 0.0,
            thinking: 1.0,
        }
    }
}

impl NewGame {
    pub(super) fn players(&self) -> [Player; 2] {
        Color::ALL.map(|color| if color == self.color { Player::Human } else { self.opponent })
    }

    pub(super) fn clock(&self) -> Option<Clock> {
        let clock = Clock { remaining: seconds(60.0 * self.minutes), increment: seconds(self.increment) };
        Some(clock).filter(|clock| !clock.remaining.is_zero())
    }

    pub(super) fn move_time(&self) -> Duration {
        seconds(self.thinking)
    }
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_millis((seconds.clamp(0.0, LONGEST) * 1e3).round() as u64)
}

/// Where a new game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    /// From the four discs.
    Usual,
    /// After some random moves that leave the game level.
    Balanced,
    /// From the position on show.
    Here,
}

/// How hard a review looks, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Care {
    Quick,
    Normal,
    Deep,
}

impl Care {
    pub(super) fn effort(self, size: Size) -> Effort {
        let usual = Effort::for_size(size);
        match self {
            Self::Quick => Effort { exact_empties: usual.exact_empties - 6, depth: usual.depth / 2 },
            Self::Normal => usual,
            Self::Deep => Effort { exact_empties: usual.exact_empties + 4, depth: usual.depth + 4 },
        }
    }
}

/// Who chooses a side's moves. It prints as its name in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Someone at the board.
    Human,
    /// A strategy; only the full engine heeds the level.
    Computer(StrategyName, Level),
}

impl Player {
    /// Everyone who can be chosen.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = (1..).map_while(|number| Level::new(number).ok());
        let textbook = StrategyName::ALL.into_iter().filter(|&name| name != StrategyName::Custom);
        let computers =
            levels.map(|level| (StrategyName::Custom, level)).chain(textbook.map(|name| (name, Level::MAX)));
        [Self::Human].into_iter().chain(computers.map(|(name, level)| Self::Computer(name, level)))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("Human"),
            Self::Computer(StrategyName::Custom, level) => write!(f, "Outflank level {level}"),
            Self::Computer(name, _) => name.fmt(f),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|player| player.to_string() == name).ok_or_else(|| format!("there is no player {name:?}"))
    }
}

impl Serialize for Player {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        text::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        text::deserialize(from)
    }
}
