//! Balanced openings for matches: random lines, all different even when turned or mirrored, that a search
//! finds level. The same seed gives the same list on any number of cores.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::clock::Limits;
use crate::rules::{Game, Position, Score, Size};
use crate::search::{Control, Request, Searcher};

/// The random lines drawn for one batch of candidates.
const DRAWS: usize = 512;
/// Cheap searches that come first, each with the slack that it allows: most random lines are plainly lopsided.
const SIEVES: [(u32, Score); 2] = [(4, Score::from_discs(3)), (8, Score::from_discs(1))];

/// A source of candidate openings.
pub struct Openings {
    size: Size,
    moves: usize,
    generator: Xoshiro256PlusPlus,
    seen: HashSet<Position>,
}

impl Openings {
    /// A source of lines with this many moves.
    pub fn new(size: Size, moves: usize, seed: u64) -> Self {
        Self { size, moves, generator: Xoshiro256PlusPlus::seed_from_u64(seed), seen: HashSet::new() }
    }

    /// A batch of lines whose positions no earlier line reached. It is empty when hardly any are left.
    pub fn candidates(&mut self) -> Vec<Game> {
        let lines: Vec<_> = (0..DRAWS).filter_map(|_| self.random_line()).collect();
        lines.into_iter().filter(|game| self.seen.insert(game.position().canonical().0)).collect()
    }

    /// Whether a search to `depth` finds neither side ahead by more than `margin`.
    pub fn is_level(searcher: &mut Searcher, position: &Position, depth: u32, margin: Score) -> bool {
        let sieves = SIEVES.into_iter().filter(|&(shallow, _)| shallow < depth);
        sieves.chain([(depth, Score::ZERO)]).all(|(depth, slack)| {
            let report = searcher.search(position, &Request::new(Limits::depth(depth)), &Control::new(), &mut |_| {});
            (-(margin + slack)..=margin + slack).contains(&report.best().score)
        })
    }

    /// A line with no pass in it or straight after it, if the draw gives one.
    fn random_line(&mut self) -> Option<Game> {
        let mut game = Game::new(Position::start(self.size));
        // The four first moves are alike. This is the customary one, f5 on 8x8.
        let first = game.position().legal_squares().max_by_key(|square| square.column())?;
        game.play(first.into()).ok()?;
        while game.moves().len() < self.moves {
            let squares: Vec<_> = game.position().legal_squares().collect();
            game.play((*squares.choose(&mut self.generator)?).into()).ok()?;
        }
        game.position().can_place().then_some(game)
    }
}
