//! The searches and the dice behind the exercises.

use rand::SeedableRng;

use crate::clock::Limits;
use crate::rules::{Game, Move, Position};
use crate::search::{Control, Line, Request, Searcher};
use crate::strategy::{Custom, Dice, Level, Strategy, Task};

/// Self-play is at a club player's level: sound enough to leave natural positions, and never the same twice.
const SELF_PLAY_LEVEL: u8 = 6;

pub struct Coach {
    searcher: Searcher,
    /// For self-play. It has one thread and a table of its own, so that a seed repeats its games.
    sparring: Searcher,
    pub dice: Dice,
}

impl Coach {
    pub fn new(searcher: Searcher, seed: Option<u64>) -> Self {
        let mut sparring = Searcher::new(searcher.kernel());
        sparring.set_hash(1).expect("one MiB fits in the address space");
        Self { searcher, sparring, dice: seed.map_or_else(rand::make_rng, Dice::seed_from_u64) }
    }

    /// The best few moves, proven. Earlier solves stay in the table, so the later ones of an endgame cost little.
    pub fn solve(&mut self, position: &Position, moves: usize) -> Vec<Line> {
        self.search(position, &Request { multi_pv: moves, ..Request::default() })
    }

    /// One move's line, to a depth or else proven.
    pub fn judge(&mut self, position: &Position, played: Move, depth: Option<u32>) -> Line {
        if depth.is_some() {
            // An estimate must not depend on what was tried before.
            self.searcher.clear();
        }
        let request = Request { only: vec![played], ..Request::new(Limits { depth, ..Limits::default() }) };
        self.search(position, &request).swap_remove(0)
    }

    /// A quick opinion of the best few moves.
    pub fn glance(&mut self, position: &Position, moves: usize, depth: u32) -> Vec<Line> {
        self.sparring.clear();
        let request = Request { multi_pv: moves, ..Request::new(Limits::depth(depth)) };
        self.sparring.search(position, &request, &Control::new(), &mut |_| {}).lines
    }

    /// A new game, as far as this many empty squares unless it ends sooner.
    pub fn self_play(&mut self, empties: u32) -> Game {
        let (mut game, level) = (Game::default(), Level::new(SELF_PLAY_LEVEL).expect("it is a level"));
        let (request, control) = (Request::default(), Control::new());
        while game.position().empties() > empties && !game.position().is_over() {
            let (position, dice) = (game.position(), &mut self.dice);
            let task = Task { position, request: &request, control: &control, dice, observer: &mut |_| {} };
            let report = Custom { searcher: &mut self.sparring, level }.choose(task);
            game.play(report.best().moves[0]).expect("a strategy's move is legal");
        }
        game
    }

    fn search(&mut self, position: &Position, request: &Request) -> Vec<Line> {
        self.searcher.search(position, request, &Control::new(), &mut |_| {}).lines
    }
}
