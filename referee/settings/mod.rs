//! The settings that decide which games a tournament has and how they are played.
//!
//! They are stored with the results: two runs with equal settings play the same schedule. What only affects one
//! run, such as its concurrency, is not here.

mod engine;
pub mod request;
mod words;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use outflank::program::Shard;
use serde::{Deserialize, Serialize};

pub use self::engine::{Control, Engine, Protocol, sets_a_limit};
use crate::stats::Sprt;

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

/// A tournament of two or more engines with distinct names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// A digest of the openings, so that their file may move but not change.
    pub openings: String,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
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
        Ok(())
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
        Self { engines, tournament, games, rounds, size: 8, seed: 1, openings: String::new(), sprt: None, shard: None }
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
