//! Positions from seeded random games.

use outflank::rules::{Position, Size};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Every position of one random game, from the start to the end.
pub fn random_game(size: Size, seed: u64) -> Vec<Position> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let next =
        |position: &Position| position.legal_moves().choose(&mut dice).map(|&played| position.play(played).unwrap());
    std::iter::successors(Some(Position::start(size)), next).collect()
}
