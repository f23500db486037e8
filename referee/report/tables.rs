//! The tables of a tournament, as the terminal, the page, the live view and the CSV all show them.

use super::grid::{Grid, signed};
use crate::settings::{Format, Settings};
use crate::standings::Standings;
use crate::stats::Results;

fn standings(results: &Standings) -> Grid {
    let players = results.totals.len();
    // The Elo of a match is among the findings.
    let ratings = (players > 2).then(|| results.ratings());
    let cells = |(rank, player): (usize, usize)| {
        let (totals, margins) = (&results.totals[player], results.margins(player));
        let ([lost, drawn, won], games) = (totals.results.0, totals.results.games());
        let mean = |total: f64| total / games.max(1) as f64;
        let mut cells = vec![("#", rank.to_string()), ("Engine", results.settings.engines[player].name.clone())];
        let counts = [("Games", games), ("Won", won), ("Drawn", drawn), ("Lost", lost)];
        cells.extend(counts.map(|(title, count)| (title, count.to_string())));
        cells.push(("Points", points(results.half_points(player))));
        cells.push(("Score", format!("{:.1}%", totals.results.score())));
        cells.push(("Discs", signed(mean(totals.margin as f64), 2)));
        if let Some(rating) = ratings.as_ref().map(|all| all[player]) {
            cells.push(("Elo", rating.map_or(String::new(), |rating| signed(rating.elo, 0))));
            cells.push(("95%", rating.map_or(String::new(), |rating| format!("{:.0}", rating.error))));
        }
        cells.push(("Seconds/game", format!("{:.3}", mean(totals.milliseconds) / 1e3)));
        cells.push(("Forfeits", totals.losses[1..].iter().sum::<u64>().to_string()));
        if let Some(score) = results.swiss_score(player) {
            let byes = results.rounds.iter().filter(|round| round.bye() == Some(player)).count();
            cells.push(("Brightwell", score.brightwell.to_string()));
            cells.extend((players % 2 == 1).then(|| ("Byes", byes.to_string())));
        }
        cells.push(("Pairs", won_drawn_lost(margins.outcomes)));
        cells.push(("Discs 95%", margins.error().map_or(String::new(), |error| format!("{error:.2}"))));
        cells
    };
    Grid::from_titled_cells((1..).zip(results.ranking()).map(cells).collect())
}

/// The values of a tuning, or else the standings.
pub fn whole(results: &Standings) -> Grid {
    tuning(results).unwrap_or_else(|| standings(results))
}

/// The same at a glance, while the games go on.
pub fn brief(results: &Standings) -> Grid {
    let essentials: &[_] = match results.settings.tournament {
        Format::Swiss => &["Points", "Brightwell", "Byes", "Games", "Forfeits"],
        _ => &["Points", "Games", "Score", "Forfeits", "Elo", "Discs"],
    };
    tuning(results).unwrap_or_else(|| standings(results).with_only(essentials))
}

/// The standings for a page, of which a phone shows only the first columns.
pub fn for_page(results: &Standings) -> Grid {
    let first = ["Points", "Brightwell", "Byes", "Games", "Score", "Forfeits", "Elo", "95%", "Discs", "Discs 95%"];
    standings(results).leading_with(&first)
}

/// Each player's points against each other, out of their games. A match needs none.
pub fn crosstable(results: &Standings) -> Option<Grid> {
    let ranking = results.ranking();
    let cell = |duel: Results| format!("{}/{}", points(duel.half_points()), duel.games());
    let row = |(rank, &player): (usize, &usize)| {
        let cells = ranking.iter().map(|&opponent| results.duels.results(player, opponent).map_or(".".into(), cell));
        [rank.to_string(), results.settings.engines[player].name.clone()].into_iter().chain(cells).collect()
    };
    let header = ["#", "Engine"].map(String::from).into_iter().chain((1..=ranking.len()).map(|rank| rank.to_string()));
    (ranking.len() > 2).then(|| Grid::new(header, (1..).zip(&ranking).map(row)))
}

/// Where each parameter of a tuning stands.
pub fn tuning(results: &Standings) -> Option<Grid> {
    let spsa = results.spsa.as_ref()?;
    let rows = spsa.tuning.parameters.iter().zip(&spsa.tuned).zip(1_usize..).map(|((parameter, tuned), number)| {
        let moved = signed((tuned - parameter.start) / parameter.step, 1);
        let [start, min, max, step] =
            [parameter.start, parameter.min, parameter.max, parameter.step].map(|n| n.to_string());
        vec![number.to_string(), parameter.name.clone(), format!("{tuned:.1}"), start, moved, step, min, max]
    });
    Some(Grid::new(["#", "Option", "Tuned", "Start", "Steps moved", "Step", "Min", "Max"], rows))
}

/// What was tested.
pub fn engines(settings: &Settings) -> Grid {
    let rows = settings.engines.iter().zip(1_usize..).map(|(engine, number)| {
        let (id, notes) = (engine.provenance.ids.join(", then "), engine.caveats().join("; "));
        vec![
            number.to_string(),
            engine.name.clone(),
            id,
            shell_words::join(&engine.cmd),
            engine.limits_text(),
            engine.options_text(),
            notes,
        ]
    });
    Grid::new(["#", "Engine", "Calls itself", "Command", "Limits", "Options", "Notes"], rows).without_empty_columns()
}

fn won_drawn_lost(Results([lost, drawn, won]): Results) -> String {
    format!("{won}W {drawn}D {lost}L")
}

fn points(half_points: u64) -> String {
    (half_points as f64 / 2.0).to_string()
}
