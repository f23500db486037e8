//! From a position to the rows that are learnt, which are one of each pair of mirror images.

use crate::eval::mirror::{self, Motion};
use crate::kernel::Kernel;
use crate::kernel::patterns::{PATTERNS, ROW_CAPACITY, TURNS};
use crate::rules::Board;

/// Room for the rows that are learnt.
pub const STORED_ROWS: usize = ROW_CAPACITY / 2;

/// A learnt row and the motion that puts its channels in place.
#[derive(Clone, Copy, Default)]
pub struct Pick(u32);

pub type Picked = [Pick; PATTERNS * TURNS];

impl Pick {
    #[inline(always)]
    fn new(row: usize, motion: Motion) -> Self {
        Self((row * Motion::COUNT + motion.0) as u32)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize / Motion::COUNT
    }

    #[inline(always)]
    pub fn motion(self) -> Motion {
        Motion(self.0 as usize % Motion::COUNT)
    }

    #[inline(always)]
    fn turned(self, turns: usize) -> Self {
        let motion = self.motion().0;
        Self::new(self.row(), Motion(motion / TURNS * TURNS + (motion + turns) % TURNS))
    }
}

/// The motion that takes back another. A mirror takes back itself.
#[inline(always)]
pub fn undoing(motion: Motion) -> Motion {
    if motion.0 < TURNS { Motion((TURNS - motion.0) % TURNS) } else { motion }
}

/// The pick for each of the network's rows.
pub struct Picker(Vec<Pick>);

impl Picker {
    pub fn new() -> Self {
        let mut picks = vec![Pick::default(); ROW_CAPACITY];
        for (stored, twins) in mirror::twins().enumerate() {
            picks[twins.image] = Pick::new(stored, twins.mirror);
            picks[twins.row] = Pick::new(stored, Motion(0));
        }
        Self(picks)
    }

    #[inline(always)]
    pub fn picked(&self, kernel: impl Kernel, board: Board) -> Picked {
        let picks = kernel.picks(board, board.moves(), board.pass().moves());
        let mut picked = [Pick::default(); _];
        for (at, pick) in picked.iter_mut().enumerate() {
            *pick = self.0[picks.row(at / TURNS, at % TURNS)].turned(at % TURNS);
        }
        picked
    }
}
