//! `outflank gui`: serves the board and opens it in the browser.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::data::Data;
use super::resources::Resources;
use crate::gui::{Config, Server};
use crate::session::Setting;

const EXAMPLES: &str = "\
Examples:
  outflank gui                      Open the board in your browser
  outflank gui --book mine.book     Play, analyse and study from your own book
  outflank gui --watch results/     Follow a tournament while the referee plays it
  outflank gui --port 0 --no-open   Take any free port and only print the address";

/// Play, analyse, review and watch games on a board in the browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on, on this computer only; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8864)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// A referee's results folder to watch, finished or still running
    #[arg(long, value_name = "DIR", num_args = 1..)]
    watch: Vec<PathBuf>,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(Args { port, no_open, watch, data, resources }: Args) -> anyhow::Result<ExitCode> {
    let server = Server::bind(Config {
        port,
        folders: watch,
        library: data.open()?,
        kernel: resources.kernel,
        threads: resources.threads_or_all(),
        settings: resources.hash.map(Setting::Hash).into_iter().collect(),
    })?;
    writeln!(io::stdout(), "{}", server.url())?;
    eprintln!("The board is at this address. Press Ctrl-C to stop.");
    if !no_open && let Err(cause) = open::that_detached(server.url()) {
        eprintln!("No browser could be started ({cause}): open the address yourself.");
    }
    match server.run().context("the server cannot run")? {}
}
