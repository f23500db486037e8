//! The integer layers of the evaluation network, in the layout that vector code wants, and their portable
//! definitions.

use bytemuck::{Pod, Zeroable};

/// Quarter turns of the board.
pub const TURNS: usize = 4;
/// Channels that move together when the board turns.
pub const BLOCK: usize = 16;
/// Width of the first layer.
pub const CHANNELS: usize = TURNS * BLOCK;
/// Width of the hidden layer.
pub const HIDDEN: usize = 32;
/// Rows picked for each turn.
pub const ROW_KINDS: usize = 9;
/// Room in the embedding table: any 16-bit index fits after any kind's first row, so that no bounds check is needed.
pub const ROW_CAPACITY: usize = 3 << 16;

/// Patterns on the board: one of each kind but the last, in each turn.
pub const INSTANCES: usize = (ROW_KINDS - 1) * TURNS;

/// An index for each pattern on the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Indices(pub [u16; INSTANCES]);

/// The rows that a position picks.
pub trait Picks {
    /// The row of one kind for one turn.
    fn row(&self, turn: usize, kind: usize) -> usize;
}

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
        let mut sums = self.biases;
        for (group, inputs) in self.weights.iter().zip(input.as_chunks::<4>().0) {
            for (sum, weights) in sums.iter_mut().zip(group) {
                *sum += (0..4).map(|at| i32::from(weights[at]) * i32::from(inputs[at])).sum::<i32>();
            }
        }
        sums
    }

    #[inline(always)]
    pub(super) fn output(&self, sums: &[i32; HIDDEN]) -> i32 {
        (0..HIDDEN).fold(0, |score, unit| score.wrapping_add(sums[unit].max(0).wrapping_mul(self.outputs[unit])))
    }
}

#[inline(always)]
pub(super) fn embed(bias: &[i16; CHANNELS], rows: &[Row; ROW_CAPACITY], picks: &impl Picks) -> [u8; CHANNELS] {
    let mut sums = *bias;
    for turn in 0..TURNS {
        let mut turned = [0; CHANNELS];
        for kind in 0..ROW_KINDS {
            for (sum, &weight) in turned.iter_mut().zip(&rows[picks.row(turn, kind)].0) {
                *sum += i16::from(weight);
            }
        }
        for (block, turned) in turned.as_chunks::<BLOCK>().0.iter().enumerate() {
            for (sum, part) in sums.as_chunks_mut::<BLOCK>().0[(block + turn) % TURNS].iter_mut().zip(turned) {
                *sum = sum.wrapping_add(*part);
            }
        }
    }
    sums.map(|sum| sum.clamp(0, 127) as u8)
}
