//! `outflank convert`: game records from any format to a text format, one game at a time.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::inputs::Inputs;
use crate::program::{complain, warn};
use crate::record::{Detail, Format};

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

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let (mut status, mut left_out) = (ExitCode::SUCCESS, BTreeSet::new());
    for record in args.inputs.games() {
        match record {
            Ok(record) => {
                writeln!(output, "{}", record.to_text(args.to))?;
                left_out.extend(record.left_out(args.to));
            }
            Err(error) => {
                output.flush()?;
                complain(&error);
                status = ExitCode::FAILURE;
            }
        }
    }
    output.flush()?;
    // Whoever asks for the last position knows that it is not the moves.
    left_out.remove(&Detail::Moves);
    if !left_out.is_empty() {
        warn(&format!("{} leaves out {}", args.to, Detail::list(left_out)));
    }
    Ok(status)
}
