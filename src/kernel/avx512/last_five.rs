//! The last five empty squares with almost no branches.
//!
//! Two moves are tried at a time, each in four lanes, one for each square that could be filled next. Every
//! order of the remaining squares is then played out, with no pruning: that is fewer cycles than alpha-beta loses to
//! mispredicted branches.
//!
//! Flips are found in *ray space*, where each byte of a lane is one ray from the lane's square, running towards
//! the high bit. One addition then finds the end of all eight runs. Bytes 0 to 2 are the rays up the board (left,
//! straight, right) and byte 3 goes right; bytes 4 to 7 are the rays down the board and the one going left.

use std::hint::select_unpredictable;

use super::Avx512;
use super::lanes::Lanes;

use crate::kernel::last_moves::take_by_parity;
use crate::kernel::{BROOD, Brood};
use crate::rules::Eight;

const COLUMN: u64 = 0x0101_0101_0101_0101;
/// In every lane, the bytes of the two horizontal rays, and the bytes whose bits are reversed.
const HORIZONTAL_BYTES: u64 = 0x88 * COLUMN;
const REVERSED_BYTES: u64 = 0xF0 * COLUMN;

/// A constant for each column, row or diagonal `$line`.
macro_rules! table {
    ($kernel:ident, $line:ident in $first:literal.. => $word:expr) => {
        $kernel.lanes(
            const {
                let (mut words, mut $line) = ([0; 8], $first);
                while $line < $first + 8 {
                    words[$line - $first] = $word;
                    $line += 1;
                }
                words
            },
        )
    };
}

/// A line through `a1` or `h1`, moved down the board by `rows`, or up by 16 less than that.
const fn lowered(line: u64, rows: usize) -> u64 {
    if rows < 8 { line << (8 * rows) } else { line >> 8 >> (8 * (15 - rows)) }
}

/// What it takes to go to and from ray space at each lane's square.
#[derive(Clone, Copy)]
struct Site {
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
    fn new(kernel: Avx512, squares: Lanes, reversed: u64) -> Self {
        const FALLING: u64 = 0x8040_2010_0804_0201;
        const RISING: u64 = 0x0102_0408_1020_4080;
        let (column, row) = (squares & kernel.splat(7), squares >> kernel.splat(3));
        let falling = (row - column).look_up_wide(
            table!(kernel, at in 0.. => lowered(FALLING, at)),
            table!(kernel, at in 8.. => lowered(FALLING, at)),
        );
        let rising = (row + column - kernel.splat(7)).look_up_wide(
            table!(kernel, at in 0.. => lowered(RISING, at)),
            table!(kernel, at in 8.. => lowered(RISING, at)),
        );
        let above_below = table!(kernel, at in 0.. => ((0x100 >> at & 0xFF) | (2 << at & 0xFF) << 32) * 0x01_0101);
        let right_left = table!(kernel, at in 0.. => ((2 << at & 0xFF) | (0x100 >> at & 0xFF) << 32) << 24);
        Self { reversed, star: kernel.splat(COLUMN) << column | falling | rising,
            row: row.look_up(table!(kernel, at in 0.. => 0xFF << (8 * at))),
            sides: column.look_up(table!(kernel, at in 0.. => (((1 << at) - 1) | 0x100 << at | (0xFE << at & 0xFF) << 16) * 0x1_0000_0001)),
            offsets: row.look_up(table!(kernel, at in 0.. => (at as u64 * 0x0800_0000_0800_0000) | ((at as u64 + 5) % 8 * 8))),
            neighbours: row.look_up(above_below) | column.look_up(right_left),
            sources: column.look_up(table!(kernel, at in 0.. => (0x10 * COLUMN) >> 8 >> (8 * at) | 8 << (56 - 8 * at))),
        }
    }

    /// The sites of the lanes that `ORDER` names within each half.
    #[inline(always)]
    fn shuffled<const ORDER: i32>(self) -> Self {
        Self {
            star: self.star.shuffled::<ORDER>(),
            row: self.row.shuffled::<ORDER>(),
            sides: self.sides.shuffled::<ORDER>(),
            offsets: self.offsets.shuffled::<ORDER>(),
            neighbours: self.neighbours.shuffled::<ORDER>(),
            sources: self.sources.shuffled::<ORDER>(),
            ..self
        }
    }

    #[inline(always)]
    fn rays(&self, discs: Lanes) -> Lanes {
        let upright = self.sides.times_matrix(discs & self.star);
        upright.with_bytes_of(HORIZONTAL_BYTES, discs, self.offsets).reverse_bits_in(self.reversed)
    }

    #[inline(always)]
    fn squares(&self, kernel: Avx512, rays: Lanes) -> Lanes {
        let upright = rays.reverse_bits_in(self.reversed);
        let lines = upright | upright >> kernel.splat(32);
        let by_column = lines.with_bytes_of(u64::MAX, lines, self.sources);
        kernel.splat(0x0102_0408_1020_4080).times_matrix(by_column) & self.star
            | lines.rotate_left(self.offsets) & self.row
    }

    /// In ray space, what `own` flips by playing here.
    #[inline(always)]
    fn flips(&self, own: Lanes, other: Lanes) -> Lanes {
        (other.add_bytes(self.neighbours) & own).saturating_sub_bytes(self.neighbours)
    }
}

/// A position in each lane. Values are the final discs of `own`, the side whose turn it is.
#[derive(Clone, Copy)]
struct Boards {
    kernel: Avx512,
    own: Lanes,
    other: Lanes,
}

/// One square filled in each lane. If the mover cannot play there the opponent does, which matters only if the
/// mover can play nowhere.
struct Step {
    next: Boards,
    mover_can: u8,
    opponent_can: u8,
}

impl Boards {
    #[inline(always)]
    fn step(self, site: &Site) -> Step {
        let (own, other) = (site.rays(self.own), site.rays(self.other));
        let (gained, lost) = (site.flips(own, other), site.flips(other, own));
        let mover_can = gained.meets(gained);
        let flips = site.squares(self.kernel, lost.replace(mover_can, gained));
        let (waiting, playing) = (self.own.replace(mover_can, self.other), self.other.replace(mover_can, self.own));
        let next = Self { own: waiting ^ flips, other: (playing | site.star & site.row) ^ flips, ..self };
        Step { next, mover_can, opponent_can: lost.meets(lost) }
    }

    /// The value if the game ends with `empties` squares unfilled.
    #[inline(always)]
    fn ended(self, empties: u64) -> Lanes {
        let (discs, splat) = (self.own.count_ones(), |word| self.kernel.splat(word));
        let level = 64 - empties;
        let with_draw = discs.replace(discs.exceeds(splat((level - 1) / 2)), splat(32));
        with_draw.replace(discs.exceeds(splat(level / 2)), discs + splat(empties))
    }

    /// Minimax over some steps and the values of the boards that they lead to.
    #[inline(always)]
    fn choose<const N: usize>(self, options: [(Step, Lanes); N]) -> Lanes {
        let full = self.kernel.splat(64);
        let (mut least_conceded, mut least_kept, mut mover_can, mut opponent_can) = (full, full, 0, 0);
        for (step, value) in options {
            least_conceded = least_conceded.min_where(step.mover_can, value);
            least_kept = least_kept.min_where(step.opponent_can, value);
            (mover_can, opponent_can) = (mover_can | step.mover_can, opponent_can | step.opponent_can);
        }
        self.ended(N as u64).replace(opponent_can, least_kept).replace(mover_can, full - least_conceded)
    }

    #[inline(always)]
    fn one(self, site: &Site) -> Lanes {
        let own = site.rays(self.own);
        let other = site.rays(self.kernel.splat(u64::MAX)) ^ own;
        let (gained, lost, discs) = (site.flips(own, other), site.flips(other, own), self.own.count_ones());
        let passed = self.ended(1).replace(lost.meets(lost), discs - lost.count_ones());
        passed.replace(gained.meets(gained), discs + self.kernel.splat(1) + gained.count_ones())
    }

    #[inline(always)]
    fn two(self, a: &Site, b: &Site) -> Lanes {
        let (at_a, at_b) = (self.step(a), self.step(b));
        let values = (at_a.next.one(b), at_b.next.one(a));
        self.choose([(at_a, values.0), (at_b, values.1)])
    }

    #[inline(always)]
    fn three(self, a: &Site, b: &Site, c: &Site) -> Lanes {
        let (at_a, at_b, at_c) = (self.step(a), self.step(b), self.step(c));
        let values = (at_a.next.two(b, c), at_b.next.two(a, c), at_c.next.two(a, b));
        self.choose([(at_a, values.0), (at_b, values.1), (at_c, values.2)])
    }
}

#[inline(always)]
pub fn last_five(kernel: Avx512, brood: &Brood<Eight>, mut unproven: u8, alpha: i32) -> bool {
    // A move is good enough if it leaves the opponent with at most this many discs in the end.
    let good_at = kernel.splat(((62 - alpha) >> 1) as u64);
    let reversed = std::hint::black_box(REVERSED_BYTES);
    let halves = |low, high| kernel.splat(low).replace(0xF0, kernel.splat(high));
    let mut untried = brood.replies;
    while unproven != 0 {
        // The first move mostly succeeds, so two positions get one try each before any gets two.
        let later = unproven & (unproven - 1);
        let lanes = [
            unproven.trailing_zeros() as usize % BROOD,
            select_unpredictable(later == 0, unproven, later).trailing_zeros() as usize % BROOD,
        ];
        if (untried[lanes[0]] == 0) | (untried[lanes[1]] == 0) {
            return false;
        }
        let (a, b) = (brood.board(lanes[0]), brood.board(lanes[1]));
        let first = take_by_parity(&mut untried[lanes[0]], a);
        untried[lanes[1]] = select_unpredictable(untried[lanes[1]] == 0, 1 << first, untried[lanes[1]]);
        let second = take_by_parity(&mut untried[lanes[1]], b);

        let site =
            Site::new(kernel, kernel.indices_by_half([a.empty() ^ 1 << first, b.empty() ^ 1 << second]), reversed);
        let (own, other) =
            kernel.play_across(halves(a.own, b.own), halves(a.other, b.other), halves(first.into(), second.into()));
        let step = Boards { kernel, own, other }.step(&site);
        let others =
            (site.shuffled::<0b10_11_00_01>(), site.shuffled::<0b01_00_11_10>(), site.shuffled::<0b00_01_10_11>());
        let values = step.next.three(&others.0, &others.1, &others.2);

        let escapes = step.mover_can & (kernel.splat(64) - values).exceeds(good_at);
        for (lane, square, half) in [(lanes[0], first, 0x0F), (lanes[1], second, 0xF0)] {
            let is_good = match (step.mover_can & half, step.opponent_can & half) {
                (0, 0) => -brood.board(lane).play(square).final_margin() > alpha,
                (0, follow_ups) => follow_ups & !values.exceeds(good_at) != 0,
                _ => escapes & half == 0,
            };
            unproven &= !(u8::from(is_good) << lane);
        }
    }
    true
}
