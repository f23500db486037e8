//! The engines that a command enters: one for each `--engine`, and one for each folder of an `--engines`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::flags::{Flag, Occurrences};
use crate::settings::{Engine, sets_a_limit};

#[derive(Clone, Debug, Default)]
pub struct OneEngine;

impl Flag for OneEngine {
    const NAME: &str = "engine";
    const VALUES: &str = "KEY=VALUE";
    const HELP: &str = "An engine, in words such as cmd=PROGRAM; give it once for each engine";
}

#[derive(Clone, Debug, Default)]
pub struct ManyEngines;

impl Flag for ManyEngines {
    const NAME: &str = "engines";
    const VALUES: &str = "GLOB KEY=VALUE";
    const HELP: &str = "An engine for each folder that matches, run in it and named after it";
}

/// One engine's words, before those of `--each` are added.
pub struct Entry {
    pub words: Vec<String>,
    /// Whether `--engines` found it.
    is_submission: bool,
}

pub struct Entries(pub Vec<Entry>);

impl Entries {
    pub fn new(single: &Occurrences<OneEngine>, many: &Occurrences<ManyEngines>) -> Result<Self> {
        let mut entries = Self::of(single.0.clone());
        for words in &many.0 {
            let found = in_folders(words).context("cannot use --engines")?;
            entries.0.extend(found.into_iter().map(|words| Entry { words, is_submission: true }));
        }
        Ok(entries)
    }

    pub fn of(engines: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self(engines.into_iter().map(|words| Entry { words, is_submission: false }).collect())
    }

    /// Two copies of the `outflank` beside this program, on a short clock unless `each` sets a limit.
    pub fn demonstration(each: &[String]) -> Result<Self> {
        let program = std::env::current_exe()?.with_file_name(format!("outflank{}", std::env::consts::EXE_SUFFIX));
        let command = format!("cmd={}", shell_words::quote(&program.to_string_lossy()));
        let clock = (!sets_a_limit(each)).then(|| "tc=0.5+0.005".to_owned());
        let copy = |number| [command.clone(), format!("name=outflank-{number}")].into_iter().chain(clock.clone());
        Ok(Self::of((1..=2).map(|number| copy(number).collect())))
    }

    /// The engines. Those that no word names have no name yet.
    pub fn engines(&self, each: &[String]) -> Result<Vec<Engine>> {
        let mut engines =
            self.0.iter().map(|entry| Engine::from_words(&entry.words, each)).collect::<Result<Vec<_>>>()?;
        let submissions = engines.iter_mut().zip(&self.0).filter(|(_, entry)| entry.is_submission);
        let submissions: Vec<_> = submissions.map(|(engine, _)| engine).collect();
        // A submission that lacks its program must not play with the teacher's of that name.
        let handed_in = submissions.iter().filter(|engine| engine.program_in_dir().is_some());
        let handed_in: HashSet<_> = handed_in.map(|engine| engine.cmd[0].clone()).collect();
        for engine in submissions {
            engine.provenance.brings_program = handed_in.contains(&engine.cmd[0]);
        }
        Ok(engines)
    }
}

/// The words of an engine for each folder. A shell may have expanded the pattern into many words already, and a TOML
/// file gives it as `folders`.
fn in_folders(words: &[String]) -> Result<Vec<Vec<String>>> {
    let (mut folders, mut shared, mut inner) = (Vec::new(), Vec::new(), None);
    for word in words {
        match word.split_once('=').filter(|_| !Path::new(word).exists()) {
            None => folders.extend(matching(word)?),
            Some(("folders", pattern)) => folders.extend(matching(pattern)?),
            Some(("dir", below)) => inner = Some(below),
            Some((key, _)) => {
                ensure!(key != "name", "its engines are named after their folders, so it takes no name=");
                shared.push(word.clone());
            }
        }
    }
    ensure!(!folders.is_empty(), "no folder matches: write --engines 'submissions/*' cmd=PROGRAM");
    let entry = |folder: &PathBuf| {
        let namesakes = folders.iter().filter(|other| other.file_name() == folder.file_name()).count();
        let name = folder.file_name().filter(|_| namesakes == 1).unwrap_or(folder.as_os_str());
        let dir = inner.map_or_else(|| folder.clone(), |below| folder.join(below));
        [&shared[..], &[format!("name={}", name.display()), format!("dir={}", dir.display())]].concat()
    };
    Ok(folders.iter().map(entry).collect())
}

fn matching(pattern: &str) -> Result<Vec<PathBuf>> {
    if Path::new(pattern).is_dir() {
        return Ok(vec![pattern.into()]);
    }
    let as_a_shell = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let paths = glob::glob_with(pattern, as_a_shell)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(!paths.is_empty() || Path::new(pattern).exists(), "no folder matches {pattern:?}");
    Ok(paths.into_iter().filter(|path| path.is_dir()).collect())
}
