//! What a run prints before its first game and after its last.

use std::io::{self, Write};
use std::path::Path;

use outflank::program::printable;

use crate::openings::Openings;
use crate::report::{self, findings};
use crate::settings::Engine;
use crate::standings::Standings;

pub fn start(standings: &Standings, openings: &Openings, folder: &Path) -> io::Result<()> {
    let settings = standings.settings;
    let mut lines = vec![findings::title(settings)];
    lines.extend(settings.engines.iter().map(introduction));
    // The length of a test is only a limit, and a tuning's engines change with each pair.
    let repeats_matter = settings.sprt.is_none() && settings.tuning.is_none();
    if repeats_matter && openings.count() < settings.games.div_ceil(2) * settings.rounds {
        lines.push(format!("The openings will be used more than once: there are only {}.", openings.count()));
    }
    if standings.games() > 0 {
        lines.push(format!("Resuming {} after {} games.", folder.display(), standings.games()));
    }
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))
}

fn introduction(engine: &Engine) -> String {
    let id = engine.provenance.ids.last().map_or(String::new(), |id| format!(" ({id})"));
    let words = format!("{} {}", engine.limits_text(), engine.options_text());
    let here = std::env::current_dir().ok();
    let elsewhere = engine.provenance.home.as_ref().filter(|&home| home.is_dir() && Some(home) != here.as_ref());
    let mut notes = engine.caveats();
    notes.extend(elsewhere.map(|home| format!("entered in {}", home.display())));
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
    format!("  {}{id}: {}{notes}", engine.name, words.trim_end())
}

pub fn interruption(standings: &Standings, folder: &Path) -> io::Result<()> {
    let command = format!("outflank-referee --out {} --resume", quoted(folder));
    conclude(standings, &format!("Interrupted. To go on from the finished games: {command}"))
}

pub fn end(standings: &Standings, folder: &Path, is_reported: bool) -> io::Result<()> {
    let folder = quoted(folder);
    let advice = match is_reported {
        true => format!("The games and their report are in {folder}."),
        false => format!("The games are in {folder}. To see them in a browser: outflank-referee report {folder}"),
    };
    conclude(standings, &advice)
}

fn conclude(standings: &Standings, advice: &str) -> io::Result<()> {
    writeln!(io::stdout(), "\n{}\n{advice}", report::text(standings))
}

fn quoted(folder: &Path) -> String {
    printable(&shell_words::quote(&folder.to_string_lossy()))
}
