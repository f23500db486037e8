//! `outflank drill`: the drills in the terminal. They share their progress with the browser's.

mod games;
mod sitting;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::Result;
use clap::builder::ArgPredicate;

use self::games::Games;
use self::sitting::Sitting;
use super::data::Data;
use super::inputs::side;
use super::resources::Resources;
use crate::drill::{Drills, EMPTIES, Kind, Material, Topic};
use crate::library::Library;
use crate::rules::Color;

/// Practise: retry your mistakes, play out endgames, or be quizzed on your repertoire
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank drill mistakes game.ggf --side white
  outflank drill endgames --empties 12
  outflank drill repertoire black
  outflank drill progress")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Retry the mistakes that reviews have found
    #[command(after_help = "\
Examples:
  outflank drill mistakes club.pgn --player Smith
  outflank drill mistakes

A move that loses four discs or more is a mistake.")]
    Mistakes {
        #[command(flatten)]
        games: Games,
        /// Go on when nothing is due
        #[arg(long)]
        ahead: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Play out endgames that only a few moves save, against perfect defence
    #[command(alias = "endgame")]
    #[command(
        after_help = "Examples:\n  outflank drill endgames --empties 12\n  outflank drill endgames --db wthor.db"
    )]
    Endgames {
        /// The empty squares of each, from 4 to 24
        #[arg(long, value_name = "N", default_value_t = Topic::default().empties, value_parser = sizes())]
        empties: u32,
        /// Where new ones come from [default: the database if --db is given, otherwise self-play]
        #[arg(long, value_name = "SOURCE", default_value_if("db", ArgPredicate::IsPresent, "database"))]
        from: Option<Source>,
        /// Makes the choice of new ones repeat
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        common: Common,
    },
    /// Be quizzed on the moves that you have marked in your book
    #[command(after_help = "\
Example:
  outflank book add my.book tiger.pgn --repertoire black
  outflank drill repertoire black --book my.book")]
    Repertoire {
        /// The side that you play: black or white
        #[arg(value_parser = side)]
        side: Color,
        /// Go on when nothing is due
        #[arg(long)]
        ahead: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Say how far you have come with each drill
    #[command(after_help = "Example:\n  outflank drill progress")]
    Progress(Common),
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Source {
    SelfPlay,
    Database,
}

fn sizes() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*EMPTIES.start())..=i64::from(*EMPTIES.end()))
}

impl Common {
    fn open(self, seed: Option<u64>) -> Result<(Drills, Library)> {
        let library = self.data.open()?;
        Ok((Drills::new(&library.folder, self.resources.searcher()?, seed), library))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let usual = Topic::default();
    match args.command {
        Command::Mistakes { games, ahead, common } => {
            let resources = common.resources.clone();
            let (drills, _) = common.open(None)?;
            let status = games.review(&drills, &resources)?;
            Sitting::new(drills, Topic { kind: Kind::Mistakes, ..usual }, Material::default()).run(ahead)?;
            return Ok(status);
        }
        Command::Endgames { empties, from, seed, common } => {
            let ((drills, library), from_database) = (common.open(seed)?, from == Some(Source::Database));
            let topic = Topic { kind: Kind::Endgames, empties, from_database, ..usual };
            Sitting::new(drills, topic, Material::of(&library, topic)?).run(true)
        }
        Command::Repertoire { side, ahead, common } => {
            let ((drills, library), topic) = (common.open(None)?, Topic { kind: Kind::Repertoire, side, ..usual });
            Sitting::new(drills, topic, Material::of(&library, topic)?).run(ahead)
        }
        Command::Progress(common) => {
            let (mut drills, library) = common.open(None)?;
            let repertoires = Color::ALL.map(|side| Topic { kind: Kind::Repertoire, side, ..usual });
            let endgames = EMPTIES.map(|empties| Topic { kind: Kind::Endgames, empties, ..usual });
            for topic in [Topic { kind: Kind::Mistakes, ..usual }].into_iter().chain(repertoires).chain(endgames) {
                let summary = drills.summary(topic, &Material::of(&library, topic)?, SystemTime::now())?;
                if summary.cards > 0 || topic.kind != Kind::Endgames {
                    writeln!(io::stdout(), "{topic}: {}", summary.in_words(topic.kind))?;
                }
            }
            Ok(())
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
