//! Fits the solver's move ordering to the cost of proofs.
//!
//! Positions are drawn as a proof meets them: one side plays well and the other tries anything. Where a move
//! proves the bound, every move is solved alone and its nodes are counted. The weights then minimise the nodes
//! that a softmax choice of first move is expected to waste.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::games_file::GamesFile;
use crate::clock::Limits;
use crate::eval::{Evaluator, Network};
use crate::kernel::{Order, Portable};
use crate::program::progress;
use crate::rules::{Bits, Board, Color, Position, Size};
use crate::search::endgame::order::{self, COUNTS, LEADS, Solving};
use crate::search::endgame::{FEWEST_EMPTIES, SOLVER_DEPTH};
use crate::search::{Control, Request, Searcher};

const FEATURES: usize = COUNTS + LEADS;
/// The largest positions whose moves are all solved.
const MOST_EMPTIES: u32 = 16;
/// What a reply adds to a key. It sets the scale of the other weights, and of the search's thresholds on keys.
const REPLY_KEY: f32 = 128.0;
const STEPS: usize = 200;
/// Enough samples of one size.
const MOST_NODES: usize = 20_000;

/// One run of sampling and fitting.
pub struct Job {
    pub data: PathBuf,
    pub walks: u64,
    pub seed: u64,
}

/// A move at a node that has a proof, and the nodes wasted by trying it first, scaled so that sizes compare.
struct Candidate {
    features: [f32; FEATURES],
    waste: f32,
}

impl Job {
    /// The rows of the weights table, as Rust.
    pub fn run(&self, searcher: &mut Searcher) -> Result<String> {
        let (games, network) = (GamesFile::open(&self.data)?, Network::standard());
        let mut sampler =
            Sampler { searcher, network: &network, nodes: (0..=MOST_EMPTIES).map(|_| Vec::new()).collect() };
        let progress = progress(self.walks, "walks");
        for number in progress.wrap_iter(0..self.walks) {
            let mut random = super::generator(self.seed, number);
            let samples = games.draw(&mut random, 1.0)?;
            let empties = random.random_range(17..=27);
            if let Some(start) =
                samples.iter().find(|sample| sample.board.empties() == empties && sample.target.abs() < 40.0)
            {
                // The mover either proves the score or fails to beat it.
                let proves = random.random_bool(0.5);
                let alpha = 2 * (start.target / 2.0).round() as i32 - 2 * i32::from(proves);
                sampler.descend(start.board, alpha, proves, &mut random);
            }
        }
        progress.finish_and_clear();
        let mut table = String::new();
        for empties in FEWEST_EMPTIES..=MOST_EMPTIES {
            // Large positions are dear to measure, so neighbouring sizes share their samples.
            let is_alike =
                |&other: &u32| other == empties || other.min(empties) > SOLVER_DEPTH.0 && other.abs_diff(empties) <= 2;
            let nodes: Vec<_> = (FEWEST_EMPTIES..=MOST_EMPTIES)
                .filter(is_alike)
                .flat_map(|other| sampler.nodes[other as usize].iter().take(MOST_NODES))
                .collect();
            let weights = fit(empties, &nodes);
            let weights = weights.map(|weight| (weight * REPLY_KEY / weights[0].abs()).round() as i16);
            writeln!(table, "    {weights:?},")?;
        }
        Ok(table)
    }
}

struct Sampler<'a> {
    searcher: &'a mut Searcher,
    network: &'a Network,
    /// By empty squares.
    nodes: Vec<Vec<Vec<Candidate>>>,
}

impl Sampler<'_> {
    /// Follows one line of a proof. Positions too large to solve are played by a shallow search.
    fn descend(&mut self, board: Board, alpha: i32, proves: bool, random: &mut impl Rng) {
        if board.empties() < FEWEST_EMPTIES || board.moves() | board.pass().moves() == 0 {
            return;
        }
        let mut go_on = |sampler: &mut Self, child| sampler.descend(child, -alpha - 2, !proves, random);
        if board.moves() == 0 {
            return go_on(self, board.pass());
        }
        if proves && board.empties() <= MOST_EMPTIES {
            return match self.measure(board, alpha) {
                Some(child) => go_on(self, child),
                None => self.descend(board, alpha, false, random),
            };
        }
        if proves {
            let position = Position::from_board(board, Color::Black);
            let report = self.searcher.search(&position, &Request::new(Limits::depth(2)), &Control::new(), &mut |_| {});
            let square = report.best_move().and_then(|best| best.square()?.index(Size::Eight));
            return square.into_iter().for_each(|square| go_on(self, board.play(square)));
        }
        // Small positions are cheap to measure, so the line branches to get more of them.
        let branches = if (11..=MOST_EMPTIES).contains(&board.empties()) { 2 } else { 1 };
        for square in board.moves().indices().sample(random, branches) {
            self.descend(board.play(square), -alpha - 2, true, random);
        }
    }

    /// Records a node if some move exceeds `alpha`, and returns the child with the cheapest proof.
    fn measure(&mut self, board: Board, alpha: i32) -> Option<Board> {
        let children = board.moves().indices().map(|square| board.play(square));
        let solved: Vec<_> = children
            .map(|child| (child, self.searcher.cost_of_proof(&Position::from_board(child, Color::Black), -alpha - 2)))
            .collect();
        let &(cheapest, (_, least)) =
            solved.iter().filter(|(_, (holds, _))| !holds).min_by_key(|(_, (_, nodes))| nodes)?;
        let candidate = |&(child, (holds, nodes)): &(Board, (bool, u64))| {
            let counts = Solving::new(board).sets(child.other, child.moves()).map(|squares| squares.count() as f32);
            let lead = || {
                -Evaluator::Network(self.network).score(Portable::default(), child, child.moves()).hundredths()
                    - (alpha + 1) * 100
            };
            let leads = if board.empties() > SOLVER_DEPTH.0 { order::leads(lead()) } else { [0; LEADS] };
            let features =
                std::array::from_fn(|at| if at < COUNTS { counts[at] } else { leads[at - COUNTS] as f32 / 100.0 });
            Candidate {
                features,
                waste: (if holds { nodes } else { nodes - least }) as f32 / (1 << board.empties()) as f32,
            }
        };
        let candidates: Vec<_> = solved.iter().map(candidate).collect();
        if candidates.iter().any(|candidate| candidate.waste > 0.0) {
            self.nodes[board.empties() as usize].push(candidates);
        }
        Some(cheapest)
    }
}

/// Full-batch Adam from zero. The weight decay keeps the softmax soft, so that the whole order stays sensible.
fn fit(empties: u32, nodes: &[&Vec<Candidate>]) -> [f32; FEATURES] {
    const DECAY: f32 = 0.0002;
    let (mut weights, mut mean, mut square) = ([0.0f32; FEATURES], [0.0f32; FEATURES], [1e-12f32; FEATURES]);
    let blind_waste: f32 = nodes
        .iter()
        .map(|candidates| candidates.iter().map(|candidate| candidate.waste).sum::<f32>() / candidates.len() as f32)
        .sum();
    let mut odds = Vec::new();
    for step in 0..STEPS {
        let (mut gradient, mut total_waste) = (weights.map(|weight| DECAY * weight), 0.0);
        for &candidates in nodes {
            odds.clear();
            odds.extend(candidates.iter().map(|candidate| {
                candidate.features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum::<f32>()
            }));
            let lowest = odds.iter().copied().fold(f32::MAX, f32::min);
            odds.iter_mut().for_each(|odds| *odds = (lowest - *odds).exp());
            let all: f32 = odds.iter().sum();
            let waste = candidates.iter().zip(&odds).map(|(candidate, odds)| candidate.waste * odds).sum::<f32>() / all;
            total_waste += waste;
            for (candidate, odds) in candidates.iter().zip(&odds) {
                let pull = odds / all * (waste - candidate.waste) / blind_waste;
                gradient.iter_mut().zip(candidate.features).for_each(|(gradient, feature)| *gradient += pull * feature);
            }
        }
        for at in 0..FEATURES {
            mean[at] += 0.2 * (gradient[at] - mean[at]);
            square[at] += 0.05 * (gradient[at] * gradient[at] - square[at]);
            weights[at] -= 0.15 * (1.0 - step as f32 / STEPS as f32) * mean[at] / square[at].sqrt().max(1e-9);
        }
        if step + 1 == STEPS {
            log::info!(
                "{empties} empty: {} nodes, {:.1}% of a blind choice's waste",
                nodes.len(),
                100.0 * total_waste / blind_waste
            );
        }
    }
    weights
}
