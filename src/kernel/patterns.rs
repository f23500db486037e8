//! The patterns that the network reads, and the embedding rows that an 8x8 position picks through them.
//!
//! Each pattern is read in four quarter turns. Twelve read the discs, a square to a digit in base three, and two
//! read each side's legal moves around a corner, a square to a bit. Nothing is kept between positions.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use crate::rules::Board;

/// Quarter turns of the board.
pub const TURNS: usize = 4;
pub const DISC_PATTERNS: usize = 12;
pub const PATTERNS: usize = DISC_PATTERNS + 2;
/// Five digits fill the low byte of an index, and the rest its high byte.
pub(super) const BYTE_DIGITS: usize = 5;

pub(super) const AROUND_CORNER: &[usize] =
    &[0o00, 0o01, 0o10, 0o11, 0o02, 0o20, 0o12, 0o21, 0o03, 0o30, 0o13, 0o31, 0o22];

/// Squares as `row * 8 + column`, which octal spells as row then column. Every pattern is its own mirror image.
pub const SQUARES: [&[usize]; PATTERNS] = [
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
    AROUND_CORNER,                                                 // the mover's moves
    AROUND_CORNER,                                                 // the opponent's moves
];

/// The number of values that a pattern's digits take.
pub const fn radix(pattern: usize) -> usize {
    if pattern < DISC_PATTERNS { 3 } else { 2 }
}

/// What a one in a digit adds to a pattern's index.
pub const fn place_value(pattern: usize, digit: usize) -> usize {
    if pattern < DISC_PATTERNS {
        3usize.pow((digit % BYTE_DIGITS) as u32) << (digit / BYTE_DIGITS * 8)
    } else {
        1 << digit
    }
}

/// Where a square lands after some quarter turns.
pub const fn turned(square: usize, turns: usize) -> usize {
    if turns == 0 { square } else { turned(square % 8 * 8 + 7 - square / 8, turns - 1) }
}

/// The first embedding row of each pattern.
pub const FIRST_ROWS: [usize; PATTERNS] = {
    let (mut firsts, mut pattern) = ([0; PATTERNS], 0);
    while pattern + 1 < PATTERNS {
        firsts[pattern + 1] = firsts[pattern] + radix(pattern) * place_value(pattern, SQUARES[pattern].len() - 1);
        pattern += 1;
    }
    firsts
};

/// Room in the embedding table: any index fits after any pattern's first row, so that no bounds check is needed.
pub const ROW_CAPACITY: usize = FIRST_ROWS[PATTERNS - 1] + (1 << u16::BITS);

/// A position's index in each pattern and turn, padded to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Picks(pub(super) [[u16; TURNS]; PATTERNS.next_power_of_two()]);

impl Picks {
    /// The embedding row that a pattern picks in one turn.
    #[inline(always)]
    pub fn row(&self, pattern: usize, turn: usize) -> usize {
        FIRST_ROWS[pattern] + usize::from(self.0[pattern][turn])
    }
}

/// What each filling of each row of the board adds to the indices of some patterns, in all their turns.
#[repr(align(64))]
struct Terms<const INDICES: usize>([[[u16; INDICES]; 256]; 8]);

static DISC_TERMS: Terms<{ DISC_PATTERNS * TURNS }> = Terms::new(0);
static MOVE_TERMS: Terms<TURNS> = Terms::new(DISC_PATTERNS);

impl<const INDICES: usize> Terms<INDICES> {
    const fn new(first_pattern: usize) -> Self {
        let (mut terms, mut index) = ([[[0; INDICES]; 256]; 8], 0);
        while index < INDICES {
            let (pattern, mut digit) = (first_pattern + index / TURNS, 0);
            while digit < SQUARES[pattern].len() {
                let (square, value) = (turned(SQUARES[pattern][digit], index % TURNS), place_value(pattern, digit));
                let mut filling = 0;
                while filling < 256 {
                    terms[square / 8][filling][index] += ((filling >> (square % 8) & 1) * value) as u16;
                    filling += 1;
                }
                digit += 1;
            }
            index += 1;
        }
        Self(terms)
    }

    /// The indices if the given squares were ones and all others zeros.
    #[inline(always)]
    fn sum(&self, squares: u64) -> [u16; INDICES] {
        let terms: [&[u16; INDICES]; 8] = from_fn(|row| &self.0[row][usize::from((squares >> (8 * row)) as u8)]);
        let mut sums = [0; INDICES];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = terms.iter().map(|term| term[index]).sum();
        }
        sums
    }
}

#[inline(always)]
pub(super) fn picks(board: Board, moves: u64, replies: u64) -> Picks {
    let (own, other) = (DISC_TERMS.sum(board.own), DISC_TERMS.sum(board.other));
    let mut picks = Picks::zeroed();
    for (index, pick) in picks.0[..DISC_PATTERNS].as_flattened_mut().iter_mut().enumerate() {
        *pick = own[index] + 2 * other[index];
    }
    (picks.0[DISC_PATTERNS], picks.0[DISC_PATTERNS + 1]) = (MOVE_TERMS.sum(moves), MOVE_TERMS.sum(replies));
    picks
}
