//! Training samples from any amount of games in bounded memory: blocks of games are read in a random order, and
//! their positions shuffled a windowful at a time.

use std::ops::Range;

use anyhow::Result;
use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::games::Sample;
use super::games_file::GamesFile;

const BLOCK_GAMES: u64 = 100;
/// Blocks in a window: about 100 MB of samples, in which those of one game seldom meet in a batch.
const WINDOW_BLOCKS: usize = 1000;
/// The most held-out games that are looked at.
const MOST_HELD_OUT: usize = 20_000;

/// Games that follow one another in a file. The first is held out, whole.
pub struct Block<'a> {
    file: &'a GamesFile,
    games: Range<u64>,
}

pub struct Stream<'a> {
    blocks: Vec<Block<'a>>,
    lambda: f32,
}

impl<'a> Stream<'a> {
    pub fn new(files: &'a [GamesFile], lambda: f32) -> Self {
        let blocks_of = |file: &'a GamesFile| {
            let firsts = (0..file.count).step_by(BLOCK_GAMES as usize);
            firsts.map(move |first| Block { file, games: first..file.count.min(first + BLOCK_GAMES) })
        };
        Self { blocks: files.iter().flat_map(blocks_of).collect(), lambda }
    }

    /// Games that are never trained on.
    pub fn held_out(&self) -> Result<Vec<Sample>> {
        let blocks = self.blocks.par_iter().step_by(self.blocks.len().div_ceil(MOST_HELD_OUT).max(1));
        self.read(blocks.map(|block| (block.file, block.games.start..block.games.start + 1)))
    }

    /// One epoch, as shuffled windows, each with the stretch of the epoch that it covers.
    pub fn epoch(&self, mut random: impl Rng) -> impl Iterator<Item = Result<(Vec<Sample>, Range<f32>)>> {
        let mut blocks: Vec<&Block<'_>> = self.blocks.iter().collect();
        blocks.shuffle(&mut random);
        // Equal windows, so that the last is as well mixed as the others.
        let size = blocks.len().div_ceil(blocks.len().div_ceil(WINDOW_BLOCKS).max(1)).max(1);
        (0..blocks.len()).step_by(size).map(move |first| {
            let end = blocks.len().min(first + size);
            let games = blocks[first..end].par_iter().map(|block| (block.file, block.games.start + 1..block.games.end));
            let mut samples = self.read(games)?;
            samples.shuffle(&mut random);
            Ok((samples, first as f32 / blocks.len() as f32..end as f32 / blocks.len() as f32))
        })
    }

    fn read(&self, parts: impl ParallelIterator<Item = (&'a GamesFile, Range<u64>)>) -> Result<Vec<Sample>> {
        let part = |(file, games): (&GamesFile, Range<u64>)| {
            let mut useful = Vec::new();
            for (number, samples) in games.clone().zip(file.samples(games, self.lambda)?) {
                // The first positions recur in many games, and the very last are always solved.
                let stages = 3..=50 + (number % 11) as u32;
                useful.extend(samples.into_iter().filter(|sample| stages.contains(&sample.board.empties())));
            }
            Ok(useful)
        };
        Ok(parts.map(part).collect::<Result<Vec<_>>>()?.concat())
    }
}
