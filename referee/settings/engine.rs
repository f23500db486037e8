//! One engine's command, protocol and limits, read from `KEY=VALUE` words.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use outflank::clock::Limits;
use outflank::program::printable;
use serde::{Deserialize, Serialize};

use super::Control;
use super::words::{self, key_value, milliseconds, positive, seconds};

const KEYS: &str = "cmd, name, proto, dir, tc, st, depth, nodes, memory, timemargin, timeout, startup, ponder, gtptime and option.NAME";

/// The clock of an engine that was given no limit at all: `tc=10+0.1`.
const DEFAULT_CLOCK: (u64, u64) = (10_000, 100);

/// How the referee talks to an engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Native,
    Gtp,
    Nboard,
    Stdin,
}

/// What a GTP engine is told of its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum GtpTime {
    /// Whole seconds, rounded down, which every engine reads.
    #[default]
    Whole,
    Fractions,
    None,
}

/// What is known of an engine besides its settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The folder in which it was entered, from which its relative paths start.
    pub home: Option<PathBuf>,
    /// What it has called itself. There are several if the program changed between runs.
    pub ids: Vec<String>,
    /// Whether its program must be in its own folder.
    #[serde(default)]
    pub brings_program: bool,
}

/// Everything that defines a player. Its command has at least one word, and it has at least one limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engine {
    pub name: String,
    pub cmd: Vec<String>,
    pub proto: Protocol,
    pub dir: Option<PathBuf>,
    #[serde(flatten)]
    pub control: Control,
    /// Milliseconds allowed for starting and for preparing a game.
    pub startup: u64,
    pub ponder: bool,
    pub options: BTreeMap<String, String>,
    /// The most that it may hold with its children, in MiB.
    #[serde(default)]
    pub memory: Option<u32>,
    #[serde(default)]
    pub gtptime: GtpTime,
    #[serde(default)]
    pub provenance: Provenance,
}

impl Engine {
    /// An engine from its own words and those of `--each`. The name stays empty unless a word sets it.
    pub fn from_words(own: &[String], each: &[String]) -> Result<Self> {
        let mut engine = Self { startup: 20_000, ..Self::default() };
        engine.provenance.home = std::env::current_dir().ok().filter(|home| home.to_str().is_some());
        engine.set_all(each)?;
        let (shared_protocol, mut shared_options) = (engine.proto, std::mem::take(&mut engine.options));
        engine.set_all(own)?;
        // An option means something only within one protocol.
        if engine.proto == shared_protocol {
            shared_options.retain(|shared, _| !engine.options.keys().any(|name| name.eq_ignore_ascii_case(shared)));
            engine.options.append(&mut shared_options);
        }
        ensure!(!engine.cmd.is_empty(), "an engine needs a command: cmd=PROGRAM");
        ensure!(
            engine.proto != Protocol::Stdin || engine.options.is_empty(),
            "a proto=stdin program takes no option.NAME: put its arguments in cmd"
        );
        if engine.control.limits() == Limits::default() {
            engine.control.tc = Some(DEFAULT_CLOCK);
        }
        Ok(engine)
    }

    /// Whether the two differ in nothing but name and provenance.
    pub fn plays_as(&self, other: &Self) -> bool {
        *self == Self { name: self.name.clone(), provenance: self.provenance.clone(), ..other.clone() }
    }

    /// Its limits, as words.
    pub fn limits_text(&self) -> String {
        let memory = self.memory.map_or(String::new(), |mebibytes| format!(" memory={mebibytes}"));
        format!("{}{memory}{}", self.control, if self.ponder { " ponder" } else { "" })
    }

    /// Its options, as words.
    pub fn options_text(&self) -> String {
        self.options.iter().map(|(name, value)| format!("option.{name}={value}")).collect::<Vec<_>>().join(" ")
    }

    pub fn set_all(&mut self, words: &[String]) -> Result<()> {
        words.iter().try_for_each(|word| self.set(word).with_context(|| format!("cannot use {word:?}")))
    }

    fn set(&mut self, word: &str) -> Result<()> {
        // cutechess-cli writes this one without a value.
        let (key, value) = if word == "ponder" { (word, "true") } else { key_value(word)? };
        match key {
            "cmd" => self.cmd = words::command(value, cfg!(windows))?,
            "name" => self.name = printable(value),
            "proto" => {
                let protocol = Protocol::from_str(value, true);
                self.proto = protocol.map_err(|_| anyhow!("the protocols are native, gtp, nboard and stdin"))?;
            }
            "dir" => self.dir = Some(value.into()),
            "tc" => self.control.tc = Some(words::time_control(value)?),
            "st" => self.control.st = Some(seconds(value)?),
            "depth" => self.control.depth = Some(positive(value)?),
            "nodes" => self.control.nodes = Some(positive(value)?),
            "memory" => self.memory = Some(positive(value)?),
            "gtptime" => {
                self.gtptime = GtpTime::from_str(value, true).map_err(|_| anyhow!("write whole, fractions or none"))?;
            }
            "timemargin" => self.control.timemargin = milliseconds(value)?,
            "timeout" => self.control.timeout = seconds(value)?,
            "startup" => self.startup = seconds(value)?,
            "ponder" => self.ponder = words::switch(value)?,
            _ => match key.strip_prefix("option.") {
                Some(name) if !name.is_empty() => {
                    ensure!(!word.contains(char::is_control), "an option must be one line of text");
                    self.options.insert(name.into(), value.into());
                }
                _ => bail!("the keys are {KEYS}"),
            },
        }
        Ok(())
    }
}

/// Whether any of the words limits an engine's thinking.
pub fn sets_a_limit(words: &[String]) -> bool {
    words.iter().any(|word| matches!(key_value(word), Ok(("tc" | "st" | "depth" | "nodes", _))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn engine(own: &str, each: &str) -> Result<Engine> {
        Engine::from_words(&shell_words::split(own)?, &shell_words::split(each)?)
    }

    #[test]
    fn own_words_win_and_limits_combine() {
        let engine =
            engine("'cmd=bin/x -l 3' depth=4 option.hash=8 ponder", "tc=1:30+0.5 depth=9 option.Hash=1 option.A=b");
        let engine = engine.unwrap();
        assert_eq!((engine.cmd.len(), engine.program_name(), engine.ponder), (3, "x".into(), true));
        assert_eq!(engine.control.to_string(), "tc=90+0.5 depth=4");
        assert_eq!(engine.options, [("A".into(), "b".into()), ("hash".into(), "8".into())].into());
    }

    #[test]
    fn only_an_engine_without_any_limit_gets_the_default_clock() {
        assert_eq!(engine("cmd=x", "").unwrap().control.to_string(), "tc=10+0.1");
        assert_eq!(engine("cmd=x nodes=5", "").unwrap().control.to_string(), "nodes=5");
    }

    #[test]
    fn shared_options_stay_within_their_protocol() {
        let gtp = engine("cmd=x proto=GTP", "option.Threads=1 depth=2").unwrap();
        assert!(gtp.options.is_empty());
        assert_eq!(engine("cmd=x", "proto=gtp option.set_level=1").unwrap().options.len(), 1);
    }

    #[test]
    fn a_bad_word_is_named() {
        for word in ["proto=uci", "tc=fast", "st=0", "depth=0", "nodes=-1", "colour=red", "option.=1", "ponder=2", "x"]
        {
            let error = engine(&format!("cmd=x {word}"), "").unwrap_err();
            assert!(error.to_string().contains(word), "{error}");
        }
        assert!(engine("name=x", "").is_err());
        assert!(engine("cmd=x 'option.A=1\nquit'", "").is_err());
        assert!(engine("cmd=x proto=stdin option.A=1", "").is_err());
    }
}
