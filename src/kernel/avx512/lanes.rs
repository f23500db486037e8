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
        fn first(self) -> Self { self & (Self(_mm512_setzero_si512()) - self) }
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
        let all: [u8; 64] = const {
            let (mut all, mut index) = ([0; 64], 0);
            while index < 64 {
                all[index] = index as u8;
                index += 1;
            }
            all
        };
        // SAFETY: `self` proves AVX-512 VBMI2.
        Lanes(unsafe { _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(squares, cast(all)))) })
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
    }
}
