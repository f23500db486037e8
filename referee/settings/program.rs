//! Where an engine's program is, and where it runs.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf, absolute};
use std::{env, io};

use super::Engine;

impl Engine {
    /// The name of the program, without its folder.
    pub fn program_name(&self) -> String {
        Path::new(&self.cmd[0]).file_stem().map_or("engine".into(), |stem| stem.to_string_lossy().into_owned())
    }

    /// The program is sought in the engine's folder, as a shell would seek it, and then beside the referee.
    pub fn program(&self) -> io::Result<PathBuf> {
        let program = Path::new(&self.cmd[0]);
        if let Some(own) = self.program_in_dir() {
            return absolute(own);
        } else if self.provenance.brings_program {
            return absolute(self.working_dir().join(program));
        } else if program.components().count() > 1 {
            return absolute(self.home().join(program));
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let installed = env::split_paths(&path).any(|folder| runnable(&folder.join(program), EXE_SUFFIX).is_some());
        let sibling = runnable(&env::current_exe()?.with_file_name(program), EXE_SUFFIX);
        Ok(sibling.filter(|_| !installed).unwrap_or_else(|| program.into()))
    }

    pub fn program_in_dir(&self) -> Option<PathBuf> {
        runnable(&self.home().join(self.dir.as_ref()?).join(&self.cmd[0]), EXE_SUFFIX)
    }

    pub fn working_dir(&self) -> PathBuf {
        self.home().join(self.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// Where the paths that were typed with the engine start from.
    fn home(&self) -> &Path {
        self.provenance.home.as_deref().filter(|home| home.is_dir()).unwrap_or(Path::new("."))
    }
}

/// The file of this name, with or without the ending that programs have on this system.
fn runnable(path: &Path, suffix: &str) -> Option<PathBuf> {
    let mut suffixed = path.as_os_str().to_owned();
    suffixed.push(suffix);
    [suffixed.into(), path.into()].into_iter().find(|path: &PathBuf| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_may_be_named_without_its_ending() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("edax-4.6.exe");
        std::fs::write(&program, "").unwrap();
        for name in ["edax-4.6", "edax-4.6.exe"] {
            assert_eq!(runnable(&folder.path().join(name), ".exe").as_ref(), Some(&program));
        }
        assert_eq!(runnable(&folder.path().join("edax"), ".exe"), None);
    }
}
