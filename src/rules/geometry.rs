//! Board shapes as types. Bit `row * SIDE + column` of a word stands for a square, so `a1` is bit 0.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Bits, Sets, Size};

/// A board size, with the word that holds it and the masks that follow from it.
pub trait Geometry: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static {
    /// The narrowest word with a bit for every square.
    type Bits: Bits;
    /// The same size as a value.
    const SIZE: Size;
    /// Squares along one edge.
    const SIDE: u32 = Self::SIZE.side() as u32;
    /// Squares on the board.
    const SQUARES: u32 = Self::SIDE * Self::SIDE;
    /// Every square.
    const ALL: u128 = (1 << Self::SQUARES) - 1;
    /// Column `a`.
    const FIRST_COLUMN: u128 = Self::ALL / ((1 << Self::SIDE) - 1);
    /// The rightmost column.
    const LAST_COLUMN: u128 = Self::FIRST_COLUMN << (Self::SIDE - 1);
    /// The left and right edges.
    const FLANKS: u128 = Self::FIRST_COLUMN | Self::LAST_COLUMN;
    /// The top and bottom edges.
    const ENDS: u128 = ((1 << Self::SIDE) - 1) * (1 | 1 << (Self::SQUARES - Self::SIDE));
    /// The four corners.
    const CORNERS: u128 = Self::FLANKS & Self::ENDS;
    /// The squares diagonally next to the corners.
    const X_SQUARES: u128 =
        (1 << 1 | 1 << (Self::SIDE - 2)) * (1 << Self::SIDE | 1 << (Self::SQUARES - 2 * Self::SIDE));
    /// For each axis, the index step along it and the squares that lie between two others on it.
    const AXES: [(u32, u128); 4] = {
        let inner = Self::ALL & !Self::FLANKS & !Self::ENDS;
        [
            (1, Self::ALL & !Self::FLANKS),
            (Self::SIDE, Self::ALL & !Self::ENDS),
            (Self::SIDE - 1, inner),
            (Self::SIDE + 1, inner),
        ]
    };

    /// The squares that touch any of `squares`.
    #[inline(always)]
    fn neighbours<S: Sets<Self::Bits>>(squares: S) -> S {
        let beside =
            squares.within(!Self::mask(Self::LAST_COLUMN)) << 1 | squares.within(!Self::mask(Self::FIRST_COLUMN)) >> 1;
        (beside | (beside | squares) << Self::SIDE | (beside | squares) >> Self::SIDE).within(Self::mask(Self::ALL))
    }

    /// One of the masks above in this geometry's word.
    #[inline(always)]
    fn mask(wide: u128) -> Self::Bits {
        Self::Bits::truncate(wide)
    }
}

macro_rules! geometry {
    ($name:ident, $word:ty, $doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl Geometry for $name {
            type Bits = $word;
            const SIZE: Size = Size::$name;
        }
    };
}
geometry!(Six, u64, "The 6x6 board.");
geometry!(Eight, u64, "The 8x8 board.");
geometry!(Ten, u128, "The 10x10 board.");

/// Evaluates an expression with a type name bound to the geometry of a run-time size.
macro_rules! with_geometry {
    ($size:expr, $geometry:ident => $body:expr) => {
        match $size {
            $crate::rules::Size::Six => {
                type $geometry = $crate::rules::Six;
                $body
            }
            $crate::rules::Size::Eight => {
                type $geometry = $crate::rules::Eight;
                $body
            }
            $crate::rules::Size::Ten => {
                type $geometry = $crate::rules::Ten;
                $body
            }
        }
    };
}
pub(crate) use with_geometry;
