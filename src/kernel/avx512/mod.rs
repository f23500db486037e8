//! The AVX-512 kernel, for Ice Lake, Zen 4 and later. Where it can, it gives each lane a board of its own, so
//! that all the children of a position are made at once and without a branch.

mod indexer;
mod lanes;

use std::arch::x86_64::*;

use bytemuck::cast;
pub use indexer::Permutations;
use lanes::Lanes;

use super::avx2::Avx2;
use super::indexer::{Features, Indexer};
use super::rays::RAYS;
use super::{ChildBatch, Dense, Kernel, Keys, Order, Row};
use crate::rules::{Board, Eight, Geometry, moves_of};

/// Proof that the CPU has AVX-512 with its byte, bit-count and dot-product extensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(pub(super) Avx2);

/// Keeps the features that are detected and those that are compiled for in one list.
macro_rules! features {
    ($($feature:tt),*) => {
        impl Avx512 {
            pub fn detect() -> Option<Self> {
                Avx2::detect().filter(|_| $(is_x86_feature_detected!($feature))&&*).map(Self)
            }
        }

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        $(#[target_feature(enable = $feature)])*
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}
features!(
    "avx512f",
    "avx512bw",
    "avx512cd",
    "avx512dq",
    "avx512vl",
    "avx512vbmi",
    "avx512vbmi2",
    "avx512vnni",
    "avx512vpopcntdq",
    "avx512bitalg"
);

impl Avx512 {
    /// Plays on each lane's square, and gives the discs of the next side to move and of the other one.
    #[inline(always)]
    fn play_across(self, own: Lanes, other: Lanes, squares: Lanes) -> (Lanes, Lanes) {
        const fn beside(right: bool) -> [u64; 8] {
            let (mut sides, mut column) = ([0; 8], 0);
            while column < 8 {
                let row: u8 = if right { 0xFE << column } else { 0x7F >> (7 - column) };
                sides[column] = row as u64 * Eight::FIRST_COLUMN as u64;
                column += 1;
            }
            sides
        }
        let right = squares.look_up(const { beside(true) });
        let left = squares.look_up(const { beside(false) });
        let all = self.splat(u64::MAX);
        let (mut up, mut down) = (self.splat(0), self.splat(0));
        // Each ray is one from a corner, moved to the square and cut off where it would wrap.
        for (from_a1, up_side, down_side) in [
            (0xFE_u64, right, left),
            (0x0101_0101_0101_0100, all, all),
            (0x0002_0408_1020_4080, left, right),
            (0x8040_2010_0804_0200, right, left),
        ] {
            let ray = self.splat(from_a1) << squares & up_side;
            let ends = ray & !other;
            let reached = (ends ^ (ends + all)) & ray;
            up = up.or_where(reached.meets(own), reached);

            let ray = self.splat(from_a1.reverse_bits()) >> (squares ^ self.splat(63)) & down_side;
            let reached = ray & !(self.splat(u64::MAX >> 1) >> (ray & !other).leading_zeros());
            down = down.or_where(reached.meets(own), reached);
        }
        (other & !(up | down), own | (up | down) | self.splat(1) << squares)
    }
}

impl Kernel for Avx512 {
    type Shape = Eight;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features that `compiled` asks for.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        let rays = &RAYS[square as usize % 64];
        // SAFETY: `self` proves AVX-512 CD and VL.
        unsafe {
            let (own, other) = (cast([board.own; 4]), cast([board.other; 4]));
            let ends = _mm256_andnot_si256(other, cast(rays.up));
            let up = _mm256_and_si256(_mm256_xor_si256(ends, _mm256_add_epi64(ends, cast([-1i64; 4]))), cast(rays.up));
            let ends = _mm256_andnot_si256(other, cast(rays.down));
            let down =
                _mm256_andnot_si256(_mm256_srlv_epi64(cast([i64::MAX; 4]), _mm256_lzcnt_epi64(ends)), cast(rays.down));
            let flips = _mm256_maskz_mov_epi64(_mm256_test_epi64_mask(up, own), up);
            self.0.union(_mm256_mask_or_epi64(flips, _mm256_test_epi64_mask(down, own), flips, down)) & board.other
        }
    }

    #[inline(always)]
    fn expand<const N: usize>(
        self,
        board: Board,
        moves: u64,
        order: &impl Order<Eight, N>,
        batch: &mut ChildBatch<Eight>,
    ) -> Keys {
        let (own, other) = self.play_across(self.splat(board.own), self.splat(board.other), self.indices(moves));
        let (replies, lanes) = (moves_of::<Eight, _>(own, other), ((1u32 << moves.count_ones()) - 1) as u8);
        *batch = ChildBatch { own: own.words(), other: other.words(), replies: replies.words() };
        let (sets, weights) = (order.sets(other, replies), order.weights());
        let mut sums = [self.splat(Keys::MIDDLE.into()).0, self.splat(0).0, self.splat(0).0, self.splat(0).0];
        // SAFETY: `self` proves AVX-512 VNNI.
        unsafe {
            for at in 0..N {
                sums[at % 4] =
                    _mm512_dpwssd_epi32(sums[at % 4], sets[at].count_ones().0, _mm512_set1_epi32(weights[at]));
            }
            let keys = (Lanes(sums[0]) + Lanes(sums[1])) + (Lanes(sums[2]) + Lanes(sums[3]));
            Keys(cast(_mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), lanes, keys.0)))
        }
    }

    #[inline(always)]
    fn last_five(self, board: Board, moves: u64, alpha: i32) -> bool {
        self.0.last_five(board, moves, alpha)
    }

    #[inline(always)]
    fn least(self, keys: Keys) -> usize {
        self.0.least(keys)
    }

    #[inline(always)]
    fn stable_discs(self, board: Board) -> u64 {
        self.0.stable_discs(board)
    }

    #[inline(always)]
    fn features(self, indexer: &Indexer, board: Board, moves: u64, replies: u64) -> Features {
        indexer.permutations.features(self, board, moves, replies)
    }

    #[inline(always)]
    fn add_rows(self, left: Row, right: Row) -> Row {
        // SAFETY: `self` proves AVX-512 BW.
        cast(unsafe { _mm512_adds_epi8(cast(left), cast(right)) })
    }

    #[inline(always)]
    fn dense<const Q: usize, const N: usize>(self, layer: &Dense<Q, N>, input: &[[u8; 4]; Q]) -> [i32; N] {
        layer.by_groups(
            #[inline(always)]
            |biases, weights| {
                // Four running sums keep the multiplier busy.
                let mut sums: [__m512i; 4] = cast([biases, [0; _], [0; _], [0; _]]);
                // SAFETY: `self` proves AVX-512 VNNI.
                unsafe {
                    for quad in 0..Q {
                        let inputs = _mm512_set1_epi32(cast(input[quad]));
                        sums[quad % 4] = _mm512_dpbusd_epi32(sums[quad % 4], inputs, cast(*weights[quad]));
                    }
                    cast(_mm512_add_epi32(_mm512_add_epi32(sums[0], sums[1]), _mm512_add_epi32(sums[2], sums[3])))
                }
            },
        )
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        self.0.prefetch(place);
    }
}
