//! `outflank db`: a database of games, and the questions that it answers.

mod explore;
mod player;
mod selection;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};

use self::selection::Selection;
use super::convert::Output;
use super::inputs::Inputs;
use crate::database::{Database, Import, Imported};
use crate::program::{complain, warn};
use crate::record::{Fault, Format};

/// Keep games in a database, and see what was played in any position
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank db import games.db wthor/ club.pgn
  outflank db explore games.db f5d6c3d3c4 --years 2015-
  outflank db games games.db f5d6c3d3c4 --player 'Imre Leader' --to pgn
  outflank db player games.db 'Imre Leader'")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Add games of any format, creating the database if need be. A game is counted once
    Import {
        /// The database
        #[arg(value_name = "DB")]
        database: PathBuf,
        #[command(flatten)]
        inputs: Inputs,
    },
    Explore(explore::Args),
    /// Print the games, or those that have a position, turned to match it
    Games {
        #[command(flatten)]
        selection: Selection,
        /// The format to write
        #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "pgn")]
        to: Format,
    },
    Player(player::Args),
    /// List the players or the events whose names are like a text, with their games
    Names {
        /// The database
        #[arg(value_name = "DB")]
        database: PathBuf,
        /// Some words of a name, or their beginnings [default: every name]
        text: Vec<String>,
        /// List events, not players
        #[arg(long)]
        events: bool,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Import { database, inputs } => return import(Import::begin(&database)?, inputs),
        Command::Explore(args) => explore::run(args)?,
        Command::Games { selection, to } => games(selection, to)?,
        Command::Player(args) => player::run(args)?,
        Command::Names { database, text, events } => {
            let search = if events { Database::events } else { Database::players };
            let found = search(&Database::open(&database)?, &text.join(" "))?;
            let lines: String = found.iter().map(|known| format!("{:>7}  {}\n", known.games, known.name)).collect();
            io::stdout().write_all(lines.as_bytes())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn import(mut import: Import, inputs: Inputs) -> Result<ExitCode> {
    let style = ProgressStyle::with_template("{human_pos} games read").expect("the template is valid");
    let (bar, mut status) = (ProgressBar::no_length().with_style(style), ExitCode::SUCCESS);
    for record in bar.wrap_iter(inputs.games()) {
        match record {
            Ok(record) => import.add(record)?,
            // `wthor/*` names these too, and they are read with the games.
            Err(error) if matches!(error.fault, Fault::NamesOnly) => {}
            Err(error) => {
                bar.suspend(|| complain(&error));
                status = ExitCode::FAILURE;
            }
        }
    }
    bar.finish_and_clear();
    let Imported { added, updated, known, skipped, total } = import.finish()?;
    if skipped > 0 {
        warn(&format!("positions with no moves are not games, and are left out: {skipped}"));
    }
    let updated = if updated > 0 { format!(", {updated} updated") } else { String::new() };
    writeln!(io::stdout(), "{added} added{updated}, {known} already there; {total} in the database")?;
    Ok(status)
}

fn games(selection: Selection, format: Format) -> Result<()> {
    let (database, position, filter) = selection.open()?;
    let mut output = Output::new(format);
    for id in database.ids(position.as_ref(), &filter)? {
        output.put(&database.game(id, position.as_ref())?.record)?;
    }
    output.finish()
}
