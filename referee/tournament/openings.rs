//! The openings of a tournament: distinct, unfinished positions of one size, in an order that the seed decides.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use outflank::program::FileKind;
use outflank::record::Reader;
use outflank::rules::{Game, Position, Size, parse_moves, random_start};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::settings::{Engine, OTHER_OPENINGS, Protocol};

/// One 8x8 transcript a line. Results folders of version 1 played these without holding them, so a new set must be
/// another file, and [`Openings::recover`] must go on using this one.
const FIRST_SET: &str = include_str!("openings-1.txt");
/// How many random openings are drawn for the other sizes, and for `--start-discs`, before the repeats are dropped.
const RANDOM_OPENINGS: usize = 4000;
const RANDOM_STARTS: usize = 20_000;
/// The moves taken from whole games.
const DEFAULT_PLIES: usize = 8;
const FILE: FileKind = FileKind { name: "a file of openings", signature: b"", max_bytes: 256 << 20 };
const MAX_OPENINGS: usize = 500_000;

/// What the user chose of the openings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    #[serde(skip)]
    pub file: Option<PathBuf>,
    pub plies: Option<usize>,
    pub discs: Option<usize>,
    /// Whether random starts must be reached by moves, because some engine cannot set up a board.
    #[serde(skip)]
    pub by_moves: bool,
}

/// At least one opening.
pub struct Openings(Vec<Game>);

impl Openings {
    pub fn load(source: &Source, size: Option<Size>, seed: u64) -> Result<Self> {
        let generator = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut games = match (&source.file, source.discs, size.unwrap_or_default()) {
            (None, Some(discs), size) if source.plies.is_none() => {
                let most = size.area() as usize - 1;
                ensure!((4..=most).contains(&discs), "--start-discs must be from 4 to {most}");
                let is_too_full = random_start(size, discs as u32, generator).empties() as usize > most + 1 - discs;
                let draw = |_| match source.by_moves || is_too_full {
                    true => random(size, discs - 4, generator),
                    false => Game::new(random_start(size, discs as u32, generator)),
                };
                // A pass leaves a game a disc short.
                (0..RANDOM_STARTS)
                    .map(draw)
                    .filter(|game| game.position().empties() as usize == most + 1 - discs)
                    .collect()
            }
            (_, Some(_), _) => bail!("--start-discs takes the place of --openings and --plies"),
            (Some(path), ..) => read(path, size, source.plies.is_none())
                .with_context(|| format!("cannot use the openings in {}", path.display()))?,
            (None, _, Size::Eight) => Self::from_lines(&Vec::from_iter(FIRST_SET.lines()), Size::Eight)?.0,
            (None, _, size) => (0..RANDOM_OPENINGS).map(|_| random(size, size.side().into(), generator)).collect(),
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
    pub fn recover(source: &Source, size: Size, seed: u64, digest: &str) -> Result<Self> {
        let longest = if source.plies.is_none() { DEFAULT_PLIES } else { 0 };
        for plies in [source.plies].into_iter().chain((1..=longest).rev().map(Some)) {
            let openings = Self::load(&Source { plies, ..source.clone() }, Some(size), seed)?;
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

/// The games or positions of a file in any format. With `trim`, whole games are cut down to their openings.
fn read(path: &Path, size: Option<Size>, trim: bool) -> Result<Vec<Game>> {
    if path.is_file() {
        drop(FILE.open(path)?);
    }
    let mut games = Vec::new();
    for record in Reader::from_path(path).with_size(size.unwrap_or_default()) {
        let record = record?;
        ensure!(games.len() < MAX_OPENINGS, "there are more than {MAX_OPENINGS}");
        games.push((record.result.is_some() || record.game.position().is_over(), record.game));
    }
    let size = size.unwrap_or(games.first().context("the file has none")?.1.start().size());
    // In a collection of games, one that stops short was abandoned, and is no opening either.
    let is_collection = 2 * games.iter().filter(|(is_whole, _)| *is_whole).count() > games.len();
    let opening = |(number, (is_whole, mut game)): (u32, (bool, Game))| {
        let found = game.start().size();
        ensure!(found == size, "opening {number} is for a {found}x{found} board, not {size}x{size}");
        if trim && (is_whole || is_collection) {
            shorten(&mut game, DEFAULT_PLIES);
        }
        Ok(game)
    };
    (1..).zip(games).map(opening).collect()
}

fn random(size: Size, plies: usize, generator: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(Position::start(size));
    for _ in 0..plies {
        if let Some(&played) = game.position().legal_moves().choose(generator) {
            game.play(played).expect("the move is legal");
        }
    }
    game
}

fn shorten(game: &mut Game, plies: usize) {
    let whole = std::mem::replace(game, Game::new(*game.start()));
    game.play_all(&whole.moves()[..plies.min(whole.moves().len())]).expect("the moves of a game are legal");
}
