//! The subcommands that print shell completions and manual pages.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap_complete::Shell;

#[derive(clap::Subcommand)]
pub enum Manual {
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  source <(outflank completions bash)
  outflank-referee completions fish | source")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the manual page, or write one for each subcommand
    #[command(after_help = "Examples:
  outflank man | man -l -
  outflank-referee man --out ~/.local/share/man/man1")]
    Man {
        /// The folder to write all the pages to
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

impl Manual {
    /// Describes `program`.
    pub fn run(self, mut program: clap::Command) -> Result<ExitCode> {
        match self {
            Self::Completions { shell } => {
                // The generator panics if it cannot write, so it writes to memory.
                let (mut script, name) = (Vec::new(), program.get_name().to_owned());
                clap_complete::generate(shell, &mut program, name, &mut script);
                io::stdout().write_all(&script)?;
            }
            Self::Man { out: None } => clap_mangen::Man::new(program).render(&mut io::stdout())?,
            Self::Man { out: Some(folder) } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(program, &folder))
                .with_context(|| format!("cannot write to {}", folder.display()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
