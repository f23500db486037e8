//! Pattern indices without tables: with the board spread to a byte a square, one permutation fetches a digit for
//! every byte of 32 indices.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx512;
use crate::kernel::patterns::{AROUND_CORNER, BYTE_DIGITS, DISC_PATTERNS, Picks, SQUARES, TURNS, turned};
use crate::rules::Board;

/// A square for each byte or bit of a result, and the set of those that have one.
#[derive(Clone, Copy)]
struct Sources {
    squares: [u8; 64],
    used: u64,
}

impl Sources {
    const NONE: Self = Self { squares: [0; 64], used: 0 };

    const fn set(&mut self, place: usize, square: usize) {
        self.squares[place] = square as u8;
        self.used |= 1 << place;
    }
}

/// By digit within a byte, then by vector of [`Picks`].
const DIGITS: [[Sources; 2]; BYTE_DIGITS] = {
    let (mut sources, mut index) = ([[Sources::NONE; 2]; BYTE_DIGITS], 0);
    while index < DISC_PATTERNS * TURNS {
        let (squares, mut digit) = (SQUARES[index / TURNS], 0);
        while digit < squares.len() {
            let byte = 2 * index + digit / BYTE_DIGITS;
            sources[digit % BYTE_DIGITS][byte / 64].set(byte % 64, turned(squares[digit], index % TURNS));
            digit += 1;
        }
        index += 1;
    }
    sources
};

const MOVE_BITS: Sources = {
    let (mut sources, mut at) = (Sources::NONE, 0);
    while at < AROUND_CORNER.len() * TURNS {
        sources.set(at % TURNS * 16 + at / TURNS, turned(AROUND_CORNER[at / TURNS], at % TURNS));
        at += 1;
    }
    sources
};

#[inline(always)]
pub fn picks(_: Avx512, board: Board, moves: u64, replies: u64) -> Picks {
    // SAFETY: the kernel proves AVX-512 BW, VBMI and BITALG.
    unsafe {
        let mut digits = _mm512_mask_mov_epi8(_mm512_maskz_set1_epi8(board.own, 1), board.other, _mm512_set1_epi8(2));
        let mut indices = [_mm512_setzero_si512(); 2];
        for sources in &DIGITS {
            for (sum, Sources { squares, used }) in indices.iter_mut().zip(sources) {
                *sum = _mm512_add_epi8(*sum, _mm512_maskz_permutexvar_epi8(*used, cast(*squares), digits));
            }
            digits = _mm512_add_epi8(digits, _mm512_add_epi8(digits, digits));
        }
        let mut picks: Picks = cast(indices);
        for (pick, squares) in picks.0[DISC_PATTERNS..].iter_mut().zip([moves, replies]) {
            *pick =
                cast(_mm512_mask_bitshuffle_epi64_mask(MOVE_BITS.used, cast([squares; 8]), cast(MOVE_BITS.squares)));
        }
        picks
    }
}
