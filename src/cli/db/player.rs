//! `outflank db player`: one player's page.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::explore::{COLUMNS, columns};
use super::selection::{Narrowing, selected};
use crate::cli::inputs::one_player;
use crate::cli::resources::Resources;
use crate::database::{Database, Departure, Profile};
use crate::review::estimators;
use crate::rules::Color;
use crate::search::Control;

/// The rows of each list. JSON has them all.
const ROWS: usize = 10;

/// Show what a player opens with in each colour, how they score, and where they leave good play
#[derive(clap::Args)]
pub struct Args {
    /// The database
    #[arg(value_name = "DB")]
    database: PathBuf,
    /// The player. Accents, case and the order of names do not matter
    #[arg(value_name = "NAME", required = true)]
    player: Vec<String>,
    #[command(flatten)]
    narrowing: Narrowing,
    /// Judge the player's most frequent opening moves at this depth; 0 not to judge them
    #[arg(long, value_name = "D", default_value_t = Profile::DEPTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=30))]
    depth: u32,
    /// Print it all as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(Args { database, player, narrowing, depth, json, resources }: Args) -> Result<()> {
    let (database, player) = (Database::open(&database)?, player.join(" "));
    one_player(&selected(database.players(&player)?, "player", &player)?, &player)?;
    let profile = database.profile(&narrowing.filter(player, &database)?)?;
    ensure!(!profile.names.is_empty(), "none of the player's games passes the filters");
    let mut departures = Vec::new();
    if depth > 0 {
        let estimators = &mut estimators(resources.kernel, resources.threads_or_all())?;
        departures = profile.departures(estimators, depth, &Control::new()).expect("nothing stops it");
    }
    let mut page = json!(profile);
    page["departures"] = json!(departures);
    let text = if json { format!("{page}\n") } else { text(&profile, &departures)? };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn text(profile: &Profile, departures: &[Departure]) -> Result<String> {
    let mut text = profile.names.iter().cloned().collect::<Vec<_>>().join(", ");
    match profile.years {
        Some([first, last]) if first < last => writeln!(text, ", {first}-{last}")?,
        Some([year, _]) => writeln!(text, ", {year}")?,
        None => writeln!(text)?,
    }
    for (color, side) in Color::ALL.into_iter().zip(&profile.sides).filter(|(_, side)| side.results.games > 0) {
        writeln!(text, "\n{:<36}{COLUMNS}", format!("As {color}"))?;
        writeln!(text, "  {:<34}{}", "All games", columns(&side.results))?;
        for opening in side.openings.iter().take(ROWS) {
            writeln!(text, "  {:<34}{}", opening.name, columns(&opening.results))?;
        }
        for (place, departure) in departures.iter().filter(|it| it.color == color).take(ROWS).enumerate() {
            let Departure { line, opening, played, best, loss, games, .. } = departure;
            if place == 0 {
                writeln!(text, "\n  Leaves good play\n  games  move  loses  best  after")?;
            }
            let name = opening.map(|name| format!(" ({name})")).unwrap_or_default();
            let [played, best] = [played, best].map(ToString::to_string);
            writeln!(text, "  {games:>5}  {played:<4}  {loss:>5.1}  {best:<4}  {line}{name}")?;
        }
    }
    Ok(text)
}
