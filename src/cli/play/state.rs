//! The game and its clocks. It is told the time, and taking moves back gives their time back too.
//!
//! The clocks are never stored: they follow from the time noted for each move, so a saved game holds them.

use std::time::Duration;

use crate::clock::Clock;
use crate::record::{Ending, Note, Outcome, Record};
use crate::rules::{Color, Game, IllegalMove, Move, Position};

pub struct State {
    record: Record,
    /// Time spent on the move that is still to be made.
    thinking: Duration,
}

impl State {
    /// Goes on from a record, with `allowance` for each side's whole game. Time already spent counts only if the
    /// record was played with that same allowance.
    pub fn new(saved: Record, allowance: Option<Clock>) -> Self {
        let clocks = [allowance; 2];
        let notes = if saved.clocks == clocks { saved.notes } else { Vec::new() };
        Self { record: Record { clocks, notes, ..Record::new(saved.game) }, thinking: Duration::ZERO }
    }

    pub fn restart_from(&mut self, saved: Record) {
        *self = Self::new(saved, self.record.clocks[0]);
    }

    /// The game as it would be saved.
    pub fn record(&self, names: [String; 2]) -> Record {
        let on_time = self.flagged().map(|loser| Outcome { winner: Some(!loser), lead: None, ending: Ending::Time });
        Record { names, result: Outcome::on_board(self.position()).or(on_time), ..self.record.clone() }
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn clock(&self, color: Color) -> Option<Clock> {
        let clock = self.record.clock_left(color)?;
        let running = if color == self.position().turn() { self.thinking } else { Duration::ZERO };
        Some(Clock { remaining: clock.remaining.saturating_sub(running), ..clock })
    }

    /// The side that has lost on time.
    pub fn flagged(&self) -> Option<Color> {
        let turn = self.position().turn();
        (self.position().can_place() && self.clock(turn)?.remaining.is_zero()).then_some(turn)
    }

    pub fn is_over(&self) -> bool {
        self.position().is_over() || self.flagged().is_some()
    }

    /// Takes time off the clock of the side to move.
    pub fn spend(&mut self, time: Duration) {
        self.thinking += time;
    }

    /// Plays a move, which earns the increment unless it is a pass.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let timed = self.record.clocks[0].is_some() && played != Move::Pass;
        self.record.play(played, Note { time: timed.then_some(self.thinking), ..Note::default() })?;
        self.thinking = Duration::ZERO;
        Ok(())
    }

    /// Goes back to just before the last disc that a person placed, and tells which move that was.
    pub fn undo(&mut self, is_human: impl Fn(Color) -> bool) -> Option<Move> {
        let chosen = |(position, played): &(Position, Move)| is_human(position.turn()) && *played != Move::Pass;
        let (length, (_, played)) = self.game().turns().enumerate().filter(|(_, turn)| chosen(turn)).last()?;
        while self.game().moves().len() > length {
            self.record.game.undo();
        }
        self.record.notes.truncate(length);
        self.thinking = Duration::ZERO;
        Some(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Format;

    fn allowance(seconds: u64) -> Option<Clock> {
        Some(Clock { remaining: Duration::from_secs(seconds), increment: Duration::from_secs(2) })
    }

    fn seconds_left(state: &State) -> [u64; 2] {
        Color::ALL.map(|color| state.clock(color).unwrap().remaining.as_secs())
    }

    fn four_moves() -> State {
        let mut state = State::new(Record::default(), allowance(10));
        for (played, seconds) in [("f5", 3), ("d6", 1), ("c3", 4), ("d3", 5)] {
            state.spend(Duration::from_secs(seconds));
            state.play(played.parse().unwrap()).unwrap();
        }
        state
    }

    #[test]
    fn clocks_are_charged_credited_and_restored() {
        let mut state = four_moves();
        assert_eq!((seconds_left(&state), state.flagged()), ([7, 8], None));
        state.spend(Duration::from_secs(7));
        assert_eq!(state.record(Default::default()).result.unwrap().winner, Some(Color::White));
        assert_eq!(state.undo(|color| color == Color::Black), "c3".parse().ok());
        assert_eq!((seconds_left(&state), state.is_over()), ([9, 11], false));
    }

    #[test]
    fn a_saved_game_keeps_its_clocks_under_the_same_allowance() {
        let saved: Record = four_moves().record(Default::default()).to_text(Format::Ggf).parse().unwrap();
        assert_eq!(seconds_left(&State::new(saved.clone(), allowance(10))), [7, 8]);
        assert_eq!(seconds_left(&State::new(saved, allowance(5))), [5, 5]);
    }
}
