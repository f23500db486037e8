//! Reads the files that the page sends and writes the game that it wants saved. A file's name is only a label.

use std::io::{Cursor, Read};
use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::folders;
use super::http::Failure;
use super::sheet::{Collection, Sheet};
use crate::desk::{Desk, text};
use crate::record::results::GameLines;
use crate::record::{Detail, Format, Reader, Record};
use crate::rules::{Game, Size};

/// The most games, read or refused, that one upload may hold.
const MAX_GAMES: usize = 50_000;

/// The first line of an upload. The files' bytes follow it, one file after another.
#[derive(Deserialize)]
struct Manifest {
    files: Vec<Entry>,
    /// The size of the board on show.
    #[serde(with = "text")]
    size: Size,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    length: usize,
}

/// What to write of the game on the board.
#[derive(Deserialize)]
pub struct Export {
    extent: Extent,
    format: String,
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
    let entry = |format: &Format| {
        let name = format.to_possible_value()?.get_name().to_owned();
        Some(FormatEntry { extension: if *format == Format::Transcript { "txt".into() } else { name.clone() }, name })
    };
    Format::value_variants().iter().filter_map(entry).collect()
}

pub fn write(desk: &Desk, Export { extent, format }: Export) -> Result<Written, Failure> {
    let format = Format::from_str(&format, true).map_err(|cause| Failure::new(400, cause))?;
    let record = match extent {
        Extent::Game => desk.record(),
        Extent::Line => desk.line(),
        Extent::Position => Record::new(Game::new(*desk.position())),
    };
    Ok(Written { text: record.to_text(format) + "\n", left_out: Detail::list(record.left_out(format)) })
}

/// The games in an upload. A bare transcript is tried on the board on show, then on the standard one.
pub fn read(upload: &[u8]) -> Result<Collection, Failure> {
    let mut parts = upload.splitn(2, |&byte| byte == b'\n');
    let Manifest { files, size } = serde_json::from_slice(parts.next().unwrap_or_default())?;
    let mut rest = parts.next().unwrap_or_default();
    let files = files.into_iter().map(|Entry { name, length }| Some((name, rest.split_off(..length)?)));
    let files: Vec<_> = files.collect::<Option<_>>().ok_or_else(|| Failure::new(400, "the upload is cut short"))?;

    let on_show = read_all(&files, size)?;
    if on_show.games.is_empty() && size != Size::Eight {
        return Ok(Some(read_all(&files, Size::Eight)?)
            .filter(|standard| !standard.games.is_empty())
            .unwrap_or(on_show));
    }
    Ok(on_show)
}

fn read_all(files: &[(String, &[u8])], size: Size) -> Result<Collection, Failure> {
    let is = |name: &str, extension| Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let names =
        |extension| files.iter().find(|(name, _)| is(name, extension)).map_or(Vec::new(), |file| file.1.to_vec());
    let has_wthor = files.iter().any(|(name, _)| is(name, "wtb"));
    let mut collection = Collection::default();
    for (name, bytes) in files.iter().filter(|(name, _)| !(has_wthor && (is(name, "jou") || is(name, "trn")))) {
        let room = MAX_GAMES + 1 - collection.count();
        if is(name, "jsonl") {
            // This copy will not grow, so its last line counts even without a line break.
            folders::collect(&mut GameLines::new(bytes.chain(&b"\n"[..])), room, &mut collection)?;
        } else {
            let reader = Reader::new(name, Cursor::new(bytes.to_vec()));
            for record in reader.with_size(size).with_wthor_names(names("jou"), names("trn")).take(room) {
                let number = collection.count() as u64 + 1;
                collection.warnings.extend(record.iter().flat_map(|record| record.warnings.iter().cloned()));
                collection.add(record.map(|record| Sheet::new(number, record)).map_err(|error| error.to_string()));
            }
        }
        if collection.count() > MAX_GAMES {
            return Err(Failure::new(413, format!("that is too many games: the limit is {MAX_GAMES}")));
        }
    }
    Ok(collection)
}
