//! What the user asked for, by flags and a TOML file, and its resolution into [`Settings`].
//!
//! The file has the same keys as the flags, and its tables become `KEY=VALUE` words, so both are checked by the
//! same code. A flag wins over the file.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Deserializer};

use super::words::key_value;
use super::{Engine, Format, Settings, sets_a_limit};
use crate::stats::{Model, Sprt};
use crate::tournament::Openings;

const MAX_CONCURRENCY: usize = 1024;

/// The flags of a tournament.
#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The words of each `--engine`, which the command line fills in.
    #[arg(skip)]
    #[serde(deserialize_with = "word_lists")]
    pub engine: Vec<Vec<String>>,
    /// Words for every engine that does not set its own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., display_order = 1)]
    #[serde(deserialize_with = "word_list")]
    each: Vec<String>,
    /// Who plays whom [default: round-robin]
    #[arg(long, value_name = "FORMAT")]
    tournament: Option<Format>,
    /// Games of each pairing [default: 20; 2 in a Swiss round; 100000 with --sprt]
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
    /// Board size: 6, 8 or 10 [default: that of the openings, or 8]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// Seed for the order of the openings [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop a match once it is decided: elo0=A elo1=B [alpha=0.05] [beta=0.05] [model=logistic|normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    #[serde(deserialize_with = "word_list")]
    sprt: Vec<String>,
    /// Play only part I of N of the schedule, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Games to play at once [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// Folder for the results [default: results, then results-2 and so on]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Append all traffic with the engines to a file, with times
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl Request {
    /// Fills in what the flags left open from a TOML file. The engines of both play.
    pub fn with_file(self, path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(toml::from_str(&io::read_to_string(DecodeReaderBytes::new(File::open(path)?))?)?);
        let file: Self = read().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(file.engine.len() + self.engine.len() > 0, "{} has no [[engine]]", path.display());
        Ok(Self {
            engine: [file.engine, self.engine].concat(),
            each: [file.each, self.each].concat(),
            tournament: self.tournament.or(file.tournament),
            games: self.games.or(file.games),
            rounds: self.rounds.or(file.rounds),
            openings: self.openings.or(file.openings),
            plies: self.plies.or(file.plies),
            size: self.size.or(file.size),
            seed: self.seed.or(file.seed),
            sprt: [file.sprt, self.sprt].concat(),
            shard: self.shard.or(file.shard),
            concurrency: self.concurrency.or(file.concurrency),
            out: self.out.or(file.out),
            log: self.log.or(file.log),
        })
    }

    pub fn concurrency(&self) -> Result<usize> {
        let concurrency = self.concurrency.unwrap_or(1);
        ensure!((1..=MAX_CONCURRENCY).contains(&concurrency), "--concurrency must be from 1 to {MAX_CONCURRENCY}");
        Ok(concurrency)
    }

    /// Applies the defaults, loads the openings and checks that everything fits together.
    pub fn resolve(&self) -> Result<(Settings, Openings)> {
        let engines = self.engines()?;
        let tournament = self.tournament.unwrap_or_default();
        let swiss = tournament == Format::Swiss;
        let sprt = (!self.sprt.is_empty()).then(|| sprt(&self.sprt).context("cannot use --sprt")).transpose()?;
        let games = self.games.unwrap_or(match (sprt, swiss) {
            (_, true) => 2,
            (Some(_), _) => 100_000,
            (None, _) => 20,
        });
        let rounds = self.rounds.unwrap_or(if swiss { engines.len().next_power_of_two().ilog2().into() } else { 1 });
        let shard = self.shard.as_deref().map(str::parse).transpose().context("cannot use --shard")?;
        let seed = self.seed.unwrap_or(1);
        let size = self.size.map(|side| side.to_string().parse()).transpose()?;
        let openings = Openings::load(self.openings.as_deref(), size, self.plies, seed)?;
        openings.check_playable(&engines)?;
        let (size, digest) = (openings.size().side(), openings.digest());
        let settings = Settings { engines, tournament, games, rounds, size, seed, openings: digest, sprt, shard };
        settings.validate()?;
        Ok((settings, openings))
    }

    fn engines(&self) -> Result<Vec<Engine>> {
        if self.engine.is_empty() {
            return demonstration(&self.each);
        }
        let engines = self.engine.iter().map(|own| Engine::from_words(own, &self.each));
        let mut engines = engines.collect::<Result<Vec<_>>>()?;
        let mut names = HashSet::from([String::new()]);
        for engine in engines.iter().filter(|engine| !engine.name.is_empty()) {
            ensure!(names.insert(engine.name.clone()), "two engines are named {:?}", engine.name);
        }
        for engine in &mut engines {
            let program = engine.program_name();
            let mut candidates = std::iter::once(program.clone()).chain((2..).map(|copy| format!("{program}-{copy}")));
            if engine.name.is_empty() {
                engine.name = candidates.find(|name| names.insert(name.clone())).expect("the candidates are endless");
            }
        }
        Ok(engines)
    }
}

/// Two copies of the `outflank` beside this program, on a short clock unless `each` sets a limit.
fn demonstration(each: &[String]) -> Result<Vec<Engine>> {
    let program = std::env::current_exe()?.with_file_name(format!("outflank{}", std::env::consts::EXE_SUFFIX));
    let command = format!("cmd={}", shell_words::quote(&program.to_string_lossy()));
    let limited = sets_a_limit(each);
    let copy = |number| {
        let mut own = vec![command.clone(), format!("name=outflank-{number}")];
        own.extend((!limited).then(|| "tc=0.5+0.005".into()));
        Engine::from_words(&own, each)
    };
    (1..=2).map(copy).collect()
}

fn sprt(words: &[String]) -> Result<Sprt> {
    let mut test = Sprt { elo0: f64::NAN, elo1: f64::NAN, alpha: 0.05, beta: 0.05, model: Model::Logistic };
    for word in words {
        let (key, value) = key_value(word)?;
        let number = || value.parse().ok().with_context(|| format!("{word:?} needs a number"));
        match key {
            "elo0" => test.elo0 = number()?,
            "elo1" => test.elo1 = number()?,
            "alpha" => test.alpha = number()?,
            "beta" => test.beta = number()?,
            "model" => {
                test.model = Model::from_str(value, true).ok().context("the models are logistic and normalized")?
            }
            _ => bail!("{key:?} is not one of elo0, elo1, alpha, beta and model"),
        }
    }
    let limit = test.model.limit();
    let in_order = -limit <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= limit;
    ensure!(in_order, "give elo0=A elo1=B with A below B, both from -{limit} to {limit}");
    ensure!(
        [test.alpha, test.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5),
        "alpha and beta lie between 0 and 0.5"
    );
    Ok(test)
}

/// A table as words; a nested table gives dotted keys.
fn words(table: &toml::Table) -> Vec<String> {
    let entry = |(key, value): (&String, &toml::Value)| match value {
        toml::Value::Table(inner) => words(inner).iter().map(|word| format!("{key}.{word}")).collect(),
        toml::Value::String(text) => vec![format!("{key}={text}")],
        other => vec![format!("{key}={other}")],
    };
    table.iter().flat_map(entry).collect()
}

fn word_list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(words(&toml::Table::deserialize(input)?))
}

fn word_lists<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec<String>>, D::Error> {
    Ok(Vec::<toml::Table>::deserialize(input)?.iter().map(words).collect())
}
