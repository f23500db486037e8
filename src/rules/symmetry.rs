//! The eight ways to turn and mirror a square board.

use super::{Bits, Board, Geometry, Move, Size, Square};

/// A rotation or reflection: optional mirrors of the columns and rows, then an optional transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = {
        let mut all = [Self { mirror_columns: false, mirror_rows: false, transpose: false }; 8];
        let mut code = 0;
        while code < 8 {
            all[code] = Self { mirror_columns: code & 1 != 0, mirror_rows: code & 2 != 0, transpose: code & 4 != 0 };
            code += 1;
        }
        all
    };

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        if self.transpose {
            Self { mirror_columns: self.mirror_rows, mirror_rows: self.mirror_columns, transpose: true }
        } else {
            self
        }
    }

    /// Where a square lands. A square that the board lacks stays where it is.
    pub fn square(self, square: Square, size: Size) -> Square {
        square.index(size).map_or(square, |index| Square::from_index(self.index(index, size), size))
    }

    /// The image of a move. A pass stays a pass.
    pub fn turn(self, played: Move, size: Size) -> Move {
        played.square().map_or(played, |square| self.square(square, size).into())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn board<G: Geometry>(self, board: Board<G>) -> Board<G> {
        let image = |discs: G::Bits| {
            if G::SIZE == Size::Eight {
                return G::mask(self.word(discs.into() as u64).into());
            }
            discs.indices().fold(G::Bits::NONE, |image, index| image | G::Bits::bit(self.index(index, G::SIZE)))
        };
        Board { own: image(board.own), other: image(board.other) }
    }

    /// The image of a set of 8x8 squares, without a loop over them.
    #[inline(always)]
    fn word(self, mut squares: u64) -> u64 {
        if self.mirror_columns {
            squares = squares.reverse_bits().swap_bytes();
        }
        if self.mirror_rows {
            squares = squares.swap_bytes();
        }
        if self.transpose {
            for (distance, movers) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)] {
                let swapped = (squares ^ squares >> distance) & movers;
                squares ^= swapped | swapped << distance;
            }
        }
        squares
    }

    #[inline(always)]
    fn index(self, index: u32, size: Size) -> u32 {
        let side = u32::from(size.side());
        let mirror = |line: u32, mirrored: bool| if mirrored { side - 1 - line } else { line };
        let column = mirror(index % side, self.mirror_columns);
        let row = mirror(index / side, self.mirror_rows);
        if self.transpose { column * side + row } else { row * side + column }
    }
}
