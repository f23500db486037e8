//! WTHOR, the French federation's binary database: a header, then games of 68 bytes that refer by number to
//! the names in two files beside them.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::Path;

use arrayvec::ArrayVec;

use super::values::{self, plain};
use super::{Ending, Fault, Outcome, Record};
use crate::rules::{Game, Move, MovesError, Size, Square};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// Whether a file that begins so is WTHOR: its first byte is the century, which in text is a control code.
pub fn starts(bytes: &[u8]) -> bool {
    matches!(bytes, [19..=21, ..])
}

/// The games of one `.wtb` file.
pub struct WthorRecords {
    input: Box<dyn BufRead + Send>,
    /// The games that the header promises and that have not been read.
    promised: u32,
    broken: bool,
    year: String,
    players: Names,
    tournaments: Names,
}

impl WthorRecords {
    /// Reads the header, and the name files in `folder` if it has them.
    pub fn new(mut input: Box<dyn BufRead + Send>, folder: Option<&Path>) -> Result<Self, Fault> {
        let header: [u8; HEADER_BYTES] = read_array(&mut input)?;
        let [_, _, month, _, a, b, c, d, names_low, names_high, year_low, year_high, side, kind, ..] = header;
        let promised = u32::from_le_bytes([a, b, c, d]);
        if month > 12 {
            return Err(Fault::Binary);
        } else if promised == 0 && [names_low, names_high] != [0, 0] {
            return Err(Fault::NamesOnly);
        } else if kind != 0 {
            return Err(Fault::Unsupported("a WTHOR file of puzzles".to_owned()));
        } else if side != 0 && values::size(side.into())? != Size::Eight {
            return Err(Fault::Unsupported(format!("a WTHOR file of {side}x{side} games")));
        }
        Ok(Self {
            input,
            promised,
            broken: false,
            year: u16::from_le_bytes([year_low, year_high]).to_string(),
            players: Names::find(folder, "jou", PLAYER_BYTES)?,
            tournaments: Names::find(folder, "trn", TOURNAMENT_BYTES)?,
        })
    }

    pub fn set_names(&mut self, players: Vec<u8>, tournaments: Vec<u8>) {
        (self.players.bytes, self.tournaments.bytes) = (players, tournaments);
    }

    fn record(&self, bytes: &[u8; GAME_BYTES]) -> Result<Record, Fault> {
        let index = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let mut moves = ArrayVec::<Move, GAME_BYTES>::new();
        for &code in bytes[8..].iter().take_while(|&&code| code != 0) {
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
            moves.push(square.ok_or_else(|| Fault::syntax("the code of a square", &code.to_string()))?.into());
        }
        let mut game = Game::default();
        if let Err(MovesError::Illegal { number, played, cause }) = game.play_all(&moves) {
            return Err(Fault::Illegal { number, played, cause });
        }
        let black_discs = i32::from(bytes[6]);
        Ok(Record {
            names: [self.players.get(index(2)), self.players.get(index(4))],
            event: self.tournaments.get(index(0)),
            date: self.year.clone(),
            result: (black_discs <= 64).then(|| Outcome::from_margin(2 * black_discs - 64, Ending::Normal)),
            ..Record::new(game)
        })
    }
}

impl Iterator for WthorRecords {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        // Games past the promised count are read too, so that a stale header loses none.
        if self.broken || self.promised == 0 && self.input.fill_buf().is_ok_and(<[u8]>::is_empty) {
            return None;
        }
        self.promised = self.promised.saturating_sub(1);
        Some(read_array(&mut self.input).inspect_err(|_| self.broken = true).and_then(|bytes| self.record(&bytes)))
    }
}

fn read_array<const N: usize>(input: &mut dyn Read) -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Fault::Truncated),
        read => Ok(read.map(|()| bytes)?),
    }
}

/// A name file: fixed-width, zero-padded Latin-1 names. Each is decoded when a game needs it.
struct Names {
    bytes: Vec<u8>,
    width: usize,
}

impl Names {
    /// Reads `WTHOR.EXTENSION` or `WTH.EXTENSION` in any letter case. Without one, all names are empty.
    fn find(folder: Option<&Path>, extension: &str, width: usize) -> io::Result<Self> {
        let wanted = ["wthor", "wth"].map(|stem| format!("{stem}.{extension}"));
        let entries = folder.and_then(|folder| fs::read_dir(Path::new(".").join(folder)).ok());
        let mut files = entries.into_iter().flatten().flatten();
        let mut bytes = Vec::new();
        if let Some(file) = files.find(|file| wanted.iter().any(|name| file.file_name().eq_ignore_ascii_case(name))) {
            File::open(file.path())?.take((HEADER_BYTES + (width << u16::BITS)) as u64).read_to_end(&mut bytes)?;
        }
        Ok(Self { bytes, width })
    }

    fn get(&self, index: usize) -> String {
        let field = self.bytes.get(HEADER_BYTES + index * self.width..).unwrap_or_default();
        let length = field.iter().take(self.width).take_while(|&&byte| byte != 0).count();
        plain(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(&field[..length]).0)
    }
}
