//! Starts an engine's program.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use super::{CHUNK, Exchange, MAX_LINE, Process, Supervisor, Traffic, system};
use crate::fault::Fault;
use crate::settings::Engine;

/// How to start an engine, and where its traffic goes.
#[derive(Clone)]
pub struct Launcher<'a> {
    pub engine: &'a Engine,
    pub supervisor: &'a Arc<Supervisor>,
    /// What the log calls its processes.
    pub label: String,
}

impl Launcher<'_> {
    pub fn spawn(&self) -> Result<Process, Fault> {
        let engine = self.engine;
        let place = engine.dir.as_ref().map_or(String::new(), |dir| format!(" in {}", dir.display()));
        self.try_spawn().map_err(|cause| Fault::crash(format!("could not be run as {}{place}: {cause}", engine.cmd[0])))
    }

    fn try_spawn(&self) -> io::Result<Process> {
        let mut command = Command::new(self.engine.program()?);
        command.args(&self.engine.cmd[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.current_dir(self.engine.working_dir());
        let group = system::Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let (Some(input), Some(output), Some(errors)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped")
        };
        let traffic = Arc::new(Traffic::new(self.supervisor, &self.label));
        let (shared, now) = (Arc::clone(&traffic), Instant::now());
        let watchdog = self.supervisor.watchdog.as_ref().zip(self.engine.memory);
        Ok(Process {
            quota: watchdog.map(|(watchdog, limit)| watchdog.watch(child.id(), group.id(), limit)),
            input: Some(system::input(input)?),
            output: system::Output::new(output)?,
            error_reader: thread::Builder::new().spawn(move || drain(errors, &shared))?,
            child,
            group,
            traffic,
            unsent: String::new(),
            buffer: vec![0; MAX_LINE + CHUNK],
            unread: 0..0,
            exchange: Exchange { asked: now, deadline: now, heard: now, bytes: 0, overdue: false },
        })
    }
}

/// Reads standard error to its end, so that the engine never blocks on it.
fn drain(errors: ChildStderr, traffic: &Traffic) {
    let (mut errors, mut line) = (BufReader::new(errors), Vec::new());
    while let Ok(1..) = errors.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line) {
        traffic.received_error(String::from_utf8_lossy(&line).trim_end());
        line.clear();
    }
}
