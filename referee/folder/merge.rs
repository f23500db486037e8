//! The shards of one tournament, read as one folder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use outflank::record::results::GameLine;

use super::{Manifest, read_games};
use crate::settings::{Settings, difference};

/// The games of all the folders, each once: in the order in which they ended, or in the order of the schedule
/// if there are several folders.
pub fn merge(folders: &[PathBuf]) -> Result<(Settings, Vec<GameLine>)> {
    let mut settings = Manifest::read(&folders[0])?.settings;
    let (mut lines, mut places) = (Vec::<GameLine>::new(), HashMap::new());
    for folder in folders {
        let part = Manifest::read(folder)?.settings;
        settings.shard.take_if(|shard| Some(*shard) != part.shard);
        if let Some(difference) = difference(&settings, &Settings { shard: settings.shard, ..part }) {
            bail!("{} and {} are not one tournament: {difference}", folders[0].display(), folder.display());
        }
        read_games(folder, |line| {
            match places.entry(line.game) {
                Entry::Occupied(place) => {
                    ensure!(lines[*place.get()] == line, "game {} was played again in {}", line.game, folder.display());
                }
                Entry::Vacant(place) => {
                    place.insert(lines.len());
                    lines.push(line);
                }
            }
            Ok(())
        })?;
    }
    if folders.len() > 1 {
        lines.sort_by_key(|line| line.game);
    }
    Ok((settings, lines))
}
