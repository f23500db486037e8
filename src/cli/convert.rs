//! `outflank convert`: game records from any format to a text format, one game at a time.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::inputs::Inputs;
use crate::program::{complain, warn};
use crate::record::{Detail, Format, Record};

/// Convert game records between formats
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank convert WTH_2024.wtb --to pgn > 2024.pgn
  outflank convert saved.sgf --to transcript
  outflank convert 'f5 d6 c3 d3 c4' --to obf

Transcripts, GGF, SGF, PGN, WTHOR, OBF, FEN, JSON and diagrams are recognised by their content. PGN and SGF keep
everything; a warning names what another format leaves out. A game that cannot be read is reported, the others are
still converted, and the exit status is 1.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut output, mut status) = (Output::new(args.to), ExitCode::SUCCESS);
    for record in args.inputs.games() {
        match record {
            Ok(record) => output.put(&record)?,
            Err(error) => {
                output.stream.flush()?;
                complain(&error);
                status = ExitCode::FAILURE;
            }
        }
    }
    output.finish().map(|()| status)
}

/// Records on standard output, with one warning at the end for all that their format has left out.
pub struct Output {
    stream: BufWriter<StdoutLock<'static>>,
    format: Format,
    left_out: BTreeSet<Detail>,
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self { stream: BufWriter::with_capacity(1 << 16, io::stdout().lock()), format, left_out: BTreeSet::new() }
    }

    pub fn put(&mut self, record: &Record) -> Result<()> {
        self.left_out.extend(record.left_out(self.format));
        Ok(writeln!(self.stream, "{}", record.to_text(self.format))?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.stream.flush()?;
        // Whoever asks for the last position knows that it is not the moves.
        self.left_out.remove(&Detail::Moves);
        if !self.left_out.is_empty() {
            warn(&format!("{} leaves out {}", self.format, Detail::list(self.left_out)));
        }
        Ok(())
    }
}
