//! Fits the ProbCut error model: searches sample positions to every depth and regresses how far the scores of
//! two depths lie apart.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;

use super::games;
use crate::clock::Limits;
use crate::eval::{Evaluator, Network, Spread};
use crate::kernel::Portable;
use crate::program::{progress, save};
use crate::rules::{Board, Color, Position};
use crate::search::{Control, Request, Searcher};

/// Positions with at most this many empty squares are also solved.
const SOLVED_EMPTIES: u32 = 20;
/// A search spends no time on decided positions, so they should not set its margins.
const LARGEST_SCORE: f32 = 30.0;
/// Widens the margins of the measuring searches, so that their own cuts hardly show in the result.
const CAUTION: f32 = 0.6;

/// One run of measuring.
pub struct Job {
    pub data: PathBuf,
    pub out: PathBuf,
    pub positions: u64,
    pub depth: u32,
    pub seed: u64,
}

/// The model's inputs for a pair of depths, and the squared difference of their scores.
type Observation = ([f32; Spread::TERMS], f32);

impl Job {
    /// Writes `network` with a fitted error model, and returns that model.
    pub fn run(&self, searcher: &mut Searcher, network: &Network) -> Result<Spread> {
        let games = games::read(&self.data)?;
        let mut measured = Network::from_bytes(&network.to_bytes())?;
        measured.spread.0[0] += CAUTION;
        searcher.set_network(Some(Arc::new(measured)));
        let progress = progress(self.positions, "positions");
        let mut observations = Vec::new();
        for number in progress.wrap_iter(0..self.positions) {
            let mut random = super::generator(self.seed, number);
            let samples = games.choose(&mut random).context("the file holds no games")?.samples(0.0)?;
            let usable: Vec<_> = samples
                .iter()
                .filter(|sample| sample.target.abs() <= LARGEST_SCORE && sample.board.empties() > 6)
                .collect();
            if let Some(sample) = usable.choose(&mut random) {
                self.observe(searcher, network, sample.board, &mut observations);
            }
        }
        progress.finish_and_clear();
        ensure!(!observations.is_empty(), "no position was measured");
        let mut fitted = Network::from_bytes(&network.to_bytes())?;
        fitted.spread = regress(&observations);
        save(&self.out, &fitted.to_bytes())?;
        Ok(fitted.spread)
    }

    fn observe(&self, searcher: &mut Searcher, network: &Network, board: Board, observations: &mut Vec<Observation>) {
        let (position, empties) = (Position::from_board(board, Color::Black), board.empties());
        let mut scores = vec![(0, Evaluator::Network(network).score(Portable::default(), board, board.moves()))];
        searcher.clear();
        searcher.search(
            &position,
            &Request::new(Limits::depth(self.depth.min(empties - 1))),
            &Control::new(),
            &mut |report| {
                scores.push((report.best().depth, report.best().score.hundredths()));
            },
        );
        if empties <= SOLVED_EMPTIES {
            scores.push((
                empties,
                searcher.search(&position, &Request::default(), &Control::new(), &mut |_| {}).best().score.hundredths(),
            ));
        }
        for (at, &(deep, deep_score)) in scores.iter().enumerate() {
            for &(shallow, score) in scores[..at].iter().filter(|&&(shallow, _)| 2 * shallow <= deep) {
                observations.push((Spread::terms(empties, shallow, deep), ((deep_score - score) as f32).powi(2)));
            }
        }
    }
}

/// Maximum likelihood for normal errors, one coefficient at a time by Fisher scoring.
fn regress(observations: &[Observation]) -> Spread {
    let mut spread = Spread::default();
    for term in (0..Spread::TERMS).cycle().take(300 * Spread::TERMS) {
        let (mut slope, mut curvature) = (0.0, 1.0);
        for (terms, square) in observations {
            let surprise = square / spread.at(terms).powi(2) - 1.0;
            slope += f64::from(terms[term] * surprise);
            curvature += f64::from(2.0 * terms[term] * terms[term]);
        }
        spread.0[term] += ((slope / curvature) as f32).clamp(-0.5, 0.5);
    }
    spread
}
