//! Makes the built-in puzzles. The seed is fixed, so they are the same on every run.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::grid::{CELLS, Grid};
use crate::solver::{Method, solve};

/// For each grade: the most clues, and the fewest nodes that backtracking alone must need.
const GRADES: [(usize, u64); 10] =
    [(46, 0), (40, 0), (35, 0), (32, 55), (30, 70), (28, 100), (27, 150), (26, 250), (25, 400), (24, 700)];

/// Ten puzzles with one solution each. Each has fewer clues and needs more search than the one before.
pub fn graded_puzzles() -> Vec<Grid> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut puzzles, mut hardest) = (Vec::new(), 0);
    while let Some(&(clues, least_nodes)) = GRADES.get(puzzles.len()) {
        let puzzle = dig(full_grid(&mut dice), clues, &mut dice);
        let nodes = solve(&puzzle, Method::Backtracking, 1).nodes;
        if puzzle.clues() == clues && nodes > hardest.max(least_nodes) {
            puzzles.push(puzzle);
            hardest = nodes;
        }
    }
    puzzles
}

/// The three boxes on the diagonal do not constrain each other, and any filling of them can be completed.
fn full_grid(dice: &mut Xoshiro256PlusPlus) -> Grid {
    let mut grid = Grid([0; CELLS]);
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        digits.shuffle(dice);
        for (place, digit) in digits.into_iter().enumerate() {
            grid.0[corner + place / 3 * 9 + place % 3] = digit;
        }
    }
    solve(&grid, Method::Ac3Always, 1).solutions[0]
}

/// Blanks cells in random order, as long as the solution stays unique, down to `clues` if it can.
fn dig(mut grid: Grid, clues: usize, dice: &mut Xoshiro256PlusPlus) -> Grid {
    let mut cells: Vec<usize> = (0..CELLS).collect();
    cells.shuffle(dice);
    for cell in cells {
        let mut fewer = grid;
        fewer.0[cell] = 0;
        if grid.clues() > clues && solve(&fewer, Method::Ac3Always, 2).solutions.len() == 1 {
            grid = fewer;
        }
    }
    grid
}
