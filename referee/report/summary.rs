//! The standings in words and tables, as the terminal, the page and the CSV all show them.

use std::cmp::Reverse;

use outflank::program::printable;
use outflank::record::results::Termination;

use super::grid::Grid;
use crate::settings::{Format, Settings};
use crate::stats::{Model, Standings, Verdict, ratings};

/// The widest field whose crosstable suits a terminal.
const MAX_CROSSTABLE: usize = 16;

pub fn title(settings: &Settings) -> String {
    let Settings { engines, rounds, size, .. } = settings;
    let kind = match (settings.tournament, &engines[..]) {
        (Format::Swiss, _) => format!("Swiss of {} engines in {rounds} rounds", engines.len()),
        (_, [first, second]) => format!("{} against {}", first.name, second.name),
        (Format::RoundRobin, _) => format!("Round robin of {} engines", engines.len()),
        (Format::Gauntlet, _) => format!("Gauntlet of {} against {} engines", engines[0].name, engines.len() - 1),
    };
    let limit = if settings.sprt.is_some() && settings.shard.is_none() { "at most " } else { "" };
    let shard = settings.shard.map_or(String::new(), |shard| format!(", shard {}/{}", shard.index, shard.count));
    format!("{kind}{shard}: {limit}{} on {size}x{size}", games(settings.own_games()))
}

/// Everything that is printed when a run ends.
pub fn text(results: &Standings) -> String {
    let mut parts = vec![standings(results).to_string()];
    if (3..=MAX_CROSSTABLE).contains(&results.tallies.len()) {
        parts.push(crosstable(results).to_string());
    }
    let lines = findings(results).into_iter().chain(counts(results));
    parts.push(lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n"));
    parts.join("\n\n")
}

pub fn standings(results: &Standings) -> Grid {
    let players = results.tallies.len();
    // The Elo of a match is among the findings.
    let ratings = (players > 2).then(|| ratings(players, &results.duels));
    let mut header = vec!["#", "Engine", "Games", "Won", "Drawn", "Lost", "Points", "Score", "Discs"];
    header.extend(ratings.iter().flat_map(|_| ["Elo", "95%"]));
    header.extend(["Seconds/game", "Forfeits"]);
    let row = |(rank, player): (usize, usize)| {
        let tally = &results.tallies[player];
        let ([lost, drawn, won], games) = (tally.results.0, tally.results.games());
        let mean = |total: f64| total / games.max(1) as f64;
        let mut row = vec![rank.to_string(), results.settings.engines[player].name.clone()];
        row.extend([games, won, drawn, lost].map(|count| count.to_string()));
        row.push(points(results.half_points(player)));
        row.push(format!("{:.1}%", mean(50.0 * tally.results.half_points() as f64)));
        row.push(signed(mean(tally.margin as f64), 2));
        row.extend(ratings.iter().flat_map(|all| [signed(all[player].elo, 0), format!("{:.0}", all[player].error)]));
        row.push(format!("{:.3}", mean(tally.milliseconds) / 1e3));
        row.push(tally.losses[1..].iter().sum::<u64>().to_string());
        row
    };
    Grid {
        header: header.into_iter().map(String::from).collect(),
        rows: (1..).zip(ranking(results)).map(row).collect(),
    }
}

/// Each player's points against each other, out of their games.
pub fn crosstable(results: &Standings) -> Grid {
    let ranking = ranking(results);
    let cell = |player: usize, opponent: usize| {
        let duel = results.duels.get(&(player.min(opponent), player.max(opponent)))?;
        let (games, first) = (duel.results.games(), duel.results.half_points());
        Some(format!("{}/{games}", points(if player < opponent { first } else { 2 * games - first })))
    };
    let row = |(rank, &player): (usize, &usize)| {
        let cells = ranking.iter().map(|&opponent| cell(player, opponent).unwrap_or_else(|| ".".into()));
        [rank.to_string(), results.settings.engines[player].name.clone()].into_iter().chain(cells).collect()
    };
    let header = ["#", "Engine"].map(String::from).into_iter().chain((1..=ranking.len()).map(|rank| rank.to_string()));
    Grid { header: header.collect(), rows: (1..).zip(&ranking).map(row).collect() }
}

/// The Elo difference of a match, and the state of its test.
pub fn findings(results: &Standings) -> Vec<String> {
    let [first, second] = &results.settings.engines[..] else { return Vec::new() };
    let pairs = results.match_pairs();
    let Some(estimate) = pairs.estimate() else { return vec!["Elo: unknown until an opening pair is complete".into()] };
    let [low, high] = [estimate.low, estimate.high].map(|end| end.map_or("no limit".into(), |elo| signed(elo, 1)));
    let mut lines = vec![
        format!("Elo of {} against {}: {} (95%: {low} to {high})", first.name, second.name, signed(estimate.elo, 1)),
        format!(
            "Likelihood of superiority: {:.1}%; pairs of 0 to 2 points: {:?}",
            100.0 * estimate.superiority,
            pairs.0
        ),
    ];
    if let Some(test) = results.settings.sprt {
        let state = match results.verdict {
            _ if results.settings.shard.is_some() => "a report of all the shards decides".into(),
            Some((Verdict::H0, played)) => format!("H0 accepted after {}", games(played)),
            Some((Verdict::H1, played)) => format!("H1 accepted after {}", games(played)),
            None => "undecided".into(),
        };
        let ((lower, upper), ratio) = (test.bounds(), test.ratio(&pairs));
        let unit = if test.model == Model::Normalized { "normalized Elo" } else { "Elo" };
        lines.push(format!(
            "SPRT [{}, {}] {unit}: LLR {ratio:.2} ({lower:.2}, {upper:.2}), {state}",
            test.elo0, test.elo1
        ));
    }
    lines
}

/// How the games ended, who forfeited, and how many games were repeats.
pub fn counts(results: &Standings) -> Vec<String> {
    let tell = |counts: &[u64; 5], kind: &Termination| format!("{} {kind}", counts[*kind as usize]);
    let terminations = Termination::ALL.map(|kind| tell(&results.terminations, &kind));
    let mut lines = vec![format!("Terminations: {}", terminations.join(", "))];
    for (engine, tally) in results.settings.engines.iter().zip(&results.tallies) {
        let kinds = Termination::ALL[1..].iter().filter(|&&kind| tally.losses[kind as usize] > 0);
        let forfeits = kinds.map(|kind| tell(&tally.losses, kind)).collect::<Vec<_>>().join(", ");
        lines.extend((!forfeits.is_empty()).then(|| format!("Forfeits by {}: {forfeits}", engine.name)));
    }
    lines.push(match results.repeated_pairs() {
        0 => format!("Duplicate games: {}", results.duplicates),
        pairs => format!("Duplicate games: {} (repeated pairs, left out of the Elo: {pairs})", results.duplicates),
    });
    lines
}

/// A warning if games are missing.
pub fn shortfall(results: &Standings) -> Option<String> {
    let (played, scheduled) = (results.games(), results.settings.own_games());
    let unfinished = played < scheduled && (results.verdict.is_none() || results.settings.shard.is_some());
    unfinished.then(|| format!("Incomplete: {played} of {} are here.", games(scheduled)))
}

/// Best first: by points, then by discs. Outside a Swiss tournament both are for a game, because the numbers of
/// games can differ.
fn ranking(results: &Standings) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..results.tallies.len()).collect();
    ranking.sort_by_key(|&player| {
        let tally = &results.tallies[player];
        let games = if results.settings.tournament == Format::Swiss { 1 } else { tally.results.games().max(1) };
        let totals = [i128::from(results.half_points(player)), i128::from(tally.margin)];
        Reverse(totals.map(|total| (total << 64) / i128::from(games)))
    });
    ranking
}

fn games(count: u64) -> String {
    if count == 1 { "1 game".into() } else { format!("{count} games") }
}

fn points(half_points: u64) -> String {
    (half_points as f64 / 2.0).to_string()
}

/// A number with its sign, which is never that of a negative zero.
fn signed(value: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    format!("{:+.decimals$}", (value * scale).round() / scale + 0.0)
}
