//! What the user asked for, by flags and a TOML file. It becomes the [`Setup`] of a new tournament or a resumed one.
//!
//! The file has the same keys as the flags. A flag wins over the file.

mod begin;
pub mod entries;
pub mod flags;
pub mod names;
mod resume;
mod setup;
mod sprt;
mod tuning;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank::program::{FileKind, Shard};
use serde::Deserialize;

use self::entries::{Entries, ManyEngines, OneEngine};
use self::flags::{Occurrences, table_words};
pub use self::setup::Setup;
pub use self::tuning::TuningRequest;
use crate::folder::read_text;
use crate::settings::{Conduct, Format, OpeningSource};
use crate::stats::Sprt;

const FILE: FileKind = FileKind { name: "a settings file", signature: b"", max_bytes: 1 << 20 };

/// The flags of a tournament.
#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    #[command(flatten)]
    pub engine: Occurrences<OneEngine>,
    #[command(flatten)]
    pub engines: Occurrences<ManyEngines>,
    /// Words for every engine that does not set its own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., display_order = 1)]
    #[serde(deserialize_with = "table_words")]
    pub each: Vec<String>,
    /// Who plays whom [default: round-robin]
    #[arg(long, value_name = "FORMAT")]
    tournament: Option<Format>,
    /// Games of each pairing [default: 20; 2 in a Swiss round; 100000 with --sprt; 10000 to tune]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Rounds of a Swiss tournament [default: enough to leave one engine unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// Transcripts, OBF positions or game records to start from [default: a built-in set]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Use only the first N moves of each opening [default: all; 8 of whole games]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Start from random positions with N discs on the board
    #[arg(long, value_name = "N")]
    #[serde(rename = "start-discs", alias = "start_discs")]
    start_discs: Option<usize>,
    /// Board size: 6, 8 or 10 [default: that of the openings, or 8]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// Seed for the order of the openings [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop a match once it is decided: elo0=A elo1=B [model=logistic|normalized], or discs0=A discs1=B for the
    /// mean margin; [alpha=0.05] [beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    #[serde(deserialize_with = "table_words")]
    sprt: Vec<String>,
    /// Play only part I of N of the schedule, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Games to play at once [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// Pin each game to cores of its own (Linux)
    #[arg(long)]
    affinity: bool,
    /// Let an engine that cannot start lose its games, while the rest play
    #[arg(long)]
    #[serde(rename = "forfeit-absent", alias = "forfeit_absent")]
    forfeit_absent: bool,
    /// Folder for the results [default: results, then results-2 and so on]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write the report into that folder when the last game has ended
    #[arg(long)]
    report: bool,
    /// Go on with the tournament in the folder. A larger --games or a further --engine extends it
    #[arg(long)]
    #[serde(skip)]
    pub resume: bool,
    /// Read settings from a TOML file; flags win over it
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    config: Option<PathBuf>,
    /// Append all traffic with the engines to a file, with times
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// What `tune` adds.
    #[arg(skip)]
    #[serde(skip)]
    pub tuning: Option<TuningRequest>,
}

impl Request {
    pub fn from_file(path: &Path) -> Result<Self> {
        let text = read_text(path, &FILE)?;
        toml::from_str(&text).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Fills in what the flags left open from the TOML file, if one is named. The engines of both play.
    pub fn with_file(self) -> Result<Self> {
        let Some(path) = &self.config else { return Ok(self) };
        let file = Self::from_file(path)?;
        let entered = |request: &Self| request.engine.0.len() + request.engines.0.len();
        ensure!(entered(&file) + entered(&self) > 0, "{} has no [[engine]]", path.display());
        Ok(Self {
            engine: file.engine.and(self.engine),
            engines: file.engines.and(self.engines),
            each: [file.each, self.each].concat(),
            tournament: self.tournament.or(file.tournament),
            games: self.games.or(file.games),
            rounds: self.rounds.or(file.rounds),
            openings: self.openings.or(file.openings),
            plies: self.plies.or(file.plies),
            start_discs: self.start_discs.or(file.start_discs),
            size: self.size.or(file.size),
            seed: self.seed.or(file.seed),
            sprt: [file.sprt, self.sprt].concat(),
            shard: self.shard.or(file.shard),
            concurrency: self.concurrency.or(file.concurrency),
            affinity: self.affinity || file.affinity,
            forfeit_absent: self.forfeit_absent || file.forfeit_absent,
            out: self.out.or(file.out),
            report: self.report || file.report,
            log: self.log.or(file.log),
            ..self
        })
    }

    pub fn entries(&self) -> Result<Entries> {
        Entries::new(&self.engine, &self.engines)
    }

    fn source(&self) -> OpeningSource {
        OpeningSource { file: self.openings.clone(), plies: self.plies, discs: self.start_discs, by_moves: false }
    }

    fn sprt(&self) -> Result<Option<Sprt>> {
        (!self.sprt.is_empty()).then(|| sprt::from_words(&self.sprt).context("cannot use --sprt")).transpose()
    }

    fn shard(&self) -> Result<Option<Shard>> {
        self.shard.as_deref().map(str::parse).transpose().context("cannot use --shard")
    }

    /// What the flags say, and `otherwise` where they are silent.
    fn conduct(&self, otherwise: Conduct) -> Conduct {
        Conduct {
            concurrency: self.concurrency.unwrap_or(otherwise.concurrency),
            affinity: self.affinity || otherwise.affinity,
            forfeit_absent: self.forfeit_absent || otherwise.forfeit_absent,
            report: self.report || otherwise.report,
        }
    }
}
