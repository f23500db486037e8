//! How a book grows. A line is the less likely the more discs its moves give away and the longer it is, and the
//! next searches go to the likeliest places where a line leaves the book.
//!
//! A search scores only the best two moves not yet listed. The rest can be no better than those, so they wait
//! as one more way to leave the book, and most positions are searched once. All state is in the book itself,
//! which is why growth can stop and go on at any time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Book, Entry, Link, key, past_pass, position};
use crate::clock::Limits;
use crate::rules::{Board, Move, Position, Score};
use crate::search::{Report, Request};

/// The moves that one search adds to a position.
const MOVES_A_SEARCH: usize = 2;
/// What one more move takes from a line's likelihood, in discs given away. Less makes a deeper, narrower book.
const MOVE_COST: Score = Score::from_hundredths(50);
/// Positions with fewer empty squares are left to the search, which by then sees the end of the game.
const FEWEST_EMPTIES: u32 = 28;

/// A search that the book wants.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The position to search.
    pub position: Position,
    /// How to search it.
    pub request: Request,
}

/// What the walk through the book does at a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Step {
    Enter,
    /// Score more of its moves.
    Widen,
}

impl Book {
    /// The most useful next searches in the lines from an 8x8 `root`, at most `count` of them. Values must be
    /// backed up. There are none only when those lines are all in the book.
    pub fn probes(&self, root: &Position, count: usize) -> Vec<Probe> {
        let mut queue = BinaryHeap::from([Reverse((Score::ZERO, Step::Enter, key(&past_pass(root))))]);
        let (mut seen, mut probes) = (HashSet::new(), Vec::new());
        while probes.len() < count
            && let Some(Reverse((cost, step, board))) = queue.pop()
        {
            let here = position(board);
            if here.is_over() || here.empties() < FEWEST_EMPTIES || !seen.insert((step, board)) {
                continue;
            }
            let Some(entry) = self.entries.get(&board).filter(|_| step == Step::Enter) else {
                probes.push(self.probe(board));
                continue;
            };
            let cost_of = |score: Score| cost + MOVE_COST + (entry.value() - score).max(Score::ZERO);
            for link in &entry.links {
                let next = here.play(link.square.into()).expect("a book holds only legal moves");
                queue.push(Reverse((cost_of(link.value), Step::Enter, key(&past_pass(&next)))));
            }
            let ceiling = entry.links.iter().map(|link| link.searched).min().filter(|_| !entry.complete);
            queue.extend(ceiling.map(|ceiling| Reverse((cost_of(ceiling), Step::Widen, board))));
        }
        probes
    }

    /// Stores the finished search of a probe.
    pub fn add(&mut self, probe: &Probe, report: &Report) {
        let links = report.lines.iter().filter_map(|line| {
            Some(Link { square: line.moves.first()?.square()?, searched: line.score, value: line.score })
        });
        let entry = self.entries.entry(probe.position.board()).or_default();
        entry.links.extend(links);
        entry.complete = report.lines.len() >= probe.request.only.len();
    }

    /// Gives every move that stays in the book the value of the position that it leads to.
    pub fn back_up(&mut self) {
        let mut boards: Vec<_> = self.entries.keys().copied().collect();
        boards.sort_by_key(|board| board.empties());
        for board in boards {
            let mut entry: Entry = self.entries[&board].clone();
            for link in &mut entry.links {
                let next = position(board).play(link.square.into()).expect("a book holds only legal moves");
                link.value = self.value(&next).map_or(link.searched, |value| -value);
            }
            self.entries.insert(board, entry);
        }
    }

    /// A search of the moves that a position lacks, taking one of each set of symmetric twins.
    fn probe(&self, board: Board) -> Probe {
        let position = position(board);
        let leads_to = |played: Move| position.play(played).ok().map(|next| key(&next));
        let listed = self.entries.get(&board).into_iter().flat_map(|entry| &entry.links);
        let mut reached: HashSet<_> = listed.map(|link| leads_to(link.square.into())).collect();
        let only = position.legal_moves().into_iter().filter(|&played| reached.insert(leads_to(played))).collect();
        Probe {
            position,
            request: Request { multi_pv: MOVES_A_SEARCH, only, ..Request::new(Limits::depth(self.depth())) },
        }
    }
}
