//! The integer layers of the evaluation network, in the layout that vector code wants, and their portable
//! definitions.

use bytemuck::{Pod, Zeroable, cast};

use super::Kernel;
use super::patterns::{PATTERNS, Picks, ROW_CAPACITY, TURNS};

/// Channels that move together when the board turns.
pub const BLOCK: usize = 16;
/// Width of the first layer.
pub const CHANNELS: usize = TURNS * BLOCK;
/// Width of the hidden layer.
pub const HIDDEN: usize = 32;

/// One row of the embedding table: a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; CHANNELS]);

/// The dense layers for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By group of four inputs, then hidden unit, then input within the group.
    pub weights: [[[i8; 4]; HIDDEN]; CHANNELS / 4],
    /// Of each hidden unit.
    pub biases: [i32; HIDDEN],
    /// From each hidden unit to the score.
    pub outputs: [i32; HIDDEN],
}

impl Head {
    #[inline(always)]
    pub(super) fn hidden_sums(&self, input: &[u8; CHANNELS]) -> [i32; HIDDEN] {
        // Two products fit 16 bits, and long rows of those are what any vector unit can multiply.
        let mut parts = [0; 4 * HIDDEN];
        for (groups, inputs) in self.weights.as_chunks::<2>().0.iter().zip(input.as_chunks::<8>().0) {
            let spread = |group: usize| -> [u8; 4 * HIDDEN] { cast([inputs.as_chunks::<4>().0[group]; HIDDEN]) };
            let (first, second) = (spread(0), spread(1));
            for (at, part) in parts.iter_mut().enumerate() {
                let product = |group: usize, input: u8| i16::from(groups[group].as_flattened()[at]) * i16::from(input);
                *part += i32::from(product(0, first[at]) + product(1, second[at]));
            }
        }
        std::array::from_fn(|unit| self.biases[unit] + parts[4 * unit..][..4].iter().sum::<i32>())
    }

    #[inline(always)]
    pub(super) fn output(&self, sums: &[i32; HIDDEN]) -> i32 {
        (0..HIDDEN).fold(0, |score, unit| score.wrapping_add(sums[unit].max(0).wrapping_mul(self.outputs[unit])))
    }
}

impl Row {
    #[inline(always)]
    fn turned(self, turns: usize) -> Self {
        let blocks: [[i8; BLOCK]; TURNS] = cast(self);
        cast([0, 1, 2, 3].map(|block| blocks[(block + TURNS - turns) % TURNS]))
    }
}

/// The first layer: the bias plus the picked rows, each moved on by one block for each quarter turn, and no less
/// than zero. The sums saturate, which trained weights seldom make them do, so they need only a byte.
#[inline(always)]
pub fn embed(kernel: impl Kernel, bias: &Row, rows: &[Row; ROW_CAPACITY], picks: &Picks) -> [u8; CHANNELS] {
    let mut total = *bias;
    for turn in 0..TURNS {
        let mut sum = rows[picks.row(0, turn)];
        for pattern in 1..PATTERNS {
            sum = kernel.add_rows(sum, rows[picks.row(pattern, turn)]);
        }
        total = kernel.add_rows(total, sum.turned(turn));
    }
    total.0.map(|channel| channel.max(0) as u8)
}
