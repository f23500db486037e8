//! A position of any size. It can only be built valid, and it never passes by itself.

use thiserror::Error;

use super::{Bits, Board, Color, Geometry, Move, Size, Square, Symmetry, with_geometry};

/// The discs on a board and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    own: u128,
    other: u128,
    size: Size,
    turn: Color,
}

/// Why a set-up board is not a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum BoardError {
    /// The number of squares fits no supported size.
    #[error("a board has 36, 64 or 100 squares, not {0}")]
    SquareCount(usize),
    /// A character stands for no disc and no empty square.
    #[error("{0:?} is not a square of a board: use X for Black, O for White and - for empty")]
    Symbol(char),
    /// The squares are not followed by a colour.
    #[error("the board must be followed by the side to move, X or O")]
    NoSide,
    /// No game can empty one of the four starting squares.
    #[error("impossible board: the centre square {0} is empty")]
    EmptyCentre(Square),
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum IllegalMove {
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
    /// The board is too small to have this square.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The square holds a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// The move would turn no disc over.
    #[error("{0} flips nothing")]
    NoFlips(Square),
    /// A pass by a side that has a move.
    #[error("{0} has a move and cannot pass")]
    FalsePass(Color),
}

impl Position {
    /// The start position: four discs in the centre, Black to move.
    pub fn start(size: Size) -> Self {
        let [a, b, c, d] = centre(size).map(u128::bit);
        Self { own: b | c, other: a | d, size, turn: Color::Black }
    }

    /// A position from its squares, row by row from `a1`. Their number gives the size.
    pub fn from_squares(squares: &[Option<Color>], turn: Color) -> Result<Self, BoardError> {
        let size = Size::ALL.into_iter().find(|size| size.area() as usize == squares.len());
        let size = size.ok_or(BoardError::SquareCount(squares.len()))?;
        if let Some(index) = centre(size).into_iter().find(|&index| squares[index as usize].is_none()) {
            return Err(BoardError::EmptyCentre(Square::from_index(index, size)));
        }
        let discs = |color| squares.iter().rev().fold(0, |discs, &disc| discs << 1 | u128::from(disc == Some(color)));
        Ok(Self { own: discs(turn), other: discs(!turn), size, turn })
    }

    #[doc(hidden)]
    pub fn from_board<G: Geometry>(board: Board<G>, turn: Color) -> Self {
        Self { own: board.own.into(), other: board.other.into(), size: G::SIZE, turn }
    }

    #[doc(hidden)]
    pub fn board<G: Geometry>(&self) -> Board<G> {
        assert_eq!(self.size, G::SIZE);
        Board { own: G::mask(self.own), other: G::mask(self.other) }
    }

    /// The board size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The same discs with `turn` to move.
    pub fn with_turn(&self, turn: Color) -> Self {
        Self { own: self.discs_of(turn), other: self.discs_of(!turn), size: self.size, turn }
    }

    /// The disc on a square.
    pub fn disc(&self, square: Square) -> Option<Color> {
        let bit = u128::bit(square.index(self.size)?);
        Color::ALL.into_iter().find(|&color| self.discs_of(color) & bit != 0)
    }

    /// How many discs a side has on the board.
    pub fn count(&self, color: Color) -> u32 {
        self.discs_of(color).count()
    }

    /// How many squares are empty.
    pub fn empties(&self) -> u32 {
        self.size.area() - (self.own | self.other).count()
    }

    /// The squares where the side to move may play, row by row. Empty if it must pass or the game is over.
    pub fn legal_squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        self.moves().indices().map(move |index| Square::from_index(index, size))
    }

    /// The legal moves: the legal squares, or a lone pass, or nothing when the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.must_pass() { vec![Move::Pass] } else { self.legal_squares().map(Move::Place).collect() }
    }

    /// Whether the side to move has a square to play on.
    pub fn can_place(&self) -> bool {
        self.moves() != 0
    }

    /// Whether the only legal move is a pass.
    pub fn must_pass(&self) -> bool {
        !self.can_place() && self.with_turn(!self.turn).can_place()
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        !self.can_place() && !self.with_turn(!self.turn).can_place()
    }

    /// The position after a move by the side to move.
    pub fn play(&self, played: Move) -> Result<Self, IllegalMove> {
        let next = match played {
            Move::Place(square) => self.place(square),
            Move::Pass if self.must_pass() => Ok(self.with_turn(!self.turn)),
            Move::Pass => Err(IllegalMove::FalsePass(self.turn)),
        };
        next.map_err(|cause| if self.is_over() { IllegalMove::GameOver } else { cause })
    }

    /// A side's official margin if the game ends here: empty squares go to the winner.
    pub fn final_margin(&self, color: Color) -> i32 {
        with_geometry!(self.size, G => self.with_turn(color).board::<G>().final_margin())
    }

    /// A side's official discs if the game ends here: the winner takes the empty squares, and a draw splits them.
    pub fn official_discs(&self, color: Color) -> u32 {
        self.size.area().saturating_add_signed(self.final_margin(color)) / 2
    }

    /// The position turned or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        with_geometry!(self.size, G => Self::from_board(symmetry.board(self.board::<G>()), self.turn))
    }

    /// The one form that all eight images of this position share, and the symmetry that leads to it.
    pub fn canonical(&self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        images.into_iter().fold(images[0], |least, image| if image.0 < least.0 { image } else { least })
    }

    fn place(&self, square: Square) -> Result<Self, IllegalMove> {
        let index = square.index(self.size).ok_or(IllegalMove::OffBoard(square))?;
        if (self.own | self.other) & u128::bit(index) != 0 {
            return Err(IllegalMove::Occupied(square));
        }
        with_geometry!(self.size, G => {
            let board = self.board::<G>();
            match board.flips(index) {
                0 => Err(IllegalMove::NoFlips(square)),
                flips => Ok(Self::from_board(board.with_flips(index, flips), !self.turn)),
            }
        })
    }

    fn moves(&self) -> u128 {
        fn wide_moves<G: Geometry>(position: &Position) -> u128 {
            position.board::<G>().moves().into()
        }
        with_geometry!(self.size, G => wide_moves::<G>(self))
    }

    fn discs_of(&self, color: Color) -> u128 {
        if color == self.turn { self.own } else { self.other }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Size::default())
    }
}

/// The indices of the four starting squares, row by row.
fn centre(size: Size) -> [u32; 4] {
    let side = u32::from(size.side());
    let first = (side / 2 - 1) * (side + 1);
    [first, first + 1, first + side, first + side + 1]
}
