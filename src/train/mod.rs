//! Makes the evaluation's weights from nothing but the engine's own play.
//!
//! A round has three steps: [`selfplay`] plays and labels games, [`fit`] fits the network to them, and
//! [`probcut`] measures how far searches with it err. All are seeded, and the long ones resume after a kill.

pub mod fit;
mod games;
mod games_file;
mod heads;
pub mod mine;
mod model;
pub mod order;
pub mod probcut;
mod rows;
pub mod selfplay;
pub mod starts;
mod stream;
mod weights_out;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The generator for one item of a seeded job, so that no item depends on those before it.
fn generator(seed: u64, item: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32) ^ item)
}
