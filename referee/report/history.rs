//! How the estimates moved as the games came in, as the charts that `chart.js` draws.

use serde::Serialize;

use crate::standings::Standings;
use crate::stats::Duel;

/// The most points on a curve.
const SAMPLES: u64 = 200;

#[derive(Clone, Serialize)]
pub struct Chart {
    title: String,
    curves: Vec<Curve>,
}

#[derive(Clone, Serialize)]
struct Curve {
    /// Empty if the curve before it speaks for both.
    label: String,
    hue: usize,
    dashed: bool,
    /// The games played, and the value then.
    points: Vec<(u64, Option<f64>)>,
}

pub struct History {
    /// The games between two points, which doubles whenever there are too many.
    stride: u64,
    charts: Vec<Chart>,
}

impl History {
    /// For about this many games, or more.
    pub fn new(games: u64) -> Self {
        Self { stride: games.div_ceil(SAMPLES).max(1).next_multiple_of(2), charts: Vec::new() }
    }

    /// To be called after each game.
    pub fn follow(&mut self, standings: &Standings) {
        if standings.games() > SAMPLES * self.stride {
            self.stride *= 2;
            let curves = self.charts.iter_mut().flat_map(|chart| &mut chart.curves);
            curves.for_each(|curve| curve.points.retain(|(games, _)| games.is_multiple_of(self.stride)));
        }
        if standings.games().is_multiple_of(self.stride) {
            self.charts = continued(std::mem::take(&mut self.charts), standings);
        }
    }

    /// The charts up to the last game.
    pub fn charts(&self, standings: &Standings) -> Vec<Chart> {
        let is_current = standings.games().is_multiple_of(self.stride);
        if is_current { self.charts.clone() } else { continued(self.charts.clone(), standings) }
    }
}

fn continued(mut charts: Vec<Chart>, standings: &Standings) -> Vec<Chart> {
    let now = snapshot(standings);
    if charts.is_empty() {
        return now;
    }
    let curves = charts.iter_mut().flat_map(|chart| &mut chart.curves);
    curves.zip(now.into_iter().flat_map(|chart| chart.curves)).for_each(|(curve, now)| curve.points.extend(now.points));
    charts
}

/// The charts of a tournament, with one point on each curve.
fn snapshot(standings: &Standings) -> Vec<Chart> {
    let engines = &standings.settings.engines;
    let chart = |subject: &str, curves| Chart { title: format!("{subject}, by games played"), curves };
    let line = |label: &str, hue, value| Curve {
        label: label.into(),
        hue,
        dashed: false,
        points: vec![(standings.games(), value)],
    };
    let dashed = |label, hue, value| Curve { dashed: true, ..line(label, hue, value) };
    if let Some(spsa) = &standings.spsa {
        let paths = spsa.tuning.parameters.iter().zip(spsa.values.iter().zip(&spsa.tuned));
        let curves = |value, tuned| vec![line("value", 0, Some(value)), dashed("tuned", 1, Some(tuned))];
        return paths.map(|(parameter, (&value, &tuned))| chart(&parameter.name, curves(value, tuned))).collect();
    }
    let [first, second] = &engines[..] else {
        let rated = engines.iter().zip(standings.ratings()).enumerate();
        let curves = rated.map(|(place, (engine, rating))| line(&engine.name, place, rating.map(|rating| rating.elo)));
        return vec![chart("Ratings", curves.collect())];
    };
    let players = format!("{} against {}", first.name, second.name);
    let with_interval = |value, [low, high]: [Option<f64>; 2]| {
        vec![line(&players, 0, value), dashed("95% interval", 0, low), dashed("", 0, high)]
    };
    let duel @ Duel { pairs, margins, .. } = standings.first_duel();
    let mut charts = Vec::from_iter(standings.settings.sprt.map(|test| {
        let ((lower, upper), ratio) = (test.bounds(), line("log-likelihood ratio", 0, Some(test.ratio(&duel))));
        chart("SPRT", vec![ratio, dashed("accept H0", 2, Some(lower)), dashed("accept H1", 1, Some(upper))])
    }));
    // The first few pairs give intervals so wide that nothing else would show.
    let elo = pairs.estimate();
    let settled = pairs.count() >= 5;
    let ends = elo.filter(|_| settled).map_or([None; 2], |elo| [elo.low, elo.high]);
    charts.push(chart("Elo", with_interval(elo.map(|elo| elo.elo), ends)));
    let ends = [-1.0, 1.0].map(|side| Some(margins.mean() + side * margins.error().filter(|_| settled)?));
    charts.push(chart("Discs a game", with_interval(elo.map(|_| margins.mean()), ends)));
    charts
}
