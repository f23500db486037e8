//! The last five empty squares with almost no branches.
//!
//! Two moves are tried at a time, each in four lanes, one for each square that could be filled next. Every
//! order of the remaining squares is then played out, with no pruning: that is fewer cycles than alpha-beta loses to
//! mispredicted branches.

use std::hint::select_unpredictable;

use super::Avx512;
use super::lanes::Lanes;
use super::ray_space::{REVERSED_BYTES, Site};
use crate::kernel::last_moves::take_by_parity;
use crate::kernel::{BATCH, ChildBatch};
use crate::rules::Eight;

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
        let flips = site.discs(lost.replace(mover_can, gained));
        let (waiting, playing) = (self.own.replace(mover_can, self.other), self.other.replace(mover_can, self.own));
        let next = Self { own: waiting ^ flips, other: (playing | site.square()) ^ flips, ..self };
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
pub fn last_five(kernel: Avx512, batch: &ChildBatch<Eight>, mut unproven: u8, alpha: i32) -> bool {
    // A move is good enough if it leaves the opponent with at most this many discs in the end.
    let good_at = kernel.splat(((62 - alpha) >> 1) as u64);
    let reversed = std::hint::black_box(REVERSED_BYTES);
    let halves = |low, high| kernel.splat(low).replace(0xF0, kernel.splat(high));
    let mut untried = batch.replies;
    while unproven != 0 {
        // The first move mostly succeeds, so two positions get one try each before any gets two.
        let later = unproven & (unproven - 1);
        let lanes = [
            unproven.trailing_zeros() as usize % BATCH,
            select_unpredictable(later == 0, unproven, later).trailing_zeros() as usize % BATCH,
        ];
        if (untried[lanes[0]] == 0) | (untried[lanes[1]] == 0) {
            return false;
        }
        let (a, b) = (batch.board(lanes[0]), batch.board(lanes[1]));
        let first = take_by_parity(&mut untried[lanes[0]], a);
        untried[lanes[1]] = select_unpredictable(untried[lanes[1]] == 0, 1 << first, untried[lanes[1]]);
        let second = take_by_parity(&mut untried[lanes[1]], b);

        let site =
            Site::new(kernel, kernel.indices_by_half([a.empty() ^ 1 << first, b.empty() ^ 1 << second]), reversed);
        let (own, other) =
            kernel.play_across(halves(a.own, b.own), halves(a.other, b.other), halves(first.into(), second.into()));
        let step = Boards { kernel, own, other }.step(&site);
        let values = step.next.three(&site.swapped(1), &site.swapped(2), &site.swapped(3));

        let escapes = step.mover_can & (kernel.splat(64) - values).exceeds(good_at);
        for (lane, square, half) in [(lanes[0], first, 0x0F), (lanes[1], second, 0xF0)] {
            let is_good = match (step.mover_can & half, step.opponent_can & half) {
                (0, 0) => -batch.board(lane).play(square).final_margin() > alpha,
                (0, follow_ups) => follow_ups & !values.exceeds(good_at) != 0,
                _ => escapes & half == 0,
            };
            unproven &= !(u8::from(is_good) << lane);
        }
    }
    true
}
