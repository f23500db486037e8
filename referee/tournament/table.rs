//! A table at which one thread plays one game after another.
//!
//! It keeps the engines of its last game running, and only those, so that a match starts each engine once and a
//! large field does not fill the memory. An engine that was at fault is killed, and started anew when needed.

use std::sync::Arc;

use anyhow::{Result, bail};
use outflank::record::results::{GameLine, Termination};
use outflank::rules::{Color, Game};

use super::schedule::Fixture;
use crate::arbiter::Arbiter;
use crate::fault::Fault;
use crate::player::{self, Failure, Player};
use crate::process::{Launcher, Supervisor};
use crate::settings::Engine;

pub struct Table<'a> {
    number: usize,
    engines: &'a [Engine],
    supervisor: &'a Arc<Supervisor>,
    /// The running players, by their place in `engines`.
    seats: Vec<Option<Box<dyn Player + 'a>>>,
}

impl<'a> Table<'a> {
    pub fn new(number: usize, engines: &'a [Engine], supervisor: &'a Arc<Supervisor>) -> Self {
        Self { number, engines, supervisor, seats: engines.iter().map(|_| None).collect() }
    }

    /// Makes sure that an engine starts and accepts a game.
    pub fn try_out(&mut self, place: usize, opening: &Game) -> Result<()> {
        let engine = &self.engines[place];
        self.dismiss_all_but(&[]);
        let arbiter = Arbiter::new(opening, [&engine.control; 2]);
        let turn = arbiter.turn_of(Color::Black);
        let tried = self
            .seat(place)
            .and_then(|()| self.with(place, |player| player.new_game(&turn).and_then(|()| player.try_out(&turn))));
        let Err(Failure { fault, last_lines }) = tried else { return Ok(()) };
        let silent = fault.termination == Termination::Time;
        let hint = if silent { " (does it speak the protocol that proto= names?)" } else { "" };
        let last_lines: String = last_lines.iter().map(|line| format!("\n  | {line}")).collect();
        bail!("the engine {:?} cannot start: it {fault}{hint}{last_lines}", engine.name)
    }

    /// Plays a game to its end, whatever the engines do.
    pub fn play(&mut self, fixture: Fixture, opening: &Game) -> GameLine {
        let Fixture { game, players, .. } = fixture;
        self.dismiss_all_but(&players);
        let mut arbiter = Arbiter::new(opening, players.map(|place| &self.engines[place].control));
        let mut last_lines = Vec::new();
        if let Err((loser, failure)) = self.conduct(&mut arbiter, players) {
            arbiter.forfeit(loser, failure.fault);
            last_lines = failure.last_lines;
        }
        for place in players {
            self.seats[place].take_if(|player| player.rest().is_err());
        }
        let [black, white] = players.map(|place| self.engines[place].name.clone());
        GameLine { game, black, white, last_lines, ..arbiter.into_line() }
    }

    fn conduct(&mut self, arbiter: &mut Arbiter, players: [usize; 2]) -> Result<(), (Color, Failure)> {
        for (color, place) in Color::ALL.into_iter().zip(players) {
            let ready =
                self.seat(place).and_then(|()| self.with(place, |player| player.new_game(&arbiter.turn_of(color))));
            ready.map_err(|failure| (color, failure))?;
        }
        while let Some(color) = arbiter.to_move() {
            let moved = self.with(players[color as usize], |player| {
                let answer = player.think(&arbiter.turn_of(color))?;
                arbiter.rule(answer)?;
                if arbiter.to_move() == Some(!color) { player.ponder(&arbiter.turn_of(color)) } else { Ok(()) }
            });
            moved.map_err(|failure| (color, failure))?;
        }
        Ok(())
    }

    fn seat(&mut self, place: usize) -> Result<(), Failure> {
        if self.seats[place].is_none() {
            let engine = &self.engines[place];
            let label = format!("{}({})", engine.name, self.number);
            self.seats[place] = Some(player::start(&Launcher { engine, supervisor: self.supervisor, label })?);
        }
        Ok(())
    }

    /// Has a seated player do something, and removes it if that fails.
    fn with(&mut self, place: usize, act: impl FnOnce(&mut dyn Player) -> Result<(), Fault>) -> Result<(), Failure> {
        let mut player = self.seats[place].take().expect("the player was seated");
        act(&mut *player).map_err(|fault| Failure { fault, last_lines: player.last_words() })?;
        self.seats[place] = Some(player);
        Ok(())
    }

    fn dismiss_all_but(&mut self, kept: &[usize]) {
        let others = self.seats.iter_mut().enumerate().filter(|(place, _)| !kept.contains(place));
        others.filter_map(|(_, seat)| seat.take()).for_each(|mut player| player.quit());
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.dismiss_all_but(&[]);
    }
}
