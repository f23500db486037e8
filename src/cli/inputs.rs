//! The input of the commands that take games or positions: the records of all their arguments, in order.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow, ensure};
use clap::builder::TypedValueParser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

use crate::program::warn;
use crate::record::{Name, Origin, ReadError, Reader, Record};
use crate::rules::{Color, Size};

/// How far reading runs ahead of the work.
const READ_AHEAD: usize = 4096;

/// The arguments that say what to read.
#[derive(clap::Args)]
pub struct Inputs {
    /// Files in any format, folders of them, `-` for standard input, or a pasted game or board [default: standard input]
    // A board may begin with hyphens. Only a single value can allow that and still let options follow it.
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = Pasted)]
    first: Option<OsString>,
    /// Further inputs
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
    /// The board size of bare transcripts: 6, 8 or 10
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
}

impl Inputs {
    /// These arguments, if there are any, for a command that has another use for standard input.
    #[cfg(feature = "gui")]
    pub fn of(arguments: Vec<OsString>) -> Option<Self> {
        let mut arguments = arguments.into_iter();
        Some(Self { first: Some(arguments.next()?), more: arguments.collect(), size: Size::default() })
    }

    /// A reader for each input, opened when it is reached.
    pub fn readers(self) -> impl Iterator<Item = Reader> + Send {
        if self.first.is_none() && io::stdin().is_terminal() {
            let _best_effort = writeln!(io::stderr(), "Paste games or boards, then end the input (Ctrl-D).");
        }
        let mut inputs = vec![self.first.unwrap_or_else(|| "-".into())];
        for input in self.more {
            match inputs.last_mut() {
                Some(pasted) if is_loose_word(&input) && !Path::new(pasted).exists() => {
                    pasted.extend([OsStr::new(" "), &input]);
                }
                _ => inputs.push(input),
            }
        }
        inputs.into_iter().flat_map(files_in).map(move |input| Reader::open(input).with_size(self.size))
    }

    /// Every record, with where it came from. Its warnings are printed as it is read.
    pub fn records(self) -> impl Iterator<Item = Result<(Origin, Record), ReadError>> + Send {
        self.read(|origin, record| (origin.clone(), record))
    }

    /// The same, or with a number only that game of each input.
    pub fn chosen(self, number: Option<NonZero<usize>>) -> Box<dyn Iterator<Item = Result<(Origin, Record)>> + Send> {
        match number {
            Some(number) => Box::new(self.readers().map(move |reader| numbered(reader, number.get()))),
            None => Box::new(self.records().map(|found| Ok(found?))),
        }
    }

    /// Every record, without its origin.
    pub fn games(self) -> impl Iterator<Item = Result<Record, ReadError>> + Send {
        self.read(|_, record| record)
    }

    fn read<T>(self, item: fn(&Origin, Record) -> T) -> impl Iterator<Item = Result<T, ReadError>> + Send {
        self.readers().flat_map(move |mut reader| {
            std::iter::from_fn(move || {
                Some(reader.next()?.map(|record| {
                    record.warnings.iter().for_each(|warning| warn(&format!("{}: {warning}", reader.origin())));
                    item(reader.origin(), record)
                }))
            })
        })
    }
}

/// The parser of an argument that may be a board, and so may begin with hyphens. It refuses an unknown option,
/// which would otherwise be taken for a file.
#[derive(Clone)]
pub struct Pasted;

impl TypedValueParser for Pasted {
    type Value = OsString;

    fn parse_ref(&self, command: &Command, _: Option<&Arg>, value: &OsStr) -> Result<OsString, clap::Error> {
        let text = value.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        let letters = name.trim_start_matches('-');
        // No option is as long as a board, or has a blank in it.
        let is_board = name.len() >= Size::Six.area() as usize || name.contains(char::is_whitespace);
        if name == letters || !letters.starts_with(char::is_alphabetic) || is_board || Path::new(value).exists() {
            return Ok(value.to_owned());
        }
        let mut error = clap::Error::new(ErrorKind::UnknownArgument).with_cmd(command);
        error.insert(ContextKind::InvalidArg, ContextValue::String(name.to_owned()));
        error.insert(ContextKind::Usage, ContextValue::StyledStr(command.clone().render_usage()));
        Err(error)
    }
}

/// Reads `black` or `white`.
pub fn side(text: &str) -> Result<Color, &'static str> {
    Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(text)).ok_or("write black or white")
}

/// Reads `items` on another thread and gives as many at a time as have arrived, so that a file can be shared among
/// the cores and yet an item from a slow pipe does not wait for the next.
pub fn arrivals<T: Send + 'static>(
    mut items: impl Iterator<Item = T> + Send + 'static,
) -> impl Iterator<Item = Vec<T>> {
    let (sender, inbox) = crossbeam_channel::bounded(READ_AHEAD);
    thread::spawn(move || items.try_for_each(|item| sender.send(item).ok()));
    std::iter::from_fn(move || {
        Some(std::iter::once(inbox.recv().ok()?).chain(inbox.try_iter()).take(READ_AHEAD).collect())
    })
}

/// One game of an input, whatever is wrong with the others.
fn numbered(mut reader: Reader, number: usize) -> Result<(Origin, Record)> {
    while let Some(record) = reader.next() {
        // A fault of the whole input has no game number.
        if [0, number].contains(&reader.origin().number) {
            return Ok((reader.origin().clone(), record?));
        }
    }
    Err(anyhow!("{}: this is the last game, so there is no game {number}", reader.origin()))
}

/// Refuses a search that found the names of different people, whose games must not be summed up together.
pub fn one_player(names: &[String], sought: &str) -> Result<()> {
    let is_one = Name::are_one(&names.iter().map(|name| Name::player(name)).collect::<Vec<_>>());
    ensure!(is_one, "{sought:?} stands for several players: {}", listed(names));
    Ok(())
}

/// The first few of some words, as one phrase.
pub fn listed(words: &[String]) -> String {
    const SHOWN: usize = 8;
    match words.split_at_checked(SHOWN).filter(|(_, more)| !more.is_empty()) {
        Some((shown, more)) => format!("{} and {} more", shown.join(", "), more.len()),
        None => words.join(", "),
    }
}

/// The files of a folder in the order of their names, but for hidden ones and WTHOR's lists of names. Any other input,
/// and a folder with no files, stands for itself.
fn files_in(input: OsString) -> Vec<OsString> {
    let is_wanted = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_names =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jou") || it.eq_ignore_ascii_case("trn"));
        path.is_file() && !is_hidden && !is_names
    };
    let entries = fs::read_dir(&input).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_wanted).map(OsString::from).collect();
    files.sort();
    if files.is_empty() { vec![input] } else { files }
}

/// Whether an argument is a move, a move number or a side, split from pasted text for want of quotes.
fn is_loose_word(input: &OsStr) -> bool {
    input.len() <= "pass".len() && input != "-" && !Path::new(input).exists()
}
