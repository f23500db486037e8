//! Both sides' clocks through a game.

use std::time::Duration;

use super::timer::Timer;
use super::{Clock, Limits, TimeControl};
use crate::rules::{Color, Move};

/// Both sides' clocks. It never reads the time: it is told what a move took, so it serves a referee, a saved game and
/// a test alike.
///
/// ```
/// use std::time::Duration;
/// use outflank::clock::{Clock, GameClock};
/// use outflank::rules::Color;
///
/// let allowance: Clock = "60+2".parse()?;
/// let mut clock = GameClock::new([Some(allowance).into(); 2]);
/// clock.charge(Color::Black, "f5".parse()?, Some(Duration::from_secs(5)));
/// assert_eq!(clock.left(Color::Black).unwrap().remaining, Duration::from_secs(57));
/// clock.undo();
/// assert_eq!(clock.left(Color::Black), Some(allowance));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameClock {
    timers: [Timer; 2],
    /// The clocks at the start of the turn in hand.
    turn_start: [Timer; 2],
    /// The clocks at the start of each earlier turn.
    history: Vec<[Timer; 2]>,
}

impl GameClock {
    /// The clocks at the start of a game, Black's first.
    pub fn new(controls: [TimeControl; 2]) -> Self {
        let timers = controls.map(Timer::new);
        Self { timers, turn_start: timers, history: Vec::new() }
    }

    /// The clocks after the moves of a record, each as for [`GameClock::charge`].
    pub fn replay(
        controls: [TimeControl; 2],
        moves: impl IntoIterator<Item = (Color, Move, Option<Duration>)>,
    ) -> Self {
        let mut clock = Self::new(controls);
        moves.into_iter().for_each(|(mover, played, time)| clock.charge(mover, played, time));
        clock
    }

    /// The allowances that the game began with.
    pub fn controls(&self) -> [TimeControl; 2] {
        self.timers.map(|timer| timer.control)
    }

    /// Takes time off a side's clock, for the move that it is still to make.
    pub fn spend(&mut self, color: Color, time: Duration) {
        self.timers[color as usize].spend(time);
    }

    /// Ends a side's turn, and tells what the move took. A pass earns no increment, and does not
    /// count towards a period.
    pub fn press(&mut self, mover: Color, played: Move) -> Duration {
        let spent = self.thinking(mover);
        if played != Move::Pass {
            self.timers[mover as usize].credit();
        }
        self.end_turn();
        spent
    }

    /// A whole turn at once. A move with no time, such as one of a given opening, was not made on the clock and earns
    /// nothing.
    pub fn charge(&mut self, mover: Color, played: Move, time: Option<Duration>) {
        let Some(time) = time else { return self.end_turn() };
        self.spend(mover, time);
        self.press(mover, played);
    }

    /// Takes back the last move or pass. Both clocks are as when that turn began, flags included.
    pub fn undo(&mut self) {
        self.turn_start = self.history.pop().unwrap_or(self.turn_start);
        self.timers = self.turn_start;
    }

    /// Takes over a reading from whoever really keeps the time: main time, or a period with some moves left.
    pub fn correct(&mut self, color: Color, left: Duration, moves_left: Option<u32>) {
        self.timers[color as usize].set(left, moves_left);
    }

    /// What a side's clock shows: its main time, or what is left of its overtime. `None` if it has no clock.
    pub fn left(&self, color: Color) -> Option<Clock> {
        self.timers[color as usize].shown()
    }

    /// The time that a side has spent on the move that it is still to make.
    pub fn thinking(&self, color: Color) -> Duration {
        self.timers[color as usize].thinking
    }

    /// How much longer a side may take over its move, overtime and margin included. `None` if there is no limit.
    pub fn allowed(&self, color: Color) -> Option<Duration> {
        self.timers[color as usize].allowed()
    }

    /// The side that first took more than it was allowed. A flag stays down until its turn is undone.
    pub fn flagged(&self) -> Option<Color> {
        let fallen = |timers: &[Timer; 2]| Color::ALL.into_iter().find(|&color| timers[color as usize].has_flagged);
        self.history.iter().chain([&self.turn_start, &self.timers]).find_map(fallen)
    }

    /// What to tell the search for a side's move.
    pub fn limits(&self, color: Color) -> Limits {
        self.timers[color as usize].limits()
    }

    fn end_turn(&mut self) {
        self.timers.iter_mut().for_each(|timer| timer.thinking = Duration::ZERO);
        self.history.push(self.turn_start);
        self.turn_start = self.timers;
    }
}

/// No limit for either side.
impl Default for GameClock {
    fn default() -> Self {
        Self::new(Default::default())
    }
}
