//! A Sudoku solver that compares backtracking with and without AC-3. It uses nothing from the engine.
//!
//!     cargo run --release --example sudoku -- [FILE]

mod generate;
mod grid;
mod read;
mod solver;
mod state;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::Parser;

use grid::Grid;
use read::Entry;
use solver::{Method, solve};

const MAX_FILE_MIB: u64 = 64;

/// Solves Sudoku puzzles three ways, and reports the nodes and time of each
#[derive(Parser)]
#[command(after_help = "Examples:\n  sudoku\n  sudoku puzzles.txt")]
struct Args {
    /// Puzzles, one a line or as 9x9 grids, with . or 0 for a blank [default: ten generated puzzles]
    file: Option<PathBuf>,
}

/// Nodes and time, for each method.
type Costs = [(u64, Duration); 3];

fn main() -> ExitCode {
    match run(Args::parse().file.as_deref(), &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(file: Option<&Path>, out: &mut impl Write) -> anyhow::Result<()> {
    let entries = match file {
        Some(path) => load(path).with_context(|| format!("cannot read {}", path.display()))?,
        None => generate::graded_puzzles().into_iter().map(Ok).collect(),
    };
    let mut total = Costs::default();
    for (number, entry) in (1..).zip(&entries) {
        match entry {
            Ok(puzzle) => {
                writeln!(out, "Puzzle {number}, {} clues", puzzle.clues())?;
                for (sum, (nodes, time)) in total.iter_mut().zip(compare(puzzle, out)?) {
                    *sum = (sum.0 + nodes, sum.1 + time);
                }
            }
            Err(cause) => writeln!(out, "Puzzle {number} is malformed: {cause}")?,
        }
        writeln!(out)?;
    }
    writeln!(out, "Total")?;
    write_costs(&total, out)?;
    let malformed = entries.iter().filter(|entry| entry.is_err()).count();
    ensure!(malformed == 0, "malformed puzzles: {malformed} of {}", entries.len());
    Ok(())
}

fn load(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_MIB << 20, "it is larger than {MAX_FILE_MIB} MiB");
    let entries = read::read_puzzles(&encoding_rs::UTF_8.decode(&bytes).0);
    ensure!(!entries.is_empty(), "it is malformed or empty: a puzzle is a line of 81 cells or 9 rows of 9");
    Ok(entries)
}

/// Solves a puzzle by each method, and prints the answer and the costs.
fn compare(puzzle: &Grid, out: &mut impl Write) -> io::Result<Costs> {
    let mut solutions = Vec::new();
    let costs = Method::ALL.map(|method| {
        let started = Instant::now();
        let search = solve(puzzle, method, 1);
        solutions.extend(search.solutions);
        (search.nodes, started.elapsed())
    });
    writeln!(out, "  puzzle    {puzzle}")?;
    match (solutions.first(), puzzle.clash()) {
        (Some(solution), _) => {
            writeln!(out, "  solution  {solution}")?;
            if solve(puzzle, Method::Ac3Always, 2).solutions.len() > 1 {
                writeln!(out, "  (it has other solutions too)")?;
            }
        }
        (None, Some((a, b))) => {
            let [first, second] = [a, b].map(|cell| format!("row {} column {}", cell / 9 + 1, cell % 9 + 1));
            writeln!(out, "  no solution: {first} and {second} both hold {}", puzzle.0[a])?;
        }
        (None, None) => writeln!(out, "  no solution")?,
    }
    write_costs(&costs, out)?;
    Ok(costs)
}

fn write_costs(costs: &Costs, out: &mut impl Write) -> io::Result<()> {
    Method::ALL.iter().zip(costs).try_for_each(|(method, (nodes, time))| {
        writeln!(out, "  {:<36} {nodes:>10} nodes {:>10.3} ms", method.name(), time.as_secs_f64() * 1e3)
    })
}
