//! A game: a start position and the legal moves played from it, with every pass written out.

use thiserror::Error;

use super::{IllegalMove, Move, NotationError, Position, Size, parse_moves};

/// A sequence of legal moves from a start position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

/// Why a list of moves cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum MovesError {
    /// The text is not a list of moves.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// One of the moves breaks the rules.
    #[error("move {number} ({played}) is illegal: {cause}")]
    Illegal {
        /// Its place in the list, from one.
        number: usize,
        /// The move.
        played: Move,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { start, moves: Vec::new(), position: start }
    }

    /// A game whose moves are known to lead from `start` to `position`.
    pub(crate) const fn from_legal(start: Position, moves: Vec<Move>, position: Position) -> Self {
        Self { start, moves, position }
    }

    /// A game from the usual start. Moves may be spaced or run together, and passes written or left out.
    pub fn from_transcript(size: Size, transcript: &str) -> Result<Self, MovesError> {
        let mut game = Self::new(Position::start(size));
        game.play_all(&parse_moves(transcript)?)?;
        Ok(game)
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Move)> + '_ {
        self.moves.iter().scan(self.start, |position, &played| {
            let next = position.play(played).expect("a game holds only legal moves");
            Some((std::mem::replace(position, next), played))
        })
    }

    /// The start position, and the one after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        self.turns().map(|(position, _)| position).chain([self.position])
    }

    /// The game after only this many of its moves, passes included.
    pub fn first(&self, count: usize) -> Self {
        let position = self.positions().nth(count).unwrap_or(self.position);
        Self { start: self.start, moves: self.moves[..count.min(self.moves.len())].to_vec(), position }
    }

    /// Plays a move. If the side to move must pass, a square is taken as the other side's move after that pass.
    /// An illegal move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.position = match self.position.play(played) {
            Err(_) if self.position.must_pass() => {
                let next = self.position.play(Move::Pass)?.play(played)?;
                self.moves.push(Move::Pass);
                next
            }
            next => next?,
        };
        self.moves.push(played);
        Ok(())
    }

    /// Plays all the moves as [`Game::play`] does, or none of them.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<(), MovesError> {
        let (length, position) = (self.moves.len(), self.position);
        self.moves.reserve(moves.len().min(2 * position.empties() as usize));
        for (number, &played) in (1..).zip(moves) {
            if let Err(cause) = self.play(played) {
                self.moves.truncate(length);
                self.position = position;
                return Err(MovesError::Illegal { number, played, cause });
            }
        }
        Ok(())
    }

    /// Takes back the last move, which may be a pass, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.position = self.turns().last()?.0;
        self.moves.pop()
    }

    /// The moves in lower case, run together, passes left out.
    pub fn transcript(&self) -> String {
        let mut text = String::with_capacity(2 * self.moves.len());
        for square in self.moves.iter().filter_map(|played| played.square()) {
            text.push(char::from(b'a' + square.column()));
            match square.row() {
                9 => text.push_str("10"),
                row => text.push(char::from(b'1' + row)),
            }
        }
        text
    }
}
