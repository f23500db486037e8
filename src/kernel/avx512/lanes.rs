//! Eight bitboards in one register, with ordinary operators.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use bytemuck::cast;

use super::Avx512;
use crate::rules::Sets;

/// Eight words. A value can only be made from an [`Avx512`] token, so having one proves the CPU's features.
#[derive(Clone, Copy)]
pub struct Lanes(pub(super) __m512i);

/// Wraps intrinsics, whose only requirement is the features that a `Lanes` proves, as safe methods.
macro_rules! methods {
    ($($(#[$doc:meta])* $access:vis fn $name:ident($this:ident $(, $argument:ident: $kind:ty)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $access fn $name($this $(, $argument: $kind)*) -> $result {
            // SAFETY: `self` proves the CPU features, and none of these intrinsics touches memory.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident::$name:ident => $intrinsic:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;
            methods! { fn $name(self, right: Self) -> Self { Self($intrinsic(self.0, right.0)) } }
        }
    )*};
}

operators! {
    BitAnd::bitand => _mm512_and_si512, BitOr::bitor => _mm512_or_si512, BitXor::bitxor => _mm512_xor_si512,
    Add::add => _mm512_add_epi64, Sub::sub => _mm512_sub_epi64,
    Shl::shl => _mm512_sllv_epi64, Shr::shr => _mm512_srlv_epi64
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(cast([u64::MAX; 8]))
    }
}

impl Shl<u32> for Lanes {
    type Output = Self;
    methods! { fn shl(self, by: u32) -> Self { self << Self(_mm512_set1_epi64(by.into())) } }
}

impl Shr<u32> for Lanes {
    type Output = Self;
    methods! { fn shr(self, by: u32) -> Self { self >> Self(_mm512_set1_epi64(by.into())) } }
}

impl Sets<u64> for Lanes {
    methods! {
        fn within(self, mask: u64) -> Self { self & Self(_mm512_set1_epi64(mask as i64)) }

    }
}

impl Avx512 {
    #[inline(always)]
    pub(super) fn lanes(self, words: [u64; 8]) -> Lanes {
        Lanes(cast(words))
    }

    #[inline(always)]
    pub(super) fn splat(self, word: u64) -> Lanes {
        self.lanes([word; 8])
    }

    /// The indices of the lowest eight squares of a set, then zeros.
    #[inline(always)]
    pub(super) fn indices(self, squares: u64) -> Lanes {
        // SAFETY: `self` proves AVX-512.
        Lanes(unsafe { _mm512_cvtepu8_epi64(self.index_bytes(squares)) })
    }

    /// The indices of the lowest four squares of each set.
    #[inline(always)]
    pub(super) fn indices_by_half(self, [low, high]: [u64; 2]) -> Lanes {
        // SAFETY: `self` proves AVX-512.
        Lanes(unsafe { _mm512_cvtepu8_epi64(_mm_unpacklo_epi32(self.index_bytes(low), self.index_bytes(high))) })
    }

    #[inline(always)]
    fn index_bytes(self, squares: u64) -> __m128i {
        let all: [u8; 64] = const {
            let (mut all, mut index) = ([0; 64], 0);
            while index < 64 {
                all[index] = index as u8;
                index += 1;
            }
            all
        };
        // SAFETY: `self` proves AVX-512 VBMI2.
        unsafe { _mm512_castsi512_si128(_mm512_maskz_compress_epi8(squares, cast(all))) }
    }
}

impl Lanes {
    #[inline(always)]
    pub fn words(self) -> [u64; 8] {
        cast(self.0)
    }

    methods! {
        pub fn leading_zeros(self) -> Self { Self(_mm512_lzcnt_epi64(self.0)) }
        /// For each lane, the word of `table` that its low three bits name.
        pub fn look_up(self, table: [u64; 8]) -> Self { Self(_mm512_permutexvar_epi64(self.0, cast(table))) }
        /// The lanes that share a bit with `other`.
        pub fn meets(self, other: Self) -> u8 { _mm512_test_epi64_mask(self.0, other.0) }
        /// `self | other` in the chosen lanes and `self` in the rest.
        pub fn or_where(self, chosen: u8, other: Self) -> Self {
            Self(_mm512_mask_or_epi64(self.0, chosen, self.0, other.0))
        }
        pub fn count_ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        pub fn rotate_left(self, by: Self) -> Self { Self(_mm512_rolv_epi64(self.0, by.0)) }
        /// For each lane, the word of `low` and then `high` that its low four bits name.
        pub fn look_up_wide(self, low: [u64; 8], high: [u64; 8]) -> Self {
            Self(_mm512_permutex2var_epi64(cast(low), self.0, cast(high)))
        }
        /// Each lane swapped with the one whose number differs in the bits of `bits`.
        pub fn swapped(self, bits: u64) -> Self {
            let sources = _mm512_xor_si512(cast([0u64, 1, 2, 3, 4, 5, 6, 7]), cast([bits; 8]));
            Self(_mm512_permutexvar_epi64(sources, self.0))
        }
        /// The lanes that are greater than `other`'s, as signed numbers.
        pub fn exceeds(self, other: Self) -> u8 { _mm512_cmpgt_epi64_mask(self.0, other.0) }
        /// `other` in the chosen lanes and `self` in the rest.
        pub fn replace(self, chosen: u8, other: Self) -> Self { Self(_mm512_mask_blend_epi64(chosen, self.0, other.0)) }
        /// The lesser of the two in the chosen lanes and `self` in the rest.
        pub fn min_where(self, chosen: u8, other: Self) -> Self {
            Self(_mm512_mask_min_epi64(self.0, chosen, self.0, other.0))
        }
        pub fn add_bytes(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        pub fn saturating_sub_bytes(self, other: Self) -> Self { Self(_mm512_subs_epu8(self.0, other.0)) }
        /// Sets bit `i` of each byte to the parity of its overlap with byte `7 - i` of `matrix`.
        pub fn times_matrix(self, matrix: Self) -> Self { Self(_mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrix.0)) }
        /// Reverses the bits of each chosen byte.
        pub fn reverse_bits_in(self, chosen: u64) -> Self {
            Self(_mm512_mask_gf2p8affine_epi64_epi8::<0>(self.0, chosen, self.0, cast([0x8040_2010_0804_0201_u64; 8])))
        }
        /// Replaces each chosen byte by the eight bits of `source` that start at its byte of `offsets`.
        pub fn with_bytes_of(self, chosen: u64, source: Self, offsets: Self) -> Self {
            Self(_mm512_mask_multishift_epi64_epi8(self.0, chosen, offsets.0, source.0))
        }
    }
}
