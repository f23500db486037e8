//! The integer arithmetic of a network, in the layout that vector code wants, with its portable definition.

use bytemuck::{Pod, Zeroable};

/// A cache line of signed bytes, which the kernels add with saturation.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; Row::WIDTH]);

impl Row {
    /// Bytes in a row.
    pub const WIDTH: usize = 64;
}

/// Units that the kernels work out together. A layer's width is a multiple of it.
pub(super) const UNIT_GROUP: usize = 16;

/// A fully connected layer over `4 * QUADS` inputs, each from 0 to 127.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Dense<const QUADS: usize, const UNITS: usize> {
    /// By group of four inputs, then unit, then input within the group.
    pub weights: [[[i8; 4]; UNITS]; QUADS],
    /// Of each unit.
    pub biases: [i32; UNITS],
}

impl<const QUADS: usize, const UNITS: usize> Dense<QUADS, UNITS> {
    /// Lets `work` add the products to the biases of each group of units, given that group's weights by quad.
    #[inline(always)]
    pub(super) fn by_groups(
        &self,
        work: impl Fn([i32; UNIT_GROUP], [&[[i8; 4]; UNIT_GROUP]; QUADS]) -> [i32; UNIT_GROUP],
    ) -> [i32; UNITS] {
        const { assert!(UNITS.is_multiple_of(UNIT_GROUP) && QUADS.is_multiple_of(2)) };
        let mut sums = self.biases;
        for (group, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            let mut weights = [&[[0; 4]; UNIT_GROUP]; QUADS];
            for (weights, quad) in weights.iter_mut().zip(&self.weights) {
                *weights = &quad.as_chunks().0[group];
            }
            *sums = work(*sums, weights);
        }
        sums
    }

    #[inline(always)]
    pub(super) fn sums(&self, input: &[[u8; 4]; QUADS]) -> [i32; UNITS] {
        // Two products fit 16 bits, and long rows of those are what any vector unit can multiply.
        let mut parts = [[0; 4]; UNITS];
        for (weights, inputs) in self.weights.as_chunks::<2>().0.iter().zip(input.as_chunks::<2>().0) {
            let spread = inputs.map(|quad| [quad; UNITS]);
            for (at, part) in parts.as_flattened_mut().iter_mut().enumerate() {
                let product = |quad: usize| {
                    i16::from(weights[quad].as_flattened()[at]) * i16::from(spread[quad].as_flattened()[at])
                };
                *part += i32::from(product(0) + product(1));
            }
        }
        std::array::from_fn(|unit| self.biases[unit] + parts[unit].iter().sum::<i32>())
    }
}
