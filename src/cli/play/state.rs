//! The game and its clocks. It is told the time, and taking moves back gives their time back too.
//!
//! Each move's time is noted in the record, so a saved game holds the clocks.

use std::time::Duration;

use crate::clock::{Clock, GameClock};
use crate::record::{Ending, Note, Outcome, Record};
use crate::rules::{Color, Game, IllegalMove, Move, Position};

pub struct State {
    record: Record,
    clock: GameClock,
}

impl State {
    /// Goes on from a record, with `allowance` for each side's whole game. Time already spent counts only if the
    /// record was played with that same allowance.
    pub fn new(mut saved: Record, allowance: Option<Clock>) -> Self {
        // GGF holds only whole seconds.
        let roughly =
            |clock: Option<Clock>| clock.map(|clock| [clock.remaining.as_secs().max(1), clock.increment.as_secs()]);
        if saved.clocks.map(roughly) != [roughly(allowance); 2] {
            saved.notes.iter_mut().for_each(|note| note.time = None);
        }
        let (clocks, overtime) = ([allowance; 2], Default::default());
        let record = Record { clocks, overtime, result: None, move_scores: Vec::new(), ..saved };
        Self { clock: record.game_clock(), record }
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
        self.clock.left(color)
    }

    /// The side that has lost on time.
    pub fn flagged(&self) -> Option<Color> {
        self.clock.flagged()
    }

    pub fn is_over(&self) -> bool {
        self.position().is_over() || self.flagged().is_some()
    }

    /// Takes time off the clock of the side to move.
    pub fn spend(&mut self, time: Duration) {
        self.clock.spend(self.position().turn(), time);
    }

    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let mover = self.position().turn();
        let timed = self.clock(mover).is_some() && played != Move::Pass;
        self.record.play(played, Note { time: timed.then(|| self.clock.thinking(mover)), ..Note::default() })?;
        self.clock.press(mover, played);
        Ok(())
    }

    /// Goes back to just before the last disc that a person placed, and tells which move that was.
    pub fn undo(&mut self, is_human: impl Fn(Color) -> bool) -> Option<Move> {
        let chosen = |(position, played): &(Position, Move)| is_human(position.turn()) && *played != Move::Pass;
        let (length, (_, played)) = self.game().turns().enumerate().filter(|(_, turn)| chosen(turn)).last()?;
        while self.game().moves().len() > length {
            self.record.game.undo();
            self.clock.undo();
        }
        self.record.notes.truncate(length);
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
        state.spend(Duration::from_secs(8));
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

    #[test]
    fn that_holds_for_an_allowance_with_fractions_too() {
        let allowance = "10.5+0.5".parse().ok();
        let mut state = State::new(Record::default(), allowance);
        state.spend(Duration::from_secs(4));
        state.play("f5".parse().unwrap()).unwrap();
        let saved = state.record(Default::default()).to_text(Format::Ggf).parse().unwrap();
        assert_eq!(State::new(saved, allowance).clock(Color::Black), state.clock(Color::Black));
    }
}
