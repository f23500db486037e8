//! How the network's channels and embedding rows move when the board is turned or mirrored.
//!
//! The channels are four blocks. The first half of a block belongs to a corner and the second half to the edge that
//! follows it, so a motion of the board only rearranges half-blocks. A pattern's filling and its mirror image then
//! have the same row but for that rearrangement, and only one of the two is learnt and stored.

use crate::kernel::patterns::{FIRST_ROWS, PATTERNS, SQUARES, TURNS, place_value, radix, turned};
use crate::kernel::{BLOCK, CHANNELS};

const HALF: usize = BLOCK / 2;

/// A transposition of the board or none, then some quarter turns: `4 * transposed + turns`.
#[derive(Clone, Copy)]
pub struct Motion(pub usize);

impl Motion {
    pub const COUNT: usize = 2 * TURNS;

    fn square(self, square: usize) -> usize {
        turned(if self.0 < TURNS { square } else { square % 8 * 8 + square / 8 }, self.0 % TURNS)
    }

    /// The channels after this motion.
    #[inline(always)]
    pub fn channels<T: Copy>(self, channels: &[T; CHANNELS]) -> [T; CHANNELS] {
        let mut moved = *channels;
        for (half, values) in channels.as_chunks::<HALF>().0.iter().enumerate() {
            // Half-blocks lie round the board like the points of a compass.
            let mirrored = if self.0 < TURNS { half } else { Self::COUNT - half };
            moved.as_chunks_mut::<HALF>().0[(mirrored + 2 * self.0) % Self::COUNT] = *values;
        }
        moved
    }
}

/// A stored embedding row, and the one that is its mirror image, which may be the same.
pub struct Twins {
    pub row: usize,
    pub image: usize,
    pub mirror: Motion,
}

/// Every row that a position can pick, in the order of the weights file.
pub fn twins() -> impl Iterator<Item = Twins> {
    (0..PATTERNS).flat_map(|pattern| {
        let digits_after = |mirror: Motion| -> Option<Vec<usize>> {
            let digit_of = |square| SQUARES[pattern].iter().position(|&other| other == square);
            SQUARES[pattern].iter().map(|&square| digit_of(mirror.square(square))).collect()
        };
        let (mirror, digits) = (TURNS..Motion::COUNT)
            .find_map(|motion| Some((Motion(motion), digits_after(Motion(motion))?)))
            .expect("every pattern is its own mirror image");
        let mut pairs = vec![(FIRST_ROWS[pattern], FIRST_ROWS[pattern])];
        for (digit, image_digit) in digits.into_iter().enumerate() {
            for at in 0..(radix(pattern) - 1) * pairs.len() {
                let (row, image) = pairs[at];
                pairs.push((row + place_value(pattern, digit), image + place_value(pattern, image_digit)));
            }
        }
        pairs.into_iter().filter(|(row, image)| row <= image).map(move |(row, image)| Twins { row, image, mirror })
    })
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;
    use std::collections::HashMap;

    use super::*;
    use crate::kernel::{Kernel, Portable};
    use crate::rules::{Bits, Board, Eight};

    #[test]
    fn channels_move_as_the_board_does() {
        let (channels, motions) = (from_fn(|channel| channel), || (0..Motion::COUNT).map(Motion));
        for (first, second) in motions().flat_map(|first| motions().map(move |second| (first, second))) {
            let both = motions().find(|both| both.square(1) == second.square(first.square(1))).unwrap();
            assert_eq!(second.channels(&first.channels(&channels)), both.channels(&channels));
        }
    }

    #[test]
    fn a_mirrored_board_picks_the_twin_rows() {
        let pairs = twins().flat_map(|Twins { row, image, mirror }| [(row, (image, mirror)), (image, (row, mirror))]);
        let twins: HashMap<_, _> = pairs.collect();
        let picks = |motion: Motion| {
            let image = |squares: u64| squares.indices().map(|square| 1 << motion.square(square as usize)).sum::<u64>();
            let board = Board { own: image(0x1234_5678_9ABC_DEF1), other: image(0xC4C2_8100_6402_210A) };
            Portable::<Eight>::default().picks(board, image(0x0F1E_2D3C_4B5A_6978), image(0x8796_A5B4_C3D2_E1F3))
        };
        for pattern in 0..PATTERNS {
            let (twin, mirror) = twins[&picks(Motion(0)).row(pattern, 0)];
            assert_eq!(picks(mirror).row(pattern, 0), twin);
        }
    }
}
