//! The HTML report: one file that fetches nothing.
//!
//! The tables are written here. The charts and the games are data that `report.js` draws; it knows no rules, so
//! each move comes with the squares that it changes.

use std::io::Write;

use anyhow::Result;
use html_escape::encode_text;
use outflank::rules::{Color, Move};
use serde::Serialize;
use serde_json::json;

use super::summary;
use crate::records::Replay;
use crate::stats::{Standings, ratings};

const STYLE: &str = concat!(include_str!("../../src/gui/assets/board.css"), include_str!("report.css"));
const BOARD: &str = include_str!("../../src/gui/assets/board.js");
const SCRIPT: &str = include_str!("report.js");
const VIEWER: &str = include_str!("viewer.html");

/// The most points on a curve.
const SAMPLES: usize = 200;

/// The estimates after some number of games.
#[derive(Serialize)]
struct Sample {
    games: u64,
    /// The first engine's advantage in a match, and every rating otherwise.
    elo: Vec<f64>,
    low: Option<f64>,
    high: Option<f64>,
    llr: Option<f64>,
}

/// How the estimates moved as the games came in.
pub struct History {
    games: u64,
    step: u64,
    samples: Vec<Sample>,
}

impl History {
    pub fn new(games: usize) -> Self {
        Self { games: games as u64, step: games.div_ceil(SAMPLES).next_multiple_of(2) as u64, samples: Vec::new() }
    }

    /// To be called after each game.
    pub fn follow(&mut self, standings: &Standings) {
        let (games, players, pairs) = (standings.games(), standings.tallies.len(), standings.match_pairs());
        if !games.is_multiple_of(self.step) && games != self.games {
            return;
        }
        if players > 2 {
            let elo = ratings(players, &standings.duels).iter().map(|rating| rating.elo).collect();
            self.samples.push(Sample { games, elo, low: None, high: None, llr: None });
        } else if let Some(estimate) = pairs.estimate() {
            let llr = standings.settings.sprt.map(|test| test.ratio(&pairs));
            self.samples.push(Sample { games, elo: vec![estimate.elo], low: estimate.low, high: estimate.high, llr });
        }
    }
}

pub fn write(page: &mut dyn Write, standings: &Standings, history: &History, replays: &[Replay]) -> Result<()> {
    let settings = standings.settings;
    let title = summary::title(settings);
    let title = encode_text(&title);
    let limits = settings.engines.iter().map(|engine| format!("{}: {}", engine.name, engine.control));
    let lines =
        summary::findings(standings).into_iter().chain(summary::counts(standings)).chain(summary::shortfall(standings));
    write!(
        page,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<p class="quiet">{}</p>
<h2>Standings</h2>
{}
<ul class="findings">{}</ul>
<h2>Crosstable</h2>
{}
{VIEWER}
<script type="application/json" id="data">{{"games":["#,
        encode_text(&limits.collect::<Vec<_>>().join(" · ")),
        summary::standings(standings).html(),
        lines.map(|line| format!("<li>{}</li>", encode_text(&line))).collect::<String>(),
        summary::crosstable(standings).html(),
    )?;
    for (index, replay) in replays.iter().enumerate() {
        write!(page, "{}\n{}", if index == 0 { "" } else { "," }, embedded(&game(replay))?)?;
    }
    let names: Vec<_> = settings.engines.iter().map(|engine| &engine.name).collect();
    let (names, samples) = (embedded(&names)?, embedded(&history.samples)?);
    let bounds = embedded(&settings.sprt.map(|test| test.bounds()))?;
    writeln!(page, r#"],"names":{names},"history":{samples},"bounds":{bounds}}}</script>"#)?;
    // The board's code takes the place of the line that imports it.
    let script: String = SCRIPT.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    Ok(writeln!(page, "<script type=\"module\">\n{BOARD}{script}</script>\n</html>")?)
}

/// JSON that cannot end the element that holds it.
fn embedded(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// A game as the `Game` type of `report.js`.
fn game(replay: &Replay) -> impl Serialize {
    let (line, start) = (replay.line, replay.game.start());
    let size = start.size();
    let turns = replay.game.turns().zip(replay.turns()).filter_map(|((position, played), (.., ply))| {
        let (placed, next) = (played.square()?, position.play(played).ok()?);
        let flipped = size
            .squares()
            .filter(|&square| Move::Place(square) != played && position.disc(square) != next.disc(square));
        let changed: Vec<_> = std::iter::once(placed).chain(flipped).filter_map(|square| square.index(size)).collect();
        let (ms, score, depth) = (ply.map(|ply| ply.ms), ply.and_then(|ply| ply.score), ply.and_then(|ply| ply.depth));
        Some((position.turn() as u8, changed, ms, score, depth))
    });
    json!({
        "number": line.game,
        "names": Color::ALL.map(|color| line.name(color)),
        "discs": [line.black_discs, line.white_discs],
        "termination": line.termination,
        "reason": line.reason,
        "lastLines": line.last_lines,
        "start": start.to_string()[..size.area() as usize],
        "turns": turns.collect::<Vec<_>>(),
    })
}
