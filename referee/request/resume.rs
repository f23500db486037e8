//! What a request means for a tournament that has begun.
//!
//! Whatever the request leaves open is as it was. It may ask for more games, rounds or engines; any other change is
//! refused, because the results would no longer be those of one tournament.

use anyhow::{Result, bail, ensure};
use outflank::program::printable;

use super::{Request, Setup, names};
use crate::folder::Manifest;
use crate::openings::Openings;
use crate::settings::{Conduct, Engine, Format, OTHER_OPENINGS, Settings, difference, sets_a_limit};

impl Request {
    pub fn resume(&self, Manifest { settings: stored, conduct, openings, .. }: Manifest) -> Result<Setup> {
        ensure!(self.tuning.is_none() || stored.tuning.is_some(), "it holds a tournament, not a tuning");
        let (mut engines, restated) = self.resumed_engines(&stored)?;
        let further = engines.split_off(stored.engines.len());
        let asked = Settings {
            engines,
            tournament: self.tournament.unwrap_or(stored.tournament),
            games: self.games.map_or(stored.games, |games| games.min(stored.games)),
            rounds: self.rounds.map_or(stored.rounds, |rounds| rounds.min(stored.rounds)),
            size: self.size.unwrap_or(stored.size),
            seed: self.seed.unwrap_or(stored.seed),
            sprt: self.sprt()?.or(stored.sprt),
            shard: self.shard()?.or(stored.shard),
            ..stored.clone()
        };
        if let Some(difference) = difference(&stored, &asked) {
            bail!(difference);
        }

        let (games, rounds) = (self.games.unwrap_or(stored.games), self.rounds.unwrap_or(stored.rounds));
        let mut settings = Settings { games, rounds, ..asked };
        settings.engines.extend(further);
        names::complete(&mut settings.engines)?;
        if settings.extent() != stored.extent() {
            ensure!(settings.tournament != Format::Swiss, "a Swiss tournament can only be given more --rounds");
            settings.extended_from.push(stored.extent());
        }
        let openings = self.resumed_openings(&stored, &openings)?;
        Setup::new(settings, self.conduct(if restated { Conduct::default() } else { conduct }), openings)
    }

    /// The stored engines as the request has them, then any further ones; and whether it repeats the stored ones.
    fn resumed_engines(&self, stored: &Settings) -> Result<(Vec<Engine>, bool)> {
        let (entries, mut engines) = (self.entries()?, stored.engines.clone());
        if entries.0.is_empty() {
            engines.iter_mut().try_for_each(|engine| engine.set_all(&self.each))?;
            return Ok((engines, false));
        }
        let each = [&stored.provenance.each[..], &self.each].concat();
        let mut further = entries.engines(&each)?;
        // Default names depend on the field, so an engine without a name is known by what it is.
        let mut known_as = |old: &Engine| {
            let named = further.iter().position(|new| new.name == printable(&old.name));
            let place = named.or_else(|| further.iter().position(|new| new.name.is_empty() && new.plays_as(old)))?;
            Some(further.remove(place))
        };
        let repeated: Vec<_> = engines.iter().map(&mut known_as).collect();
        // A whole new field is likelier a changed setting or the wrong folder than an extension.
        let deliberate = self.out.is_some() && further.iter().all(|engine| !engine.name.is_empty());
        let restated = repeated.iter().any(Option::is_some) || (further.len() >= engines.len() && !deliberate);
        if restated {
            for (old, new) in engines.iter_mut().zip(repeated) {
                let changed = || Some(further.remove(further.iter().position(|new| new.name.is_empty())?));
                let Some(mut new) = new.or_else(changed) else { bail!("the engine {:?} is left out", old.name) };
                (new.name, new.provenance.ids) = (old.name.clone(), old.provenance.ids.clone());
                *old = new;
            }
        } else if !sets_a_limit(&each) {
            let unlimited = further.iter_mut().zip(&entries.0).filter(|(_, entry)| !sets_a_limit(&entry.words));
            unlimited.for_each(|(engine, _)| engine.control = engines[0].control);
        }
        engines.append(&mut further);
        Ok((engines, restated))
    }

    fn resumed_openings(&self, stored: &Settings, lines: &[String]) -> Result<Openings> {
        let (source, size) = (self.source(), stored.size.to_string().parse()?);
        if source.file.is_some() || lines.is_empty() {
            return Openings::recover(&source, size, stored.seed, &stored.openings);
        }
        let before = &stored.provenance.source;
        let agrees = |asked: Option<usize>, before| asked.is_none() || asked == before;
        ensure!(agrees(source.plies, before.plies) && agrees(source.discs, before.discs), OTHER_OPENINGS);
        let openings = Openings::from_lines(lines, size)?;
        ensure!(openings.digest() == stored.openings, "the openings that it holds have been edited");
        Ok(openings)
    }
}
