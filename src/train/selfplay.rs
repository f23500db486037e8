//! Plays games against itself and labels every position with the search's score.
//!
//! A game depends only on the settings and its number, so threads, shards and restarts all give the same games.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::games::LabelledGame;
use super::games_file::GamesWriter;
use super::starts::Starts;
use crate::clock::Limits;
use crate::eval::network::Side;
use crate::eval::{Evaluator, Network};
use crate::kernel::Portable;
use crate::program::{Shard, progress};
use crate::rules::{Bits, Board, Color, Move, Position, Score, Size};
use crate::search::{Batch, Control, Line, Request, Searcher};

/// Games that are handed to the threads at a time.
const CHUNK: u64 = 1 << 16;
/// Searches spend their time in positions with a mistake or two behind them, so the games need some.
const BLUNDER_RATE: f64 = 0.01;
/// A move that the network misjudges is never played and so never corrected, unless doubtful moves are tried.
const SACRIFICE_RATE: f64 = 0.03;
/// What it takes, for that purpose, to make up for a predicted error of twice the usual size.
const DOUBT: Score = Score::from_discs(8);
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
    /// Positions with at most this many empty squares are solved exactly, and in half of the games one more.
    pub exact: u8,
    /// If absent, the hand-made evaluation plays.
    pub network: Option<Arc<Network>>,
    pub starts: Starts,
    pub seed: u64,
    pub shard: Shard,
}

impl Job {
    /// Plays the games that the file does not hold yet, and returns it.
    pub fn run(&self, searchers: &mut Batch) -> Result<GamesWriter> {
        let weights = self.network.as_ref().map_or(0, |network| network.fingerprint());
        let mut file = GamesWriter::resume(&self.out, weights, &self.settings())?;
        searchers.set_network(self.network.as_ref());
        let wanted = self.shard.share(self.games);
        let progress = progress(wanted, "games").with_position(file.count);
        while file.count < wanted {
            let numbers: Vec<_> =
                (file.count..wanted.min(file.count + CHUNK)).map(|nth| self.shard.item(nth)).collect();
            let play = |searcher: &mut Searcher, &number: &u64| self.play(searcher, number);
            searchers.run(&numbers, play, |_, game| file.add(&game).map(|()| progress.inc(1)))?;
        }
        progress.finish_and_clear();
        Ok(file)
    }

    fn settings(&self) -> Vec<u8> {
        let words = [self.seed, self.shard.index.into(), self.shard.count.into(), self.starts.fingerprint()];
        [words.map(u64::to_le_bytes).as_flattened(), &[self.depth, self.exact, self.starts.percent]].concat()
    }

    fn play(&self, searcher: &mut Searcher, number: u64) -> LabelledGame {
        let mut random = super::generator(self.seed, number);
        let (mut board, is_levelled) = (self.starts.draw(&mut random), random.random_bool(LEVELLED_GAMES));
        let mut game = LabelledGame::new(board);
        // The last move before the exact ones is the likeliest to be a mistake. If one side always made it, the
        // network would misjudge parity.
        let exact = u32::from(self.exact) + u32::from(random.random_bool(0.5));
        for ply in 0.. {
            board = if board.moves().any() { board } else { board.pass() };
            if !board.moves().any() {
                break;
            }
            let is_exact = board.empties() <= exact;
            let limits = if is_exact { Limits::default() } else { Limits::depth(self.depth.into()) };
            let best = search(searcher, board, &Request::new(limits)).swap_remove(0);
            let played = self.deviation(searcher, board, &best, is_levelled, &mut random).unwrap_or(square_of(&best));
            game.record(ply, played, played != square_of(&best), best.score);
            // The last squares swing the score most, so level endings would pull all scores there towards zero.
            if is_levelled && is_exact {
                break;
            }
            board = board.play(played);
        }
        game
    }

    /// Now and then, a move to play in place of the best.
    fn deviation(
        &self,
        searcher: &mut Searcher,
        board: Board,
        best: &Line,
        is_levelled: bool,
        random: &mut impl Rng,
    ) -> Option<u32> {
        let surplus = (best.score.discs() - LEVEL_DISCS).max(0.0);
        if random.random_bool(BLUNDER_RATE) {
            board.moves().indices().choose(random)
        } else if random.random_bool(SACRIFICE_RATE) {
            most_doubtful_move(self.network.as_ref()?, board, square_of(best))
        } else if is_levelled && random.random_bool(surplus / (surplus + EVEN_ODDS_DISCS)) {
            move_scoring(searcher, board, random.random_range(-LEVEL_DISCS..LEVEL_DISCS))
        } else {
            None
        }
    }
}

fn search(searcher: &mut Searcher, board: Board, request: &Request) -> Vec<Line> {
    searcher.search(&Position::from_board(board, Color::Black), request, &Control::new(), &mut |_| {}).lines
}

fn square_of(line: &Line) -> u32 {
    line.moves
        .first()
        .copied()
        .and_then(Move::square)
        .and_then(|square| square.index(Size::Eight))
        .expect("it can move")
}

/// Among the moves but `best`, the one that would be best if the network's doubts about it came true.
fn most_doubtful_move(network: &Network, board: Board, best: u32) -> Option<u32> {
    let hope = |&square: &u32| {
        let (child, kernel) = (board.play(square), Portable::default());
        let doubt = network.relative_error(kernel, child, child.moves(), Side::Below);
        DOUBT * doubt / 100 - Evaluator::Network(network).score(kernel, child, child.moves())
    };
    board.moves().indices().filter(|&square| square != best && board.play(square).moves().any()).max_by_key(hope)
}

/// The move whose score, at a glance, lies nearest to `discs`.
fn move_scoring(searcher: &mut Searcher, board: Board, discs: f64) -> Option<u32> {
    let lines = search(searcher, board, &Request { multi_pv: usize::MAX, ..Request::new(Limits::depth(1)) });
    lines.iter().min_by_key(|line| (line.score - Score::from_f64(discs)).abs()).map(square_of)
}
