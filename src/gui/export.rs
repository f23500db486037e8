//! Writes the game that the page wants saved, as a record or as a diagram.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::http::Failure;
use crate::desk::Desk;
use crate::record::{Detail, Format, Record};
use crate::rules::Game;
use crate::svg;

/// The name of the format that is a picture.
const DIAGRAM: &str = "svg";

/// What to write of the game on the board.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    extent: Extent,
    format: String,
    #[serde(default)]
    with_review: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extent {
    Game,
    Line,
    Position,
}

/// A file's text, and what of the game is not in it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Written {
    text: String,
    left_out: String,
}

/// A format that games can be saved in.
#[derive(Serialize)]
pub struct FormatEntry {
    name: String,
    extension: String,
}

pub fn formats() -> Vec<FormatEntry> {
    let records = Format::value_variants().iter().filter_map(|it| Some(it.to_possible_value()?.get_name().to_owned()));
    let entry = |name: String| FormatEntry { extension: name.replace("transcript", "txt"), name };
    records.chain([DIAGRAM.to_owned()]).map(entry).collect()
}

pub fn write(desk: &Desk, Export { extent, format, with_review }: Export) -> Result<Written, Failure> {
    let record = match extent {
        Extent::Game => desk.record(),
        Extent::Line => desk.line(),
        Extent::Position => Record::new(Game::new(*desk.position())),
    };
    if format == DIAGRAM {
        let text = match extent {
            Extent::Position => svg::position(desk.position(), desk.last_square()),
            _ if record.game.moves().is_empty() => svg::position(record.game.start(), None),
            _ => svg::game(&record, 1..=usize::MAX),
        };
        return Ok(Written { text, left_out: String::new() });
    }
    let format = Format::from_str(&format, true).map_err(|cause| Failure::new(400, cause))?;
    let record = if with_review { desk.annotated(record) } else { record };
    Ok(Written { text: record.to_text(format) + "\n", left_out: Detail::list(record.left_out(format)) })
}
