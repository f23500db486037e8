//! The training file: the eight bytes `OUTFLNKT`, a version byte, the settings that made it, and then games of a fixed
//! size, so that any of them can be read alone and a kill can tear only the last.
//!
//! Version 1 has a header of 32 bytes and games without a start board, all played from the usual one.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::pod_read_unaligned;
use rand::{Rng, RngExt};

use super::games::{LabelledGame, LabelledMoves, Sample};
use crate::program::{FileKind, OwnedFile};
use crate::rules::Position;

const KIND: FileKind = FileKind { name: "an Outflank training file", signature: b"OUTFLNKT", max_bytes: u64::MAX };
const VERSION: u8 = 2;
const HEADER_BYTES: usize = 64;
/// Where the fingerprint of the weights lies in the header. The other settings follow it.
const WEIGHTS: Range<usize> = 9..17;

/// A training file, read a few games at a time.
#[derive(Debug)]
pub struct GamesFile {
    path: PathBuf,
    version: u8,
    /// The whole games that it held when it was opened.
    pub count: u64,
}

impl GamesFile {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = Self { path: path.to_owned(), version: 0, count: 0 };
        let header = read_header(path)?;
        let mut measure = || {
            file.version = *header.get(KIND.signature.len()).context("it is cut short")?;
            let (header_bytes, game_bytes) = file.layout()?;
            file.count = path.metadata()?.len().saturating_sub(header_bytes) / game_bytes;
            anyhow::Ok(())
        };
        measure().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(file)
    }

    /// The bytes of the header and of each game.
    fn layout(&self) -> Result<(u64, u64)> {
        match self.version {
            1 => Ok((32, size_of::<LabelledMoves>() as u64)),
            VERSION => Ok((HEADER_BYTES as u64, size_of::<LabelledGame>() as u64)),
            other => bail!("it has format version {other}, and this program reads versions 1 to {VERSION}"),
        }
    }

    /// The [samples](LabelledGame::samples) of each of these games.
    pub fn samples(&self, games: Range<u64>, lambda: f32) -> Result<Vec<Vec<Sample>>> {
        let read = || {
            let (header_bytes, game_bytes) = self.layout()?;
            let (mut file, mut bytes) = (File::open(&self.path)?, vec![0; games.clone().count() * game_bytes as usize]);
            file.seek(SeekFrom::Start(header_bytes + games.start * game_bytes))?;
            file.read_exact(&mut bytes)?;
            let game = |bytes| match self.version {
                1 => LabelledGame::with_moves(Position::default().board(), pod_read_unaligned(bytes)),
                _ => pod_read_unaligned(bytes),
            };
            bytes.chunks(game_bytes as usize).map(|bytes| game(bytes).samples(lambda)).collect::<Result<_>>()
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// The samples of a game drawn at random.
    pub fn draw(&self, random: &mut impl Rng, lambda: f32) -> Result<Vec<Sample>> {
        ensure!(self.count > 0, "{} holds no games", self.path.display());
        let game = random.random_range(0..self.count);
        Ok(self.samples(game..game + 1, lambda)?.concat())
    }
}

fn read_header(path: &Path) -> Result<Vec<u8>> {
    let mut header = Vec::new();
    KIND.open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    Ok(header)
}

/// A training file that this run adds games to.
pub struct GamesWriter {
    file: OwnedFile,
    header: Vec<u8>,
    /// The games that it holds.
    pub count: u64,
}

impl GamesWriter {
    /// Goes on with a file that was begun with the same weights and settings, or begins one.
    pub fn resume(path: &Path, weights: u64, settings: &[u8]) -> Result<Self> {
        let mut header = [KIND.signature, &[VERSION], &weights.to_le_bytes(), settings].concat();
        header.resize(HEADER_BYTES, 0);
        let mut writer = Self { file: OwnedFile::open(path, &KIND)?, header, count: 0 };
        if writer.file.length().is_none() {
            writer.file.save(&writer.header)?;
        }
        let (found, games) = (read_header(path)?, GamesFile::open(path)?);
        let difference = match () {
            () if games.version != VERSION => Some("by an earlier release"),
            () if found.get(WEIGHTS) != writer.header.get(WEIGHTS) => Some("with other weights"),
            () => (found != writer.header).then_some("with other settings"),
        };
        if let Some(difference) = difference {
            bail!("{} was begun {difference}: name a new file, and give `fit` both", path.display());
        }
        writer.count = games.count;
        writer.file.truncate(HEADER_BYTES as u64 + games.count * size_of::<LabelledGame>() as u64)?;
        Ok(writer)
    }

    pub fn add(&mut self, game: &LabelledGame) -> Result<()> {
        self.count += 1;
        self.file.append(&self.header, bytemuck::bytes_of(game))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }
}
