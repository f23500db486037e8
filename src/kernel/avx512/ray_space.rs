//! Flips for many boards at once, in a few instructions.
//!
//! In *ray space* each byte of a lane is one ray from the lane's square, running towards the high bit, so one addition
//! finds the end of all eight runs. Bytes 0 to 2 are the rays up the board (left, straight, right) and byte 3 goes
//! right; bytes 4 to 7 are the rays down the board and the one going left. A Galois-field matrix product, with the
//! board as the matrix, makes the way there and back.

use super::Avx512;
use super::lanes::Lanes;

const COLUMN: u64 = 0x0101_0101_0101_0101;
const FALLING: u64 = 0x8040_2010_0804_0201;
const RISING: u64 = 0x0102_0408_1020_4080;
/// In every lane, the bytes of the two horizontal rays.
const HORIZONTAL_BYTES: u64 = 0x88 * COLUMN;
/// In every lane, the bytes whose bits are reversed.
pub const REVERSED_BYTES: u64 = 0xF0 * COLUMN;

/// Eight constants, for the columns, rows or diagonals from `$first` on.
macro_rules! table {
    ($line:ident in $first:literal.. => $word:expr) => {{
        let (mut words, mut $line) = ([0; 8], $first);
        while $line < $first + 8 {
            words[$line - $first] = $word;
            $line += 1;
        }
        words
    }};
}

/// A long diagonal moved down the board by `rows`, or up by 16 less than that.
const fn lowered(line: u64, rows: usize) -> u64 {
    if rows < 8 { line << (8 * rows) } else { line >> 8 >> (8 * (15 - rows)) }
}

const FALLING_LINES: [[u64; 8]; 2] =
    [table!(at in 0.. => lowered(FALLING, at)), table!(at in 8.. => lowered(FALLING, at))];
const RISING_LINES: [[u64; 8]; 2] =
    [table!(at in 0.. => lowered(RISING, at)), table!(at in 8.. => lowered(RISING, at))];
const ROWS: [u64; 8] = table!(row in 0.. => 0xFF << (8 * row));
const SIDES: [u64; 8] =
    table!(column in 0.. => (((1 << column) - 1) | 0x100 << column | (0xFE << column & 0xFF) << 16) * 0x1_0000_0001);
const OFFSETS: [u64; 8] = table!(row in 0.. => (row as u64 * 0x0800_0000_0800_0000) | ((row as u64 + 5) % 8 * 8));
const ABOVE_AND_BELOW: [u64; 8] = table!(row in 0.. => ((0x100 >> row & 0xFF) | (2 << row & 0xFF) << 32) * 0x01_0101);
const RIGHT_AND_LEFT: [u64; 8] = table!(column in 0.. => ((2 << column & 0xFF) | (0x100 >> column & 0xFF) << 32) << 24);
const SOURCES: [u64; 8] = table!(column in 0.. => (0x10 * COLUMN) >> 8 >> (8 * column) | 8 << (56 - 8 * column));

/// What it takes to go to and from ray space at each lane's square.
#[derive(Clone, Copy)]
pub struct Site {
    kernel: Avx512,
    /// The square's column and diagonals.
    star: Lanes,
    row: Lanes,
    /// For each ray's byte, the columns that it may use.
    sides: Lanes,
    /// The row's bit offset in bytes 3 and 7, and in byte 0 the rotation that takes byte 3 to the row.
    offsets: Lanes,
    /// For each ray, the bit next to the square.
    neighbours: Lanes,
    /// For each column, last first, the bit offset of the ray byte that it belongs to.
    sources: Lanes,
    /// [`REVERSED_BYTES`], hidden from the compiler, which would split each masked instruction in two.
    reversed: u64,
}

impl Site {
    #[inline(always)]
    pub fn new(kernel: Avx512, squares: Lanes, reversed: u64) -> Self {
        let (column, row) = (squares & kernel.splat(7), squares >> 3);
        let falling = (row - column).look_up_wide(FALLING_LINES[0], FALLING_LINES[1]);
        let rising = (row + column - kernel.splat(7)).look_up_wide(RISING_LINES[0], RISING_LINES[1]);
        Self {
            kernel,
            star: kernel.splat(COLUMN) << column | falling | rising,
            row: row.look_up(ROWS),
            sides: column.look_up(SIDES),
            offsets: row.look_up(OFFSETS),
            neighbours: row.look_up(ABOVE_AND_BELOW) | column.look_up(RIGHT_AND_LEFT),
            sources: column.look_up(SOURCES),
            reversed,
        }
    }

    /// The sites of other lanes, as [`Lanes::swapped`] picks them.
    #[inline(always)]
    pub fn swapped(&self, bits: u64) -> Self {
        Self {
            star: self.star.swapped(bits),
            row: self.row.swapped(bits),
            sides: self.sides.swapped(bits),
            offsets: self.offsets.swapped(bits),
            neighbours: self.neighbours.swapped(bits),
            sources: self.sources.swapped(bits),
            ..*self
        }
    }

    /// The square itself.
    #[inline(always)]
    pub fn square(&self) -> Lanes {
        self.star & self.row
    }

    /// From the board to ray space.
    #[inline(always)]
    pub fn rays(&self, discs: Lanes) -> Lanes {
        let upright = self.sides.times_matrix(discs & self.star);
        upright.with_bytes_of(HORIZONTAL_BYTES, discs, self.offsets).reverse_bits_in(self.reversed)
    }

    /// From ray space to the board.
    #[inline(always)]
    pub fn discs(&self, rays: Lanes) -> Lanes {
        let upright = rays.reverse_bits_in(self.reversed);
        let lines = upright | upright >> 32;
        let by_column = lines.with_bytes_of(u64::MAX, lines, self.sources);
        self.kernel.splat(RISING).times_matrix(by_column) & self.star | lines.rotate_left(self.offsets) & self.row
    }

    /// In ray space, what `own` flips by playing here.
    #[inline(always)]
    pub fn flips(&self, own: Lanes, other: Lanes) -> Lanes {
        (other.add_bytes(self.neighbours) & own).saturating_sub_bytes(self.neighbours)
    }
}
