//! One labelled self-play game, as the training files hold it, and the samples that it gives.

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::rules::{Board, Score};

const PLIES: usize = 60;
/// Marks a move that the search did not choose.
const EXPLORING: u8 = 0x80;
const NO_MOVE: u8 = 0x7F;

/// A game's moves, passes left out, with the search's score before each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LabelledMoves {
    squares: [u8; PLIES],
    /// For the mover, in hundredths of a disc.
    scores: [i16; PLIES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LabelledGame {
    /// The discs of the side to move and of the other one, as little-endian bitboards.
    start: [[u8; 8]; 2],
    moves: LabelledMoves,
}

/// A position in which the mover has a move. Scores are in discs.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// The score to learn.
    pub target: f32,
    /// The score that the search gave.
    pub searched: f32,
}

impl LabelledGame {
    pub fn new(start: Board) -> Self {
        Self::with_moves(start, LabelledMoves { squares: [NO_MOVE; PLIES], scores: [0; PLIES] })
    }

    pub fn with_moves(start: Board, moves: LabelledMoves) -> Self {
        Self { start: [start.own, start.other].map(u64::to_le_bytes), moves }
    }

    pub fn record(&mut self, ply: usize, square: u32, is_exploring: bool, score: Score) {
        self.moves.squares[ply] = square as u8 | if is_exploring { EXPLORING } else { 0 };
        self.moves.scores[ply] = score.hundredths() as i16;
    }

    /// The positions of the game with their TD(λ) targets: each blends the search's score with a share, `lambda`, of
    /// the next position's target, which carries the exact scores of the end back towards the opening. What follows
    /// an exploring move says nothing about the position before it.
    pub fn samples(&self, lambda: f32) -> Result<Vec<Sample>> {
        let (LabelledMoves { squares, scores }, [own, other]) = (&self.moves, self.start.map(u64::from_le_bytes));
        let (mut samples, mut board) = (Vec::with_capacity(PLIES), Board { own, other });
        ensure!(own & other == 0 && board.empties() as usize <= PLIES, "a game starts from an impossible board");
        for (&square, &score) in squares.iter().zip(scores).take_while(|&(&square, _)| square != NO_MOVE) {
            if board.moves() == 0 {
                board = board.pass();
            }
            let (square, searched) = (u32::from(square & !EXPLORING), f32::from(score) / 100.0);
            ensure!(square < 64 && board.moves() >> square & 1 == 1, "a game holds an illegal move");
            samples.push(Sample { board, target: searched, searched });
            board = board.play(square);
        }
        for ply in (1..samples.len()).rev().filter(|ply| squares[ply - 1] & EXPLORING == 0) {
            let (next, sample) = (samples[ply], &mut samples[ply - 1]);
            // A mover's discs all survive the move, so they tell whether the turn changed hands.
            let changed_hands = sample.board.own & !next.board.other == 0;
            sample.target += lambda * (if changed_hands { -next.target } else { next.target } - sample.target);
        }
        Ok(samples)
    }
}
