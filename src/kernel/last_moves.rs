//! The last five empty squares, solved without move lists.
//!
//! Each routine answers one question: does the mover end with more than `discs` discs, empty squares going to the
//! winner? A mispredicted branch costs as much as several moves here, so all of a position's flips are worked out before
//! any is tested, and both orders of the last two squares are played out.

use std::hint::select_unpredictable;

use super::{Kernel, Squares};
use crate::rules::{Bits, Board, Geometry};

/// A way to find flips when few squares are empty.
pub trait Flipper<G: Geometry>: Copy {
    /// An empty square, in the form that serves best.
    type Site: Copy;

    /// Finds the site of a square.
    fn sites(self) -> impl Fn(u32) -> Self::Site + Copy;

    /// The set of a site's square.
    fn bit(site: Self::Site) -> G::Bits;

    /// As [`Board::flips`], given all the other empty squares.
    fn flips<const N: usize>(self, board: Board<G>, site: Self::Site, others: [Self::Site; N]) -> G::Bits;

    /// How many discs the mover, and its opponent, would flip on the only empty square.
    fn last_flips(self, board: Board<G>, site: Self::Site) -> [i32; 2];
}

/// Finds flips as the kernel does anywhere.
#[derive(Clone, Copy)]
pub struct Plain<K>(pub K);

impl<K: Kernel> Flipper<K::Shape> for Plain<K> {
    type Site = u32;

    #[inline(always)]
    fn sites(self) -> impl Fn(u32) -> u32 + Copy {
        std::convert::identity
    }

    #[inline(always)]
    fn bit(square: u32) -> Squares<K> {
        Bits::bit(square)
    }

    #[inline(always)]
    fn flips<const N: usize>(self, board: Board<K::Shape>, square: u32, _: [u32; N]) -> Squares<K> {
        self.0.flips(board, square)
    }

    #[inline(always)]
    fn last_flips(self, board: Board<K::Shape>, square: u32) -> [i32; 2] {
        match self.0.flips(board, square).count() {
            // The opponent's flips matter only after a pass.
            0 => [0, self.0.flips(board.pass(), square).count() as i32],
            gained => [gained as i32, 0],
        }
    }
}

/// The square to try first. One with no empty neighbour goes before the others: the mover then has the last word in its
/// region, which is what parity is about.
#[inline(always)]
fn first_by_parity<G: Geometry>(candidates: G::Bits, empty: G::Bits) -> u32 {
    let isolated = candidates & !G::neighbours(empty);
    select_unpredictable(isolated.any(), isolated, candidates).lowest()
}

/// As [`Kernel::last_five`].
#[inline(always)]
pub fn last_five<K: Kernel>(
    kernel: K,
    flipper: impl Flipper<K::Shape>,
    board: Board<K::Shape>,
    moves: Squares<K>,
    alpha: i32,
) -> bool {
    kernel.enter(
        #[inline(always)]
        move || LastMoves { kernel, flipper }.five(board, moves, (K::Shape::SQUARES as i32 + alpha) >> 1),
    )
}

#[derive(Clone, Copy)]
struct LastMoves<K, F> {
    kernel: K,
    flipper: F,
}

/// Tries each square, with `$exceeds` as the opponent's answer on the others. After a pass, `$passed` is its answer.
macro_rules! try_squares {
    ($solver:ident, $board:ident, $discs:ident, $exceeds:ident, $passed:expr, $($site:ident => [$($other:ident),*]),*) => {{
        let all = [$($solver.flipper.flips($board, $site, [$($other),*])),*];
        let mut each = all.into_iter();
        $(
            if let Some(flips) = each.next().filter(|flips| flips.any())
                && !$solver.$exceeds(Self::child($board, $site, flips), Self::rest($discs), $($other),*)
            {
                return true;
            }
        )*
        !all.into_iter().fold(Squares::<K>::NONE, |any, flips| any | flips).any() && $passed
    }};
}

impl<K: Kernel, F: Flipper<K::Shape>> LastMoves<K, F> {
    /// The opponent's side of the question about `discs`: exactly one side exceeds its number.
    #[inline(always)]
    fn rest(discs: i32) -> i32 {
        K::Shape::SQUARES as i32 - 1 - discs
    }

    #[inline(always)]
    fn child(board: Board<K::Shape>, site: F::Site, flips: Squares<K>) -> Board<K::Shape> {
        Board { own: board.other ^ flips, other: board.own ^ flips ^ F::bit(site) }
    }

    /// The answer for a mover who cannot move. `exceeds` is the opponent's answer, if it can.
    #[inline(always)]
    fn pass(self, board: Board<K::Shape>, discs: i32, exceeds: impl FnOnce(Board<K::Shape>, i32) -> bool) -> bool {
        self.kernel.enter(
            #[inline(always)]
            move || {
                if self.kernel.moves(board.pass()).any() {
                    !exceeds(board.pass(), Self::rest(discs))
                } else {
                    K::Shape::SQUARES as i32 + board.final_margin() > 2 * discs
                }
            },
        )
    }

    #[inline(always)]
    fn five(self, board: Board<K::Shape>, mut moves: Squares<K>, discs: i32) -> bool {
        while moves.any() {
            let square = first_by_parity::<K::Shape>(moves, board.empty());
            if !self.four(self.kernel.play(board, square), Self::rest(discs), board.empty() ^ Bits::bit(square)) {
                return true;
            }
            moves ^= Bits::bit(square);
        }
        false
    }

    /// Being told the `empty` squares, it can find their sites while the board's flips are still being worked out.
    #[inline(always)]
    fn four(self, board: Board<K::Shape>, discs: i32, empty: Squares<K>) -> bool {
        let (site, first) = (self.flipper.sites(), first_by_parity::<K::Shape>(empty, empty));
        let mut others = empty ^ Bits::bit(first);
        let [a, b, c, d] = [first, others.take_lowest(), others.take_lowest(), others.lowest()];
        let [a, b, c, d] = [site(a), site(b), site(c), site(d)];
        try_squares!(self, board, discs, three,
            self.pass(board, discs, #[inline(always)] move |board, discs| self.four(board, discs, empty)),
            a => [b, c, d], b => [a, c, d], c => [a, b, d], d => [a, b, c])
    }

    #[inline(always)]
    fn three(self, board: Board<K::Shape>, discs: i32, a: F::Site, b: F::Site, c: F::Site) -> bool {
        self.kernel.enter(
            #[inline(always)]
            move || {
                try_squares!(self, board, discs, two,
                    self.pass(board, discs, #[inline(always)] move |board, discs| self.three(board, discs, a, b, c)),
                    a => [b, c], b => [a, c], c => [a, b])
            },
        )
    }

    #[inline(always)]
    fn two(self, board: Board<K::Shape>, discs: i32, a: F::Site, b: F::Site) -> bool {
        let (at_a, at_b) = (self.flipper.flips(board, a, [b]), self.flipper.flips(board, b, [a]));
        if !(at_a | at_b).any() {
            return self.pass(
                board,
                discs,
                #[inline(always)]
                move |board, discs| self.two(board, discs, a, b),
            );
        }
        let a_first = select_unpredictable(at_a.any(), self.one(Self::child(board, a, at_a), b), -1);
        let b_first = select_unpredictable(at_b.any(), self.one(Self::child(board, b, at_b), a), -1);
        a_first.max(b_first) > discs
    }

    /// The final discs of the side that has just moved.
    #[inline(always)]
    fn one(self, board: Board<K::Shape>, site: F::Site) -> i32 {
        let ([lost, gained], held) = (self.flipper.last_flips(board, site), board.other.count() as i32);
        if lost | gained == 0 {
            std::hint::cold_path();
            return held + i32::from(2 * held >= K::Shape::SQUARES as i32);
        }
        held + select_unpredictable(lost > 0, -lost, gained + 1)
    }
}
