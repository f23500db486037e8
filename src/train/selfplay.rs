//! Plays games against itself and labels every position with the search's score.
//!
//! A game depends only on the seed and its number, so threads, shards and restarts all give the same games.

use std::io::Write;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::games::{self, LabelledGame, Settings};
use crate::clock::Limits;
use crate::program::{Shard, progress};
use crate::rules::{Move, Position, Size};
use crate::search::{Control, Line, Request, Searcher};

/// Games that each thread plays between two writes.
const BATCH: u64 = 64;
const RANDOM_OPENING_PLIES: std::ops::RangeInclusive<usize> = 2..=10;
/// Searches spend their time in positions with a mistake or two behind them, so the games need some.
const BLUNDER_RATE: f64 = 0.015;
/// The share of games in which the leader gives its lead away. Games are decided in level positions, which plain
/// self-play from random openings seldom reaches. The others keep the network from taking every position for level.
const LEVELLED_GAMES: f64 = 0.5;
/// A lead in discs that counts as level, and the further lead that is given away at every second move.
const LEVEL_DISCS: f64 = 4.0;
const EVEN_ODDS_DISCS: f64 = 10.0;

/// One run of self-play.
pub struct Job {
    pub out: PathBuf,
    /// Over all shards.
    pub games: u64,
    pub depth: u8,
    /// Positions with at most this many empty squares are solved exactly.
    pub exact: u8,
    pub seed: u64,
    pub shard: Shard,
}

impl Job {
    /// Plays the games that the file does not hold yet, one thread for each searcher, and returns how many it holds.
    pub fn run(&self, searchers: &mut [Searcher]) -> Result<u64> {
        let wanted = self.shard.share(self.games);
        let (mut file, mut done) = games::resume(&self.out, &self.settings())?;
        let progress = progress(wanted, "games").with_position(done);
        while done < wanted {
            let batches: Vec<Vec<LabelledGame>> = thread::scope(|scope| {
                let players =
                    searchers.iter_mut().zip((done..wanted).step_by(BATCH as usize)).map(|(searcher, first)| {
                        scope.spawn(move || {
                            (first..wanted.min(first + BATCH))
                                .map(|game| self.play(searcher, self.shard.item(game)))
                                .collect()
                        })
                    });
                players
                    .collect::<Vec<_>>()
                    .into_iter()
                    .map(|player| player.join().expect("a search does not panic"))
                    .collect()
            });
            let games = batches.concat();
            file.write_all(bytemuck::cast_slice(&games))
                .with_context(|| format!("cannot write {}", self.out.display()))?;
            done += games.len() as u64;
            progress.set_position(done);
        }
        progress.finish_and_clear();
        Ok(done)
    }

    fn settings(&self) -> Settings {
        let fields = [
            &self.seed.to_le_bytes()[..],
            &(self.shard.index - 1).to_le_bytes(),
            &self.shard.count.to_le_bytes(),
            &[self.depth, self.exact],
        ]
        .concat();
        std::array::from_fn(|at| fields.get(at).copied().unwrap_or(0))
    }

    fn play(&self, searcher: &mut Searcher, number: u64) -> LabelledGame {
        let mut random = super::generator(self.seed, number);
        let opening_plies = random.random_range(RANDOM_OPENING_PLIES);
        let is_levelled = random.random_bool(LEVELLED_GAMES);
        let (mut game, mut position) = (LabelledGame::new(), Position::default());
        searcher.clear();
        for ply in 0.. {
            position = position.play(Move::Pass).unwrap_or(position);
            if position.is_over() {
                break;
            }
            let limits = if position.empties() <= self.exact.into() {
                Limits::default()
            } else {
                Limits::depth(self.depth.into())
            };
            let report = searcher.search(&position, &Request::new(limits), &Control::new(), &mut |_| {});
            let best = report.best().moves[0];
            let surplus = (report.best().score.discs() - LEVEL_DISCS).max(0.0);
            let played = if ply < opening_plies || random.random_bool(BLUNDER_RATE) {
                position.legal_squares().map(Move::Place).choose(&mut random).unwrap_or(best)
            } else if is_levelled && random.random_bool(surplus / (surplus + EVEN_ODDS_DISCS)) {
                move_scoring(searcher, &position, random.random_range(-LEVEL_DISCS..LEVEL_DISCS)).unwrap_or(best)
            } else {
                best
            };
            let square = played.square().and_then(|square| square.index(Size::Eight)).expect("the mover has a square");
            game.record(ply, square, played != best, report.best().score.hundredths());
            // The last squares swing the score most, so level endings would pull all scores there towards zero.
            if is_levelled && limits.depth.is_none() {
                break;
            }
            position = position.play(played).expect("the move is legal");
        }
        game
    }
}

/// The move whose score, at a glance, lies nearest to `discs`.
fn move_scoring(searcher: &mut Searcher, position: &Position, discs: f64) -> Option<Move> {
    let request = Request { multi_pv: usize::MAX, ..Request::new(Limits::depth(1)) };
    let distance = |line: &Line| (line.score.discs() - discs).abs();
    let lines = searcher.search(position, &request, &Control::new(), &mut |_| {}).lines;
    lines.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|line| line.moves[0])
}
