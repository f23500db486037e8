//! Before any game, every engine is started once, so that all those that cannot play are named together.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::Result;
use outflank::program::warn;
use outflank::rules::Color;

use crate::arbiter::Arbiter;
use crate::fault::Fault;
use crate::parallel;
use crate::player::{self, Failure, Greeting};
use crate::process::{Launcher, Supervisor};
use crate::request::Setup;
use crate::settings::Engine;

/// What each engine said, or why it cannot play.
pub struct RollCall(pub Vec<Result<Greeting, Failure>>);

impl RollCall {
    pub fn take(setup: &Setup, supervisor: &Arc<Supervisor>) -> Result<Self> {
        let call = |engine: &Engine| {
            let (mut player, greeting) =
                player::start(&Launcher { engine, supervisor, label: format!("{}(0)", engine.name) })?;
            let arbiter = Arbiter::new(setup.openings.get(0), [&engine.control; 2]);
            let turn = arbiter.turn_of(Color::Black);
            player.attempt(|player| player.new_game(&turn).and_then(|()| player.try_out(&turn)))?;
            player.quit();
            Ok(greeting)
        };
        // No more engines run at once than the games will need.
        parallel::map(&setup.settings.engines, 2 * setup.conduct.concurrency, call).map(Self)
    }

    /// Adds to each engine's record what it calls itself.
    pub fn note_ids(&self, engines: &mut [Engine]) {
        for (answer, engine) in self.0.iter().zip(engines) {
            let ids = &mut engine.provenance.ids;
            let Some(id) = answer.as_ref().ok().and_then(|greeting| greeting.id.as_ref()) else { continue };
            if let Some(before) = ids.last().filter(|&before| before != id) {
                warn(&format_args!("the engine {:?} was {before:?}, and now calls itself {id:?}", engine.name));
            }
            if ids.last() != Some(id) {
                ids.push(id.clone());
            }
        }
    }

    /// Why an engine cannot play, if so.
    pub fn absence(&self, place: usize) -> Option<Failure> {
        let Failure { fault, last_lines } = self.0[place].as_ref().err()?;
        Some(Failure { fault: Fault::crash(format!("could not start: it {fault}")), last_lines: last_lines.clone() })
    }

    /// The engines that cannot play, each with its last lines.
    pub fn complaint(&self, engines: &[Engine]) -> Option<String> {
        let mut text = String::new();
        for (answer, engine) in self.0.iter().zip(engines) {
            let Err(Failure { fault, last_lines }) = answer else { continue };
            let last_lines: String = last_lines.iter().map(|line| format!("\n  | {line}")).collect();
            writeln!(text, "the engine {:?} cannot start: it {fault}{}{last_lines}", engine.name, fault.hint())
                .expect("a string takes any text");
        }
        (!text.is_empty()).then_some(text)
    }
}
