//! The small values of the game: sizes, colours, squares and moves.

use std::fmt;
use std::ops::Not;

/// A supported board size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// 6x6.
    Six = 6,
    /// 8x8, the standard board.
    #[default]
    Eight = 8,
    /// 10x10.
    Ten = 10,
}

impl Size {
    /// Every size, smallest first.
    pub const ALL: [Self; 3] = [Self::Six, Self::Eight, Self::Ten];

    /// The size with this many squares along an edge, if it is supported.
    pub fn from_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| usize::from(size.side()) == side)
    }

    /// Squares along one edge.
    pub const fn side(self) -> u8 {
        self as u8
    }

    /// Squares on the board.
    pub const fn area(self) -> u32 {
        self as u32 * self as u32
    }

    /// Every square, row by row from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(move |index| Square::from_index(index, self))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.side().fmt(f)
    }
}

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// `X` in a written board.
    Black,
    /// `O` in a written board.
    White,
}

impl Color {
    /// Black, then White: the order of every per-side array, indexed by `color as usize`.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// `X` or `O`.
    pub const fn symbol(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// A square, counted from `a1` at the top left. It belongs to no board size in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The square at a column and row counted from zero, if the largest board has it.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < Size::Ten.side() && row < Size::Ten.side() { Some(Self { row, column }) } else { None }
    }

    /// The square at this place in the row-by-row order of a board; `index` is below the board's area.
    pub const fn from_index(index: u32, size: Size) -> Self {
        debug_assert!(index < size.area());
        Self { row: index as u8 / size.side(), column: index as u8 % size.side() }
    }

    /// The column, from zero for `a`.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from zero for the top one.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The place in the row-by-row order of a board, if that board has this square.
    pub const fn index(self, size: Size) -> Option<u32> {
        if self.column < size.side() && self.row < size.side() {
            Some((self.row * size.side() + self.column) as u32)
        } else {
            None
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A disc put on a square.
    Place(Square),
    /// Legal only for a side that has no other move in an unfinished game.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}
