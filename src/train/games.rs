//! The training file: labelled self-play games.
//!
//! It starts with the eight bytes `OUTFLNKT`, a version byte and 23 bytes for the settings that made it. Then
//! come games of 180 bytes each, so a kill can tear only the last one, and that shows in the length.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::program::save;
use crate::rules::{Board, Position};

const MAGIC: &[u8] = b"OUTFLNKT";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 32;
const PLIES: usize = 60;
/// Marks a move that the search did not choose.
const EXPLORING: u8 = 0x80;
const NO_MOVE: u8 = 0x7F;

/// Whatever identifies a run, so that only the same run continues a file.
pub type Settings = [u8; HEADER_BYTES - MAGIC.len() - 1];

/// One game. Passes are left out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LabelledGame {
    squares: [u8; PLIES],
    /// The search's score before each move, for the mover, in hundredths of a disc.
    scores: [i16; PLIES],
}

/// A position in which the mover has a move, and the score to learn for it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// In discs.
    pub target: f32,
}

impl LabelledGame {
    pub fn new() -> Self {
        Self { squares: [NO_MOVE; PLIES], scores: [0; PLIES] }
    }

    pub fn record(&mut self, ply: usize, square: u32, is_exploring: bool, score: i32) {
        self.squares[ply] = square as u8 | if is_exploring { EXPLORING } else { 0 };
        self.scores[ply] = score as i16;
    }

    /// The positions of the game. Each target blends the search's score with a share, `hindsight`, of the next
    /// position's target, which carries the exact scores of the end back towards the opening. What follows an
    /// exploring move says nothing about the position before it.
    pub fn samples(&self, hindsight: f32) -> Result<Vec<Sample>> {
        let mut samples = Vec::with_capacity(PLIES);
        let mut board: Board = Position::default().board();
        for (&square, &score) in self.squares.iter().zip(&self.scores).take_while(|&(&square, _)| square != NO_MOVE) {
            if board.moves() == 0 {
                board = board.pass();
            }
            let square = u32::from(square & !EXPLORING);
            ensure!(square < 64 && board.moves() >> square & 1 == 1, "a game holds an illegal move");
            samples.push(Sample { board, target: f32::from(score) / 100.0 });
            board = board.play(square);
        }
        for ply in (1..samples.len()).rev().filter(|ply| self.squares[ply - 1] & EXPLORING == 0) {
            let (next, sample) = (samples[ply], &mut samples[ply - 1]);
            // A mover's discs all survive the move, so they tell whether the turn changed hands.
            let changed_hands = sample.board.own & !next.board.other == 0;
            sample.target += hindsight * (if changed_hands { -next.target } else { next.target } - sample.target);
        }
        Ok(samples)
    }
}

/// Reads every whole game of a file.
pub fn read(path: &Path) -> Result<Vec<LabelledGame>> {
    let read = || {
        let bytes = fs::read(path)?;
        check_header(&bytes)?;
        anyhow::Ok(
            bytes[HEADER_BYTES..].chunks_exact(size_of::<LabelledGame>()).map(bytemuck::pod_read_unaligned).collect(),
        )
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Opens a file to add games, creating it if need be, and tells how many it holds.
pub fn resume(path: &Path, settings: &Settings) -> Result<(File, u64)> {
    let header = [MAGIC, &[VERSION], settings].concat();
    let open = || {
        if !path.exists() {
            save(path, &header)?;
        }
        let mut file = File::options().read(true).write(true).open(path)?;
        file.try_lock().context("another run is writing it")?;
        let mut found = Vec::new();
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut found)?;
        check_header(&found)?;
        ensure!(found == header, "it was begun with other settings");
        let games = (file.metadata()?.len() - HEADER_BYTES as u64) / size_of::<LabelledGame>() as u64;
        file.seek(SeekFrom::Start(HEADER_BYTES as u64 + games * size_of::<LabelledGame>() as u64))?;
        Ok((file, games))
    };
    open().with_context(|| format!("cannot add games to {}", path.display()))
}

fn check_header(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.len() >= HEADER_BYTES && bytes.starts_with(MAGIC), "it is not an Outflank training file");
    let version = bytes[MAGIC.len()];
    ensure!(version == VERSION, "it has format version {version}, and this program reads version {VERSION}");
    Ok(())
}
