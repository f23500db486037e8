//! One thread's table of proven bounds near the end of the game, small enough to stay in its L2 cache.

use bytemuck::Zeroable;

use crate::rules::{Board, Geometry};
use crate::search::table::hash;

const INDEX_BITS: u32 = 15;

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    own: u64,
    other: u64,
    /// The slot is empty unless this is the cache's.
    epoch: u32,
    lower: i8,
    upper: i8,
}

/// Boards wider than 64 bits are not cached.
#[derive(Default)]
pub struct Cache {
    slots: Option<Box<[Slot; 1 << INDEX_BITS]>>,
    epoch: u32,
}

impl Cache {
    pub(super) fn prepare(&mut self) {
        self.slots.get_or_insert_with(bytemuck::zeroed_box);
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
        if self.epoch == 0 {
            self.slots = None;
        }
    }

    /// Whether the margin exceeds `alpha`, if that is known.
    #[inline(always)]
    pub(super) fn verdict<G: Geometry>(&mut self, board: Board<G>, alpha: i32) -> Option<bool> {
        let (slot, blank) = self.slot(board)?;
        let is_settled = i32::from(slot.lower) > alpha || i32::from(slot.upper) <= alpha;
        (slot.is_for(&blank) && is_settled).then_some(i32::from(slot.lower) > alpha)
    }

    #[inline(always)]
    pub(super) fn record<G: Geometry>(&mut self, board: Board<G>, alpha: i32, exceeds: bool) {
        let Some((slot, blank)) = self.slot(board) else { return };
        let known = if slot.is_for(&blank) { *slot } else { blank };
        let bound = alpha.clamp(-100, 100) as i8;
        *slot = if exceeds { Slot { lower: bound + 2, ..known } } else { Slot { upper: bound, ..known } };
    }

    /// Where a board goes, and an entry that says nothing about it.
    #[inline(always)]
    fn slot<G: Geometry>(&mut self, board: Board<G>) -> Option<(&mut Slot, Slot)> {
        let (own, other) = (u64::try_from(board.own.into()).ok()?, u64::try_from(board.other.into()).ok()?);
        let slot = &mut self.slots.as_mut()?[(hash(board) >> (64 - INDEX_BITS)) as usize];
        Some((slot, Slot { own, other, epoch: self.epoch, lower: i8::MIN, upper: i8::MAX }))
    }
}

impl Slot {
    #[inline(always)]
    fn is_for(&self, other: &Self) -> bool {
        (self.own ^ other.own) | (self.other ^ other.other) | u64::from(self.epoch ^ other.epoch) == 0
    }
}
