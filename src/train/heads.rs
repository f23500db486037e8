//! One bucket's heads in floating point: their gradient, their optimiser, and the way to and from the integer form.
//!
//! Every inner loop adds a multiple of one fixed-size array to another, which the compiler vectorises.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use rand::{Rng, RngExt};

use super::games::Sample;
use crate::eval::network::{BUCKETS, CHANNELS, ERROR_UNITS, Head, OUTPUT_DIVISOR, SCORE_UNITS, STAGES, bucket_of};
use crate::eval::{DISC, Network};
use crate::kernel::Row;
use crate::rules::Bits;

/// The integer that stands for 1 in the embeddings, the channels and the hidden weights.
const ACTIVATION_SCALE: f32 = 64.0;
/// The largest value that an `i8` holds at the network's scale.
const LARGEST: f32 = 127.0 / ACTIVATION_SCALE;
/// Discs for one unit of output, so that weights near 1 give scores of the right size.
const OUTPUT_DISCS: f32 = 8.0;
/// From an output weight to its integer form, in each head.
const ERROR_SCALE: f32 = (100 * OUTPUT_DIVISOR) as f32 / (ACTIVATION_SCALE * ACTIVATION_SCALE);
const SCORE_SCALE: f32 = OUTPUT_DISCS * DISC.hundredths() as f32 / 100.0 * ERROR_SCALE;
/// Errors past this many discs pull no harder: they are mostly tactics that no pattern can see.
const HUBER_DISCS: f32 = 6.0;
/// The lead at which an error counts half.
const DECIDED_DISCS: f32 = 30.0;
/// What the error head's loss counts beside the score's, and the most times the usual error that it learns from.
const ERROR_WEIGHT: f32 = 0.05;
const LARGEST_ERROR: f32 = 12.0;

/// The score head's hidden units, and then the error head's.
const UNITS: usize = SCORE_UNITS + ERROR_UNITS;
const BUCKET_STAGES: usize = STAGES / BUCKETS;

pub type Channels = [f32; CHANNELS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Weights {
    stage_biases: [Channels; BUCKET_STAGES],
    hidden: [Channels; UNITS],
    biases: [f32; UNITS],
    score: [[f32; SCORE_UNITS]; 1],
    errors: [[f32; ERROR_UNITS]; 2],
}

/// The weights that all of a bucket's positions use, with the state of their fit by Adam.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Heads {
    weights: Weights,
    gradient: Weights,
    mean_gradient: Weights,
    mean_square: Weights,
    /// The hidden weights by input, for the forward pass.
    columns: [[f32; UNITS]; CHANNELS],
    /// By stage and side, running sums of the error in discs and of the positions, whose ratio is the usual error.
    usual_errors: [[[f32; 2]; 2]; BUCKET_STAGES],
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, term: &[f32; N]) {
    for at in 0..N {
        sum[at] += scale * term[at];
    }
}

/// Summed in halves, since one long chain of additions cannot be vectorised.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut terms: [f32; N] = from_fn(|at| left[at] * right[at]);
    for level in (0..N.ilog2()).rev() {
        (0..1 << level).for_each(|at| terms[at] += terms[at + (1 << level)]);
    }
    terms[0]
}

pub fn float_row(row: Row) -> Channels {
    row.0.map(|weight| f32::from(weight) / ACTIVATION_SCALE)
}

pub fn quantised_row(row: Channels) -> Row {
    Row(row.map(|weight| (weight * ACTIVATION_SCALE).round() as i8))
}

fn stages_of(bucket: usize) -> impl Iterator<Item = usize> {
    (0..STAGES).filter(move |&stage| bucket_of(stage) == bucket)
}

impl Heads {
    /// Random heads, or as much of them as a network has learnt.
    pub fn new(network: Option<&Network>, bucket: usize, random: &mut impl Rng) -> Self {
        let hidden = from_fn(|_| from_fn(|_| random.random_range(-0.25..0.25)));
        let alternating = |size: f32| move |unit: usize| if unit.is_multiple_of(2) { size } else { -size };
        let mut weights = Weights {
            stage_biases: [[0.3; CHANNELS]; BUCKET_STAGES],
            hidden,
            // Each hidden unit starts just above its threshold.
            biases: hidden.map(|weights: Channels| 0.1 - 0.3 * weights.iter().sum::<f32>()),
            score: [from_fn(alternating(0.3))],
            errors: [from_fn(alternating(0.05)); 2],
        };
        if let Some(network) = network {
            for (biases, stage) in weights.stage_biases.iter_mut().zip(stages_of(bucket)) {
                *biases = float_row(network.biases[stage]);
            }
            weights.score = weights.take_over(&network.score_heads[bucket], 0, SCORE_SCALE);
            if network.error_heads[bucket].outputs != [[0; _]; _] {
                weights.errors = weights.take_over(&network.error_heads[bucket], SCORE_UNITS, ERROR_SCALE);
            }
        }
        let mut heads = Self { weights, usual_errors: [[[1.0; 2]; 2]; _], ..Self::zeroed() };
        heads.refresh_columns();
        heads
    }

    /// Writes the integer form into a network.
    pub fn quantise(&self, bucket: usize, network: &mut Network) {
        for (&biases, stage) in self.weights.stage_biases.iter().zip(stages_of(bucket)) {
            network.biases[stage] = quantised_row(biases);
        }
        network.score_heads[bucket] = self.weights.quantised(&self.weights.score, 0, SCORE_SCALE);
        network.error_heads[bucket] = self.weights.quantised(&self.weights.errors, SCORE_UNITS, ERROR_SCALE);
    }

    /// Learns from one position, given the sum of its rows, and gives the gradient of the loss for that sum. The heads
    /// themselves move in [`Heads::finish_batch`].
    #[inline(always)]
    pub fn learn(&mut self, mut sums: Channels, sample: &Sample) -> Channels {
        let (weights, gradient, stage) = (&self.weights, &mut self.gradient, sample.board.empties() as usize);
        let place = stage / 2 % BUCKET_STAGES;
        add_scaled(&mut sums, 1.0, &weights.stage_biases[place]);
        let (mut channels, mut hidden) = (sums, weights.biases);
        channels.iter_mut().for_each(|channel| *channel = channel.clamp(0.0, LARGEST));
        for (&channel, column) in channels.iter().zip(&self.columns) {
            add_scaled(&mut hidden, channel, column);
        }
        hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let (score_units, error_units) = (&from_fn(|unit| hidden[unit]), &from_fn(|unit| hidden[SCORE_UNITS + unit]));

        let discs = OUTPUT_DISCS * dot(score_units, &weights.score[0]);
        let importance = importance(stage, discs);
        let slope = (discs - sample.target).clamp(-HUBER_DISCS, HUBER_DISCS) * importance / OUTPUT_DISCS;
        add_scaled(&mut gradient.score[0], slope, score_units);
        let (mut score_shares, mut error_shares) = ([0.0; SCORE_UNITS], [0.0; ERROR_UNITS]);
        add_scaled(&mut score_shares, slope, &weights.score[0]);
        for (side, error) in [discs - sample.searched, sample.searched - discs].into_iter().enumerate() {
            let [total, count] = &mut self.usual_errors[place][side];
            (*total, *count) = (*total * 0.9999 + error.max(0.0), *count * 0.9999 + 1.0);
            let target = (error.max(0.0) * *count / *total).min(LARGEST_ERROR) - 1.0;
            let slope = (dot(error_units, &weights.errors[side]) - target) * importance * ERROR_WEIGHT;
            add_scaled(&mut gradient.errors[side], slope, error_units);
            add_scaled(&mut error_shares, slope, &weights.errors[side]);
        }

        let share = |unit: usize| score_shares.get(unit).copied().unwrap_or(error_shares[unit % ERROR_UNITS]);
        let (shares, mut blame): ([f32; UNITS], Channels) = (from_fn(share), [0.0; _]);
        let mut active = (0..UNITS).fold(0u64, |active, unit| active | u64::from(hidden[unit] > 0.0) << unit);
        while let Some(unit) = active.pop().map(|unit| unit as usize) {
            gradient.biases[unit] += shares[unit];
            add_scaled(&mut gradient.hidden[unit], shares[unit], &channels);
            add_scaled(&mut blame, shares[unit], &weights.hidden[unit]);
        }
        for at in 0..CHANNELS {
            blame[at] = if sums[at] == channels[at] { blame[at] } else { 0.0 };
        }
        add_scaled(&mut gradient.stage_biases[place], 1.0, &blame);
        blame
    }

    /// One Adam step.
    #[inline(always)]
    pub fn finish_batch(&mut self, rate: f32) {
        let moments = self.mean_gradient.flat().iter_mut().zip(self.mean_square.flat());
        let weights = self.weights.flat().iter_mut().zip(self.gradient.flat());
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            // The tiny terms keep idle weights' moments from decaying into slow subnormal numbers.
            *mean += 0.1 * (*gradient + 1e-20 - *mean);
            *square += 0.002 * (*gradient * *gradient + 1e-12 - *square);
            *weight = (*weight - rate * *mean / square.sqrt()).clamp(-LARGEST, LARGEST);
            *gradient = 0.0;
        }
        self.refresh_columns();
    }

    fn refresh_columns(&mut self) {
        for (unit, weights) in self.weights.hidden.iter().enumerate() {
            self.columns.iter_mut().zip(weights).for_each(|(column, &weight)| column[unit] = weight);
        }
    }
}

/// How much an error matters: more in the midgame, whose errors are smaller and decide moves, and less where the
/// game is decided anyway.
#[inline(always)]
fn importance(stage: usize, discs: f32) -> f32 {
    (0.55 + 0.016 * stage.min(40) as f32) / (1.0 + (discs / DECIDED_DISCS).powi(2))
}

impl Weights {
    #[inline(always)]
    fn flat(&mut self) -> &mut [f32] {
        cast_slice_mut(std::slice::from_mut(self))
    }

    /// Sets the hidden units from `first` on to those of a head, and gives its output weights.
    fn take_over<const N: usize, const M: usize>(
        &mut self,
        head: &Head<N, M>,
        first: usize,
        scale: f32,
    ) -> [[f32; N]; M] {
        for unit in 0..N {
            self.hidden[first + unit] = float_row(Row(from_fn(|at| head.hidden.weights[at / 4][unit][at % 4])));
            self.biases[first + unit] = head.hidden.biases[unit] as f32 / (ACTIVATION_SCALE * ACTIVATION_SCALE);
        }
        head.outputs.map(|weights| weights.map(|weight| weight as f32 / scale))
    }

    /// The reverse of [`Weights::take_over`].
    fn quantised<const N: usize, const M: usize>(
        &self,
        outputs: &[[f32; N]; M],
        first: usize,
        scale: f32,
    ) -> Head<N, M> {
        let mut head = Head::zeroed();
        for unit in 0..N {
            for (at, weight) in quantised_row(self.hidden[first + unit]).0.into_iter().enumerate() {
                head.hidden.weights[at / 4][unit][at % 4] = weight;
            }
            head.hidden.biases[unit] = (self.biases[first + unit] * ACTIVATION_SCALE * ACTIVATION_SCALE).round() as i32;
        }
        Head { outputs: outputs.map(|weights| weights.map(|weight| (weight * scale).round() as i32)), ..head }
    }
}
