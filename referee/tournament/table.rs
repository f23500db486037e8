//! A table at which one thread plays one game after another.
//!
//! It keeps the engines of its last game running, and only those, so that a match starts each engine once and a
//! large field does not fill the memory. An engine that was at fault is killed, and started anew when needed.

use outflank::record::results::GameLine;
use outflank::rules::Color;

use super::play::Venue;
use super::schedule::Assignment;
use crate::arbiter::Arbiter;
use crate::fault::Fault;
use crate::player::{self, Failure, Player};
use crate::process::Launcher;

pub struct Table<'a> {
    number: usize,
    venue: &'a Venue<'a>,
    /// The running players, by their place in the settings.
    seats: Vec<Option<Box<dyn Player + 'a>>>,
}

impl<'a> Table<'a> {
    pub fn new(number: usize, venue: &'a Venue<'a>) -> Self {
        Self { number, venue, seats: venue.setup.settings.engines.iter().map(|_| None).collect() }
    }

    /// Plays a game to its end, whatever the engines do.
    pub fn play(&mut self, assignment: &Assignment) -> GameLine {
        let (fixture, setup) = (assignment.fixture, self.venue.setup);
        let engines = fixture.players.map(|place| &setup.settings.engines[place]);
        let mut arbiter = Arbiter::new(setup.openings.get(fixture.opening), engines.map(|engine| &engine.control));
        let absence = |color: Color| Some((color, self.venue.roll_call.absence(fixture.players[color as usize])?));
        let mut losers: Vec<_> = Color::ALL.into_iter().filter_map(absence).collect();
        if losers.is_empty() {
            losers.extend(self.conduct(&mut arbiter, assignment).err());
        }
        let mut last_lines = Vec::new();
        for (loser, failure) in losers.into_iter().rev() {
            arbiter.forfeit(loser, failure.fault);
            last_lines = failure.last_lines;
        }
        self.venue.live.show(self.number, fixture, arbiter.scene());
        for place in fixture.players {
            self.seats[place].take_if(|player| player.rest().is_err());
        }
        let [black, white] = engines.map(|engine| engine.name.clone());
        GameLine { game: fixture.game, black, white, last_lines, ..arbiter.into_line() }
    }

    fn conduct(&mut self, arbiter: &mut Arbiter, assignment: &Assignment) -> Result<(), (Color, Failure)> {
        let players = assignment.fixture.players;
        self.dismiss_all_but(&players);
        for (color, place) in Color::ALL.into_iter().zip(players) {
            let prepare = |player: &mut dyn Player| {
                player.set_options(&assignment.options[color as usize])?;
                player.new_game(&arbiter.turn_of(color))
            };
            self.seat(place).and_then(|()| self.with(place, prepare)).map_err(|failure| (color, failure))?;
        }
        while let Some(color) = arbiter.to_move() {
            self.venue.live.show(self.number, assignment.fixture, arbiter.scene());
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
            let engine = &self.venue.setup.settings.engines[place];
            let label = format!("{}({})", engine.name, self.number);
            self.seats[place] = Some(player::start(&Launcher { engine, supervisor: self.venue.supervisor, label })?.0);
        }
        Ok(())
    }

    /// Has a seated player do something, and removes it if that fails.
    fn with(&mut self, place: usize, act: impl FnOnce(&mut dyn Player) -> Result<(), Fault>) -> Result<(), Failure> {
        let mut player = self.seats[place].take().expect("the player was seated");
        player.attempt(act)?;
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
