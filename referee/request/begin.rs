//! What a request means for a new tournament.

use anyhow::{Result, ensure};

use super::entries::Entries;
use super::{Request, Setup, names};
use crate::openings::Openings;
use crate::settings::{Conduct, Format, OpeningSource, Order, Protocol, Provenance, Settings};

impl Request {
    /// Applies the defaults, loads the openings and checks that everything fits together.
    pub fn begin(&self) -> Result<Setup> {
        let mut entries = self.entries()?;
        if entries.0.is_empty() {
            if let Some(folder) = self.out.as_ref().filter(|_| self.resume && self.each.is_empty()) {
                anyhow::bail!("{} holds no tournament to resume", folder.display());
            }
            ensure!(self.tuning.is_none(), "name the engine to tune: cmd=PROGRAM");
            entries = Entries::demonstration(&self.each)?;
        }
        let mut engines = entries.engines(&self.each)?;
        names::complete(&mut engines)?;
        let (tournament, sprt) = (self.tournament.unwrap_or_default(), self.sprt()?);
        let swiss = tournament == Format::Swiss;
        let usual_games = match () {
            () if swiss => 2,
            () if sprt.is_some() => 100_000,
            () if self.tuning.is_some() => 10_000,
            () => 20,
        };
        let usual_rounds = if swiss { engines.len().next_power_of_two().ilog2().into() } else { 1 };
        let by_moves = engines.iter().any(|engine| engine.proto == Protocol::Gtp);
        let (seed, source) = (self.seed.unwrap_or(1), OpeningSource { by_moves, ..self.source() });
        let openings = Openings::load(&source, self.size.map(|side| side.to_string().parse()).transpose()?, seed)?;
        let started = Some(jiff::Timestamp::now().strftime("%Y-%m-%d").to_string());
        let settings = Settings {
            engines,
            tournament,
            games: self.games.unwrap_or(usual_games),
            rounds: self.rounds.unwrap_or(usual_rounds),
            size: openings.size().side(),
            seed,
            openings: openings.digest(),
            sprt,
            shard: self.shard()?,
            order: Order::Rounds,
            extended_from: Vec::new(),
            tuning: None,
            provenance: Provenance { started, each: self.each.clone(), source },
        };
        Setup::new(settings, self.conduct(Conduct::default()), openings)
    }
}
