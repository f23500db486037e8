//! Fits the network to labelled games and reports its error on games that it never saw.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;

use super::games::Sample;
use super::games_file::GamesFile;
use super::model::{BATCH, Model};
use super::stream::Stream;
use super::weights_out::WeightsOut;
use crate::eval::{Evaluator, Network};
use crate::kernel::{Kernel, KernelChoice, KernelTask};
use crate::program::{FileKind, OwnedFile, progress};
use crate::rules::{Color, Position, Size, Symmetry};

const CHECKPOINT: FileKind = FileKind { name: "an Outflank checkpoint", signature: b"OUTFLNKC", max_bytes: 256 << 20 };
/// Steps over which the learning rate rises at first, while Adam finds its scale.
const WARM_UP_STEPS: f32 = 300.0;
/// Enough positions to tell how common each row is.
const TYPICAL_SAMPLES: usize = 1 << 20;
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
    /// See [`super::games::LabelledGame::samples`].
    pub lambda: f32,
    pub seed: u64,
}

impl Job {
    /// Fits on the current rayon pool, saving a checkpoint after each epoch and the weights after the last, and writes
    /// the held-out errors to `log`.
    pub fn run(&self, kernel: KernelChoice, log: &mut dyn Write) -> Result<()> {
        let files = self.data.iter().map(|path| GamesFile::open(path)).collect::<Result<Vec<_>>>()?;
        let mut out = WeightsOut::claim(&self.out)?;
        let mut checkpoint = OwnedFile::open(&self.out.with_added_extension("checkpoint"), &CHECKPOINT)?;
        out.allow_only_replacing(self.start.as_deref())?;

        let stream = Stream::new(&files, self.lambda);
        let (first_window, _) = stream.epoch(super::generator(self.seed, 0)).next().transpose()?.unwrap_or_default();
        ensure!(!first_window.is_empty(), "there are too few games to train on");
        let typical = &first_window[..first_window.len().min(TYPICAL_SAMPLES)];
        let mut model = Model::new(self.start.as_deref(), typical, &super::generator(self.seed, u64::MAX));
        drop(first_window);

        let start = self.start.as_ref().map(|start| start.fingerprint());
        let settings = format!("{:?}\n", (&files, start, self.epochs, self.rate, self.lambda, self.seed));
        let label = [CHECKPOINT.signature, settings.as_bytes()].concat();
        let mut restore = |saved: Vec<u8>| {
            let (epoch, state) = saved.strip_prefix(&label[..])?.split_first_chunk()?;
            model.restore(state).map(|()| u32::from_le_bytes(*epoch))
        };
        let first_epoch = checkpoint.read()?.map_or(Some(0), &mut restore).with_context(|| {
            format!("{} is from a run with other data, weights or settings", checkpoint.path().display())
        })?;

        let (held_out, games) = (stream.held_out()?, files.iter().map(|file| file.count).sum::<u64>());
        writeln!(log, "{games} games, one in a hundred held out; root mean square error in discs by empty squares:")?;
        for number in first_epoch..self.epochs {
            kernel.run(Size::Eight, Epoch { job: self, number, games, model: &mut model, stream: &stream })?;
            checkpoint.save(&[&label[..], &(number + 1).to_le_bytes(), &model.checkpoint()].concat())?;
            writeln!(
                log,
                "epoch {:>2}: {}",
                number + 1,
                kernel.run(Size::Eight, Errors(&model.quantised(), &held_out))
            )?;
        }
        let mut network = model.quantised();
        network.sigma = self.start.as_ref().map_or(network.sigma, |start| start.sigma);
        out.save(network)?;
        checkpoint.remove()
    }
}

/// One pass over the games, with each position in a random orientation.
struct Epoch<'a> {
    job: &'a Job,
    number: u32,
    games: u64,
    model: &'a mut Model,
    stream: &'a Stream<'a>,
}

impl KernelTask for Epoch<'_> {
    type Output = Result<()>;

    fn run<K: Kernel>(self, kernel: K) -> Result<()> {
        let Self { job, number, games, model, stream } = self;
        let progress = progress(games, &format!("games, epoch {} of {}", number + 1, job.epochs));
        let mut random = super::generator(job.seed, u64::MAX - 1 - u64::from(number));
        for window in stream.epoch(super::generator(job.seed, number.into())) {
            let (mut samples, stretch) = window?;
            let share_of_step = (stretch.end - stretch.start) / samples.len().div_ceil(BATCH) as f32;
            for (step, batch) in samples.chunks_mut(BATCH).enumerate() {
                for sample in &mut *batch {
                    sample.board = Symmetry::ALL.choose(&mut random).copied().unwrap_or_default().board(sample.board);
                }
                let share = stretch.start + step as f32 * share_of_step;
                let epochs = number as f32 + share;
                let warm_up = ((epochs / share_of_step + 1.0) / WARM_UP_STEPS).min(1.0);
                model.learn(kernel, batch, job.rate * warm_up * (1.0 - epochs / job.epochs as f32));
                progress.set_position((share * games as f32) as u64);
            }
        }
        progress.finish_and_clear();
        Ok(())
    }
}

/// Describes the quantised network's error on some samples, by band of stages.
struct Errors<'a>(&'a Network, &'a [Sample]);

impl KernelTask for Errors<'_> {
    type Output = String;

    fn run<K: Kernel>(self, kernel: K) -> String {
        let mut bands = [(0.0, 0u32); 6];
        for sample in self.1 {
            let board = Position::from_board(sample.board, Color::Black).board();
            let score = Evaluator::Network(self.0).score(kernel, board, board.moves());
            let (squares, count) = &mut bands[((board.empties() - 1) / BAND) as usize];
            (*squares, *count) = (*squares + (score.discs() - f64::from(sample.target)).powi(2), *count + 1);
        }
        let describe = |(band, (squares, count)): (u32, (f64, u32))| {
            format!("{}-{}: {:.3}", band * BAND + 1, (band + 1) * BAND, (squares / f64::from(count.max(1))).sqrt())
        };
        (0..).zip(bands).map(describe).collect::<Vec<_>>().join("  ")
    }
}
