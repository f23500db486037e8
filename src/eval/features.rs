//! Turns an 8x8 position into the embedding rows that it picks, for the evaluator and the trainer alike.
//!
//! Each of eight patterns is read in four quarter turns as a number in base three. A ninth kind of row
//! describes a quadrant: its empty squares and each side's moves in it. Nothing is kept between positions: an
//! index is a sum over the board's rows, so sixteen table look-ups give all 32 at once.

use std::sync::LazyLock;

use crate::kernel::{INSTANCES, Indices, Kernel, Picks, ROW_CAPACITY, ROW_KINDS, TURNS};
use crate::rules::Board;

/// Squares as `row * 8 + column`, which octal spells as row then column.
const PATTERNS: [&[usize]; ROW_KINDS - 1] = [
    &[0o03, 0o04, 0o02, 0o05, 0o01, 0o06, 0o11, 0o16, 0o00, 0o07], // an edge and its X squares
    &[0o13, 0o14, 0o12, 0o15, 0o10, 0o17, 0o11, 0o16],             // the second row
    &[0o23, 0o24, 0o22, 0o25, 0o21, 0o26, 0o20, 0o27],             // the third row
    &[0o33, 0o34, 0o32, 0o35, 0o31, 0o36, 0o30, 0o37],             // the fourth row
    &[0o22, 0o12, 0o21, 0o02, 0o20, 0o01, 0o10, 0o11, 0o00],       // a corner, three by three
    &[0o33, 0o44, 0o22, 0o55, 0o11, 0o66, 0o00, 0o77],             // the long diagonal
    &[0o34, 0o23, 0o45, 0o12, 0o56, 0o01, 0o67],                   // the diagonal beside it
    &[0o13, 0o14, 0o12, 0o15, 0o03, 0o04, 0o02, 0o05],             // the middle of an edge, two deep
];

/// Moves in a quadrant are counted up to this many.
const MOST_MOVES: u32 = 7;
const QUADRANT_ROWS: usize = 17 * (MOST_MOVES as usize + 1).pow(2);
/// The quadrant of `a1`, then its images under each quarter turn.
const QUADRANTS: [u64; TURNS] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0xF0F0_F0F0 << 32, 0x0F0F_0F0F << 32];

/// The first row of each kind.
const FIRST_ROWS: [u32; ROW_KINDS] = {
    let (mut firsts, mut kind) = ([0; ROW_KINDS], 1);
    while kind < ROW_KINDS {
        firsts[kind] = firsts[kind - 1] + 3u32.pow(PATTERNS[kind - 1].len() as u32);
        kind += 1;
    }
    firsts
};

/// Rows that a position can pick.
pub const ROWS: usize = FIRST_ROWS[ROW_KINDS - 1] as usize + QUADRANT_ROWS;
const _: () = assert!(FIRST_ROWS[ROW_KINDS - 1] as usize + (1 << 16) <= ROW_CAPACITY);

/// A position's index within each kind of row.
#[derive(Clone, Copy)]
pub struct Features {
    patterns: Indices,
    quadrants: [u16; TURNS],
}

impl Picks for Features {
    #[inline(always)]
    fn row(&self, turn: usize, kind: usize) -> usize {
        let index =
            if kind < PATTERNS.len() { self.patterns.0[turn * PATTERNS.len() + kind] } else { self.quadrants[turn] };
        FIRST_ROWS[kind] as usize + usize::from(index)
    }
}

/// What each filling of each row of the board adds to each pattern's index.
pub struct Indexer(Box<[[Indices; 256]; 8]>);

impl Indexer {
    /// The one indexer.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Indexer> = LazyLock::new(Indexer::new);
        &SHARED
    }

    fn new() -> Self {
        let mut rows = Box::new([[Indices([0; INSTANCES]); 256]; 8]);
        for instance in 0..INSTANCES {
            let (turn, pattern) = (instance / PATTERNS.len(), PATTERNS[instance % PATTERNS.len()]);
            for (digit, &square) in (0..).zip(pattern) {
                let (row, column) = (0..turn).fold((square / 8, square % 8), |(row, column), _| (column, 7 - row));
                for filling in (0..256).filter(|filling| filling >> column & 1 == 1) {
                    rows[row][filling].0[instance] += 3u16.pow(digit);
                }
            }
        }
        Self(rows)
    }

    /// The rows that a position picks, given both sides' legal moves.
    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, board: Board, moves: u64, replies: u64) -> Features {
        let mut patterns = Indices([0; INSTANCES]);
        // An opponent's disc is the digit two.
        for discs in [board.other, board.own] {
            patterns = kernel.add_indices(&patterns, &patterns);
            for (row, fillings) in self.0.iter().enumerate() {
                patterns = kernel.add_indices(&patterns, &fillings[usize::from((discs >> (8 * row)) as u8)]);
            }
        }
        let mut quadrants = [0; TURNS];
        for turn in 0..TURNS {
            let count = |squares: u64| (squares & QUADRANTS[turn]).count_ones();
            let with_moves = count(board.empty()) * (MOST_MOVES + 1) + count(moves).min(MOST_MOVES);
            quadrants[turn] = (with_moves * (MOST_MOVES + 1) + count(replies).min(MOST_MOVES)) as u16;
        }
        Features { patterns, quadrants }
    }
}
