//! Where self-play games begin: after random moves, on the random boards of engine tournaments, or in given games.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::record::Reader;
use crate::rules::{Bits, Board, Color, Position, Size};

const RANDOM_PLIES: RangeInclusive<u32> = 1..=14;
/// The share of games, among those that are not given a start, that begin on a random board, and its discs.
const RANDOM_BOARDS: f64 = 0.3;
const RANDOM_DISCS: RangeInclusive<u32> = 12..=24;
/// The empty squares at which a given game may be left.
const GIVEN_EMPTIES: RangeInclusive<u32> = 28..=54;

pub struct Starts {
    given: Vec<Board>,
    /// The percentage of games that begin at one of those.
    pub percent: u8,
}

impl Starts {
    /// Takes every position in the files, and from each game there every position early enough.
    pub fn read(paths: &[PathBuf], percent: u8) -> Result<Self> {
        let mut given = Vec::new();
        for record in paths.iter().flat_map(Reader::from_path) {
            let game = record?.game;
            let is_wanted =
                |position: &Position| game.moves().is_empty() || GIVEN_EMPTIES.contains(&position.empties());
            let is_playable = |position: &Position| position.size() == Size::Eight && position.empties() <= 60;
            let positions = game.turns().map(|(position, _)| position).chain([*game.position()]);
            given.extend(positions.filter(is_wanted).filter(is_playable).map(|position| position.board()));
        }
        // Well-trodden openings would otherwise be played again and again.
        given.sort_unstable();
        given.dedup();
        ensure!(paths.is_empty() || !given.is_empty(), "the openings hold no 8x8 position to start from");
        Ok(Self { percent: if given.is_empty() { 0 } else { percent }, given })
    }

    /// Tells one set of given starts from another.
    pub fn fingerprint(&self) -> u64 {
        let words = self.given.iter().flat_map(|board| [board.own, board.other]);
        words.fold(0, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// Some of the given positions, all different.
    pub fn sample(&self, count: u64, seed: u64) -> Vec<Position> {
        let boards = self.given.sample(&mut super::generator(seed, 0), count.try_into().unwrap_or(usize::MAX));
        boards.map(|&board| Position::from_board(board, Color::Black)).collect()
    }

    pub fn draw(&self, random: &mut impl Rng) -> Board {
        if random.random_ratio(self.percent.into(), 100)
            && let Some(&given) = self.given.choose(random)
        {
            return given;
        }
        if random.random_bool(RANDOM_BOARDS) {
            let discs = random.random_range(RANDOM_DISCS);
            return crate::rules::random_start(Size::Eight, discs, random).board();
        }
        // There are few short openings, so they are drawn less often.
        let plies = (0..3).fold(0, |most, _| random.random_range(RANDOM_PLIES).max(most));
        let play = |board: Board, _| board.moves().indices().choose(random).map_or(board, |square| board.play(square));
        (0..plies).fold(Position::default().board(), play)
    }
}
