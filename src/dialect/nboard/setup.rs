//! What NBoard has said about the game and the depth, and the limits that follow from it. The protocol has no clock
//! command: a side has the record's time control less the times of its moves.

use std::time::Duration;

use super::Failure;
use crate::clock::{GameClock, Limits, Overtime};
use crate::dialect::casual_limits;
use crate::protocol::nboard::Played;
use crate::record::Record;
use crate::review::Effort;
use crate::rules::{Position, Size};
use crate::session::Session;
use crate::strategy::StrategyName;

/// A solve costs about as much as a midgame search that is this many plies short of the end.
const ENDGAME_REACH: u32 = 6;
/// The overtime of a clock that states none, which is how NBoard writes its own.
const USUAL_OVERTIME: Overtime = Overtime::Grace(Duration::from_secs(120));

#[derive(Default)]
pub struct Setup {
    depth: Option<u32>,
    clock: GameClock,
    /// Why the game on NBoard's screen could not be taken over. Until another comes, any answer would be about the
    /// wrong position.
    refusal: Option<String>,
}

impl Setup {
    pub fn set_depth(&mut self, depth: u32) {
        self.depth = Some(depth.max(1));
    }

    pub fn set_game(&mut self, session: &mut Session, ggf: &str) -> Result<(), Failure> {
        let parsed = ggf.parse::<Record>();
        self.refusal = parsed.as_ref().err().map(|error| error.fault.to_string());
        if let Ok(mut record) = parsed {
            record.overtime =
                record.overtime.map(|stated| if stated == Overtime::None { USUAL_OVERTIME } else { stated });
            self.clock = record.game_clock();
            session.set_game(record.game);
        }
        self.check()
    }

    pub fn play(&mut self, session: &mut Session, Played { played, time, .. }: Played) -> Result<(), Failure> {
        self.check()?;
        session.play(&[played])?;
        self.clock.charge(!session.position().turn(), played, time);
        Ok(())
    }

    /// Fails unless the session holds the game on NBoard's screen.
    pub fn check(&self) -> Result<(), Failure> {
        self.refusal.clone().map_or(Ok(()), |cause| Err(Failure::Game(cause)))
    }

    /// The limits of `go`: the depth and the clock.
    pub fn playing_limits(&self, session: &Session) -> Limits {
        let (position, strategy) = (session.position(), session.options().strategy);
        let depth = if strategy == StrategyName::Custom { self.depth_in(position) } else { self.depth };
        match (depth, self.clock.limits(position.turn()).clock) {
            (None, None) => casual_limits(strategy),
            (depth, clock) => Limits { depth, clock, ..Limits::default() },
        }
    }

    /// The limits of `hint`: the depth alone.
    pub fn hint_limits(&self, position: &Position) -> Limits {
        self.depth_in(position).map_or_else(|| casual_limits(StrategyName::Custom), Limits::depth)
    }

    /// The effort of `analyze`: the depth that was set, and a solve once the end of the game is in reach.
    pub fn effort(&self, size: Size) -> Effort {
        let exact_empties = |depth: u32| depth.saturating_add(depth.min(ENDGAME_REACH));
        self.depth.map_or(Effort::for_size(size), |depth| Effort { depth, exact_empties: exact_empties(depth) })
    }

    /// The same for a single search, if a depth was set.
    fn depth_in(&self, position: &Position) -> Option<u32> {
        let (empties, effort) = (position.empties(), self.effort(position.size()));
        self.depth.map(|depth| if empties <= effort.exact_empties { empties.max(1) } else { depth })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::KernelChoice;

    #[test]
    fn a_side_that_has_used_its_main_time_plays_on_its_overtime() {
        let (mut setup, mut session) = (Setup::default(), Session::new(KernelChoice::best()));
        let left = |setup: &Setup, session: &Session| setup.playing_limits(session).clock.unwrap().remaining.as_secs();
        setup.set_game(&mut session, "(;GM[Othello]TI[1:00]TY[8]B[F5//70];)").unwrap();
        assert_eq!(left(&setup, &session), 60);
        let played = Played { played: "d6".parse().unwrap(), score: None, time: None };
        setup.play(&mut session, played).unwrap();
        assert_eq!(left(&setup, &session), 110);
        setup.set_game(&mut session, "(;GM[Othello]TI[1:00//0:30]TY[8]B[F5//70]W[D6];)").unwrap();
        assert_eq!(left(&setup, &session), 20);
    }
}
