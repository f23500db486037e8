//! A quiz on one line of a repertoire. Each marked move is a card, and a line asks those that lie along it.

use std::sync::Arc;

use super::coach::Coach;
use super::exercise::{Exercise, Grade, Turn};
use super::schedule::{Card, Moment, Schedule};
use crate::book::Book;
use crate::rules::{Color, Game, Move, Position, Score, Symmetry};

/// One side's marked moves in a book.
pub struct Repertoire {
    book: Arc<Book>,
    side: Color,
    /// For each card, the line that ends with its move.
    lines: Vec<Game>,
    cards: Vec<Card>,
}

impl Repertoire {
    pub fn new(book: Arc<Book>, side: Color) -> Self {
        let lines = book.repertoire(side);
        let cards = lines.iter().filter_map(|line| line.turns().last()).map(|(at, played)| Card::of_move(&at, played));
        Self { cards: cards.collect(), book, side, lines }
    }

    pub fn is_of(&self, book: &Arc<Book>, side: Color) -> bool {
        Arc::ptr_eq(&self.book, book) && self.side == side
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The line to one of the cards, and on to its end through those that are most in need of practice.
    pub fn quiz(&self, index: usize, schedule: &Schedule, now: Moment) -> Quiz {
        let further = |&index: &usize| {
            let line = &self.lines[index];
            let goes_on = |other: &Game| {
                other != line && other.start() == line.start() && other.moves().starts_with(line.moves())
            };
            schedule.first(self.cards.iter().enumerate().filter(|(other, _)| goes_on(&self.lines[*other])), now)
        };
        let last = std::iter::successors(Some(index), further).last().unwrap_or(index);
        Quiz { book: Arc::clone(&self.book), side: self.side, line: self.lines[last].clone() }
    }
}

pub struct Quiz {
    book: Arc<Book>,
    side: Color,
    line: Game,
}

impl Quiz {
    /// The line's next move. The player may have turned the board, by choosing the twin of a move.
    fn next(&self, game: &Game) -> Option<Move> {
        let (position, played) = self.line.turns().nth(game.moves().len())?;
        let by = Symmetry::ALL.into_iter().find(|&by| position.transformed(by) == *game.position())?;
        Some(by.turn(played, position.size()))
    }

    fn is_marked(&self, position: &Position, played: Move) -> bool {
        let is_it = |listed: &crate::book::BookMove| listed.played == played && listed.is_repertoire;
        position.turn() == self.side && self.book.listing(position, None).iter().any(is_it)
    }
}

impl Exercise for Quiz {
    fn title(&self) -> String {
        format!("Your repertoire as {}", self.side)
    }

    fn task(&self) -> String {
        "Play the moves that you have prepared.".to_owned()
    }

    fn start(&self) -> Game {
        Game::new(*self.line.start())
    }

    fn cards(&self) -> Vec<Card> {
        let asked = self.line.turns().filter(|(position, played)| self.is_marked(position, *played));
        asked.map(|(position, played)| Card::of_move(&position, played)).collect()
    }

    fn card_at(&self, game: &Game) -> Card {
        Card::of_move(game.position(), self.next(game).unwrap_or(Move::Pass))
    }

    fn turn(&self, game: &Game, _: &mut Coach) -> Turn {
        match self.next(game) {
            Some(played) if self.is_marked(game.position(), played) => Turn::Ask,
            Some(played) => Turn::Play(played),
            None => Turn::End,
        }
    }

    fn answer(&self, game: &Game, _: &mut Coach) -> Move {
        self.next(game).unwrap_or(Move::Pass)
    }

    fn grade(&self, game: &Game, played: Move, _: &mut Coach) -> Grade {
        let position = game.position();
        if Card::of_move(position, played) == self.card_at(game) {
            // The player's notes would have given the answer away before.
            let notes = [Some(*position), position.play(played).ok()].into_iter().flatten();
            let notes = notes.map(|position| self.book.comment(&position)).filter(|note| !note.is_empty());
            let remark = notes.fold(format!("{played} is right."), |remark, note| format!("{remark} “{note}”"));
            Grade::new(played, true, Score::ZERO, remark)
        } else if self.is_marked(position, played) {
            let remark = format!("{played} is in your repertoire too, but this line has another move.");
            Grade { is_right: None, ..Grade::new(played, false, Score::ZERO, remark) }
        } else {
            Grade::new(played, false, Score::ZERO, format!("{played} is not in your repertoire."))
        }
    }

    fn can_be_dropped(&self) -> bool {
        false
    }
}
