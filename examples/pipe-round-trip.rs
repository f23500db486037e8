//! Times a bare round trip over pipes, the yardstick for the referee's cost per move: a short line is written to a
//! child process that echoes it, and read back. Two children take turns, as two engines do.
//!
//!     cargo run --release --example pipe-round-trip -- 500000

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let trips: u32 = std::env::args().nth(1).map_or(Ok(500_000), |count| count.parse())?;
    let echo = || Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut children = [echo()?, echo()?];
    let mut line = *b"bestmove f5\n";
    let started = Instant::now();
    for trip in 0..trips {
        let child = &mut children[trip as usize % 2];
        child.stdin.as_mut().context("no input")?.write_all(&line)?;
        child.stdout.as_mut().context("no output")?.read_exact(&mut line)?;
    }
    println!("{:.2} microseconds a round trip", started.elapsed().as_secs_f64() * 1e6 / f64::from(trips));
    children.iter_mut().try_for_each(|child| Ok(child.wait().map(drop)?))
}
