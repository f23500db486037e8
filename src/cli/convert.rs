//! `outflank convert`: game records from any format to a text format, one game at a time.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::inputs::Inputs;
use crate::program::complain;
use crate::record::Format;

/// Convert game records between formats
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank convert WTH_2024.wtb --to pgn > 2024.pgn
  outflank convert saved.sgf --to transcript
  outflank convert 'f5 d6 c3 d3 c4' --to obf

Transcripts, GGF, SGF, PGN, WTHOR and OBF are recognised by their content. A game that cannot be read is
reported, the others are still converted, and the exit status is 1.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    let mut garbled = false;
    for record in args.inputs.readers().flatten() {
        match record {
            Ok(record) => {
                let text = record.to_text(args.to);
                garbled |= !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
                writeln!(output, "{text}")?;
            }
            Err(error) => {
                output.flush()?;
                complain(&error);
                status = ExitCode::FAILURE;
            }
        }
    }
    output.flush()?;
    if garbled {
        complain(&"some letters were not UTF-8 or UTF-16 and were replaced: save the input as UTF-8 to keep them");
        status = ExitCode::FAILURE;
    }
    Ok(status)
}
