//! What the standings mean, in sentences.

use outflank::record::Ending;
use outflank::record::results::GameLine;
use outflank::rules::Color;

use super::grid::signed;
use crate::settings::{Format, Settings};
use crate::standings::{ByEnding, Standings};
use crate::stats::{Results, Sprt, Verdict};

pub fn title(settings: &Settings) -> String {
    let Settings { engines, rounds, size, .. } = settings;
    let kind = match (settings.tournament, &engines[..]) {
        _ if settings.tuning.is_some() => format!("Tuning of {}", engines[0].program_name()),
        (Format::Swiss, _) => format!("Swiss of {} engines in {rounds} rounds", engines.len()),
        (_, [first, second]) => format!("{} against {}", first.name, second.name),
        (Format::RoundRobin, _) => format!("Round robin of {} engines", engines.len()),
        (Format::Gauntlet, _) => format!("Gauntlet of {} against {} engines", engines[0].name, engines.len() - 1),
    };
    let limit = if settings.sprt.is_some() && settings.shard.is_none() { "at most " } else { "" };
    let shard = settings.shard.map_or(String::new(), |shard| format!(", shard {}/{}", shard.index, shard.count));
    let starts = settings.provenance.source.discs.map_or(String::new(), |discs| format!(" from {discs} random discs"));
    format!("{kind}{shard}: {limit}{} on {size}x{size}{starts}", games(settings.own_games()))
}

/// What a match has shown: the tuned values, or the first engine's advantage and the state of its test.
pub fn of_match(results: &Standings) -> Vec<String> {
    if let Some(spsa) = &results.spsa {
        let words = spsa.tuning.parameters.iter().zip(&spsa.tuned);
        let words = words.map(|(parameter, value)| format!("option.{}={}", parameter.name, value.round() as i64));
        let words = words.map(|word| if word.contains(' ') { shell_words::quote(&word).into() } else { word });
        return vec![format!("Tuned: {}", words.collect::<Vec<_>>().join(" "))];
    }
    let [first, second] = &results.settings.engines[..] else { return Vec::new() };
    let (duel, players) = (results.first_duel(), format!("{} against {}", first.name, second.name));
    let Some(estimate) = duel.pairs.estimate() else {
        return vec!["Elo: unknown until an opening pair is complete".into()];
    };
    let [low, high] = [estimate.low, estimate.high].map(|end| end.map_or("no limit".into(), |elo| signed(elo, 1)));
    let (mean, outcomes @ Results([lost, drawn, won])) = (duel.margins.mean(), duel.margins.outcomes);
    let interval = |error: f64| format!(" (95%: {} to {})", signed(mean - error, 2), signed(mean + error, 2));
    let (superiority, pairs) = (100.0 * estimate.superiority, duel.pairs.0);
    let mut lines = vec![
        format!("Elo of {players}: {} (95%: {low} to {high})", signed(estimate.elo, 1)),
        format!("Likelihood of superiority: {superiority:.1}%; pairs of 0 to 2 points: {pairs:?}"),
        format!("Discs a game: {}{}", signed(mean, 2), duel.margins.error().map(interval).unwrap_or_default()),
        format!("Pairs by their discs: {won} won, {drawn} drawn, {lost} lost ({:.1}%)", outcomes.score()),
    ];
    lines.extend(results.settings.sprt.map(|test| state_of(&test, results)));
    lines
}

fn state_of(test: &Sprt, results: &Standings) -> String {
    let state = match results.verdict {
        _ if results.settings.shard.is_some() => "a report of all the shards decides".into(),
        Some((Verdict::H0, played)) => format!("H0 accepted after {}", games(played)),
        Some((Verdict::H1, played)) => format!("H1 accepted after {}", games(played)),
        None => "undecided".into(),
    };
    let ((lower, upper), ratio) = (test.bounds(), test.ratio(&results.first_duel()));
    format!("SPRT [{}, {}] {}: LLR {ratio:.2} ({lower:.2}, {upper:.2}), {state}", test.h0, test.h1, test.model.unit())
}

/// How the games ended, who forfeited, who had a bye, and how many games were repeats.
pub fn counts(results: &Standings) -> Vec<String> {
    let list = |counts: &ByEnding, shown: &dyn Fn(Ending, u64) -> bool| {
        let counted = Ending::ALL.into_iter().zip(*counts).filter(|&(kind, count)| shown(kind, count));
        counted.map(|(kind, count)| format!("{count} {kind}")).collect::<Vec<_>>().join(", ")
    };
    let is_usual = |kind| !matches!(kind, Ending::Memory | Ending::Forfeit);
    let mut lines = vec![format!("Terminations: {}", list(&results.terminations, &|kind, n| n > 0 || is_usual(kind)))];
    for (engine, totals) in results.settings.engines.iter().zip(&results.totals) {
        let forfeits = list(&totals.losses, &|kind, count| count > 0 && kind != Ending::Normal);
        lines.extend((!forfeits.is_empty()).then(|| format!("Forfeits by {}: {forfeits}", engine.name)));
    }
    let byes = results.rounds.iter().zip(1..).filter_map(|(round, number)| {
        Some(format!("{} in round {number}", results.settings.engines[round.bye()?].name))
    });
    let byes = byes.collect::<Vec<_>>().join(", ");
    lines.extend((!byes.is_empty()).then(|| format!("Byes, each a round won for an engine that plays: {byes}")));
    let duplicates = results.duels.duplicates;
    lines.push(match results.duels.repeated_pairs() {
        0 => format!("Duplicate games: {duplicates}"),
        pairs => format!("Duplicate games: {duplicates} (repeated pairs, left out of the Elo: {pairs})"),
    });
    lines
}

/// A warning if games are missing.
pub fn shortfall(results: &Standings) -> Option<String> {
    let (played, scheduled) = (results.games(), results.settings.own_games());
    let unfinished = played < scheduled && (results.verdict.is_none() || results.settings.shard.is_some());
    unfinished.then(|| format!("Incomplete: {played} of {} are here.", games(scheduled)))
}

/// Who forfeited a game and why, if anyone did.
pub fn forfeit(line: &GameLine) -> Option<String> {
    let loser = line.name(if line.black_discs == 0 { Color::Black } else { Color::White });
    let too = if line.is_void() { format!("; nor could {}", line.white) } else { String::new() };
    line.reason.as_ref().map(|reason| format!("{loser} {reason}{too}"))
}

fn games(count: u64) -> String {
    if count == 1 { "1 game".into() } else { format!("{count} games") }
}
