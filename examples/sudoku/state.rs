//! A partly solved puzzle, and the two ways to narrow it: forward checking and AC-3.
//!
//! Between calls, no peer of an assigned cell still has that cell's value. A state that failed is thrown away.

use std::collections::VecDeque;

use crate::grid::{CELLS, Domain, Grid, PEERS};

/// No value is left for this cell.
#[derive(Debug, PartialEq, Eq)]
pub struct DeadEnd(pub usize);

#[derive(Clone)]
pub struct State {
    pub domains: [Domain; CELLS],
    pub assigned: [bool; CELLS],
}

impl State {
    /// The state with the puzzle's clues assigned.
    pub fn new(puzzle: &Grid) -> Result<Self, DeadEnd> {
        let domains = puzzle.0.map(|digit| if digit == 0 { Domain::FULL } else { Domain::only(digit) });
        let mut state = Self { domains, assigned: [false; CELLS] };
        (0..CELLS).filter(|&cell| puzzle.0[cell] != 0).try_for_each(|cell| state.assign(cell, puzzle.0[cell]))?;
        Ok(state)
    }

    pub fn grid(&self) -> Grid {
        Grid(self.domains.map(|domain| domain.single().unwrap_or(0)))
    }

    /// Gives a cell a value and takes that value from its peers (forward checking).
    pub fn assign(&mut self, cell: usize, digit: u8) -> Result<(), DeadEnd> {
        (self.domains[cell], self.assigned[cell]) = (Domain::only(digit), true);
        PEERS[cell].iter().try_for_each(|&peer| self.revise(peer, cell).map(drop))
    }

    /// AC-3: revises arcs until every value of every cell is compatible with some value of each peer. A cell that
    /// is left with one value is assigned.
    pub fn make_arc_consistent(&mut self) -> Result<(), DeadEnd> {
        // An arc can only remove a value if it points at a cell with one value, so no other arc is ever queued.
        let mut queue = VecDeque::new();
        (0..CELLS).for_each(|cell| self.settle(cell, &mut queue));
        while let Some((cell, peer)) = queue.pop_front() {
            if self.revise(cell, peer)? {
                self.settle(cell, &mut queue);
            }
        }
        Ok(())
    }

    /// Assigns a cell that has just come down to one value, and queues the arcs that point at it.
    fn settle(&mut self, cell: usize, queue: &mut VecDeque<(usize, usize)>) {
        if !self.assigned[cell] && self.domains[cell].len() == 1 {
            self.assigned[cell] = true;
            queue.extend(PEERS[cell].iter().map(|&peer| (peer, cell)));
        }
    }

    /// Removes the values of `cell` that leave `peer` nothing to be, and tells whether there were any.
    fn revise(&mut self, cell: usize, peer: usize) -> Result<bool, DeadEnd> {
        let revised = self.domains[peer].single().is_some_and(|digit| self.domains[cell].remove(digit));
        if self.domains[cell].is_empty() { Err(DeadEnd(cell)) } else { Ok(revised) }
    }
}
