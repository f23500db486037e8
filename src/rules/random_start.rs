//! The random start positions of engine tournaments, which no opening book covers.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{Bits, Board, Color, Geometry, Position, Size, with_geometry};

/// A board with `discs` discs, at least four, of both colours about equally. They fill it ring by ring from the centre,
/// at random within a ring, but keep off the edges and the X squares; a number too large for that is lowered. The side
/// to move is the one whose turn it would be in a game, and it has a move.
pub fn random_start(size: Size, discs: u32, random: &mut impl Rng) -> Position {
    with_geometry!(size, G => loop {
        let board = scatter::<G>(discs.max(4) as usize, random);
        if board.moves().any() {
            break Position::from_board(board, if board.empties().is_multiple_of(2) { Color::Black } else { Color::White });
        }
    })
}

fn scatter<G: Geometry>(discs: usize, random: &mut impl Rng) -> Board<G> {
    let mut squares: Vec<u32> = G::mask(G::ALL & !(G::FLANKS | G::ENDS | G::X_SQUARES)).indices().collect();
    squares.shuffle(random);
    let from_centre = |line: u32| (2 * line + 1).abs_diff(G::SIDE);
    squares.sort_by_key(|square| from_centre(square % G::SIDE).max(from_centre(square / G::SIDE)));
    squares.truncate(discs);
    squares.shuffle(random);
    let (own, other) = squares.split_at(random.random_range(squares.len().div_ceil(3)..=squares.len() * 2 / 3));
    let set = |squares: &[u32]| squares.iter().fold(G::Bits::NONE, |set, &square| set | G::Bits::bit(square));
    Board { own: set(own), other: set(other) }
}
