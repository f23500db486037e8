//! What the index knows of a position and of the move played there, neither of which depends on how the board is
//! turned.
//!
//! A position is known by 56 bits of a hash. Among a million games, one look-up in a billion meets a stranger.

use arrayvec::ArrayVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::rules::{Game, Geometry, Move, Position, Symmetry, with_geometry};

/// A move in the canonical form of its position: a square's index, a pass, or none because the game stopped there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveCode(pub u8);

impl MoveCode {
    pub const BITS: u32 = 7;
    const PASS: Self = Self(100);
    const NONE: Self = Self(101);
}

/// Stored databases depend on every step of this, so it does not follow [`Position::canonical`], which may change.
pub struct Key {
    pub hash: u64,
    position: Position,
    /// Those that lead to the canonical form. A position that is symmetric itself has several.
    symmetries: ArrayVec<Symmetry, 8>,
}

impl Key {
    pub fn of(position: &Position) -> Self {
        let images: [[u128; 2]; 8] = with_geometry!(position.size(), G => images::<G>(position));
        let least = images.into_iter().fold(images[0], Ord::min);
        let rules = u128::from(position.size().side()) << 1 | position.turn() as u128;
        Self {
            hash: xxh3_64([least[0], least[1], rules].map(u128::to_le_bytes).as_flattened()),
            position: *position,
            symmetries: Symmetry::ALL.into_iter().zip(images).filter(|it| it.1 == least).map(|it| it.0).collect(),
        }
    }

    /// Moves that are equal by symmetry have one code.
    pub fn code(&self, played: Move) -> MoveCode {
        let size = self.position.size();
        let images = self.symmetries.iter().filter_map(|by| by.square(played.square()?, size).index(size));
        images.min().map_or(MoveCode::PASS, |index| MoveCode(index as u8))
    }

    /// The legal moves that have a code. Of the four first moves f5 comes first, as it does in every book.
    pub fn moves(&self, code: MoveCode) -> Vec<Move> {
        let mut moves = self.position.legal_moves();
        moves.retain(|&played| self.code(played) == code);
        moves.sort_by_key(|played| played.to_string() != "f5");
        moves
    }
}

fn images<G: Geometry>(position: &Position) -> [[u128; 2]; 8] {
    Symmetry::ALL.map(|symmetry| symmetry.board(position.board::<G>())).map(|it| [it.own.into(), it.other.into()])
}

/// The hash of each position of a game, the last included, with the code of the move played there.
pub fn of_game(game: &Game) -> Vec<(u64, MoveCode)> {
    let visit = |(position, played)| {
        let key = Key::of(&position);
        (key.hash, key.code(played))
    };
    game.turns().map(visit).chain([(Key::of(game.position()).hash, MoveCode::NONE)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn keys_are_those_that_version_1_stored() {
        let game = Game::from_transcript(Size::Eight, "f5d6").unwrap();
        let stored = [(0x2625_fa54_4d47_2154, 19), (0x2690_7590_ee27_e30e, 43), (0x50e2_f3db_fee0_b52b, 101)];
        assert_eq!(of_game(&game), stored.map(|(hash, code)| (hash, MoveCode(code))));
    }
}
