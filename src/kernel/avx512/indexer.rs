//! Feature indices without tables: with the board spread to a byte a square, one permutation fetches a digit for
//! every byte of 32 indices.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx512;
use crate::kernel::indexer::{BYTE_DIGITS, DISC_PATTERNS, Features, TURNS, turned};
use crate::rules::Board;

/// A square for each byte or bit of a result, and the set of those that have one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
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

pub struct Permutations {
    /// By digit within a byte, then by vector of [`Features`].
    digits: [[Sources; 2]; BYTE_DIGITS],
    move_bits: Sources,
}

impl Permutations {
    pub const fn new(discs: &[&[usize]; DISC_PATTERNS], moves: &[usize]) -> Self {
        let (mut digits, mut index) = ([[Sources::NONE; 2]; BYTE_DIGITS], 0);
        while index < DISC_PATTERNS * TURNS {
            let (squares, mut digit) = (discs[index / TURNS], 0);
            while digit < squares.len() {
                let byte = 2 * index + digit / BYTE_DIGITS;
                digits[digit % BYTE_DIGITS][byte / 64].set(byte % 64, turned(squares[digit], index % TURNS));
                digit += 1;
            }
            index += 1;
        }
        let (mut move_bits, mut at) = (Sources::NONE, 0);
        while at < moves.len() * TURNS {
            move_bits.set(at % TURNS * 16 + at / TURNS, turned(moves[at / TURNS], at % TURNS));
            at += 1;
        }
        Self { digits, move_bits }
    }

    #[inline(always)]
    pub(super) fn features(&self, _: Avx512, board: Board, moves: u64, replies: u64) -> Features {
        // SAFETY: the kernel proves AVX-512 BW, VBMI and BITALG.
        unsafe {
            let own = _mm512_maskz_set1_epi8(board.own, 1);
            let mut digits = _mm512_mask_mov_epi8(own, board.other, _mm512_set1_epi8(2));
            let mut indices = [_mm512_setzero_si512(); 2];
            for sources in &self.digits {
                for (sum, Sources { squares, used }) in indices.iter_mut().zip(sources) {
                    *sum = _mm512_add_epi8(*sum, _mm512_maskz_permutexvar_epi8(*used, cast(*squares), digits));
                }
                digits = _mm512_add_epi8(digits, _mm512_add_epi8(digits, digits));
            }
            let (mut features, Sources { squares, used }): (Features, _) = (cast(indices), self.move_bits);
            for (index, set) in features.0[DISC_PATTERNS..].iter_mut().zip([moves, replies]) {
                *index = cast(_mm512_mask_bitshuffle_epi64_mask(used, cast([set; 8]), cast(squares)));
            }
            features
        }
    }
}
