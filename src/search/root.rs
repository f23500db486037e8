//! The root: iterations, aspiration windows, several lines, and the decision to stop.

use std::time::Instant;

use super::best::{BestSoFar, PASS};
use super::budget::Advice;
use super::depth::Depth;
use super::node::{INFINITY, Node};
use super::schedule::{self, Iteration};
use super::table::Entry;
use super::worker::{Aborted, Worker};
use super::{Certainty, Line, Objective, Report, Request, TimeBudget, parallel};
use crate::eval::DISC;
use crate::kernel::{Kernel, Squares};
use crate::rules::{Bits, Board, Geometry, Move, Score, Square};

/// Scores of the first iterations jump about too much for a narrow window.
const FIRST_ASPIRATION_DEPTH: Depth = Depth(4);
/// How far a first window reaches to either side of the expected score.
const MIDGAME_REACH: Score = Score::from_hundredths(120);
const SOLVING_REACH: Score = Score::from_discs(3);
/// How often a solving window slides before it starts to grow.
const MOST_SLIDES: u32 = 8;

pub struct Root<'a, K: Kernel> {
    worker: Worker<'a, K>,
    request: &'a Request,
    /// The position to move in: after a forced pass, the opponent's.
    board: Board<K::Shape>,
    must_pass: bool,
    moves: Squares<K>,
    /// The best lines of the last finished iteration, for the mover of `board`.
    lines: Vec<Line>,
    started: Instant,
}

impl<'a, K: Kernel> Root<'a, K> {
    pub fn new(worker: Worker<'a, K>, request: &'a Request, board: Board<K::Shape>) -> Self {
        let must_pass = !board.moves().any();
        let board = if must_pass { board.pass() } else { board };
        let wanted = request.only.iter().filter_map(|wanted| wanted.square()?.index(K::Shape::SIZE));
        let wanted = wanted.fold(Squares::<K>::NONE, |wanted, square| wanted | Bits::bit(square)) & board.moves();
        let moves = if wanted.any() && !must_pass { wanted } else { board.moves() };
        Self { worker, request, board, must_pass, moves, lines: Vec::new(), started: Instant::now() }
    }

    /// Runs the iterations. `hire_helpers` is called before each that is large enough to share.
    pub fn run(mut self, hire_helpers: &mut dyn FnMut(), observer: &mut dyn FnMut(&Report)) -> Report {
        let (shared, limits, empties) = (self.worker.shared, &self.request.limits, self.board.empties());
        if !self.moves.any() {
            let score = shared.evaluator.of_margin(self.board.final_margin());
            self.lines.push(Line { moves: Vec::new(), score, depth: 0, certainty: Certainty::Exact });
            let report = self.report();
            observer(&report);
            return report;
        }
        let budget = TimeBudget::new(self.request, empties);
        let is_forced = self.must_pass || self.board.moves().count() == 1;
        for iteration in schedule::iterations(limits, empties, shared.margins.is_some()) {
            if parallel::is_worth_sharing(iteration.depth, empties) {
                hire_helpers();
            }
            let before = self.lines.first().map(|line| (line.moves[0], line.score));
            if self.search_lines(iteration).is_err() {
                break;
            }
            observer(&self.report());
            let best = &self.lines[0];
            let is_unsettled =
                before.is_some_and(|(played, score)| played != best.moves[0] || best.score < score - DISC);
            let advice = match budget.zip(shared.control.clock_time()) {
                _ if self.lines.iter().all(|line| line.certainty == Certainty::Exact) => Advice::Stop,
                Some(_) if is_forced && self.request.move_only => Advice::Stop,
                Some((budget, spent)) => budget.advice(spent, empties, is_unsettled),
                None => Advice::GoOn,
            };
            match advice {
                Advice::StopIfAheadBy(lead) if self.is_ahead_by(lead, iteration) => break,
                Advice::Stop => break,
                _ => {}
            }
        }
        self.report()
    }

    /// Whether a search a little shallower than `iteration` finds all other moves `lead` behind the best.
    fn is_ahead_by(&mut self, lead: Score, iteration: Iteration) -> bool {
        let depth = iteration.depth.min(schedule::deepest_midgame(self.board.empties())) - 2;
        let [best] = &self.lines[..] else { return false };
        let (others, alpha) = (self.moves ^ Bits::bit(first_square::<K::Shape>(best)), best.score - lead);
        let confidence = Iteration::midgame(depth, self.worker.shared.margins.is_some()).confidence;
        let node = Node::new(self.board, others, depth, confidence).with_null_window(alpha);
        let mut found = BestSoFar::new(&node);
        depth > Depth(2) && self.search_window(&node, None, &mut found).is_ok() && !found.is_cut_off()
    }

    fn report(&mut self) -> Report {
        let mut lines = self.lines.clone();
        if self.must_pass {
            lines[0].score = -lines[0].score;
            if self.moves.any() {
                lines[0].moves.insert(0, Move::Pass);
            }
        }
        Report { lines, nodes: self.worker.total_nodes(), elapsed: self.started.elapsed() }
    }

    /// Finds the best move, then the best of the rest, and so on.
    fn search_lines(&mut self, iteration: Iteration) -> Result<(), Aborted> {
        let count = self.moves.count() as usize;
        let wanted = if self.must_pass { 1 } else { self.request.multi_pv.clamp(1, count) };
        let (mut lines, mut left) = (Vec::with_capacity(wanted), self.moves);
        for rank in 0..wanted {
            let earlier = self.lines.iter().find(|line| (left & Bits::bit(first_square::<K::Shape>(line))).any());
            let earlier = earlier.map(|line| (first_square::<K::Shape>(line), line.score));
            // When every move gets a score, none needs to be compared with the others.
            let candidates =
                if wanted == count { Bits::bit(earlier.map_or(left.lowest(), |(square, _)| square)) } else { left };
            let line = self.aspirate(iteration, candidates, earlier, rank == 0 && wanted == 1)?;
            left ^= Bits::bit(first_square::<K::Shape>(&line));
            lines.push(line);
        }
        lines.sort_by_key(|line| -line.score);
        self.lines = lines;
        Ok(())
    }

    /// Searches a narrow window around the `earlier` move's score, moving it until the score falls inside.
    fn aspirate(
        &mut self,
        iteration: Iteration,
        moves: Squares<K>,
        earlier: Option<(u32, Score)>,
        is_only_line: bool,
    ) -> Result<Line, Aborted> {
        let evaluator = self.worker.shared.evaluator;
        let mut node = Node::new(self.board, moves, iteration.depth, iteration.confidence);
        let sign_only = node.is_solving() && self.request.objective == Objective::Outcome;
        let mut reach = match node.is_solving() {
            true if sign_only => DISC,
            true => SOLVING_REACH,
            false => MIDGAME_REACH,
        };
        if let Some((_, score)) = earlier.filter(|_| node.is_solving() || iteration.depth >= FIRST_ASPIRATION_DEPTH) {
            let middle = match node.is_solving() {
                true if sign_only => Score::ZERO,
                true => evaluator.of_margin(evaluator.margin_within(score + DISC)),
                false => score,
            };
            (node.alpha, node.beta) = (middle - reach, middle + reach);
        }
        let mut favourite = earlier.map(|(square, _)| square as u8);
        for failures in 1.. {
            let mut found = BestSoFar::new(&node);
            let finished = self.search_window(&node, favourite, &mut found);
            if found.score > node.alpha {
                // A move that has beaten the favourite is the one to play if this iteration goes no further.
                if is_only_line && favourite.is_some_and(|square| square != found.square) {
                    self.lines[0] = Line { certainty: Certainty::Estimate, ..self.line(&node, &found) };
                }
                favourite = Some(found.square);
            }
            finished?;
            if node.alpha < found.score && found.score < node.beta || sign_only {
                return Ok(self.line(&node, &found));
            }
            // A proof costs least in a narrow window that slides. It grows only if that takes too long, which also
            // ends any to and fro between selective results.
            let is_sliding = node.is_solving() && failures <= MOST_SLIDES;
            if !is_sliding {
                reach = reach * 2;
            }
            let (low, high) = ((found.score - reach).max(-INFINITY), (found.score + reach).min(INFINITY));
            (node.alpha, node.beta) = match found.is_cut_off() {
                true if is_sliding => (found.score - DISC, high),
                false if is_sliding => (low, found.score + DISC),
                true => (node.alpha, high),
                false => (low, node.beta),
            };
        }
        unreachable!("the window grows until it holds the score")
    }

    /// The root stores nothing in the table, since it may be looking at only some of its moves.
    fn search_window(
        &mut self,
        node: &Node<K::Shape>,
        favourite: Option<u8>,
        found: &mut BestSoFar,
    ) -> Result<(), Aborted> {
        let stored = match favourite {
            Some(square) => Some(Entry::suggesting(square)),
            None => self.worker.shared.table.probe(node.board),
        };
        let worker = &mut self.worker;
        worker.kernel.enter(
            #[inline(always)]
            move || worker.search_children::<true>(node, stored, found),
        )
    }

    fn line(&self, node: &Node<K::Shape>, found: &BestSoFar) -> Line {
        let is_inside = node.alpha < found.score && found.score < node.beta;
        let squares = if is_inside { &found.variation[..] } else { &[found.square] };
        let to_move = |&square: &u8| {
            if square == PASS { Move::Pass } else { Square::from_index(square.into(), K::Shape::SIZE).into() }
        };
        // Nothing is pruned when discs are counted, so a decided game is proven at any depth.
        let is_decided = self.request.objective == Objective::DiscCount
            && found.score.abs() == self.worker.shared.evaluator.of_margin(2);
        let certainty = match node.confidence.percent() {
            _ if is_decided => Certainty::Exact,
            _ if !node.is_solving() => Certainty::Estimate,
            Some(percent) => Certainty::Probable(percent),
            None if is_inside => Certainty::Exact,
            None => Certainty::Outcome,
        };
        Line { moves: squares.iter().rev().map(to_move).collect(), score: found.score, depth: node.depth.0, certainty }
    }
}

fn first_square<G: Geometry>(line: &Line) -> u32 {
    line.moves[0].square().and_then(|square| square.index(G::SIZE)).expect("a root line starts on the board")
}
