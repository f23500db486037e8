//! Flips on a nearly full 8x8 board, by one table look-up for each of the four lines through the square.
//!
//! A square that is neither the mover's nor empty is the opponent's. So once the mover's discs behind empty squares are
//! masked out, its discs on a line alone decide what flips there, and they make a small index.

use std::array::from_fn;
use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::last_moves::Flipper;
use super::rays::RAYS;
use crate::rules::{Bits, Board, Eight, Geometry};

const FIRST_COLUMN: u64 = Eight::FIRST_COLUMN as u64;

/// The tables of one square.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Lines {
    /// By axis, the other squares of the line.
    masks: [u64; 4],
    square: u8,
    bit: u64,
    /// By empty square, all squares but those that it hides. Any byte is an index, which saves a check.
    visible: [u64; 256],
    /// By axis and index, if this is the last empty square: in the low byte the discs that the indexed side would
    /// flip, and in the high byte those that its opponent would.
    last_flips: [[u16; 256]; 4],
    /// By axis and index.
    flips: [[u64; 256]; 4],
}

#[cfg(target_arch = "x86_64")]
impl Lines {
    #[inline(always)]
    pub fn mask(&self, axis: usize) -> u64 {
        self.masks[axis]
    }
}

/// A way to turn a side's discs on a line into an index below 256.
pub trait LineIndex: Copy {
    fn index(self, discs: u64, lines: &Lines, axis: usize) -> usize;

    /// The result of [`tabulate`] for these indices.
    fn tables(self) -> &'static [Lines; 64];
}

/// Gathers a line into the top byte of a product, which any CPU does quickly.
#[derive(Clone, Copy)]
pub struct Multiply;

impl LineIndex for Multiply {
    #[inline(always)]
    fn index(self, discs: u64, lines: &Lines, axis: usize) -> usize {
        let product = match axis {
            0 => return ((discs & lines.masks[0]) >> (lines.square & 56)) as usize % 256,
            1 => ((discs & lines.masks[1]) >> (lines.square & 7)).wrapping_mul(0x0102_0408_1020_4080),
            _ => (discs & lines.masks[axis]).wrapping_mul(FIRST_COLUMN),
        };
        (product >> 56) as usize
    }

    #[inline(always)]
    fn tables(self) -> &'static [Lines; 64] {
        static TABLES: LazyLock<Box<[Lines; 64]>> = LazyLock::new(|| tabulate(Multiply));
        &TABLES
    }
}

pub fn tabulate(indexer: impl LineIndex) -> Box<[Lines; 64]> {
    let mut tables: Box<[Lines; 64]> = bytemuck::zeroed_box();
    for ((square, lines), rays) in (0..).zip(tables.iter_mut()).zip(&RAYS) {
        (lines.square, lines.bit, lines.visible) = (square, 1 << square, [u64::MAX; _]);
        lines.masks = from_fn(|axis| rays.up[axis] | rays.down[axis]);
        for (axis, mask) in lines.masks.into_iter().enumerate() {
            for empty in mask.indices() {
                let beyond = &RAYS[empty as usize];
                lines.visible[empty as usize] =
                    !if empty > square.into() { beyond.up[axis] } else { beyond.down[axis] };
            }
            for own in std::iter::successors(Some(mask), |own| Some(own.checked_sub(1)? & mask)) {
                let flips = Board::<Eight> { own, other: mask ^ own }.flips(square.into());
                let [index, opposite] = [own, mask ^ own].map(|discs| indexer.index(discs, lines, axis));
                lines.flips[axis][index] = flips;
                lines.last_flips[axis][index] |= flips.count() as u16;
                lines.last_flips[axis][opposite] |= (flips.count() as u16) << 8;
            }
        }
    }
    tables
}

/// The tables, with the way to index them. The geometry is 8x8 wherever this is used.
#[derive(Clone, Copy)]
pub struct ByLines<I>(pub I);

impl<G: Geometry, I: LineIndex> Flipper<G> for ByLines<I> {
    type Site = &'static Lines;

    #[inline(always)]
    fn sites(self) -> impl Fn(u32) -> Self::Site + Copy {
        let tables = self.0.tables();
        move |square| &tables[square as usize % 64]
    }

    #[inline(always)]
    fn bit(site: Self::Site) -> G::Bits {
        G::mask(site.bit.into())
    }

    #[inline(always)]
    fn flips<const N: usize>(self, board: Board<G>, site: Self::Site, others: [Self::Site; N]) -> G::Bits {
        let mut own = board.own.into() as u64;
        for other in others {
            own &= site.visible[usize::from(other.square)];
        }
        let mut flips = 0;
        for axis in 0..4 {
            flips |= site.flips[axis][self.0.index(own, site, axis)];
        }
        G::mask(flips.into())
    }

    #[inline(always)]
    fn last_flips(self, board: Board<G>, site: Self::Site) -> [i32; 2] {
        let mut counts = 0;
        for axis in 0..4 {
            counts += site.last_flips[axis][self.0.index(board.other.into() as u64, site, axis)];
        }
        [counts >> 8, counts & 0xFF].map(i32::from)
    }
}
