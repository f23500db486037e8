//! The openings of a tournament: distinct, unfinished positions of one size, in an order that the seed decides.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use outflank::rules::{Game, Position, Size};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::records;
use crate::settings::{Engine, Protocol};

/// One 8x8 transcript a line.
const BUILT_IN: &str = include_str!("../openings.txt");
/// How many random openings are drawn for the other sizes, before the repeats are dropped.
const RANDOM_OPENINGS: usize = 4000;
/// The moves taken from whole games.
const DEFAULT_PLIES: usize = 8;

/// At least one opening.
pub struct Openings(Vec<Game>);

impl Openings {
    pub fn load(file: Option<&Path>, size: Option<Size>, plies: Option<usize>, seed: u64) -> Result<Self> {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut games = match (file, size.unwrap_or_default()) {
            (Some(path), _) => {
                read(path, size).with_context(|| format!("cannot use the openings in {}", path.display()))?
            }
            (None, Size::Eight) => {
                BUILT_IN.lines().map(|line| Game::from_transcript(Size::Eight, line)).collect::<Result<_, _>>()?
            }
            (None, size) => (0..RANDOM_OPENINGS).map(|_| random(size, &mut generator)).collect(),
        };
        let whole_games = file.is_some() && games.iter().any(|game| game.position().is_over());
        if let Some(plies) = plies.or(whole_games.then_some(DEFAULT_PLIES)) {
            games = games.iter().map(|game| shortened(game, plies)).collect();
        }
        let mut seen = HashSet::new();
        games.retain(|game| !game.position().is_over() && seen.insert(*game.position()));
        ensure!(!games.is_empty(), "none of the openings leaves a move to play");
        games.shuffle(&mut generator);
        Ok(Self(games))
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

fn read(path: &Path, size: Option<Size>) -> Result<Vec<Game>> {
    let games = records::read_games(path, size)?;
    let size = size.unwrap_or(games.first().context("the file has none")?.start().size());
    for (number, game) in (1..).zip(&games) {
        let found = game.start().size();
        ensure!(found == size, "opening {number} is for a {found}x{found} board, not {size}x{size}");
    }
    Ok(games)
}

/// As many random moves as the board has columns.
fn random(size: Size, generator: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(Position::start(size));
    for _ in 0..size.side() {
        if let Some(&played) = game.position().legal_moves().choose(generator) {
            game.play(played).expect("the move is legal");
        }
    }
    game
}

fn shortened(game: &Game, plies: usize) -> Game {
    let mut opening = Game::new(*game.start());
    opening.play_all(&game.moves()[..plies.min(game.moves().len())]).expect("the moves of a game are legal");
    opening
}
