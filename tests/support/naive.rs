//! Othello on an array, written without regard to speed or to the library: the one deliberate copy of the rules.
#![allow(dead_code)]

use outflank::rules::{Color, Position};

/// Cells hold 1 for the side to move, -1 for its opponent and 0 when empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Naive {
    pub side: i32,
    pub cells: Vec<i8>,
}

impl Naive {
    pub fn of(position: &Position) -> Self {
        let cell =
            |square| position.disc(square).map_or(0, |color: Color| if color == position.turn() { 1 } else { -1 });
        Self { side: position.size().side().into(), cells: position.size().squares().map(cell).collect() }
    }

    pub fn flips(&self, index: usize) -> Vec<usize> {
        let mut flips = Vec::new();
        if self.cells[index] != 0 {
            return flips;
        }
        for (right, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (mut column, mut row, before) = (index as i32 % self.side, index as i32 / self.side, flips.len());
            loop {
                (column, row) = (column + right, row + down);
                let is_on_board = (0..self.side).contains(&column) && (0..self.side).contains(&row);
                let at = (row * self.side + column) as usize;
                match if is_on_board { self.cells[at] } else { 0 } {
                    -1 => flips.push(at),
                    1 => break,
                    _ => break flips.truncate(before),
                }
            }
        }
        flips
    }

    pub fn moves(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&index| !self.flips(index).is_empty()).collect()
    }

    pub fn pass(&self) -> Self {
        Self { side: self.side, cells: self.cells.iter().map(|cell| -cell).collect() }
    }

    pub fn play(&self, index: usize) -> Self {
        let mut next = self.pass();
        self.flips(index).into_iter().chain([index]).for_each(|at| next.cells[at] = -1);
        next
    }

    pub fn difference(&self) -> i32 {
        self.cells.iter().map(|&cell| i32::from(cell)).sum()
    }

    pub fn margin(&self) -> i32 {
        self.difference() + self.difference().signum() * self.cells.iter().filter(|&&cell| cell == 0).count() as i32
    }

    /// Plain minimax, in which a pass costs no depth.
    pub fn minimax(&self, depth: u32, at_end: &dyn Fn(&Self) -> i32) -> i32 {
        let moves = self.moves();
        if moves.is_empty() {
            return if self.pass().moves().is_empty() { at_end(self) } else { -self.pass().minimax(depth, at_end) };
        }
        if depth == 0 {
            return self.difference();
        }
        moves.into_iter().map(|index| -self.play(index).minimax(depth - 1, at_end)).max().unwrap()
    }

    pub fn solve(&self) -> i32 {
        self.minimax(u32::MAX, &Self::margin)
    }
}
