//! The network in floating point, and one step of its fit on every core.
//!
//! A step has two halves, and in neither do two threads write the same weight. First each bucket's heads learn from
//! their own positions, reading the rows; then each pattern's rows learn from all the positions. So the result does not
//! depend on the number of threads.

use bytemuck::{cast_slice, cast_slice_mut};
use rand::Rng;
use rayon::prelude::*;

use super::games::Sample;
use super::heads::{Channels, Heads, float_row, quantised_row};
use super::rows::{self, Directory, Features};
use crate::eval::network::{BUCKETS, bucket_of};
use crate::eval::{Network, mirror};
use crate::kernel::{HugePages, Kernel, Portable};
use crate::rules::Eight;

/// Positions in one step.
pub const BATCH: usize = 2048;
const ROW_RATE: f32 = 0.2;
const HEAD_RATE: f32 = 0.002;
/// Rows that occur less often than this all learn at the full rate.
const RARE_ROW: f32 = 2e-5;
/// The most that the rates of one row's positions add up to in a step. With more, common rows would overshoot.
const MOST_RATE_IN_BATCH: f32 = 0.25;
/// How many positions ahead rows are fetched while they are taught.
const LOOKAHEAD: usize = 4;

/// What one position has to teach its rows.
struct Lesson {
    features: Features,
    gradient: Channels,
}

pub struct Model {
    directory: Directory,
    rows: HugePages<Channels>,
    heads: Vec<Heads>,
    row_rates: Vec<f32>,
    /// By bucket.
    lessons: [Vec<Lesson>; BUCKETS],
}

impl Model {
    /// Goes on from a network. Without one, rows start at zero, so that a pattern never seen says nothing, and all
    /// buckets start alike. `typical` positions tell which rows are common.
    pub fn new(start: Option<&Network>, typical: &[Sample], random: &(impl Rng + Clone)) -> Self {
        let directory = Directory::new();
        let mut rows = HugePages::zeroed(directory.sizes.iter().sum()).expect("the model fits in memory");
        if let Some(network) = start {
            rows.iter_mut().zip(mirror::twins()).for_each(|(row, twins)| *row = float_row(network.rows[twins.row]));
        }
        let heads = (0..BUCKETS).map(|bucket| Heads::new(start, bucket, &mut random.clone())).collect();
        let mut shares = vec![0.0; rows.len()];
        for sample in typical {
            for feature in directory.features(Portable::<Eight>::default(), sample.board).as_flattened() {
                shares[feature.row as usize] += 1.0 / typical.len() as f32;
            }
        }
        // Common rows take smaller steps. Rare ones are capped, or they would learn their few positions by heart.
        let rate = |share: f32| (RARE_ROW / (RARE_ROW + share)).sqrt().min(MOST_RATE_IN_BATCH / (share * BATCH as f32));
        Self { directory, rows, heads, row_rates: shares.into_iter().map(rate).collect(), lessons: Default::default() }
    }

    /// The integer form, with a default model for ProbCut.
    pub fn quantised(&self) -> Network {
        let mut network = Network::zeroed();
        mirror::twins().zip(&*self.rows).for_each(|(twins, &row)| network.set_row(&twins, quantised_row(row)));
        self.heads.iter().enumerate().for_each(|(bucket, heads)| heads.quantise(bucket, &mut network));
        network
    }

    /// All that the fit has changed so far.
    pub fn checkpoint(&self) -> Vec<u8> {
        [cast_slice::<_, u8>(&self.rows), cast_slice(&self.heads)].concat()
    }

    pub fn restore(&mut self, checkpoint: &[u8]) -> Option<()> {
        let [rows, heads]: [&mut [u8]; 2] = [cast_slice_mut(&mut self.rows), cast_slice_mut(&mut self.heads)];
        let saved = checkpoint.split_at_checked(rows.len()).filter(|(_, rest)| rest.len() == heads.len())?;
        rows.copy_from_slice(saved.0);
        heads.copy_from_slice(saved.1);
        Some(())
    }

    /// One step, with the usual learning rates times `rate`.
    pub fn learn(&mut self, kernel: impl Kernel, batch: &[Sample], rate: f32) {
        self.teach_heads(kernel, batch, rate * HEAD_RATE);
        self.teach_rows(kernel, rate * ROW_RATE);
    }

    fn teach_heads(&mut self, kernel: impl Kernel, batch: &[Sample], rate: f32) {
        let (directory, rows) = (&self.directory, &*self.rows);
        self.heads.par_iter_mut().zip(&mut self.lessons).enumerate().for_each(|(bucket, (heads, lessons))| {
            let samples = batch.iter().filter(|sample| bucket_of(sample.board.empties() as usize) == bucket);
            kernel.enter(
                #[inline(always)]
                || {
                    lessons.clear();
                    for sample in samples.clone() {
                        lessons.push(Lesson { features: directory.features(kernel, sample.board), gradient: [0.0; _] });
                    }
                    for (at, sample) in samples.enumerate() {
                        for feature in lessons[(at + 1) % lessons.len()].features.as_flattened() {
                            rows::prefetch(kernel, &rows[feature.row as usize]);
                        }
                        lessons[at].gradient = heads.learn(directory.embed(rows, &lessons[at].features), sample);
                    }
                    heads.finish_batch(rate);
                },
            );
        });
    }

    fn teach_rows(&mut self, kernel: impl Kernel, rate: f32) {
        let (directory, rates, lessons) = (&self.directory, &self.row_rates, &self.lessons);
        let mut rest = &mut self.rows[..];
        let mut tables = directory.sizes.map(|size| {
            (rates.len() - rest.len(), rest.split_off_mut(..size).expect("the patterns share out the rows"))
        });
        tables.par_iter_mut().enumerate().for_each(|(pattern, (first, table))| {
            kernel.enter(
                #[inline(always)]
                || {
                    let mut ahead = lessons.iter().flatten().skip(LOOKAHEAD);
                    for lesson in lessons.iter().flatten() {
                        for feature in ahead.next().unwrap_or(lesson).features[pattern] {
                            rows::prefetch(kernel, &table[feature.row as usize - *first]);
                        }
                        for feature in lesson.features[pattern] {
                            let row = feature.row as usize;
                            directory.teach(&mut table[row - *first], feature, -rate * rates[row], &lesson.gradient);
                        }
                    }
                },
            );
        });
    }
}
