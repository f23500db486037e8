//! One thread's table of proven bounds near the end of the game, small enough to stay in its L2 cache.
//!
//! Each number of empty squares has slots of its own, so that the many small positions do not push out the large ones.

use bytemuck::Zeroable;

use crate::rules::{Board, Geometry};
use crate::search::table::hash;

const INDEX_BITS: u32 = 10;
/// More than the sizes that the solver stores.
const SIZES: usize = 8;

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    own: u64,
    other: u64,
    /// The slot is empty unless this is the cache's.
    epoch: u32,
    lower: i8,
    upper: i8,
}

/// Where a board is stored.
#[derive(Clone, Copy)]
pub(super) struct Place(usize);

/// Boards wider than 64 bits are not cached.
pub struct Cache {
    slots: Box<[Slot; SIZES << INDEX_BITS]>,
    epoch: u32,
}

impl Default for Cache {
    fn default() -> Self {
        Self { slots: bytemuck::zeroed_box(), epoch: 0 }
    }
}

impl Cache {
    /// Forgets everything.
    pub fn clear(&mut self) {
        match self.epoch.checked_add(1) {
            Some(epoch) => self.epoch = epoch,
            None => *self = Self::default(),
        }
    }

    #[inline(always)]
    pub(super) fn place<G: Geometry>(board: Board<G>) -> Place {
        Place((board.empties() as usize % SIZES) << INDEX_BITS | (hash(board) >> (64 - INDEX_BITS)) as usize)
    }

    /// The memory to prefetch.
    #[inline(always)]
    pub(super) fn slot(&self, place: Place) -> &impl Sized {
        &self.slots[place.0]
    }

    /// Whether the margin exceeds `alpha`, if that is known.
    #[inline(always)]
    pub(super) fn verdict<G: Geometry>(&self, place: Place, board: Board<G>, alpha: i32) -> Option<bool> {
        let slot = &self.slots[place.0];
        if !slot.is_for(&self.blank(board)?) {
            return None;
        }
        let exceeds = i32::from(slot.lower) > alpha;
        (exceeds || i32::from(slot.upper) <= alpha).then_some(exceeds)
    }

    #[inline(always)]
    pub(super) fn record<G: Geometry>(&mut self, place: Place, board: Board<G>, alpha: i32, exceeds: bool) {
        let Some(blank) = self.blank(board) else { return };
        let slot = &mut self.slots[place.0];
        let known = if slot.is_for(&blank) { *slot } else { blank };
        let bound = alpha.clamp(-100, 100) as i8;
        *slot = if exceeds { Slot { lower: bound + 2, ..known } } else { Slot { upper: bound, ..known } };
    }

    /// An entry that says nothing about a board.
    #[inline(always)]
    fn blank<G: Geometry>(&self, board: Board<G>) -> Option<Slot> {
        let (own, other) = (u64::try_from(board.own.into()).ok()?, u64::try_from(board.other.into()).ok()?);
        Some(Slot { own, other, epoch: self.epoch, lower: i8::MIN, upper: i8::MAX })
    }
}

impl Slot {
    #[inline(always)]
    fn is_for(&self, other: &Self) -> bool {
        (self.own ^ other.own) | (self.other ^ other.other) | u64::from(self.epoch ^ other.epoch) == 0
    }
}
