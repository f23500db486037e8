//! Games and a command runner for the tests of records, solving, reviews and the book.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::Write;
use std::process::{Command, Stdio};

use outflank::rules::{Game, Position, Size};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Black must pass after these moves.
pub const EARLY_PASS: &str = "d3c3b3b2f5a3a1c1";
/// 13-0 on the board, and officially 64-0.
pub const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

pub fn game(transcript: &str) -> Game {
    Game::from_transcript(Size::Eight, transcript).unwrap()
}

/// Random play until this many squares are empty or the game is over.
pub fn random_game(start: Position, empties: u32, seed: u64) -> Game {
    let (mut game, mut generator) = (Game::new(start), Xoshiro256PlusPlus::seed_from_u64(seed));
    while game.position().empties() > empties
        && let Some(&played) = game.position().legal_moves().choose(&mut generator)
    {
        game.play(played).unwrap();
    }
    game
}

/// The final margin for the side to move, by plain minimax.
pub fn minimax(position: &Position) -> i32 {
    let scores = position.legal_moves().into_iter().map(|played| -minimax(&position.play(played).unwrap()));
    scores.max().unwrap_or_else(|| position.final_margin(position.turn()))
}

pub struct Run {
    pub succeeded: bool,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the engine to its end.
pub fn outflank(args: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let piped = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { succeeded: done.status.success(), output, errors }
}
