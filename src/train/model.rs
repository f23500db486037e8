//! The network in floating point: its gradient, its optimisers, and the way to and from the integer form.
//!
//! Every inner loop adds a multiple of one fixed-size array to another, which the compiler vectorises.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rand::{Rng, RngExt};

use super::rows::{Picked, STORED_ROWS, undoing};
use crate::eval::mirror::{self, Motion};
use crate::eval::{DISC, HEADS, Network, OUTPUT_DIVISOR, STAGES, head_of};
use crate::kernel::{BLOCK, CHANNELS, HIDDEN, HugePages, Kernel, Row};

/// The integer that stands for 1 in the embeddings, the channels and the hidden weights.
const ACTIVATION_SCALE: f32 = 64.0;
/// The largest value that an `i8` holds at the network's scale.
const LARGEST: f32 = 127.0 / ACTIVATION_SCALE;
/// Discs for one unit of output, so that weights near 1 give scores of the right size.
const OUTPUT_DISCS: f32 = 8.0;
/// From an output weight to its integer form.
const OUTPUT_SCALE: f32 = OUTPUT_DISCS * (DISC * OUTPUT_DIVISOR) as f32 / (ACTIVATION_SCALE * ACTIVATION_SCALE);
/// Errors past this many discs pull no harder: they are mostly tactics that no pattern can see.
const HUBER_DISCS: f32 = 6.0;

/// The lead at which an error counts half.
const DECIDED_DISCS: f32 = 30.0;

type Channels = [f32; CHANNELS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatHead {
    weights: [Channels; HIDDEN],
    biases: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
}

/// The weights that every position uses, which are fitted in batches with Adam.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Dense {
    biases: [Channels; STAGES],
    heads: [FloatHead; HEADS],
}

/// Everything that a checkpoint holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    rows: [Channels; STORED_ROWS],
    dense: Dense,
    mean_gradient: Dense,
    mean_square: Dense,
}

pub struct Model {
    state: HugePages<State>,
    gradient: Box<Dense>,
    /// Each head's weights by input, for the forward pass.
    columns: Box<[[[f32; HIDDEN]; CHANNELS]; HEADS]>,
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, term: &[f32; N]) {
    for at in 0..N {
        sum[at] += scale * term[at];
    }
}

/// Summed in halves, since one long chain of additions cannot be vectorised.
#[inline(always)]
fn dot(left: &[f32; HIDDEN], right: &[f32; HIDDEN]) -> f32 {
    let mut terms: [f32; HIDDEN] = from_fn(|at| left[at] * right[at]);
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|at| terms[at] += terms[at + half]);
    }
    terms[0]
}

/// How much an error matters: more in the midgame, whose errors are smaller and decide moves, and less where the
/// game is decided anyway.
#[inline(always)]
fn importance(stage: usize, discs: f32) -> f32 {
    (0.55 + 0.016 * stage.min(40) as f32) / (1.0 + (discs / DECIDED_DISCS).powi(2))
}

impl Model {
    fn with(fill: impl FnOnce(&mut State)) -> Self {
        let state = HugePages::zeroed(1).expect("the model fits in memory");
        let mut model = Self { state, gradient: bytemuck::zeroed_box(), columns: bytemuck::zeroed_box() };
        fill(&mut model.state[0]);
        model.refresh_columns();
        model
    }

    /// Rows start at zero, so that a pattern never seen says nothing, and all heads start alike.
    pub fn random(random: &mut impl Rng) -> Self {
        let weights = from_fn(|_| from_fn(|_| random.random_range(-0.25..0.25)));
        let outputs = from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        // Each hidden unit starts just above its threshold.
        let biases = weights.map(|weights: Channels| 0.1 - 0.3 * weights.iter().sum::<f32>());
        Self::with(|state| {
            state.dense.biases.fill([0.3; CHANNELS]);
            state.dense.heads.fill(FloatHead { weights, biases, outputs });
        })
    }

    /// Continues from quantised weights.
    pub fn from_network(network: &Network) -> Self {
        Self::with(|state| {
            let float = |row: Row| row.0.map(|weight| f32::from(weight) / ACTIVATION_SCALE);
            for (row, twins) in state.rows.iter_mut().zip(mirror::twins()) {
                *row = float(network.rows[twins.row]);
            }
            state.dense.biases = network.biases.map(float);
            state.dense.heads = network.heads.map(|head| FloatHead {
                weights: from_fn(|unit| {
                    from_fn(|input| f32::from(head.weights[input / 4][unit][input % 4]) / ACTIVATION_SCALE)
                }),
                biases: head.biases.map(|bias| bias as f32 / (ACTIVATION_SCALE * ACTIVATION_SCALE)),
                outputs: head.outputs.map(|output| output as f32 / OUTPUT_SCALE),
            });
        })
    }

    /// The integer form, with a default ProbCut model.
    pub fn quantised(&self) -> Network {
        let (state, mut network) = (&self.state[0], Network::zeroed());
        let scaled = |weight: f32| (weight * ACTIVATION_SCALE).round();
        let integer = |row: Channels| Row(row.map(|weight| scaled(weight) as i8));
        for (twins, &row) in mirror::twins().zip(&state.rows) {
            network.set_row(&twins, integer(row));
        }
        *network.biases = state.dense.biases.map(integer);
        for (stored, head) in network.heads.iter_mut().zip(&state.dense.heads) {
            stored.weights =
                from_fn(|group| from_fn(|unit| from_fn(|at| scaled(head.weights[unit][4 * group + at]) as i8)));
            stored.biases = head.biases.map(|bias| scaled(bias * ACTIVATION_SCALE) as i32);
            stored.outputs = head.outputs.map(|output| (output * OUTPUT_SCALE).round() as i32);
        }
        network
    }

    pub fn checkpoint(&self) -> &[u8] {
        cast_slice(&self.state)
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == size_of::<State>())
            .then(|| Self::with(|state| bytemuck::bytes_of_mut(state).copy_from_slice(bytes)))
    }

    /// Starts fetching a sample's rows while the one before it is learnt.
    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Kernel, picked: &Picked) {
        let rows = &self.state[0].rows;
        for pick in picked {
            rows[pick.row()].as_chunks::<BLOCK>().0.iter().for_each(|line| kernel.prefetch(line));
        }
    }

    /// Learns from one position. Its rows move at once, each by `rate` times its own entry in `row_rates`; the
    /// dense gradient waits for [`Model::finish_batch`].
    #[inline(always)]
    pub fn learn(&mut self, picked: &Picked, stage: usize, target: f32, rate: f32, row_rates: &[f32]) {
        let State { rows, dense, .. } = &mut self.state[0];
        let mut parts = [[0.0; CHANNELS]; Motion::COUNT];
        for pick in picked {
            add_scaled(&mut parts[pick.motion().0], 1.0, &rows[pick.row()]);
        }
        let mut sums = dense.biases[stage];
        for (motion, part) in parts.iter().enumerate() {
            add_scaled(&mut sums, 1.0, &Motion(motion).channels(part));
        }
        let mut channels = sums;
        channels.iter_mut().for_each(|channel| *channel = channel.clamp(0.0, LARGEST));
        let head = &dense.heads[head_of(stage)];
        let mut hidden = head.biases;
        for (&channel, column) in channels.iter().zip(&self.columns[head_of(stage)]) {
            add_scaled(&mut hidden, channel, column);
        }
        hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let discs = OUTPUT_DISCS * dot(&hidden, &head.outputs);

        let error = (discs - target).clamp(-HUBER_DISCS, HUBER_DISCS) * importance(stage, discs) / OUTPUT_DISCS;
        let gradient = &mut self.gradient.heads[head_of(stage)];
        add_scaled(&mut gradient.outputs, error, &hidden);
        let mut blame = [0.0; CHANNELS];
        let mut active = (0..HIDDEN).fold(0u64, |active, unit| active | u64::from(hidden[unit] > 0.0) << unit);
        while let Some(unit) = crate::rules::Bits::pop(&mut active) {
            let (unit, share) = (unit as usize, error * head.outputs[unit as usize]);
            gradient.biases[unit] += share;
            add_scaled(&mut gradient.weights[unit], share, &channels);
            add_scaled(&mut blame, share, &head.weights[unit]);
        }
        for at in 0..CHANNELS {
            blame[at] = if sums[at] == channels[at] { blame[at] } else { 0.0 };
        }
        add_scaled(&mut self.gradient.biases[stage], 1.0, &blame);
        for (motion, part) in parts.iter_mut().enumerate() {
            *part = undoing(Motion(motion)).channels(&blame);
        }
        for pick in picked {
            add_scaled(&mut rows[pick.row()], -rate * row_rates[pick.row()], &parts[pick.motion().0]);
        }
    }

    /// One Adam step on the dense weights.
    #[inline(always)]
    pub fn finish_batch(&mut self, rate: f32) {
        fn flat(dense: &mut Dense) -> &mut [f32] {
            cast_slice_mut(std::slice::from_mut(dense))
        }
        let State { dense, mean_gradient, mean_square, .. } = &mut self.state[0];
        let moments = flat(mean_gradient).iter_mut().zip(flat(mean_square));
        for ((weight, gradient), (mean, square)) in flat(dense).iter_mut().zip(flat(&mut self.gradient)).zip(moments) {
            // The tiny terms keep idle weights' moments from decaying into slow subnormal numbers.
            *mean += 0.1 * (*gradient + 1e-20 - *mean);
            *square += 0.002 * (*gradient * *gradient + 1e-12 - *square);
            *weight = (*weight - rate * *mean / square.sqrt()).clamp(-LARGEST, LARGEST);
            *gradient = 0.0;
        }
        self.refresh_columns();
    }

    fn refresh_columns(&mut self) {
        for (columns, head) in self.columns.iter_mut().zip(&self.state[0].dense.heads) {
            for (unit, weights) in head.weights.iter().enumerate() {
                columns.iter_mut().zip(weights).for_each(|(column, &weight)| column[unit] = weight);
            }
        }
    }
}
