//! What NBoard has said about the game and the depth, and the limits that follow from it. The protocol has no clock
//! command: a side has the record's time control less the times of its moves.

use super::Failure;
use crate::clock::{Clock, Limits};
use crate::dialect::casual_limits;
use crate::protocol::nboard::Played;
use crate::record::Record;
use crate::rules::{Color, Position};
use crate::session::Session;
use crate::strategy::StrategyName;

/// A solve costs about as much as a midgame search that is this many plies short of the end.
const ENDGAME_REACH: u32 = 6;

#[derive(Default)]
pub struct Setup {
    depth: Option<u32>,
    clocks: [Option<Clock>; 2],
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
        if let Ok(record) = parsed {
            self.clocks = Color::ALL.map(|color| record.clock_left(color));
            session.set_game(record.game);
        }
        self.check()
    }

    pub fn play(&mut self, session: &mut Session, Played { played, time, .. }: Played) -> Result<(), Failure> {
        self.check()?;
        session.play(&[played])?;
        let mover = !session.position().turn();
        if let Some(clock) = &mut self.clocks[mover as usize] {
            clock.charge(time.unwrap_or_default());
        }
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
        match (depth, self.clocks[position.turn() as usize]) {
            (None, None) => casual_limits(strategy),
            (depth, clock) => Limits { depth, clock, ..Limits::default() },
        }
    }

    /// The limits of `hint` and `analyze`: the depth alone.
    pub fn analysis_limits(&self, position: &Position) -> Limits {
        self.depth_in(position).map_or_else(|| casual_limits(StrategyName::Custom), Limits::depth)
    }

    /// The depth that was set, stretched to the end of the game once that is in reach.
    fn depth_in(&self, position: &Position) -> Option<u32> {
        let empties = position.empties();
        self.depth
            .map(|depth| if empties.saturating_sub(depth) <= depth.min(ENDGAME_REACH) { empties.max(1) } else { depth })
    }
}
