//! The one form in which a book stores a position, and the way from any board to it.

use crate::rules::{Bits, Board, Color, Position, Score, Size, Symmetry};

const CENTRE: u64 = 0x0000_0018_1800_0000;

/// The least of a board's eight images. Edax chooses the same one. Squares are bit indices on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Board);

/// Where a board stands in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub key: Key,
    /// Whether the side to move has no square, so that the key is for the other side.
    pub passes: bool,
}

impl Key {
    pub const MOST_EMPTIES: usize = 60;

    pub fn of(board: Board) -> Self {
        // Written out, so that the eight images share their steps.
        let [_, a, b, c, d, e, f, g] = Symmetry::ALL;
        let images = [
            a.board(board),
            b.board(board),
            c.board(board),
            d.board(board),
            e.board(board),
            f.board(board),
            g.board(board),
        ];
        Self(images.into_iter().fold(board, Ord::min))
    }

    /// The key of a board from a file, unless no game can have that board.
    pub fn checked(board: Board) -> Option<Self> {
        (board.own & board.other == 0 && (board.own | board.other) & CENTRE == CENTRE).then(|| Self::of(board))
    }

    pub const fn board(self) -> Board {
        self.0
    }

    /// The position, with the side to move that it would have in a game without passes.
    pub fn position(self) -> Position {
        Position::from_board(self.0, Color::ALL[self.empties() % 2])
    }

    pub fn empties(self) -> usize {
        self.0.empties() as usize
    }

    pub fn squares(self) -> impl Iterator<Item = u8> {
        self.0.moves().indices().map(|index| index as u8)
    }

    /// Where a legal move leads.
    pub fn after(self, square: u8) -> Place {
        Place::of(self.0.play(square.into()))
    }

    /// A legal move that leads to `next`.
    pub fn square_to(self, next: Place) -> Option<u8> {
        self.squares().find(|&square| self.after(square) == next)
    }
}

impl Place {
    pub fn of(board: Board) -> Self {
        let passes = board.moves() == 0;
        Self { key: Key::of(if passes { board.pass() } else { board }), passes }
    }

    /// `None` on a board of another size.
    pub fn at(position: &Position) -> Option<Self> {
        (position.size() == Size::Eight).then(|| Self::of(position.board()))
    }

    pub fn is_over(self) -> bool {
        self.passes && self.key.0.moves() == 0
    }

    /// The margin for the side to move, if the game is over.
    pub fn final_margin(self) -> Option<Score> {
        self.is_over().then(|| Score::from_discs(-self.key.0.final_margin()))
    }
}
