//! Shell completions and manual pages from a clap command, for both programs.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;

/// Prints the completion script.
pub fn completions(mut command: Command, shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let (mut script, name) = (Vec::new(), command.get_name().to_owned());
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)
}

/// Prints the manual page.
pub fn page(command: Command) -> io::Result<()> {
    clap_mangen::Man::new(command).render(&mut io::stdout())
}
