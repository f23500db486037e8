//! Openings drawn at random. Some may repeat others.

use anyhow::{Result, ensure};
use outflank::rules::{Game, Position, Size, random_start};
use rand::Rng;
use rand::seq::IndexedRandom;

const OPENINGS: usize = 4000;
const STARTS: usize = 20_000;

/// Short openings for a board that has no built-in ones.
pub fn openings(size: Size, generator: &mut impl Rng) -> Vec<Game> {
    (0..OPENINGS).map(|_| walk(size, size.side().into(), generator)).collect()
}

/// Positions with so many discs. They are set up, unless they must be reached `by_moves` or are too full for that.
pub fn starts(size: Size, discs: usize, by_moves: bool, generator: &mut impl Rng) -> Result<Vec<Game>> {
    let area = size.area() as usize;
    ensure!((4..area).contains(&discs), "--start-discs must be from 4 to {}", area - 1);
    let is_full = |position: &Position| position.empties() as usize == area - discs;
    let sets_up = !by_moves && is_full(&random_start(size, discs as u32, generator));
    let draw = |_| match sets_up {
        true => Game::new(random_start(size, discs as u32, generator)),
        false => walk(size, discs - 4, generator),
    };
    // A pass leaves a game a disc short.
    Ok((0..STARTS).map(draw).filter(|game| is_full(game.position())).collect())
}

fn walk(size: Size, plies: usize, generator: &mut impl Rng) -> Game {
    let mut game = Game::new(Position::start(size));
    for _ in 0..plies {
        if let Some(&played) = game.position().legal_moves().choose(generator) {
            game.play(played).expect("the move is legal");
        }
    }
    game
}
