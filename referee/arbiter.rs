//! One game's rules and clocks, as a state machine that is told the time.
//!
//! The arbiter plays forced passes itself, so the side that it asks always has a square to play on. The time
//! margin is one overdraft for the whole game: an engine cannot draw on it anew with each move.

use std::time::Duration;

use outflank::clock::{Clock, Limits};
use outflank::record::results::{GameLine, Ply, Termination};
use outflank::rules::{Color, Game, Move, Position, Score};

use crate::fault::Fault;
use crate::settings::Control;

/// A request for a move.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The game so far, with its passes.
    pub game: &'a Game,
    /// The limits that the engine is told.
    pub limits: Limits,
    pub opponent_clock: Option<Clock>,
    /// The time after which the engine has lost.
    pub allowed: Duration,
}

/// An engine's move, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub played: Move,
    pub spent: Duration,
    pub score: Option<Score>,
    pub depth: Option<u32>,
}

/// One side's limits as the game goes on.
struct Allowance {
    /// The clock in here holds the margin too.
    limits: Limits,
    margin: Duration,
    timeout: Duration,
}

impl Allowance {
    fn new(control: &Control) -> Self {
        let (mut limits, margin) = (control.limits(), Duration::from_millis(control.timemargin));
        if let Some(clock) = &mut limits.clock {
            clock.remaining += margin;
        }
        Self { limits, margin, timeout: Duration::from_millis(control.timeout) }
    }

    fn told(&self) -> Limits {
        let less_margin = |clock: Clock| Clock { remaining: clock.remaining.saturating_sub(self.margin), ..clock };
        Limits { clock: self.limits.clock.map(less_margin), ..self.limits }
    }

    fn allowed(&self) -> Duration {
        let clock = self.limits.clock.map(|clock| clock.remaining);
        let move_time = self.limits.move_time.map(|time| time + self.margin);
        clock.into_iter().chain(move_time).min().unwrap_or(self.timeout)
    }
}

pub struct Arbiter {
    game: Game,
    opening: usize,
    sides: [Allowance; 2],
    plies: Vec<Ply>,
    forfeit: Option<(Color, Fault)>,
}

impl Arbiter {
    /// A game that goes on from `opening`, under Black's and White's controls.
    pub fn new(opening: &Game, controls: [&Control; 2]) -> Self {
        let mut arbiter = Self {
            game: opening.clone(),
            opening: opening.moves().iter().filter_map(|played| played.square()).count(),
            sides: controls.map(Allowance::new),
            plies: Vec::with_capacity(opening.position().empties() as usize),
            forfeit: None,
        };
        arbiter.pass_if_forced();
        arbiter
    }

    /// The side to ask for a move, or nobody once the game has ended.
    pub fn to_move(&self) -> Option<Color> {
        let position = self.game.position();
        (self.forfeit.is_none() && position.can_place()).then_some(position.turn())
    }

    /// The game as it stands, with the limits of one side's next move.
    pub fn turn_of(&self, color: Color) -> Turn<'_> {
        let (own, opponent) = (&self.sides[color as usize], &self.sides[!color as usize]);
        Turn { game: &self.game, limits: own.told(), opponent_clock: opponent.told().clock, allowed: own.allowed() }
    }

    /// Plays the move of the side to move, unless it is late or illegal.
    pub fn rule(&mut self, answer: Answer) -> Result<(), Fault> {
        let side = &mut self.sides[self.game.position().turn() as usize];
        if answer.spent > side.allowed() {
            return Err(Fault::time(format!("took {:.3?} with {:.3?} left", answer.spent, side.allowed())));
        }
        self.game.play(answer.played).map_err(|cause| Fault::illegal(format!("played {}: {cause}", answer.played)))?;
        if let Some(clock) = &mut side.limits.clock {
            clock.charge(answer.spent);
        }
        let ms = answer.spent.as_micros() as f64 / 1e3;
        self.plies.push(Ply { ms, score: answer.score.map(Score::discs), depth: answer.depth });
        self.pass_if_forced();
        Ok(())
    }

    /// Ends the game against `loser`.
    pub fn forfeit(&mut self, loser: Color, fault: Fault) {
        self.forfeit = Some((loser, fault));
    }

    /// The record of the ended game, lacking only its number and its players.
    pub fn into_line(self) -> GameLine {
        let (start, end) = (self.game.start(), self.game.position());
        let [black_discs, white_discs] = Color::ALL.map(|color| match self.forfeit {
            Some((loser, _)) if loser == color => 0,
            Some(_) => end.size().area(),
            None => end.official_discs(color),
        });
        GameLine {
            moves: self.game.transcript(),
            black_discs,
            white_discs,
            termination: self.forfeit.as_ref().map_or(Termination::Normal, |(_, fault)| fault.termination),
            start: (*start != Position::start(start.size())).then(|| start.to_string()),
            opening: self.opening,
            plies: self.plies,
            reason: self.forfeit.map(|(_, fault)| fault.reason),
            ..GameLine::default()
        }
    }

    fn pass_if_forced(&mut self) {
        if self.game.position().must_pass() {
            self.game.play(Move::Pass).expect("a forced pass is legal");
        }
    }
}

#[cfg(test)]
mod tests {
    use outflank::rules::Size;

    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn arbiter(opening: &str, control: Control) -> Arbiter {
        Arbiter::new(&Game::from_transcript(Size::Eight, opening).unwrap(), [&control; 2])
    }

    fn play(arbiter: &mut Arbiter, played: &str, spent: u64) -> Result<(), Termination> {
        let answer = Answer { played: played.parse().unwrap(), spent: ms(spent), score: None, depth: None };
        arbiter.rule(answer).map_err(|fault| fault.termination)
    }

    #[test]
    fn a_side_without_a_move_is_not_asked() {
        let mut live = arbiter("d3c3b3b2f5a3a1", Control::default());
        play(&mut live, "c1", 0).unwrap();
        for arbiter in [live, arbiter("d3c3b3b2f5a3a1c1", Control::default())] {
            assert_eq!((arbiter.to_move(), arbiter.game.moves().last()), (Some(Color::White), Some(&Move::Pass)));
        }
    }

    #[test]
    fn a_false_pass_and_a_bad_square_are_illegal() {
        for played in ["pass", "a1", "d4", "j10"] {
            assert_eq!(play(&mut arbiter("", Control::default()), played, 0), Err(Termination::Illegal));
        }
    }

    #[test]
    fn the_margin_is_one_overdraft_for_the_game() {
        let mut arbiter = arbiter("", Control { tc: Some((100, 10)), timemargin: 50, ..Control::default() });
        assert_eq!(arbiter.turn_of(Color::Black).limits.clock.unwrap().remaining, ms(100));
        play(&mut arbiter, "f5", 140).unwrap();
        play(&mut arbiter, "d6", 30).unwrap();
        let turn = arbiter.turn_of(Color::Black);
        assert_eq!((turn.limits.clock.unwrap().remaining, turn.allowed), (ms(0), ms(20)));
        assert_eq!(turn.opponent_clock.unwrap().remaining, ms(80));
        assert_eq!(play(&mut arbiter, "c3", 21), Err(Termination::Time));
        assert_eq!(play(&mut arbiter, "c3", 20), Ok(()));
    }

    #[test]
    fn the_tightest_limit_sets_the_deadline() {
        let allowed = |tc, st| {
            let control = Control { tc, st, timemargin: 5, timeout: 7, ..Control::default() };
            arbiter("", control).turn_of(Color::Black).allowed
        };
        assert_eq!(allowed(Some((100, 0)), Some(30)), ms(35));
        assert_eq!(allowed(Some((10, 0)), Some(30)), ms(15));
        assert_eq!(allowed(None, None), ms(7));
    }

    #[test]
    fn empty_squares_go_to_the_winner_and_a_forfeit_loses_them_all() {
        let mut wipe_out = arbiter("e6f4e3f6g5d6e7f5", Control::default());
        play(&mut wipe_out, "c5", 2).unwrap();
        assert!(wipe_out.to_move().is_none());
        let line = wipe_out.into_line();
        assert_eq!((line.black_discs, line.white_discs, line.opening, line.plies[0].ms), (64, 0, 8, 2.0));

        let mut resigned = arbiter("f5", Control::default());
        resigned.forfeit(Color::Black, Fault::resignation());
        assert!(resigned.to_move().is_none());
        let line = resigned.into_line();
        assert_eq!((line.black_discs, line.white_discs, line.termination), (0, 64, Termination::Resign));
    }
}
