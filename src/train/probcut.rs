//! Fits ProbCut's model: searches sample positions to every depth and regresses how the scores of two depths differ.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::games_file::GamesFile;
use super::weights_out::WeightsOut;
use crate::clock::Limits;
use crate::eval::{DepthPair, Evaluator, Network, Sigma};
use crate::kernel::Portable;
use crate::program::progress;
use crate::rules::{Bits, Board, Color, Position, Score};
use crate::search::{Batch, Control, Report, Request, Searcher};

/// Positions with at most this many empty squares beyond `depth` are also solved.
const SOLVED_BEYOND_DEPTH: u32 = 6;
/// A search spends no time on decided positions, so they should not set its margins.
const LARGEST_SCORE: f32 = 24.0;
/// Widens the margins of the measuring searches, so that their own cuts hardly show in the result.
const CAUTION: f32 = 0.4;
/// The share of errors that lie outside the fitted range, and that range in sigmas of a normal distribution.
const TAIL: f32 = 0.05;
const TAIL_SIGMAS: f32 = 1.96;

/// One run of measuring.
pub struct Job {
    pub data: PathBuf,
    pub out: PathBuf,
    /// The network to measure. If absent, the one in `out`, or else the built-in one.
    pub network: Option<Arc<Network>>,
    pub positions: u64,
    pub depth: u32,
    pub seed: u64,
}

/// Two searches, and by how many hundredths of a disc the deep one's score is higher.
type Observation = (DepthPair, f32);

impl Job {
    /// Writes the network with a fitted model, and returns that model.
    pub fn run(&self, searchers: &mut Batch) -> Result<Sigma> {
        let (games, mut out) = (GamesFile::open(&self.data)?, WeightsOut::claim(&self.out)?);
        let network = self.network.clone().or_else(|| out.found.take().map(Arc::new)).unwrap_or_else(Network::standard);
        out.allow_only_replacing(Some(&network))?;
        let mut cautious = network.sigma;
        cautious.scale[0] += CAUTION;
        searchers.set_network(Some(&Arc::new(network.with_sigma(cautious))));

        let (progress, mut observations) = (progress(self.positions, "positions"), Vec::new());
        let observe = |searcher: &mut Searcher, &number: &u64| {
            anyhow::Ok(self.draw(&games, number)?.map(|board| self.observe(searcher, &network, board)))
        };
        searchers.run(&(0..self.positions).collect::<Vec<_>>(), observe, |_, found| {
            progress.inc(1);
            found.map(|found| observations.extend(found.into_iter().flatten()))
        })?;
        progress.finish_and_clear();
        ensure!(!observations.is_empty(), "no position was measured");
        let sigma = fit(&observations);
        out.save(network.with_sigma(sigma)).map(|()| sigma)
    }

    /// A position of a game or, as a search meets them so often, one just after a move at random.
    fn draw(&self, games: &GamesFile, number: u64) -> Result<Option<Board>> {
        let mut random = super::generator(self.seed, number);
        let mut samples = games.draw(&mut random, 0.0)?;
        samples.retain(|sample| sample.target.abs() <= LARGEST_SCORE && sample.board.empties() > 8);
        let board = samples.choose(&mut random).map(|sample| sample.board);
        let astray = board.and_then(|board| Some(board.play(board.moves().indices().choose(&mut random)?)));
        Ok(if random.random_bool(0.5) { board } else { astray }.filter(|board| board.moves().any()))
    }

    fn observe(&self, searcher: &mut Searcher, network: &Network, board: Board) -> Vec<Observation> {
        let (position, empties) = (Position::from_board(board, Color::Black), board.empties());
        let mut scores = vec![(0, Evaluator::Network(network).score(Portable::default(), board, board.moves()))];
        let scored = |report: &Report| -> (u32, Score) { (report.best().depth, report.best().score) };
        // Deeper than this, a search reaches the last squares and solves them.
        let midgame = Request::new(Limits::depth(self.depth.min(empties.saturating_sub(10))));
        searcher.search(&position, &midgame, &Control::new(), &mut |report| scores.push(scored(report)));
        if empties <= self.depth + SOLVED_BEYOND_DEPTH {
            scores.push(scored(&searcher.search(&position, &Request::default(), &Control::new(), &mut |_| {})));
        }
        let pairs = scores.iter().flat_map(|deep| scores.iter().map(move |shallow| (shallow, deep)));
        // Far deeper searches than the static score may stand in for would only blur its margins.
        let is_used = |shallow: u32, deep: u32| 4 * shallow <= 3 * deep && shallow < deep && deep <= 4 * shallow + 12;
        pairs
            .filter(|((shallow, _), (deep, _))| is_used(*shallow, *deep))
            .map(|(&(shallow, low), &(deep, high))| {
                (DepthPair { empties, shallow, deep }, (high - low).hundredths() as f32)
            })
            .collect()
    }
}

/// The bias by least squares, and then sigma by quantile regression on the logarithm of what is left.
fn fit(observations: &[Observation]) -> Sigma {
    let mut sigma = Sigma::default();
    let errors = observations.iter().map(|&(pair, error)| (pair.bias_terms(), error));
    regress(&mut sigma.bias, errors.collect(), |residual| residual);
    let sizes = observations.iter().map(|&(pair, error)| {
        (pair.scale_terms(), libm::logf((error - sigma.bias_of(pair)).abs().max(1.0) / TAIL_SIGMAS))
    });
    // A quantile moves by about five times the excess share beyond it.
    let sizes = sizes.collect();
    regress(&mut sigma.scale, sizes, |residual| 5.0 * (f32::from(residual > 0.0) - TAIL));
    sigma
}

/// Coordinate descent, until the residuals' `pull` on every coefficient is balanced.
fn regress<const N: usize>(coefficients: &mut [f32; N], mut rows: Vec<([f32; N], f32)>, pull: impl Fn(f32) -> f32) {
    for (terms, residual) in &mut rows {
        *residual -= terms.iter().zip(&*coefficients).map(|(term, coefficient)| term * coefficient).sum::<f32>();
    }
    for at in (0..N).cycle().take(500 * N) {
        // The head start keeps a term that few rows have near its first guess.
        let (mut slope, mut curvature) = (0.0, 100.0);
        for (terms, residual) in &rows {
            slope += f64::from(terms[at] * pull(*residual));
            curvature += f64::from(terms[at] * terms[at]);
        }
        let step = (slope / curvature) as f32;
        coefficients[at] += step;
        rows.iter_mut().for_each(|(terms, residual)| *residual -= step * terms[at]);
    }
}
