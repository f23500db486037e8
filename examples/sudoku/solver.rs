//! Backtracking search, with as much help from AC-3 as the method allows.

use std::ops::ControlFlow;

use crate::grid::{CELLS, Grid};
use crate::state::{DeadEnd, State};

/// When AC-3 runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Backtracking,
    Ac3First,
    Ac3Always,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Backtracking, Self::Ac3First, Self::Ac3Always];

    pub fn name(self) -> &'static str {
        match self {
            Self::Backtracking => "backtracking alone",
            Self::Ac3First => "AC-3 first",
            Self::Ac3Always => "AC-3 first and after each assignment",
        }
    }
}

/// One search and what it has found.
pub struct Search {
    pub solutions: Vec<Grid>,
    /// Assignments that the search tried. Those that AC-3 makes are not counted.
    pub nodes: u64,
    method: Method,
    wanted: usize,
    /// For each cell, one more than the number of dead ends that it had a part in.
    trouble: [u64; CELLS],
}

/// Searches until it has `wanted` solutions or has tried everything.
pub fn solve(puzzle: &Grid, method: Method, wanted: usize) -> Search {
    let mut search = Search { solutions: Vec::new(), nodes: 0, method, wanted, trouble: [1; CELLS] };
    if let Ok(mut state) = State::new(puzzle)
        && (method == Method::Backtracking || state.make_arc_consistent().is_ok())
    {
        let _ = search.backtrack(&state);
    }
    search
}

impl Search {
    fn backtrack(&mut self, state: &State) -> ControlFlow<()> {
        let Some(cell) = self.next_cell(state) else {
            self.solutions.push(state.grid());
            return if self.solutions.len() < self.wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        };
        for digit in state.domains[cell].digits() {
            self.nodes += 1;
            match self.extend(state.clone(), cell, digit) {
                Ok(next) => self.backtrack(&next)?,
                Err(DeadEnd(emptied)) => {
                    self.trouble[cell] += 1;
                    self.trouble[emptied] += 1;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn extend(&self, mut state: State, cell: usize, digit: u8) -> Result<State, DeadEnd> {
        state.assign(cell, digit)?;
        if self.method == Method::Ac3Always {
            state.make_arc_consistent()?;
        }
        Ok(state)
    }

    /// The open cell with the fewest values to spare for the trouble it has caused; so one with a single value is
    /// assigned at once. Without the weights, a contradiction in one box is rediscovered under every guess elsewhere.
    fn next_cell(&self, state: &State) -> Option<usize> {
        let spare = |cell: usize| u64::from(state.domains[cell].len() - 1);
        let open = (0..CELLS).filter(|&cell| !state.assigned[cell]);
        open.min_by(|&a, &b| (spare(a) * self.trouble[b]).cmp(&(spare(b) * self.trouble[a])))
    }
}
