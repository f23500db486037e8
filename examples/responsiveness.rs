//! Measures how promptly an engine answers the native protocol, and what it costs while idle, from outside.
//!
//! ```text
//! cargo run --release --example responsiveness -- target/release/outflank [ROUNDS]
//! ```

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use sysinfo::{Pid, ProcessesToUpdate, System};

const HASH_MIB: u64 = 256;

/// A midgame, and an ending of 24 empty squares that takes far longer to solve than a search here is given.
const POSITIONS: [&str; 2] = [
    "startpos moves f5d6c5f4e3c6d3f6e6d7g3c4e7f7",
    "startpos moves f5d6c5f4e3c6d3f6e6d7g3c4e7f7g5c3b4g4g6h4h5h6h3h2f3b3d2b5a3c2a4a5e2a2b6a6",
];

struct Engine {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(program: &str) -> Result<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output).lines() })
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self.input.write_all(format!("{lines}\n").as_bytes())?)
    }

    /// The time from sending `lines` until a line starts with `reply`.
    fn ask(&mut self, lines: &str, reply: &str) -> Result<Duration> {
        let started = Instant::now();
        self.send(lines)?;
        for line in &mut self.output {
            match line? {
                line if line.starts_with(reply) => return Ok(started.elapsed()),
                line if line.starts_with("error") => bail!("the engine said: {line}"),
                _ => {}
            }
        }
        bail!("the engine ended without {reply}")
    }

    /// The CPU time used so far in milliseconds, and the resident memory in MiB.
    fn usage(&self) -> Result<(u64, u64)> {
        let (mut system, pid) = (System::new()?, Pid::from_u32(self.child.id()));
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
        let process = system.process(pid).context("the engine has ended")?;
        Ok((process.accumulated_cpu_time(), process.memory() >> 20))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, worst] = [times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
    println!("{name}: median {median:.2} ms, worst {worst:.2} ms");
}

fn launches(program: &str, rounds: usize) -> Result<()> {
    let (mut hellos, mut readies) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        let started = Instant::now();
        let mut engine = Engine::start(program)?;
        engine.ask("hello", "hellook")?;
        hellos.push(started.elapsed());
        readies.push(engine.ask("isready", "readyok")?);
    }
    print_spread("launch to hellook", hellos);
    print_spread("first isready", readies);
    Ok(())
}

fn interruptions(program: &str, rounds: usize) -> Result<()> {
    let mut engine = Engine::start(program)?;
    let (mut stops, mut readies) = (Vec::new(), Vec::new());
    for round in 0..rounds {
        let (threads, position) = (1 + round / 2 % 2, POSITIONS[round % 2]);
        let setup = format!("newgame\nsetoption name Threads value {threads}\nsetboard {position}\nisready");
        engine.ask(&setup, "readyok")?;
        engine.send("go infinite")?;
        sleep(Duration::from_millis(1 + round as u64 * 7 % 50));
        readies.push(engine.ask("isready", "readyok")?);
        stops.push(engine.ask("stop", "bestmove")?);
    }
    print_spread("stop to bestmove", stops);
    print_spread("isready during a search", readies);
    Ok(())
}

fn footprint(program: &str) -> Result<()> {
    let mut engine = Engine::start(program)?;
    engine.send(&format!("setoption name Threads value 2\nsetoption name Hash value {HASH_MIB}"))?;
    engine.send(&format!("setboard {}\ngo infinite", POSITIONS[0]))?;
    sleep(Duration::from_secs(3));
    let (_, memory) = engine.usage()?;
    println!("memory after searching for 3 s with Hash {HASH_MIB}: {memory} MiB");
    engine.ask("stop", "bestmove")?;
    let (before, _) = engine.usage()?;
    sleep(Duration::from_secs(2));
    println!("CPU time in 2 s of idling: {} ms", engine.usage()?.0 - before);
    Ok(())
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let program = args.next().context("usage: responsiveness ENGINE [ROUNDS]")?;
    let rounds = args.next().map_or(Ok(200), |text| text.parse::<usize>()).context("ROUNDS must be a number")?.max(1);
    launches(&program, rounds)?;
    interruptions(&program, rounds)?;
    footprint(&program)
}
