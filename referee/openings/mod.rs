//! The openings of a tournament: distinct, unfinished positions of one size, in an order that the seed decides.

mod file;
mod random;

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use outflank::rules::{Game, Position, Size, parse_moves};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::settings::{Engine, OTHER_OPENINGS, OpeningSource, Protocol};

/// One 8x8 transcript a line. Results folders of version 1 played these without holding them, so a new set must be
/// another file, and [`Openings::recover`] must go on using this one.
const FIRST_SET: &str = include_str!("openings-1.txt");
/// The moves taken from whole games.
const DEFAULT_PLIES: usize = 8;

/// At least one opening.
pub struct Openings(Vec<Game>);

impl Openings {
    pub fn load(source: &OpeningSource, size: Option<Size>, seed: u64) -> Result<Self> {
        let generator = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut games = match (&source.file, source.discs, size.unwrap_or_default()) {
            (None, Some(discs), size) if source.plies.is_none() => {
                random::starts(size, discs, source.by_moves, generator)?
            }
            (_, Some(_), _) => bail!("--start-discs takes the place of --openings and --plies"),
            (Some(path), ..) => file::read(path, size, source.plies.is_none())
                .with_context(|| format!("cannot use the openings in {}", path.display()))?,
            (None, _, Size::Eight) => Self::from_lines(&Vec::from_iter(FIRST_SET.lines()), Size::Eight)?.0,
            (None, _, size) => random::openings(size, generator),
        };
        if let Some(plies) = source.plies {
            games.iter_mut().for_each(|game| shorten(game, plies));
        }
        let mut seen = HashSet::new();
        games.retain(|game| !game.position().is_over() && seen.insert(*game.position()));
        ensure!(!games.is_empty(), "none of the openings leaves a move to play");
        games.shuffle(generator);
        Ok(Self(games))
    }

    /// The openings that have a given digest. A folder of version 1 says no more about them than that, and it may
    /// have cut them at any length.
    pub fn recover(source: &OpeningSource, size: Size, seed: u64, digest: &str) -> Result<Self> {
        let longest = if source.plies.is_none() { DEFAULT_PLIES } else { 0 };
        for plies in [source.plies].into_iter().chain((1..=longest).rev().map(Some)) {
            let openings = Self::load(&OpeningSource { plies, ..source.clone() }, Some(size), seed)?;
            if openings.digest() == digest {
                return Ok(openings);
            }
        }
        ensure!(source.file.is_some(), "it does not hold its openings: give the same --openings and --plies again");
        bail!(OTHER_OPENINGS)
    }

    /// Each opening as its moves, after its board if that is not the usual start.
    pub fn lines(&self) -> Vec<String> {
        let line = |game: &Game| match *game.start() == Position::start(self.size()) {
            true => game.transcript(),
            false => format!("{} {}", game.start(), game.transcript()),
        };
        self.0.iter().map(line).collect()
    }

    /// Reads what [`Self::lines`] gave.
    pub fn from_lines(lines: &[impl AsRef<str>], size: Size) -> Result<Self> {
        let game = |line: &str| {
            let (start, moves) = line.rsplit_once(' ').map_or((None, line), |(start, moves)| (Some(start), moves));
            let mut game = Game::new(start.map_or(Ok(Position::start(size)), str::parse)?);
            game.play_all(&parse_moves(moves)?)?;
            Ok(game)
        };
        lines.iter().map(|line| game(line.as_ref())).collect::<Result<_>>().map(Self)
    }

    /// After the last opening comes the first again.
    pub fn get(&self, index: u64) -> &Game {
        &self.0[(index % self.count()) as usize]
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn size(&self) -> Size {
        self.0[0].start().size()
    }

    /// FNV-1a of the openings in their order: unlike the standard hasher, it is the same in every build.
    pub fn digest(&self) -> String {
        let bytes = self.0.iter().flat_map(|game| format!("{} {}\n", game.start(), game.transcript()).into_bytes());
        let hash =
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        format!("{hash:016x}")
    }

    /// Fails if some engine's protocol cannot express these openings.
    pub fn check_playable(&self, engines: &[Engine]) -> Result<()> {
        let set_up = self.0.iter().any(|game| *game.start() != Position::start(self.size()));
        for Engine { name, proto, .. } in engines {
            let fits = !set_up || *proto != Protocol::Gtp;
            ensure!(fits, "{name:?} speaks GTP, which cannot set up a position: give the openings as moves");
            let fits = self.size() == Size::Eight || *proto != Protocol::Stdin;
            ensure!(fits, "{name:?} reads the coursework format, which has only the 8x8 board");
        }
        Ok(())
    }
}

fn shorten(game: &mut Game, plies: usize) {
    let whole = std::mem::replace(game, Game::new(*game.start()));
    game.play_all(&whole.moves()[..plies.min(whole.moves().len())]).expect("the moves of a game are legal");
}
