//! The settings that decide which games a tournament has and how they are played.
//!
//! They are stored with the results: two runs with equal settings play the same schedule. What only affects one
//! run, such as its concurrency, is its [`Conduct`].

mod caveats;
mod control;
mod difference;
mod engine;
mod plan;
mod program;
pub mod words;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use outflank::program::Shard;
use serde::{Deserialize, Serialize};

pub use self::caveats::is_edax;
pub use self::control::Control;
pub use self::difference::{OTHER_OPENINGS, difference};
pub use self::engine::{Engine, GtpTime, Protocol, sets_a_limit};
pub use self::plan::{Fixture, Plan};
use crate::stats::{Sprt, Tuning};

const MAX_ENGINES: usize = 256;
const MAX_GAMES: u64 = 100_000_000;

/// Who plays whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Everyone plays everyone; with two engines, a match
    #[default]
    #[value(alias = "roundrobin", alias = "match")]
    #[serde(alias = "roundrobin", alias = "match")]
    RoundRobin,
    /// The first engine plays each of the others
    Gauntlet,
    /// Each round pairs engines with similar scores
    Swiss,
}

/// How the pairings are ordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As in folders of version 1: a round robin takes the engines as they are listed, and so does a Swiss draw
    /// among engines with equal points.
    #[default]
    Listed,
    /// A round robin is played in rounds, and a Swiss draw follows the standings.
    Rounds,
}

/// The dimensions in which a tournament can be extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub engines: usize,
    pub games: u64,
}

/// What the user chose of the openings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OpeningSource {
    #[serde(skip)]
    pub file: Option<PathBuf>,
    pub plies: Option<usize>,
    pub discs: Option<usize>,
    /// Whether random starts must be reached by moves, because some engine cannot set up a board.
    #[serde(skip)]
    pub by_moves: bool,
}

/// How a tournament began.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// The date in UTC.
    pub started: Option<String>,
    /// The words of `--each`, for engines that join later.
    pub each: Vec<String>,
    pub source: OpeningSource,
}

/// How the games are run, which may change from one run to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Conduct {
    pub concurrency: usize,
    pub affinity: bool,
    pub forfeit_absent: bool,
    /// Whether the report is written after the last game.
    pub report: bool,
}

impl Default for Conduct {
    fn default() -> Self {
        Self { concurrency: 1, affinity: false, forfeit_absent: false, report: false }
    }
}

/// A tournament of two or more engines with distinct names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub engines: Vec<Engine>,
    pub tournament: Format,
    /// The games of each pairing.
    pub games: u64,
    /// One, except in a Swiss tournament.
    pub rounds: u64,
    /// Squares along an edge of the board.
    pub size: u8,
    pub seed: u64,
    /// A digest of the openings in their order.
    pub openings: String,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
    #[serde(default)]
    pub order: Order,
    /// Its extent before each extension.
    #[serde(default)]
    pub extended_from: Vec<Extent>,
    /// What the match tunes, if that is its purpose.
    #[serde(default)]
    pub tuning: Option<Tuning>,
    #[serde(default)]
    pub provenance: Provenance,
}

impl Settings {
    /// Fails unless the settings fit together and stay within the limits.
    pub fn validate(&self) -> Result<()> {
        let Self { engines, games, rounds, sprt, shard, .. } = self;
        let swiss = self.tournament == Format::Swiss;
        ensure!((2..=MAX_ENGINES).contains(&engines.len()), "give --engine from 2 to {MAX_ENGINES} times");
        ensure!((1..=MAX_GAMES).contains(games), "--games must be from 1 to {MAX_GAMES}");
        ensure!((1..=1000).contains(rounds), "--rounds must be from 1 to 1000");
        ensure!(swiss || *rounds == 1, "--rounds is for --tournament swiss; use --games to play more games");
        ensure!(!swiss || games.is_multiple_of(2), "a Swiss round needs an even number of --games, for both colours");
        ensure!(!swiss || shard.is_none(), "a Swiss tournament cannot be sharded: each round depends on the last");
        ensure!(sprt.is_none() || (engines.len() == 2 && !swiss), "--sprt needs a match of exactly two engines");
        ensure!(
            shard.is_none_or(|shard| shard.is_valid() && u64::from(shard.count) <= MAX_GAMES),
            "there is no such shard"
        );
        ensure!(self.total_games() <= MAX_GAMES, "a tournament can have at most {MAX_GAMES} games");
        ensure!(engines.iter().all(|engine| !engine.cmd.is_empty()), "an engine has no command");
        let extents = [&[Extent { engines: 2, games: 1 }], &self.extended_from[..], &[self.extent()]].concat();
        let grew = extents.is_sorted_by(|before, after| before.engines <= after.engines && before.games <= after.games);
        ensure!(grew && (!swiss || self.extended_from.is_empty()), "its extensions make no sense");
        let Some(tuning) = &self.tuning else { return Ok(()) };
        let plain = engines.len() == 2 && !swiss && sprt.is_none() && shard.is_none();
        ensure!(plain, "tune plays one engine against itself, with no --tournament, --sprt or --shard");
        tuning.validate()
    }

    pub const fn extent(&self) -> Extent {
        Extent { engines: self.engines.len(), games: self.games }
    }

    /// The games of one round, in all shards together.
    pub fn games_per_round(&self) -> u64 {
        let players = self.engines.len() as u64;
        let pairings = match self.tournament {
            Format::RoundRobin => players * (players - 1) / 2,
            Format::Gauntlet => players - 1,
            Format::Swiss => players / 2,
        };
        pairings * self.games
    }

    /// The games of the whole schedule, in all shards together.
    pub fn total_games(&self) -> u64 {
        self.games_per_round() * self.rounds
    }

    /// Whether this run plays a game. The shards take the opening pairs in turn, so that no pair is split.
    pub fn owns(&self, game: u64) -> bool {
        self.shard.is_none_or(|shard| shard.has((game - 1) / 2))
    }

    /// The games of this shard, or all of them.
    pub fn own_games(&self) -> u64 {
        let games = self.total_games();
        // Each pair has a first game, and all but an odd last one a second.
        self.shard.map_or(games, |shard| shard.share(games.div_ceil(2)) + shard.share(games / 2))
    }
}

#[cfg(test)]
impl Settings {
    /// A tournament of engines named `0`, `1` and so on.
    pub fn example(players: usize, tournament: Format, games: u64, rounds: u64) -> Self {
        let engines = (0..players).map(|number| Engine { name: number.to_string(), ..Engine::default() }).collect();
        Self { engines, tournament, games, rounds, size: 8, order: Order::Rounds, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_knows_how_many_games_it_has() {
        for shard in ["1/1", "1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap()) {
            for games in 0..20 {
                let settings = Settings { shard: Some(shard), ..Settings::example(2, Format::RoundRobin, games, 1) };
                assert_eq!(settings.own_games(), (1..=games).filter(|&game| settings.owns(game)).count() as u64);
            }
        }
    }
}
