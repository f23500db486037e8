//! The games that `outflank drill mistakes` reviews before it begins.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::cli::analyze::Player;
use crate::cli::inputs::{Inputs, side};
use crate::cli::resources::Resources;
use crate::drill::{Drills, Mistake};
use crate::program::{complain, progress};
use crate::review::{Effort, Review, Verdict, estimators};
use crate::rules::Color;
use crate::search::Control;

#[derive(clap::Args)]
pub struct Games {
    /// Games to review first, in files of any format or pasted
    #[arg(value_name = "GAMES")]
    inputs: Vec<OsString>,
    /// Take only this side's mistakes from them: black or white
    #[arg(long, value_name = "SIDE", value_parser = side, requires = "inputs")]
    side: Option<Color>,
    /// Take only this player's
    #[arg(long, value_name = "NAME", requires = "inputs")]
    player: Option<String>,
    /// The depth of the reviews [default: as for `outflank analyze`]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100), requires = "inputs")]
    depth: Option<u32>,
    /// The empty squares from which they solve [default: as for `outflank analyze`]
    #[arg(long, value_name = "EMPTIES", requires = "inputs")]
    exact: Option<u32>,
}

impl Games {
    /// Keeps each game's mistakes as soon as they are known, and reports the games that cannot be read.
    pub fn review(self, drills: &Drills, resources: &Resources) -> Result<ExitCode> {
        ensure!(self.inputs.iter().all(|input| input != "-"), "standard input is for the moves: name a file");
        let Some(inputs) = Inputs::of(self.inputs) else { return Ok(ExitCode::SUCCESS) };
        let (player, games) = match &self.player {
            Some(sought) => Player::find(sought, inputs.chosen(None)).map(|(player, games)| (Some(player), games))?,
            None => (None, inputs.chosen(None).collect()),
        };
        let (mut solver, mut estimators) =
            (resources.searcher()?, estimators(resources.kernel, resources.threads_or_all())?);
        let (bar, mut found, mut status) = (progress(games.len() as u64, "games"), 0, ExitCode::SUCCESS);
        for game in bar.wrap_iter(games.into_iter()) {
            let Ok((_, record)) = game.inspect_err(|fault| bar.suspend(|| complain(fault))) else {
                status = ExitCode::FAILURE;
                continue;
            };
            let is_wanted = |verdict: &&Verdict| {
                self.side.is_none_or(|side| side == verdict.mover)
                    && player.as_ref().is_none_or(|player| player.colors(&record).any(|color| color == verdict.mover))
            };
            let (usual, mut verdicts) = (Effort::for_size(record.game.start().size()), Vec::new());
            let effort = Effort {
                depth: self.depth.unwrap_or(usual.depth),
                exact_empties: self.exact.unwrap_or(usual.exact_empties),
            };
            Review::new(&record, effort)
                .run(&mut solver, &mut estimators, &Control::new(), |verdict| verdicts.push(verdict))
                .ok();
            let mistakes = Mistake::all_in(&record, verdicts.iter().filter(is_wanted), effort);
            found += mistakes.len();
            drills.add_mistakes(mistakes)?;
        }
        bar.finish_and_clear();
        writeln!(io::stdout(), "Mistakes found: {found}.")?;
        Ok(status)
    }
}
