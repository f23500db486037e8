//! The opening book as search results: its lines, and the choice of one to play.

use std::time::Duration;

use rand::RngExt;

use crate::book::Book;
use crate::rules::{Move, Position, Score};
use crate::search::{Certainty, Line, Report};
use crate::strategy::Dice;

/// Moves this close to the best are as good, for all that the book can tell.
const TOLERANCE: Score = Score::from_hundredths(25);

/// A line for each of the book's moves in a position, best first.
pub fn lines(position: &Position) -> Vec<Line> {
    Book::embedded().moves(position).into_iter().map(|scored| line(position, scored)).collect()
}

/// The book's answer, if it has one: its best move, or with dice any that is as good.
pub fn choose(position: &Position, dice: Option<&mut Dice>) -> Option<Report> {
    let moves = Book::embedded().moves(position);
    let &(_, best) = moves.first()?;
    let equals = moves.partition_point(|&(_, score)| best - score <= TOLERANCE);
    let chosen = moves[dice.map_or(0, |dice| dice.random_range(0..equals))];
    Some(Report { lines: vec![line(position, chosen)], nodes: 0, elapsed: Duration::ZERO })
}

/// A move, followed by the best replies for as long as the book has any.
fn line(position: &Position, (first, score): (Move, Score)) -> Line {
    let book = Book::embedded();
    let steps = std::iter::successors(Some((*position, first)), |(position, played)| {
        let next = position.play(*played).ok()?;
        Some((next, book.moves(&next).first()?.0))
    });
    Line { moves: steps.map(|(_, played)| played).collect(), score, depth: book.depth(), certainty: Certainty::Book }
}
