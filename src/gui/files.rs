//! Reads the files that the page sends. A file's name is only a label.

use std::io::{Cursor, Read};
use std::path::Path;

use serde::Deserialize;

use super::folders;
use super::http::Failure;
use super::sheet::{Collection, Sheet};
use crate::desk::text;
use crate::record::Reader;
use crate::record::results::GameLines;
use crate::rules::Size;

/// The most games, read or refused, that one list may hold.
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

/// Files that were chosen together.
pub struct Upload<'a> {
    files: Vec<File<'a>>,
    size: Size,
}

pub struct File<'a> {
    name: String,
    bytes: &'a [u8],
}

impl File<'_> {
    fn is(&self, extension: &str) -> bool {
        Path::new(&self.name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}

impl<'a> Upload<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self, Failure> {
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let Manifest { files, size } = serde_json::from_slice(parts.next().unwrap_or_default())?;
        let mut rest = parts.next().unwrap_or_default();
        let files =
            files.into_iter().map(|Entry { name, length }| Some(File { name, bytes: rest.split_off(..length)? }));
        let files = files.collect::<Option<_>>().ok_or_else(|| Failure::new(400, "the upload is cut short"))?;
        Ok(Self { files, size })
    }

    /// The files of games. WTHOR's lists of names only serve those.
    pub fn files(&self) -> impl Iterator<Item = &File<'a>> {
        let has_wthor = self.files.iter().any(|file| file.is("wtb"));
        self.files.iter().filter(move |file| !(has_wthor && (file.is("jou") || file.is("trn"))))
    }

    pub fn reader(&self, file: &File<'_>, size: Size) -> Reader {
        let names = |kind| self.files.iter().find(|file| file.is(kind)).map_or(Vec::new(), |file| file.bytes.to_vec());
        let reader = Reader::new(&file.name, Cursor::new(file.bytes.to_vec()));
        reader.with_size(size).with_wthor_names(names("jou"), names("trn"))
    }

    /// The games as a list. A bare transcript is tried on the board on show, then on the standard one.
    pub fn list(&self) -> Result<Collection, Failure> {
        let on_show = self.list_for(self.size)?;
        if on_show.games.is_empty() && self.size != Size::Eight {
            return Ok(Some(self.list_for(Size::Eight)?)
                .filter(|standard| !standard.games.is_empty())
                .unwrap_or(on_show));
        }
        Ok(on_show)
    }

    fn list_for(&self, size: Size) -> Result<Collection, Failure> {
        let mut collection = Collection::default();
        for file in self.files() {
            let room = MAX_GAMES + 1 - collection.count();
            if file.is("jsonl") {
                // This copy will not grow, so its last line counts even without a line break.
                folders::collect(&mut GameLines::new(file.bytes.chain(&b"\n"[..])), room, &mut collection)?;
            } else {
                for record in self.reader(file, size).take(room) {
                    let number = collection.count() as u64 + 1;
                    collection.warnings.extend(record.iter().flat_map(|record| record.warnings.iter().cloned()));
                    collection.add(record.map(|record| Sheet::new(number, record)).map_err(|error| error.to_string()));
                }
            }
            if collection.count() > MAX_GAMES {
                let advice = "add them to your database in the explorer";
                return Err(Failure::new(413, format!("that is too many games: the limit is {MAX_GAMES}; {advice}")));
            }
        }
        Ok(collection)
    }
}
