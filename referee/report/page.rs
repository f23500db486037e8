//! The HTML report: one file that fetches nothing.
//!
//! The tables are written here. The charts and the games are data that `report.js` draws; it knows no rules, so
//! each move comes with the squares that it changes.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use html_escape::encode_text;
use outflank::program::printable;
use outflank::rules::{Color, Move};
use serde::Serialize;
use serde_json::json;

use super::history::Chart;
use super::{findings, tables};
use crate::replay::Replay;
use crate::standings::Standings;

const STYLE: &str = concat!(
    include_str!("../../src/gui/assets/board.css"),
    include_str!("../../src/gui/assets/chart.css"),
    include_str!("report.css")
);
/// The modules that the page shares with `outflank gui`.
const MODULES: [(&str, &str); 2] = [
    ("outflank/board.js", include_str!("../../src/gui/assets/board.js")),
    ("outflank/chart.js", include_str!("../../src/gui/assets/chart.js")),
];
const SCRIPT: &str = include_str!("report.js");
const VIEWER: &str = include_str!("viewer.html");
/// A tuning has very many games, of little interest one by one, so its page holds only the last.
const TUNING_GAMES: usize = 1000;

pub fn write(page: &mut dyn Write, standings: &Standings, charts: &[Chart], replays: &[Replay]) -> Result<()> {
    let settings = standings.settings;
    let text = |text: &str| encode_text(&printable(text)).into_owned();
    let title = text(&findings::title(settings));
    let date = settings.provenance.started.as_ref().map_or(String::new(), |date| text(&format!("Begun on {date}")));
    let lines = findings::of_match(standings).into_iter().chain(findings::counts(standings));
    let lines: String =
        lines.chain(findings::shortfall(standings)).map(|line| format!("<li>{}</li>", text(&line))).collect();
    let table = match tables::tuning(standings) {
        Some(values) => format!("<h2>Values</h2>\n{}", values.html()),
        None => format!("<h2>Standings</h2>\n<div id=\"standings\">{}</div>", tables::for_page(standings).html()),
    };
    let crosstable = tables::crosstable(standings).map_or(String::new(), |grid| {
        let class = if grid.is_wide() { "dense" } else { "" };
        format!("<h2>Crosstable</h2>\n<div class=\"{class}\">{}</div>", grid.html())
    });
    let engines = tables::engines(settings).html();
    write!(
        page,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<p class="quiet">{date}</p>
{table}
<ul class="findings">{lines}</ul>
{crosstable}
{VIEWER}
<h2>What was tested</h2>
<div class="wordy">{engines}</div>
<script type="application/json" id="data">{{"games":["#
    )?;
    let skipped = if settings.tuning.is_some() { replays.len().saturating_sub(TUNING_GAMES) } else { 0 };
    for (index, replay) in replays[skipped..].iter().enumerate() {
        write!(page, "{}\n{}", if index == 0 { "" } else { "," }, embedded(&game(replay))?)?;
    }
    let names: Vec<_> = settings.engines.iter().map(|engine| &engine.name).collect();
    writeln!(page, r#"],"names":{},"charts":{}}}</script>"#, embedded(&names)?, embedded(&charts)?)?;
    let imports = BTreeMap::from(MODULES.map(|(name, source)| (name, data_url(source))));
    writeln!(page, r#"<script type="importmap">{}</script>"#, json!({ "imports": imports }))?;
    Ok(writeln!(page, "<script type=\"module\">\n{SCRIPT}</script>\n</html>")?)
}

fn data_url(script: &str) -> String {
    let escaped =
        |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") };
    format!("data:text/javascript,{}", script.bytes().map(escaped).collect::<String>())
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
        Some((position.turn() as u8, changed, ms, score, depth, ply.and_then(|ply| ply.nodes)))
    });
    json!({
        "number": line.game,
        "names": Color::ALL.map(|color| line.name(color)),
        "discs": [line.black_discs, line.white_discs],
        "termination": line.termination,
        "forfeit": findings::forfeit(line),
        "lastLines": line.last_lines,
        "start": start.to_string()[..size.area() as usize],
        "turns": turns.collect::<Vec<_>>(),
    })
}
