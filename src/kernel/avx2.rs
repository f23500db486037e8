//! The AVX2 kernel: one board at a time, with a vector lane for each of the four axes.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use bytemuck::cast;

use super::last_moves::last_five;
use super::lines::{ByLines, LineIndex, Lines, Multiply, tabulate};
use super::rays::RAYS;
use super::{BATCH, ChildBatch, Dense, Kernel, Keys, Order, Row};
use crate::rules::{Board, Eight, Geometry};

const STEPS: [u64; 4] =
    [Eight::AXES[0].0 as u64, Eight::AXES[1].0 as u64, Eight::AXES[2].0 as u64, Eight::AXES[3].0 as u64];
const BETWEEN: [u64; 4] =
    [Eight::AXES[0].1 as u64, Eight::AXES[1].1 as u64, Eight::AXES[2].1 as u64, Eight::AXES[3].1 as u64];

/// Proof that the CPU has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2 {
    has_quick_pext: bool,
}

/// Gathers a line with one instruction. Only an [`Avx2`] token makes one, so it proves BMI2.
#[derive(Clone, Copy)]
struct Pext;

impl LineIndex for Pext {
    #[inline(always)]
    fn index(self, discs: u64, lines: &Lines, axis: usize) -> usize {
        // SAFETY: `self` proves BMI2, and a line's mask has fewer than eight squares.
        unsafe {
            let index = _pext_u64(discs, lines.mask(axis)) as usize;
            std::hint::assert_unchecked(index < 256);
            index
        }
    }

    #[inline(always)]
    fn tables(self) -> &'static [Lines; 64] {
        static TABLES: LazyLock<Box<[Lines; 64]>> = LazyLock::new(|| tabulate(Pext));
        &TABLES
    }
}

/// AMD's and Hygon's CPUs before Zen 3, which are of the families 15h to 18h, run PEXT as slow microcode.
fn has_quick_pext() -> bool {
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
    !(0x15..0x19).contains(&family)
}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then(|| Self { has_quick_pext: has_quick_pext() })
    }

    pub(super) fn prepare(self) {
        _ = if self.has_quick_pext { Pext.tables() } else { Multiply.tables() };
    }

    /// By axis, the squares just past the runs of `other` that start beside `own`.
    #[inline(always)]
    fn run_ends(self, own: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let step = cast(STEPS);
            let double = _mm256_add_epi64(step, step);
            let discs = _mm256_and_si256(other, cast(BETWEEN));
            let up_pairs = _mm256_and_si256(discs, _mm256_sllv_epi64(discs, step));
            let down_pairs = _mm256_srlv_epi64(up_pairs, step);
            let mut up = _mm256_and_si256(discs, _mm256_sllv_epi64(own, step));
            let mut down = _mm256_and_si256(discs, _mm256_srlv_epi64(own, step));
            for (reach, up_over, down_over) in
                [(step, discs, discs), (double, up_pairs, down_pairs), (double, up_pairs, down_pairs)]
            {
                up = _mm256_or_si256(up, _mm256_and_si256(up_over, _mm256_sllv_epi64(up, reach)));
                down = _mm256_or_si256(down, _mm256_and_si256(down_over, _mm256_srlv_epi64(down, reach)));
            }
            _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step))
        }
    }

    #[inline(always)]
    fn flips_by_axis(self, own: __m256i, other: __m256i, square: u32) -> __m256i {
        let rays = &RAYS[square as usize % 64];
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();

            // Upwards, a borrow finds the first square that ends the run.
            let ends = _mm256_andnot_si256(other, cast(rays.up));
            let reached = _mm256_xor_si256(ends, _mm256_add_epi64(ends, cast([-1i64; 4])));
            let reached = _mm256_and_si256(reached, cast(rays.up));
            let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(_mm256_and_si256(reached, own), zero), reached);

            // Downwards, the run is closed if the nearest own disc is a higher bit than the nearest empty square.
            let mut shadow = _mm256_and_si256(own, cast(rays.down));
            let gaps = _mm256_xor_si256(_mm256_andnot_si256(other, cast(rays.down)), shadow);
            let closed = _mm256_cmpgt_epi64(shadow, gaps);
            let mut reach = cast(STEPS);
            for _ in 0..3 {
                shadow = _mm256_or_si256(shadow, _mm256_srlv_epi64(shadow, reach));
                reach = _mm256_add_epi64(reach, reach);
            }
            let down = _mm256_andnot_si256(shadow, _mm256_and_si256(closed, cast(rays.down)));
            _mm256_and_si256(_mm256_or_si256(up, down), other)
        }
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    }
}

impl Kernel for Avx2 {
    type Shape = Eight;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.union(self.run_ends(cast([board.own; 4]), cast([board.other; 4]))) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        self.union(self.flips_by_axis(cast([board.own; 4]), cast([board.other; 4]), square))
    }

    /// The child goes from its flips to its replies without leaving the vector registers.
    #[inline(always)]
    fn expand<const N: usize>(
        self,
        board: Board,
        moves: u64,
        order: &impl Order<Eight, N>,
        batch: &mut ChildBatch<Eight>,
    ) -> Keys {
        let (own, other) = (cast([board.own; 4]), cast([board.other; 4]));
        batch.fill(
            moves,
            order,
            #[inline(always)]
            |square| {
                let by_axis = self.flips_by_axis(own, other, square);
                // SAFETY: `self` proves AVX2.
                let [next_own, next_other] = unsafe {
                    let pairs = _mm256_or_si256(by_axis, _mm256_shuffle_epi32::<0b01_00_11_10>(by_axis));
                    let flips = _mm256_or_si256(pairs, _mm256_permute4x64_epi64::<0b01_00_11_10>(pairs));
                    [
                        _mm256_xor_si256(other, flips),
                        _mm256_xor_si256(_mm256_or_si256(own, cast([1u64 << square; 4])), flips),
                    ]
                };
                let (discs, empty) = (cast::<_, [u64; 4]>(next_other)[0], board.empty() ^ 1 << square);
                (Board { own: !(discs | empty), other: discs }, self.union(self.run_ends(next_own, next_other)) & empty)
            },
        )
    }

    #[inline(always)]
    fn least(self, keys: Keys) -> usize {
        // SAFETY: `self` proves AVX2, which includes SSE4.1.
        unsafe { (_mm_cvtsi128_si32(_mm_minpos_epu16(cast(keys.0))) >> 16) as usize % BATCH }
    }

    #[inline(always)]
    fn stable_discs(self, board: Board) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (step, between) = (cast(STEPS), cast(BETWEEN));
            let (mut open, mut up, mut down, mut reach) = (cast([board.empty(); 4]), between, between, step);
            for _ in 0..3 {
                let above = _mm256_and_si256(up, _mm256_sllv_epi64(open, reach));
                let below = _mm256_and_si256(down, _mm256_srlv_epi64(open, reach));
                open = _mm256_or_si256(open, _mm256_or_si256(above, below));
                up = _mm256_and_si256(up, _mm256_sllv_epi64(up, reach));
                down = _mm256_and_si256(down, _mm256_srlv_epi64(down, reach));
                reach = _mm256_add_epi64(reach, reach);
            }
            let exposed = _mm256_and_si256(open, between);
            let (mut stable, mut grown) = (0, board.other & !self.union(exposed));
            while grown != stable {
                stable = grown;
                let anchors = cast([stable; 4]);
                let anchored = _mm256_or_si256(_mm256_sllv_epi64(anchors, step), _mm256_srlv_epi64(anchors, step));
                grown = board.other & !self.union(_mm256_andnot_si256(anchored, exposed));
            }
            stable
        }
    }

    #[inline(always)]
    fn last_five(self, board: Board, moves: u64, alpha: i32) -> bool {
        if self.has_quick_pext {
            last_five(self, ByLines(Pext), board, moves, alpha)
        } else {
            last_five(self, ByLines(Multiply), board, moves, alpha)
        }
    }

    #[inline(always)]
    fn add_rows(self, left: Row, right: Row) -> Row {
        let (left, right): ([__m256i; 2], [__m256i; 2]) = (cast(left), cast(right));
        // SAFETY: `self` proves AVX2.
        cast(unsafe { [_mm256_adds_epi8(left[0], right[0]), _mm256_adds_epi8(left[1], right[1])] })
    }

    #[inline(always)]
    fn dense<const Q: usize, const N: usize>(self, layer: &Dense<Q, N>, input: &[[u8; 4]; Q]) -> [i32; N] {
        layer.by_groups(
            #[inline(always)]
            |biases, weights| {
                let mut sums: [__m256i; 2] = cast(biases);
                for quad in 0..Q {
                    for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(*weights[quad])) {
                        // SAFETY: `self` proves AVX2.
                        unsafe {
                            // Inputs are at most 127, so these pairs cannot saturate.
                            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(cast(input[quad])), weights);
                            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                        }
                    }
                }
                cast(sums)
            },
        )
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
    }
}
