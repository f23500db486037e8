//! Sets of squares as machine words.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

/// One word `B`, or several side by side in a vector. Code written over it serves both.
pub trait Sets<B>:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Each set cut down to the squares of `mask`.
    fn within(self, mask: B) -> Self;
    /// Each set cut down to its lowest square.
    fn first(self) -> Self;
}

/// A word that holds a set of squares.
pub trait Bits:
    Sets<Self>
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + Into<u128>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + 'static
{
    /// The empty set.
    const NONE: Self;
    /// The low bits of `wide`.
    fn truncate(wide: u128) -> Self;
    /// How many squares the set holds.
    fn count(self) -> u32;
    /// The index of the lowest square of a set that is not empty.
    fn lowest(self) -> u32;

    /// Removes the lowest square of a set that is not empty, and returns its index.
    fn take_lowest(&mut self) -> u32;

    /// The same for any set.
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        self.any().then(|| self.take_lowest())
    }

    /// The set of one square.
    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::truncate(1) << index
    }

    /// Whether the set holds any square.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// The indices of the squares, lowest first.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! impl_bits {
    ($($word:ty),*) => {$(
        impl Sets<$word> for $word {
            #[inline(always)]
            fn within(self, mask: Self) -> Self {
                self & mask
            }

            #[inline(always)]
            fn first(self) -> Self {
                self & self.wrapping_neg()
            }
        }

        impl Bits for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn take_lowest(&mut self) -> u32 {
                let index = self.lowest();
                *self &= self.wrapping_sub(1);
                index
            }
        }
    )*};
}
impl_bits!(u64, u128);
