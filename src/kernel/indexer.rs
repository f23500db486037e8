//! Reads patterns of squares on an 8x8 board as numbers, each pattern in all four quarter turns.
//!
//! A pattern over the discs takes a square to a digit in base three, and one over a side's legal moves takes a square
//! to a bit. Which squares they read is the caller's choice. Nothing is kept between positions.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use crate::rules::Board;

/// Quarter turns of the board.
pub const TURNS: usize = 4;
/// The patterns that one call reads: those over the discs, then the one over each side's moves.
pub const DISC_PATTERNS: usize = 12;
/// Five digits fill the low byte of an index, and the rest its high byte.
pub(super) const BYTE_DIGITS: usize = 5;

/// What a one in a digit adds to the index of a pattern over the discs.
pub const fn place_value(digit: usize) -> usize {
    3usize.pow((digit % BYTE_DIGITS) as u32) << (digit / BYTE_DIGITS * 8)
}

/// Where a square lands after some quarter turns.
pub const fn turned(square: usize, turns: usize) -> usize {
    if turns == 0 { square } else { turned(square % 8 * 8 + 7 - square / 8, turns - 1) }
}

/// A position's feature indices by pattern and turn, padded to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Features(pub [[u16; TURNS]; (DISC_PATTERNS + 2).next_power_of_two()]);

/// The tables with which each kernel reads one choice of patterns.
pub struct Indexer {
    discs: Terms<{ DISC_PATTERNS * TURNS }>,
    moves: Terms<TURNS>,
    #[cfg(target_arch = "x86_64")]
    pub(super) permutations: super::avx512::Permutations,
}

impl Indexer {
    /// A pattern has at most ten squares over the discs, or sixteen over the moves.
    pub const fn new(discs: &[&[usize]; DISC_PATTERNS], moves: &[usize]) -> Self {
        Self {
            discs: Terms::new(discs, true),
            moves: Terms::new(&[moves], false),
            #[cfg(target_arch = "x86_64")]
            permutations: super::avx512::Permutations::new(discs, moves),
        }
    }

    #[inline(always)]
    pub(super) fn features(&self, board: Board, moves: u64, replies: u64) -> Features {
        let (own, other) = (self.discs.sum(board.own), self.discs.sum(board.other));
        let mut features = Features::zeroed();
        for (at, index) in features.0[..DISC_PATTERNS].as_flattened_mut().iter_mut().enumerate() {
            *index = own[at] + 2 * other[at];
        }
        (features.0[DISC_PATTERNS], features.0[DISC_PATTERNS + 1]) = (self.moves.sum(moves), self.moves.sum(replies));
        features
    }
}

/// What each filling of each row of the board adds to the indices of some patterns, in all their turns.
#[repr(align(64))]
struct Terms<const INDICES: usize>([[[u16; INDICES]; 256]; 8]);

impl<const INDICES: usize> Terms<INDICES> {
    const fn new(patterns: &[&[usize]], is_ternary: bool) -> Self {
        let (mut terms, mut index) = ([[[0; INDICES]; 256]; 8], 0);
        while index < INDICES {
            let (squares, mut digit) = (patterns[index / TURNS], 0);
            while digit < squares.len() {
                let square = turned(squares[digit], index % TURNS);
                let (value, mut filling) = (if is_ternary { place_value(digit) } else { 1 << digit }, 0);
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
