//! Fits the network to labelled games and reports its error on games that it never saw.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::seq::{IndexedRandom, SliceRandom};

use super::games::{self, Sample};
use super::model::Model;
use super::rows::{Picker, STORED_ROWS};
use crate::eval::{DISC, Evaluator, Network, head_of};
use crate::kernel::{Kernel, KernelChoice, KernelTask, Portable};
use crate::program::{progress, save};
use crate::rules::{Eight, Position, Size, Symmetry};

/// One game in this many is held out, whole.
const HOLD_OUT_EVERY: usize = 100;
const BATCH: usize = 2048;
const ROW_RATE: f32 = 0.2;
const DENSE_RATE: f32 = 0.002;
/// Rows picked less often than this all learn at the full rate.
const RARE_ROW: f32 = 2e-5;
/// Stages in each column of the error report.
const BAND: u32 = 10;

/// One run of fitting.
pub struct Job {
    pub data: Vec<PathBuf>,
    pub out: PathBuf,
    /// The weights to go on from; random ones if absent.
    pub start: Option<Arc<Network>>,
    pub epochs: u32,
    /// Scales the learning rates, which fall to zero over the run.
    pub rate: f32,
    /// See [`games::LabelledGame::samples`].
    pub hindsight: f32,
    pub seed: u64,
}

impl Job {
    /// Fits, saving the weights and a checkpoint after each epoch, and writes the held-out errors to `log`.
    pub fn run(&self, kernel: KernelChoice, log: &mut dyn Write) -> Result<()> {
        let (training, held_out) = self.load_samples()?;
        let checkpoint = self.out.with_added_extension("checkpoint");
        let label = format!("{:?}\n", (&self.data, training.len(), self.epochs, self.rate, self.hindsight, self.seed));
        let (first_epoch, mut model) = if checkpoint.exists() {
            let bytes = fs::read(&checkpoint).with_context(|| format!("cannot read {}", checkpoint.display()))?;
            let saved = bytes.strip_prefix(label.as_bytes()).and_then(<[u8]>::split_first_chunk);
            let saved =
                saved.and_then(|(epoch, model)| Some((u32::from_le_bytes(*epoch), Model::from_checkpoint(model)?)));
            saved.with_context(|| format!("{} is from a run with other data or settings", checkpoint.display()))?
        } else {
            let random = || Model::random(&mut super::generator(self.seed, u64::MAX));
            (0, self.start.as_deref().map_or_else(random, Model::from_network))
        };
        let picker = &Picker::new();
        let row_rates = row_rates(picker, &training);
        writeln!(
            log,
            "{} positions, {} more held out; root mean square error in discs by empty squares:",
            training.len(),
            held_out.len()
        )?;
        for epoch in first_epoch..self.epochs {
            kernel.run(
                Size::Eight,
                Epoch {
                    job: self,
                    number: epoch,
                    model: &mut model,
                    samples: &training,
                    picker,
                    row_rates: &row_rates,
                },
            );
            let mut network = model.quantised();
            network.spread = self.start.as_ref().map_or(network.spread, |start| start.spread);
            writeln!(log, "epoch {:>2}: {}", epoch + 1, kernel.run(Size::Eight, Errors(&network, &held_out)))?;
            save(&self.out, &network.to_bytes())?;
            save(&checkpoint, &[label.as_bytes(), &(epoch + 1).to_le_bytes(), model.checkpoint()].concat())?;
        }
        Ok(fs::remove_file(checkpoint)?)
    }

    fn load_samples(&self) -> Result<(Vec<Sample>, Vec<Sample>)> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for path in &self.data {
            for (number, game) in games::read(path)?.iter().enumerate() {
                let samples = game.samples(self.hindsight).with_context(|| format!("{} is damaged", path.display()))?;
                // The first positions recur in many games, and the very last are always solved.
                let useful = |sample: &Sample| (3..=50 + number as u32 % 11).contains(&sample.board.empties());
                let set = if number % HOLD_OUT_EVERY == 0 { &mut held_out } else { &mut training };
                set.extend(samples.into_iter().filter(useful));
            }
        }
        ensure!(!training.is_empty(), "there are too few games to train on");
        training.shuffle(&mut super::generator(self.seed, u64::MAX - 1));
        // A head's weights stay in the cache while its positions follow one another.
        for batch in training.chunks_mut(BATCH) {
            batch.sort_by_key(|sample| head_of(sample.board.empties() as usize));
        }
        Ok((training, held_out))
    }
}

/// Common rows take smaller steps. Rare ones are capped, or they would learn their few positions by heart.
fn row_rates(picker: &Picker, samples: &[Sample]) -> Vec<f32> {
    let samples = &samples[..samples.len().min(1 << 20)];
    let mut counts = vec![0u32; STORED_ROWS];
    for pick in samples.iter().flat_map(|sample| picker.picked(Portable::<Eight>::default(), sample.board)) {
        counts[pick.row()] += 1;
    }
    counts.into_iter().map(|count| (RARE_ROW / (RARE_ROW + count as f32 / samples.len() as f32)).sqrt()).collect()
}

/// One pass over the samples: the batches in a new order, and each position in a random orientation.
struct Epoch<'a> {
    job: &'a Job,
    number: u32,
    model: &'a mut Model,
    samples: &'a [Sample],
    picker: &'a Picker,
    row_rates: &'a [f32],
}

impl KernelTask for Epoch<'_> {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let Self { job, number, model, samples, picker, row_rates } = self;
        let mut random = super::generator(job.seed, number.into());
        let mut batches: Vec<&[Sample]> = samples.chunks(BATCH).collect();
        batches.shuffle(&mut random);
        let progress = progress(samples.len() as u64, &format!("positions, epoch {} of {}", number + 1, job.epochs));
        let mut picked = Vec::with_capacity(BATCH);
        for (done, batch) in batches.iter().enumerate() {
            let step = number as f32 * batches.len() as f32 + done as f32;
            let warm_up = ((step + 1.0) / 300.0).min(1.0);
            let rate = job.rate * warm_up * (1.0 - step / (job.epochs as f32 * batches.len() as f32));
            kernel.enter(
                #[inline(always)]
                || {
                    picked.clear();
                    for sample in *batch {
                        picked.push(picker.picked(
                            kernel,
                            Symmetry::ALL.choose(&mut random).copied().unwrap_or_default().board(sample.board),
                        ));
                    }
                    for (at, sample) in batch.iter().enumerate() {
                        model.prefetch(kernel, &picked[(at + 1) % batch.len()]);
                        model.learn(
                            &picked[at],
                            sample.board.empties() as usize,
                            sample.target,
                            rate * ROW_RATE,
                            row_rates,
                        );
                    }
                    model.finish_batch(rate * DENSE_RATE);
                },
            );
            progress.inc(batch.len() as u64);
        }
        progress.finish_and_clear();
    }
}

/// Describes the quantised network's error on some samples, by band of stages.
struct Errors<'a>(&'a Network, &'a [Sample]);

impl KernelTask for Errors<'_> {
    type Output = String;

    fn run<K: Kernel>(self, kernel: K) -> String {
        let mut bands = [(0.0, 0u32); 6];
        for sample in self.1 {
            let board = Position::from_board(sample.board, crate::rules::Color::Black).board();
            let error =
                Evaluator::Network(self.0).score(kernel, board, board.moves()) as f32 / DISC as f32 - sample.target;
            let (squares, count) = &mut bands[((board.empties() - 1) / BAND) as usize];
            (*squares, *count) = (*squares + f64::from(error * error), *count + 1);
        }
        let describe = |(band, (squares, count)): (u32, (f64, u32))| {
            format!("{}-{}: {:.3}", band * BAND + 1, (band + 1) * BAND, (squares / f64::from(count.max(1))).sqrt())
        };
        (0..).zip(bands).map(describe).collect::<Vec<_>>().join("  ")
    }
}
