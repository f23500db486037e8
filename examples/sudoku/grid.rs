//! The 9x9 grid as a constraint problem: 81 cells, each of which must differ from its 20 peers.

use std::fmt;
use std::sync::LazyLock;

pub const CELLS: usize = 81;

/// For each cell, the others in its row, column and box.
pub static PEERS: LazyLock<[Vec<usize>; CELLS]> = LazyLock::new(|| {
    let related = |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    std::array::from_fn(|cell| (0..CELLS).filter(|&other| other != cell && related(cell, other)).collect())
});

/// A puzzle or a solution: the digits row by row, with 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub [u8; CELLS]);

impl Grid {
    pub fn clues(&self) -> usize {
        self.0.iter().filter(|&&digit| digit != 0).count()
    }

    /// Two peers that hold the same digit, if there are any.
    pub fn clash(&self) -> Option<(usize, usize)> {
        let twin =
            |cell: usize| PEERS[cell].iter().find(|&&peer| self.0[peer] == self.0[cell]).map(|&peer| (cell, peer));
        (0..CELLS).filter(|&cell| self.0[cell] != 0).find_map(twin)
    }
}

/// One line of 81 characters, with `.` for a blank.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&digit| if digit == 0 { f.write_str(".") } else { write!(f, "{digit}") })
    }
}

/// The values that a cell may still take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain(u16);

impl Domain {
    pub const FULL: Self = Self(0b11_1111_1110);

    pub fn only(digit: u8) -> Self {
        Self(1 << digit)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The value, if just one is left.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8)
    }

    pub fn digits(self) -> impl Iterator<Item = u8> {
        (1..=9).filter(move |digit| self.0 & 1 << digit != 0)
    }

    /// Takes a value out, and tells whether it was there.
    pub fn remove(&mut self, digit: u8) -> bool {
        let before = self.0;
        self.0 &= !(1 << digit);
        self.0 != before
    }
}
