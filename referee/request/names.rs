//! Names for the engines that were given none: the program's, and then whatever sets the engine apart from the
//! others of that program, as in `outflank Level=3`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use outflank::program::printable;

use crate::settings::{Engine, Protocol};

/// Gives every engine a name of its own.
pub fn complete(engines: &mut [Engine]) -> Result<()> {
    let mut taken = HashSet::new();
    for engine in engines.iter().filter(|engine| !engine.name.is_empty()) {
        ensure!(taken.insert(engine.name.clone()), "two engines are named {:?}", engine.name);
    }
    let described: Vec<_> = engines.iter().map(|engine| describe(engine, engines)).collect();
    for (engine, name) in engines.iter_mut().zip(described).filter(|(engine, _)| engine.name.is_empty()) {
        let mut candidates = std::iter::once(name.clone()).chain((2..).map(|copy| format!("{name}-{copy}")));
        engine.name = candidates.find(|name| taken.insert(name.clone())).expect("the candidates are endless");
    }
    Ok(())
}

fn describe(engine: &Engine, all: &[Engine]) -> String {
    let program = engine.program_name();
    // An engine with a name of the user's choice cannot be mistaken for this one.
    let namesakes = all
        .iter()
        .filter(|other| other.program_name() == program && (other.name.is_empty() || other.name.starts_with(&program)));
    let mut shared = features(engine);
    namesakes.map(features).for_each(|others| shared.retain(|feature| others.contains(feature)));
    let own = features(engine).into_iter().filter(|feature| !shared.contains(feature));
    printable(&std::iter::once(program).chain(own).collect::<Vec<_>>().join(" "))
}

/// Everything that could tell two engines of one program apart.
fn features(engine: &Engine) -> Vec<String> {
    let folders = engine.dir.as_deref().into_iter().chain(Path::new(&engine.cmd[0]).parent()).flatten();
    let mut features: Vec<String> = folders.map(|folder| folder.to_string_lossy().into()).collect();
    // A flag goes with its values.
    features.extend(engine.cmd[1..].chunk_by(|_, next| !next.starts_with('-')).map(|words| words.join(" ")));
    features.extend((engine.proto != Protocol::Native).then(|| format!("{:?}", engine.proto).to_lowercase()));
    features.extend(engine.options.iter().map(|(name, value)| format!("{name}={value}")));
    features.extend(engine.limits_text().split(' ').map(String::from));
    features.retain(|feature| !["", ".", "/"].contains(&feature.as_str()));
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(entries: &[&str]) -> Vec<String> {
        let engine = |words: &&str| Engine::from_words(&shell_words::split(words).unwrap(), &["depth=4".into()]);
        let mut engines: Vec<_> = entries.iter().map(|words| engine(words).unwrap()).collect();
        complete(&mut engines).unwrap();
        engines.into_iter().map(|engine| engine.name).collect()
    }

    #[test]
    fn a_name_says_what_differs() {
        assert_eq!(names(&["cmd=x option.A=1 option.B=2", "cmd=x option.A=2 option.B=2"]), ["x A=1", "x A=2"]);
        assert_eq!(names(&["cmd=/src/new/bin/x", "cmd=/src/old/bin/x", "cmd=./y"]), ["x new", "x old", "y"]);
        assert_eq!(names(&["'cmd=python a.py'", "'cmd=python b.py'"]), ["python a.py", "python b.py"]);
        assert_eq!(names(&["'cmd=x -l 4 -n 1 -q'", "'cmd=x -l 6 -n 1'"]), ["x -l 4 -q", "x -l 6"]);
        assert_eq!(names(&["cmd=x", "cmd=x depth=5"]), ["x depth=4", "x depth=5"]);
        assert_eq!(names(&["cmd=x", "cmd=x", "cmd=x depth=5 name=deep"]), ["x", "x-2", "deep"]);
    }
}
