//! The one way in for games and positions, wherever they come from and whatever their format.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use super::text::{self, TextRecords};
use super::wthor::{self, WthorRecords};
use super::{Fault, Origin, ReadError, Record};
use crate::rules::Size;

/// The records of one source, read as they are asked for.
///
/// A record that cannot be read is an `Err` item, and the records after it still follow. A source that cannot
/// be read at all, or that holds nothing, is a single `Err` item.
pub struct Reader {
    records: Records,
    origin: Origin,
}

enum Records {
    Text(TextRecords),
    Wthor(WthorRecords),
    Refused(Option<Fault>),
}

impl Reader {
    /// Reads what a command-line argument stands for: standard input for `-`, a file, or a pasted game or board.
    pub fn open(argument: impl AsRef<OsStr>) -> Self {
        let path = Path::new(&argument);
        let has_extension = path.extension().and_then(OsStr::to_str).is_some_and(|extension| {
            (3..=4).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
        match path.to_str() {
            Some("-") => Self::new("standard input", io::stdin()),
            Some(pasted)
                if !path.exists() && (!has_extension || pasted.contains(['\n', '?'])) && text::holds_record(pasted) =>
            {
                Self::from_text(pasted)
            }
            _ => Self::from_path(path),
        }
    }

    /// Reads a file. A WTHOR file gets its names from the `.jou` and `.trn` files beside it.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let records = File::open(path).map_err(Fault::from).and_then(|file| Records::recognise(file, path.parent()));
        Self::with(path.display().to_string(), records)
    }

    /// Reads pasted text. It never opens a file.
    pub fn from_text(text: &str) -> Self {
        Self::with(String::new(), Ok(Records::Text(TextRecords::new(Cursor::new(text.to_owned())))))
    }

    /// Reads any stream of bytes, which messages will call `source`.
    pub fn new(source: impl Into<String>, input: impl Read + Send + 'static) -> Self {
        Self::with(source.into(), Records::recognise(input, None))
    }

    /// Sets the board size of bare transcripts, which do not state one. It is 8x8 by default.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        if let Records::Text(records) = &mut self.records {
            records.size = size;
        }
        self
    }

    /// Gives WTHOR games their names from the bytes of a `.jou` and a `.trn` file, either of which may be empty.
    #[must_use]
    pub fn with_wthor_names(mut self, players: Vec<u8>, tournaments: Vec<u8>) -> Self {
        if let Records::Wthor(records) = &mut self.records {
            records.set_names(players, tournaments);
        }
        self
    }

    /// Where the latest record came from.
    pub const fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The source's first record.
    pub fn first(&mut self) -> Result<Record, ReadError> {
        self.next().unwrap_or_else(|| Err(self.error(Fault::NoRecord)))
    }

    /// The record of a source that must hold exactly one.
    pub fn only(mut self) -> Result<Record, ReadError> {
        let record = self.first()?;
        self.next().transpose()?.map_or(Ok(record), |_| Err(self.error(Fault::Several)))
    }

    fn with(source: String, records: Result<Records, Fault>) -> Self {
        let records = records.unwrap_or_else(|fault| Records::Refused(Some(fault)));
        Self { records, origin: Origin { source, line: 0, number: 0 } }
    }

    fn error(&self, fault: Fault) -> ReadError {
        ReadError { origin: self.origin.clone(), fault }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = match &mut self.records {
            Records::Text(records) => records.next().inspect(|_| self.origin.line = records.first_line()),
            Records::Wthor(records) => records.next(),
            Records::Refused(fault) => return fault.take().map(|fault| Err(self.error(fault))),
        };
        let Some(record) = record else {
            self.records = Records::Refused((self.origin.number == 0).then_some(Fault::NoRecord));
            return self.next();
        };
        self.origin.number += 1;
        Some(record.map_err(|fault| self.error(fault)))
    }
}

impl Records {
    fn recognise(input: impl Read + Send + 'static, folder: Option<&Path>) -> Result<Self, Fault> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        match input.fill_buf()? {
            [] => Err(Fault::NoRecord),
            start if wthor::starts(start) => WthorRecords::new(Box::new(input), folder).map(Self::Wthor),
            _ => Ok(Self::Text(TextRecords::new(input))),
        }
    }
}
