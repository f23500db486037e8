//! The NEON kernel. One lane holds the board and the other holds it turned half round, so that code which only
//! shifts and borrows upwards covers all eight directions.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;

use super::rays::RAYS;
use super::{Dense, Kernel, Row};
use crate::rules::{Board, Eight, Geometry};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon {
    has_dot_product: bool,
}

impl Neon {
    pub fn detect() -> Option<Self> {
        let has_dot_product = is_aarch64_feature_detected!("dotprod");
        is_aarch64_feature_detected!("neon").then_some(Self { has_dot_product })
    }

    /// Adds to each sum the dot product of four weights and four inputs.
    #[inline(always)]
    fn add_dot_products(self, mut sums: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
        if self.has_dot_product {
            // SAFETY: the CPU has the instruction, which touches only these registers. Its intrinsic is unstable.
            unsafe {
                asm!(
                    ".arch_extension dotprod",
                    "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                    inout(vreg) sums, in(vreg) weights, in(vreg) inputs,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            return sums;
        }
        // SAFETY: `self` proves NEON.
        unsafe {
            let low = vmull_s8(vget_low_s8(weights), vget_low_s8(inputs));
            vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(weights, inputs)))
        }
    }

    #[inline(always)]
    fn dense_sums<const Q: usize, const N: usize>(self, layer: &Dense<Q, N>, input: &[[u8; 4]; Q]) -> [i32; N] {
        layer.by_groups(
            #[inline(always)]
            |biases, weights| {
                let mut sums: [int32x4_t; 4] = cast(biases);
                for quad in 0..Q {
                    // Inputs are at most 127, so they are also signed bytes and a pair of products fits 16 bits.
                    let inputs: int8x16_t = cast([input[quad]; 4]);
                    for (sum, weights) in sums.iter_mut().zip(cast::<_, [int8x16_t; 4]>(*weights[quad])) {
                        *sum = self.add_dot_products(*sum, weights, inputs);
                    }
                }
                cast(sums)
            },
        )
    }
}

#[inline(always)]
fn both_ways(squares: u64) -> uint64x2_t {
    cast([squares, squares.reverse_bits()])
}

#[inline(always)]
fn union(lanes: uint64x2_t) -> u64 {
    let [upright, turned]: [u64; 2] = cast(lanes);
    upright | turned.reverse_bits()
}

impl Kernel for Neon {
    type Shape = Eight;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves NEON.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (own, other) = (both_ways(board.own), both_ways(board.other));
        // SAFETY: `self` proves NEON.
        unsafe {
            let mut beyond = vdupq_n_u64(0);
            for (step, between) in Eight::AXES {
                let (step, double) = (vdupq_n_s64(step.into()), vdupq_n_s64((2 * step).into()));
                let discs = vandq_u64(other, vdupq_n_u64(between as u64));
                let pairs = vandq_u64(discs, vshlq_u64(discs, step));
                let mut run = vandq_u64(discs, vshlq_u64(own, step));
                for (reach, over) in [(step, discs), (double, pairs), (double, pairs)] {
                    run = vorrq_u64(run, vandq_u64(over, vshlq_u64(run, reach)));
                }
                beyond = vorrq_u64(beyond, vshlq_u64(run, step));
            }
            union(beyond) & board.empty()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        let (own, other, square) = (both_ways(board.own), both_ways(board.other), square as usize % 64);
        // SAFETY: `self` proves NEON.
        unsafe {
            let mut flips = vdupq_n_u64(0);
            for (upright, turned) in RAYS[square].up.into_iter().zip(RAYS[63 - square].up) {
                let ray = cast([upright, turned]);
                let ends = vbicq_u64(ray, other);
                let reached = vandq_u64(veorq_u64(ends, vsubq_u64(ends, vdupq_n_u64(1))), ray);
                flips = vorrq_u64(flips, vandq_u64(reached, vtstq_u64(reached, own)));
            }
            union(flips) & board.other
        }
    }

    #[inline(always)]
    fn add_rows(self, left: Row, right: Row) -> Row {
        let (left, right): ([int8x16_t; 4], [int8x16_t; 4]) = (cast(left), cast(right));
        // SAFETY: `self` proves NEON.
        cast([0, 1, 2, 3].map(|block| unsafe { vqaddq_s8(left[block], right[block]) }))
    }

    #[inline(always)]
    fn dense<const Q: usize, const N: usize>(self, layer: &Dense<Q, N>, input: &[[u8; 4]; Q]) -> [i32; N] {
        // Each branch gets a loop of its own, in which the choice is a constant.
        if self.has_dot_product {
            Self { has_dot_product: true }.dense_sums(layer, input)
        } else {
            Self { has_dot_product: false }.dense_sums(layer, input)
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        // SAFETY: every 64-bit Arm CPU has the instruction, and a prefetch reads nothing.
        unsafe {
            asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(place), options(readonly, nostack, preserves_flags))
        }
    }
}
