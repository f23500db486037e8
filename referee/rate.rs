//! The `rate` command: one rating list from the games of different tournaments.
//!
//! Engines are known by their names. Ratings compare only along chains of opponents, so players that no chain joins
//! get lists of their own. A pair of games that two tournaments both played counts once.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank::program::{printable, warn};

use crate::folder::{self, Manifest};
use crate::report::{Grid, signed};
use crate::settings::Engine;
use crate::standings::Standings;
use crate::stats::{Duels, Results, ratings};

/// Rate the engines of several tournaments in one list
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank-referee rate results-*
  outflank-referee rate v1-v2 v2-v3 gauntlet --anchor v1=1500")]
pub struct Args {
    /// Results folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Give this engine this rating; each interval is then relative to it [default: a mean of zero]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Option<(String, f64)>,
    /// Take engines of one name for one player, even if their options, limits or versions differ
    #[arg(long)]
    by_name: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

fn anchor(text: &str) -> Result<(String, f64)> {
    let parts = text.rsplit_once('=').and_then(|(name, elo)| Some((name.into(), elo.parse().ok()?)));
    parts.filter(|(_, elo): &(_, f64)| elo.is_finite()).context("write NAME=ELO, such as old=1500")
}

#[derive(Default)]
struct Pool {
    /// Each player's name in the list, and the engine as it was first met.
    players: Vec<(String, Engine)>,
    duels: Duels,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut pool, mut seen) = (Pool::default(), Vec::new());
    for folder in &args.folders {
        let place = fs::canonicalize(folder).ok();
        if !seen.contains(&place) {
            pool.add(folder, args.by_name)?;
            seen.push(place);
        }
    }
    let mut groups = pool.groups();
    ensure!(!groups.is_empty(), "no game has been played yet");
    let find = |(name, elo): &(String, f64)| {
        let player = groups.iter().flatten().copied().find(|&player| pool.players[player].0 == *name);
        player.map(|player| (player, *elo)).with_context(|| format!("no engine named {name:?} has played"))
    };
    let anchor = args.anchor.as_ref().map(find).transpose()?;
    groups.sort_by_key(|group| !anchor.is_some_and(|(player, _)| group.contains(&player)));
    ensure!(groups.len() == 1 || !args.csv, "no games join these engines into one list: leave out --csv to see them");

    let mut out = io::stdout().lock();
    for (number, group) in groups.iter().enumerate() {
        if number > 0 {
            writeln!(out, "\nNo games join these to the engines above, so their ratings do not compare:")?;
        }
        let list = pool.list(group, anchor);
        if args.csv { list.write_csv(&mut out)? } else { writeln!(out, "{list}")? }
    }
    Ok(())
}

impl Pool {
    fn add(&mut self, folder: &Path, by_name: bool) -> Result<()> {
        let settings = Manifest::read(folder)?.settings;
        ensure!(settings.tuning.is_none(), "{} is a tuning, whose engines change as it goes", folder.display());
        let players: Vec<_> = settings.engines.iter().map(|engine| self.player(engine, folder, by_name)).collect();
        let standings = Standings::new(&settings);
        self.duels.forget_singles();
        let add = |line| {
            let places = standings.players(&line)?;
            self.duels.add(&line, places.map(|place| players[place]), standings.plan.fixture(line.game).opening);
            Ok(())
        };
        folder::read_games(folder, add).map(drop)
    }

    fn player(&mut self, engine: &Engine, folder: &Path, by_name: bool) -> usize {
        let is_same = |(_, known): &(_, Engine)| known.name == engine.name && (by_name || is_alike(known, engine));
        self.players.iter().position(is_same).unwrap_or_else(|| {
            let mut name = printable(&engine.name);
            if self.players.iter().any(|(_, known)| known.name == engine.name) {
                name = format!("{name} ({})", folder.display());
                warn(&format_args!("{name} has other options, limits or version than its namesake; see --by-name"));
            }
            self.players.push((name, engine.clone()));
            self.players.len() - 1
        })
    }

    /// The players that chains of games join, each group in ascending order.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for &(one, other) in self.duels.all.keys() {
            let joined = groups.extract_if(.., |group| group.contains(&one) || group.contains(&other));
            let mut group: Vec<_> = joined.flatten().chain([one, other]).collect();
            group.sort_unstable();
            group.dedup();
            groups.push(group);
        }
        groups
    }

    fn list(&self, group: &[usize], anchor: Option<(usize, f64)>) -> Grid {
        let place = |player: usize| group.binary_search(&player).ok();
        let (anchor, origin) = anchor.and_then(|(player, elo)| Some((place(player)?, elo))).unzip();
        let mut rated: Vec<_> = ratings(group.len(), &self.duels.among(group), anchor).into_iter().zip(group).collect();
        rated.sort_by(|(one, _), (other, _)| other.elo.total_cmp(&one.elo));
        let rows = rated.into_iter().zip(1_usize..).map(|((rating, &player), rank)| {
            let results: Results = group.iter().filter_map(|&opponent| self.duels.results(player, opponent)).sum();
            let (name, engine) = &self.players[player];
            let (elo, error) = (signed(origin.unwrap_or(0.0) + rating.elo, 0), format!("{:.0}", rating.error));
            let (games, score) = (results.games().to_string(), format!("{:.1}%", results.score()));
            vec![rank.to_string(), name.clone(), elo, error, games, score, engine.limits_text()]
        });
        Grid::new(["#", "Engine", "Elo", "95%", "Games", "Score", "Limits"], rows)
    }
}

/// Whether two engines play alike, as far as can be told. Their programs may have moved.
fn is_alike(one: &Engine, other: &Engine) -> bool {
    let setting =
        |engine: &Engine| (engine.cmd[1..].to_vec(), engine.options_text().to_lowercase(), engine.limits_text());
    let ids = [one, other].map(|engine| &engine.provenance.ids);
    setting(one) == setting(other) && (ids[0] == ids[1] || ids.iter().any(|ids| ids.is_empty()))
}
