//! One game's rules and clocks, as a state machine that is told the time.
//!
//! The arbiter plays forced passes itself, so the side that it asks always has a square to play on. The time
//! margin is one overdraft for the whole game: an engine cannot draw on it anew with each move.

use std::time::Duration;

use outflank::clock::{Clock, GameClock, Limits, TimeControl};
use outflank::record::Ending;
use outflank::record::results::{GameLine, Ply};
use outflank::rules::{Color, Game, Move, Position, Score, Square};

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
    pub nodes: Option<u64>,
}

impl Answer {
    /// A move of which the engine said nothing more.
    pub const fn bare(played: Move, spent: Duration) -> Self {
        Self { played, spent, score: None, depth: None, nodes: None }
    }
}

/// What a spectator sees. Each array has Black first.
#[derive(Clone, Copy)]
pub struct Scene {
    pub position: Position,
    pub last: Option<Square>,
    pub to_move: Option<Color>,
    /// The time on the clock, or else for a move.
    pub clocks: [Option<Duration>; 2],
    /// What each engine last thought of its own chances.
    pub scores: [Option<f64>; 2],
}

pub struct Arbiter {
    game: Game,
    opening: usize,
    controls: [Control; 2],
    clock: GameClock,
    plies: Vec<Ply>,
    scores: [Option<f64>; 2],
    /// Which sides have forfeited, and the last fault.
    forfeited: [bool; 2],
    fault: Option<Fault>,
}

impl Arbiter {
    /// A game that goes on from `opening`, under Black's and White's controls.
    pub fn new(opening: &Game, controls: [&Control; 2]) -> Self {
        let time_control = |control: &Control| {
            let Limits { clock, move_time, .. } = control.limits();
            TimeControl { move_time, margin: Duration::from_millis(control.timemargin), ..clock.into() }
        };
        let mut arbiter = Self {
            game: opening.clone(),
            opening: opening.moves().iter().filter_map(|played| played.square()).count(),
            controls: controls.map(|control| *control),
            clock: GameClock::new(controls.map(time_control)),
            plies: Vec::with_capacity(opening.position().empties() as usize),
            scores: [None; 2],
            forfeited: [false; 2],
            fault: None,
        };
        arbiter.pass_if_forced();
        arbiter
    }

    /// The side to ask for a move, or nobody once the game has ended.
    pub fn to_move(&self) -> Option<Color> {
        let position = self.game.position();
        (self.fault.is_none() && position.can_place()).then_some(position.turn())
    }

    /// The game as it stands, with the limits of one side's next move.
    pub fn turn_of(&self, color: Color) -> Turn<'_> {
        let Control { depth, nodes, .. } = self.controls[color as usize];
        let limits = Limits { depth, nodes, ..self.clock.limits(color) };
        Turn { game: &self.game, limits, opponent_clock: self.clock.left(!color), allowed: self.allowed(color) }
    }

    pub fn scene(&self) -> Scene {
        let time = |limits: Limits| limits.clock.map(|clock| clock.remaining).or(limits.move_time);
        Scene {
            position: *self.game.position(),
            last: self.game.moves().iter().rev().find_map(|played| played.square()),
            to_move: self.to_move(),
            clocks: Color::ALL.map(|color| time(self.clock.limits(color))),
            scores: self.scores,
        }
    }

    /// Plays the move of the side to move, unless it is late or illegal.
    pub fn rule(&mut self, Answer { played, spent, score, depth, nodes }: Answer) -> Result<(), Fault> {
        let mover = self.game.position().turn();
        if spent > self.allowed(mover) {
            return Err(Fault::time(format!("took {spent:.3?} with {:.3?} left", self.allowed(mover))));
        }
        self.game.play(played).map_err(|cause| Fault::illegal(format!("played {played}: {cause}")))?;
        self.clock.charge(mover, played, Some(spent));
        let score = score.map(Score::discs);
        self.scores[mover as usize] = score;
        self.plies.push(Ply { ms: spent.as_micros() as f64 / 1e3, score, depth, nodes });
        self.pass_if_forced();
        Ok(())
    }

    /// Ends the game against `loser`. Two absent engines both lose.
    pub fn forfeit(&mut self, loser: Color, fault: Fault) {
        self.forfeited[loser as usize] = true;
        self.fault = Some(fault);
    }

    /// The record of the ended game, lacking only its number and its players.
    pub fn into_line(self) -> GameLine {
        let (start, end) = (self.game.start(), self.game.position());
        let discs @ [black_discs, white_discs] = Color::ALL.map(|color| match self.fault {
            Some(_) if self.forfeited[color as usize] => 0,
            Some(_) => end.size().area(),
            None => end.official_discs(color),
        });
        let implied = if discs == [0, 0] { Position::default() } else { Position::start(start.size()) };
        GameLine {
            moves: self.game.transcript(),
            black_discs,
            white_discs,
            termination: self.fault.as_ref().map_or(Ending::Normal, |fault| fault.termination),
            start: (*start != implied).then(|| start.to_string()),
            opening: self.opening,
            plies: self.plies,
            reason: self.fault.map(|fault| fault.reason),
            ..GameLine::default()
        }
    }

    fn allowed(&self, color: Color) -> Duration {
        self.clock.allowed(color).unwrap_or(Duration::from_millis(self.controls[color as usize].timeout))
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

    fn play(arbiter: &mut Arbiter, played: &str, spent: u64) -> Result<(), Ending> {
        let answer = Answer::bare(played.parse().unwrap(), ms(spent));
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
            assert_eq!(play(&mut arbiter("", Control::default()), played, 0), Err(Ending::Illegal));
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
        assert_eq!(play(&mut arbiter, "c3", 21), Err(Ending::Time));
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
        assert_eq!((line.black_discs, line.white_discs, line.termination), (0, 64, Ending::Resignation));
    }
}
