//! What the reviews of one player's games have in common: where the discs go, and the mistakes that come back.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Results, Verdict};
use crate::record::{Origin, Record};
use crate::rules::{Color, Game, Move, Position, Score, Size, Square};

/// The least loss that counts when it is repeated.
const RECURRING_LOSS: Score = Score::from_discs(2);

/// Some of a player's moves, and what they cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Account {
    pub moves: u32,
    /// The moves that earned a mark.
    pub mistakes: u32,
    pub loss: Score,
}

/// The kinds of square that players tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareKind {
    Corner,
    /// Diagonally next to a corner.
    X,
    /// On the edge, next to a corner.
    C,
    Edge,
    Inner,
}

impl SquareKind {
    pub const ALL: [Self; 5] = [Self::Corner, Self::X, Self::C, Self::Edge, Self::Inner];

    fn of(square: Square, size: Size) -> Self {
        let [a, b] = [square.column(), square.row()].map(|line| line.min(size.side() - 1 - line));
        match (a.min(b), a.max(b)) {
            (0, 0) => Self::Corner,
            (1, 1) => Self::X,
            (0, 1) => Self::C,
            (0, _) => Self::Edge,
            _ => Self::Inner,
        }
    }

    pub const fn name(self) -> &'static str {
        ["corner", "X-square", "C-square", "other edge", "inner"][self as usize]
    }
}

/// One poor move in one position, however that was reached or turned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurring {
    /// The first game that has it, up to the position.
    pub line: Game,
    pub played: Move,
    pub best: Move,
    pub games: Vec<Origin>,
    /// In all of them together.
    pub loss: Score,
}

/// One player's reviewed games.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// As Black and as White.
    pub results: [Results; 2],
    /// In the order of [`Summary::PHASES`].
    pub phases: [Account; 3],
    /// In the order of [`SquareKind::ALL`].
    pub squares: [Account; 5],
    /// By the positions before and after the move.
    poor_moves: BTreeMap<[Position; 2], Recurring>,
}

impl Summary {
    /// Each is a third of the board's moves.
    pub const PHASES: [&str; 3] = ["opening", "midgame", "endgame"];

    /// Adds a game in which the player had this colour.
    pub fn add(&mut self, origin: &Origin, record: &Record, color: Color, verdicts: &[Verdict]) {
        self.results[color as usize].count(record.outcome(), color);
        let (size, turns) = (record.game.start().size(), record.game.turns().collect::<Vec<_>>());
        for verdict in verdicts.iter().filter(|verdict| verdict.mover == color && !verdict.given) {
            let (position, Move::Place(square)) = turns[verdict.index] else { continue };
            let length = size.area() - 4;
            let phase = (3 * (length - position.empties()) / length) as usize;
            for account in [&mut self.phases[phase], &mut self.squares[SquareKind::of(square, size) as usize]] {
                account.moves += 1;
                account.mistakes += u32::from(verdict.mark().is_some());
                account.loss = account.loss + verdict.loss();
            }
            if verdict.loss() >= RECURRING_LOSS {
                let after = position.play(verdict.played).expect("a game holds only legal moves");
                let poor = self.poor_moves.entry([position, after].map(|it| it.canonical().0)).or_insert_with(|| {
                    let line = record.game.first(verdict.index);
                    Recurring { line, played: verdict.played, best: verdict.best, games: Vec::new(), loss: Score::ZERO }
                });
                poor.games.push(origin.clone());
                poor.loss = poor.loss + verdict.loss();
            }
        }
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.results.iter().map(|results| results.games).sum()
    }

    /// The poor moves that were played in more than one game, the costliest first.
    pub fn recurring(&self) -> Vec<&Recurring> {
        let mut recurring: Vec<_> = self.poor_moves.values().filter(|poor| poor.games.len() > 1).collect();
        recurring.sort_by_key(|poor| Reverse(poor.loss));
        recurring
    }
}
