//! The opening books as search results: their lines, and the choice of one to play.

use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;

use crate::book::{Book, BookMove, is_as_good};
use crate::rules::{Color, Position};
use crate::search::{Certainty, Line, Report};
use crate::strategy::Dice;

/// The player's book, and the built-in one for where that has nothing.
#[derive(Clone, Default)]
pub struct Books {
    pub own: Option<Arc<Book>>,
    /// The side for which a proven draw counts as a win.
    pub draws_to: Option<Color>,
}

impl Books {
    /// A line for each book move in a position, best first.
    pub fn lines(&self, position: &Position) -> Vec<Line> {
        self.moves(position).iter().map(|listed| self.line(position, listed)).collect()
    }

    /// The answer, if there is one: the best move, or with dice any that is as good. Each is then as likely as it has
    /// such lines after it, so that games spread evenly over all those lines.
    pub fn choose(&self, position: &Position, dice: Option<&mut Dice>) -> Option<Report> {
        let mut moves = self.moves(position);
        let best = moves.first()?.score?;
        moves.retain(|listed| listed.score.is_some_and(|score| is_as_good(score, best)));
        let chosen = dice.and_then(|dice| moves.choose_weighted(dice, |listed| listed.lines).ok()).unwrap_or(&moves[0]);
        Some(Report { lines: vec![self.line(position, chosen)], nodes: 0, elapsed: Duration::ZERO })
    }

    fn book_for(&self, position: &Position) -> Option<&Book> {
        let is_trusted = |book: &&Book| book.is_trusted(position);
        self.own.as_deref().filter(is_trusted).or_else(|| Some(Book::embedded()).filter(is_trusted))
    }

    /// The moves that have a score.
    fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.book_for(position).map(|book| book.listing(position, self.draws_to)).unwrap_or_default();
        moves.retain(|listed| listed.score.is_some());
        moves
    }

    /// A move, followed by the best replies for as long as a book has any.
    fn line(&self, position: &Position, first: &BookMove) -> Line {
        let steps = std::iter::successors(Some((*position, first.played)), |(position, played)| {
            let next = position.play(*played).ok()?;
            Some((next, self.moves(&next).first()?.played))
        });
        Line {
            moves: steps.map(|(_, played)| played).collect(),
            score: first.score.unwrap_or_default(),
            depth: self.book_for(position).map_or(0, |book| book.depth_at(position).into()),
            certainty: Certainty::Book,
        }
    }
}
