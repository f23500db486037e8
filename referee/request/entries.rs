//! The engines that a command enters: one for each `--engine`, and one for each folder of an `--engines`.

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

/// The words of each engine, before those of `--each` are added.
pub struct Entries(pub Vec<Vec<String>>);

impl Entries {
    pub fn new(single: &Occurrences<OneEngine>, many: &Occurrences<ManyEngines>) -> Result<Self> {
        let mut entries = single.0.clone();
        for words in &many.0 {
            entries.extend(in_folders(words).context("cannot use --engines")?);
        }
        Ok(Self(entries))
    }

    /// Two copies of the `outflank` beside this program, on a short clock unless `each` sets a limit.
    pub fn demonstration(each: &[String]) -> Result<Self> {
        let program = std::env::current_exe()?.with_file_name(format!("outflank{}", std::env::consts::EXE_SUFFIX));
        let command = format!("cmd={}", shell_words::quote(&program.to_string_lossy()));
        let clock = (!sets_a_limit(each)).then(|| "tc=0.5+0.005".to_owned());
        let copy = |number| [command.clone(), format!("name=outflank-{number}")].into_iter().chain(clock.clone());
        Ok(Self((1..=2).map(|number| copy(number).collect()).collect()))
    }

    /// The engines. Those that no word names have no name yet.
    pub fn engines(&self, each: &[String]) -> Result<Vec<Engine>> {
        self.0.iter().map(|own| Engine::from_words(own, each)).collect()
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
