//! The patterns that the network reads, and where each one's rows lie in the embedding table.
//!
//! Twelve read the discs, and two read each side's legal moves around a corner. Each is read in four quarter turns.

pub use crate::kernel::indexer::TURNS;
use crate::kernel::indexer::{self, DISC_PATTERNS, Indexer};

pub const PATTERNS: usize = DISC_PATTERNS + 2;

/// Squares as `row * 8 + column`, which octal spells as row then column. Every pattern is its own mirror image.
const OVER_DISCS: [&[usize]; DISC_PATTERNS] = [
    &[0o03, 0o04, 0o02, 0o05, 0o01, 0o06, 0o11, 0o16, 0o00, 0o07], // an edge and its X squares
    &[0o13, 0o14, 0o12, 0o15, 0o10, 0o17, 0o11, 0o16],             // the second row
    &[0o13, 0o14, 0o12, 0o15, 0o03, 0o04, 0o02, 0o05],             // the middle of the first two rows,
    &[0o23, 0o24, 0o22, 0o25, 0o13, 0o14, 0o12, 0o15],             // of the second and third,
    &[0o33, 0o34, 0o32, 0o35, 0o23, 0o24, 0o22, 0o25],             // and of the third and fourth
    &[0o12, 0o21, 0o03, 0o30, 0o02, 0o20, 0o01, 0o10, 0o11, 0o00], // a corner's triangle
    &[0o22, 0o12, 0o21, 0o02, 0o20, 0o01, 0o10, 0o11, 0o00],       // a corner, three by three,
    &[0o33, 0o23, 0o32, 0o22, 0o13, 0o31, 0o12, 0o21, 0o11],       // and the same one square further in
    &[0o33, 0o44, 0o22, 0o55, 0o11, 0o01, 0o10, 0o00, 0o66],       // the long diagonal from a corner's C squares
    &[0o34, 0o23, 0o45, 0o12, 0o56, 0o01, 0o67],                   // the diagonal of seven
    &[0o24, 0o35, 0o13, 0o46, 0o02, 0o57, 0o25, 0o14, 0o36],       // that of six, with the middle of the next
    &[0o22, 0o31, 0o13, 0o04, 0o40, 0o12, 0o21, 0o03, 0o30],       // those of five and four
];
const OVER_MOVES: &[usize] = &[0o00, 0o01, 0o10, 0o11, 0o02, 0o20, 0o12, 0o21, 0o03, 0o30, 0o13, 0o31, 0o22];

pub static INDEXER: Indexer = Indexer::new(&OVER_DISCS, OVER_MOVES);

/// A pattern's squares, lowest digit first.
pub const fn squares(pattern: usize) -> &'static [usize] {
    if pattern < DISC_PATTERNS { OVER_DISCS[pattern] } else { OVER_MOVES }
}

/// The number of values that a pattern's digits take.
pub const fn radix(pattern: usize) -> usize {
    if pattern < DISC_PATTERNS { 3 } else { 2 }
}

/// What a one in a digit adds to a pattern's index.
pub const fn place_value(pattern: usize, digit: usize) -> usize {
    if pattern < DISC_PATTERNS { indexer::place_value(digit) } else { 1 << digit }
}

/// The first embedding row of each pattern.
pub const FIRST_ROWS: [usize; PATTERNS] = {
    let (mut firsts, mut pattern) = ([0; PATTERNS], 0);
    while pattern + 1 < PATTERNS {
        firsts[pattern + 1] = firsts[pattern] + radix(pattern) * place_value(pattern, squares(pattern).len() - 1);
        pattern += 1;
    }
    firsts
};

/// Room in the embedding table: any index fits after any pattern's first row, so that no bounds check is needed.
pub const ROW_CAPACITY: usize = FIRST_ROWS[PATTERNS - 1] + (1 << u16::BITS);
