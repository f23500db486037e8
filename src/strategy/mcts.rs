//! Monte Carlo tree search with UCT: select, expand, play out, propagate back.
//!
//! The tree is one array of bounded length, in which a node's children lie side by side. Once it is full, the
//! search goes on with playouts from its leaves.

use std::cmp::Reverse;
use std::f64::consts::SQRT_2;
use std::ops::Range;

use rand::RngExt;

use super::watch::Watch;
use super::{Dice, Strategy, Task};
use crate::rules::{Bits, Board, Color, Geometry, Move, Position, Score, with_geometry};
use crate::search::{Certainty, Line, Report};

/// The constant c of UCT.
const EXPLORATION: f64 = SQRT_2;
/// The most nodes in the tree: 32 MiB.
const CAPACITY: usize = 1 << 20;
/// Iterations between reports of progress.
const REPORT_INTERVAL: u64 = 1 << 16;
const ROOT: usize = 0;

/// Monte Carlo tree search. It counts iterations as nodes, and its score is the mean margin of a move's playouts.
pub struct Mcts;

impl Strategy for Mcts {
    fn choose(&mut self, task: Task<'_>) -> Report {
        if task.position.is_over() {
            return task.game_over();
        }
        let mut watch = Watch::new(&task);
        let mut tree = Tree::new(&task.candidates(), CAPACITY);
        loop {
            tree.iterate(*task.position, task.dice);
            watch.nodes += 1;
            let done = watch.check().is_err();
            if done || watch.nodes.is_multiple_of(REPORT_INTERVAL) {
                let report = watch.report(tree.lines());
                (task.observer)(&report);
                if done {
                    return report;
                }
            }
        }
    }
}

/// A move and its record, seen from the side that plays it.
struct Node {
    played: Move,
    child_count: u8,
    first_child: u32,
    visits: u64,
    /// A draw counts as half.
    wins: f64,
    margins: i64,
}

impl Node {
    fn new(played: Move) -> Self {
        Self { played, child_count: 0, first_child: 0, visits: 0, wins: 0.0, margins: 0 }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// The upper confidence bound on the win rate. An unvisited move has no bound, so it is tried first.
    fn uct(&self, log_parent_visits: f64) -> f64 {
        let visits = self.visits as f64;
        if self.visits == 0 {
            f64::INFINITY
        } else {
            self.wins / visits + EXPLORATION * (log_parent_visits / visits).sqrt()
        }
    }
}

struct Tree {
    nodes: Vec<Node>,
    capacity: usize,
    /// The nodes of the current iteration, each with the side that played its move.
    path: Vec<(usize, Color)>,
}

impl Tree {
    fn new(moves: &[Move], capacity: usize) -> Self {
        let mut tree = Self { nodes: vec![Node::new(Move::Pass)], capacity, path: Vec::new() };
        tree.expand(ROOT, moves);
        tree
    }

    fn iterate(&mut self, mut position: Position, dice: &mut Dice) {
        let mut node = ROOT;
        self.path.push((ROOT, !position.turn()));
        // Selection, down to a move that is new.
        while let Some(child) = self.select(node, dice) {
            self.path.push((child, position.turn()));
            position = position.play(self.nodes[child].played).expect("the tree holds only legal moves");
            node = child;
            // Expansion waits for the second visit, which most leaves never get.
            if self.nodes[node].visits > 0 && self.nodes[node].child_count == 0 {
                self.expand(node, &position.legal_moves());
            }
        }
        let margin = with_geometry!(position.size(), G => play_out(position.board::<G>(), dice));
        self.propagate(position.turn(), margin);
    }

    /// The child with the highest bound, ties broken at random.
    fn select(&self, parent: usize, dice: &mut Dice) -> Option<usize> {
        // This logarithm is the same on every platform, so a seed's play is too.
        let log_visits = libm::log(self.nodes[parent].visits as f64);
        let (mut chosen, mut highest, mut ties) = (None, f64::NEG_INFINITY, 0);
        for child in self.nodes[parent].children() {
            let bound = self.nodes[child].uct(log_visits);
            if bound > highest {
                (chosen, highest, ties) = (Some(child), bound, 1);
            } else if bound == highest {
                ties += 1;
                if dice.random_ratio(1, ties) {
                    chosen = Some(child);
                }
            }
        }
        chosen
    }

    fn expand(&mut self, node: usize, moves: &[Move]) {
        if self.nodes.len() + moves.len() <= self.capacity {
            self.nodes[node].first_child = self.nodes.len() as u32;
            self.nodes[node].child_count = moves.len() as u8;
            self.nodes.extend(moves.iter().copied().map(Node::new));
        }
    }

    /// Credits every move on the path with a game that `side` ended `margin` discs ahead.
    fn propagate(&mut self, side: Color, margin: i32) {
        for (index, mover) in self.path.drain(..) {
            let margin = if mover == side { margin } else { -margin };
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.wins += f64::from(margin.signum() + 1) / 2.0;
            node.margins += i64::from(margin);
        }
    }

    /// A line for each move tried at the root, the most visited first.
    fn lines(&self) -> impl Iterator<Item = Line> {
        self.ranked(&self.nodes[ROOT]).into_iter().map(|first| {
            let nodes = std::iter::successors(Some(first), |node| self.ranked(node).first().copied());
            let moves: Vec<Move> = nodes.map(|node| node.played).collect();
            Line {
                depth: moves.iter().filter(|&&played| played != Move::Pass).count() as u32,
                moves,
                score: Score::from_f64(first.margins as f64 / first.visits as f64),
                certainty: Certainty::Estimate,
            }
        })
    }

    fn ranked(&self, parent: &Node) -> Vec<&Node> {
        let mut tried: Vec<&Node> = self.nodes[parent.children()].iter().filter(|child| child.visits > 0).collect();
        tried.sort_by_key(|child| Reverse((child.visits, child.margins)));
        tried
    }
}

/// Plays random moves to the end of the game, and gives the final margin of the side that is to move now.
fn play_out<G: Geometry>(mut board: Board<G>, dice: &mut Dice) -> i32 {
    let mut sign = 1;
    loop {
        let moves = board.moves();
        board = if moves.any() {
            let pick = dice.random_range(0..moves.count());
            board.play(moves.indices().nth(pick as usize).expect("the pick is below the count"))
        } else if board.pass().moves().any() {
            board.pass()
        } else {
            return sign * board.final_margin();
        };
        sign = -sign;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    fn grown(iterations: usize, capacity: usize, seed: u64) -> Tree {
        let (start, mut dice) = (Position::default(), Dice::seed_from_u64(seed));
        let mut tree = Tree::new(&start.legal_moves(), capacity);
        (0..iterations).for_each(|_| tree.iterate(start, &mut dice));
        tree
    }

    #[test]
    fn the_bound_is_the_textbook_one() {
        let node = Node { visits: 8, wins: 2.0, ..Node::new(Move::Pass) };
        assert!((node.uct(4.0) - 1.25).abs() < 1e-12);
    }

    #[test]
    fn every_move_is_tried_before_any_is_tried_twice() {
        let tree = grown(4, CAPACITY, 1);
        assert_eq!(tree.nodes.iter().map(|node| node.visits).collect::<Vec<_>>(), [4, 1, 1, 1, 1]);
    }

    #[test]
    fn ties_fall_at_random() {
        let first_tried = |seed| grown(1, CAPACITY, seed).lines().next().unwrap().moves[0];
        assert_eq!((0..40).map(first_tried).collect::<HashSet<_>>().len(), 4);
    }

    #[test]
    fn a_full_tree_stops_growing_and_goes_on_counting() {
        let tree = grown(2_000, 50, 1);
        assert!((40..=50).contains(&tree.nodes.len()));
        assert_eq!(tree.nodes[1..5].iter().map(|node| node.visits).sum::<u64>(), 2_000);
        assert_eq!(CAPACITY * size_of::<Node>(), 32 << 20);
    }
}
