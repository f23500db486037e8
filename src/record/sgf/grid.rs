//! The three ways in which programs spell a square in SGF: `fe` for f5 (the standard, and what is written), `fd`
//! with the rows mirrored (GoGui), and plain `f5` (Edax, Cassio).

use crate::record::Fault;
use crate::rules::{Move, Size, Square, Symmetry};

/// How one file spells its squares.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: Size,
    pub mirrored: bool,
}

impl Grid {
    fn square(self, text: &str) -> Result<Square, Fault> {
        let square = match *text.trim().to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] if self.mirrored => {
                (self.size.side() - 1).checked_sub(row - b'a').and_then(|row| Square::new(column - b'a', row))
            }
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Square::new(column - b'a', row - b'a'),
            _ => text.trim().parse().ok().and_then(Move::square),
        };
        square.filter(|square| square.index(self.size).is_some()).ok_or_else(|| Fault::syntax("a square", text))
    }

    pub fn played(self, text: &str) -> Result<Move, Fault> {
        let passes = ["", "tt", "pa", "pass", "--"].iter().any(|pass| text.trim().eq_ignore_ascii_case(pass));
        if passes { Ok(Move::Pass) } else { self.square(text).map(Move::Place) }
    }

    /// A square, or the rectangle between two.
    pub fn squares(self, text: &str) -> Result<impl Iterator<Item = Square>, Fault> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (self.square(from)?, self.square(to)?);
        let between = move |line: fn(Square) -> u8, square| {
            (line(from).min(line(to))..=line(from).max(line(to))).contains(&line(square))
        };
        Ok(self.size.squares().filter(move |&square| between(Square::row, square) && between(Square::column, square)))
    }

    /// The value of a property that we only keep, with its squares turned as the moves are.
    pub fn unmirrored(self, name: &str, value: String) -> String {
        if self.mirrored { self.respelled(name, value, |square| square) } else { value }
    }

    fn respelled(self, name: &str, value: String, image: impl Fn(Square) -> Square) -> String {
        let squares = match name {
            "LB" => 1,
            "AR" | "CR" | "DD" | "LN" | "MA" | "SL" | "SQ" | "TR" => 2,
            _ => return value,
        };
        let turned = |(place, part)| {
            self.square(part).ok().filter(|_| place < squares).map_or(part.to_owned(), |square| point(image(square)))
        };
        value.split(':').enumerate().map(turned).collect::<Vec<_>>().join(":")
    }
}

/// The value of a property that may draw on the board, when that is turned or mirrored.
pub fn moved(name: &str, value: &str, symmetry: Symmetry, size: Size) -> String {
    Grid { size, mirrored: false }.respelled(name, value.to_owned(), |square| symmetry.square(square, size))
}

/// A square as the standard spells it.
pub fn point(square: Square) -> String {
    String::from_iter(letters(square))
}

pub fn letters(square: Square) -> [char; 2] {
    [square.column(), square.row()].map(|line| char::from(b'a' + line))
}
