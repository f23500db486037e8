//! An engine's process, as requests with deadlines and the lines that answer them.
//!
//! Nothing that the engine does can block the referee or grow its memory: every wait has a deadline, and lines
//! and replies have a greatest length. Dropping a process kills it and everything that it started.

mod affinity;
mod launch;
mod memory;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod traffic;

use std::fmt::{Display, Write as _};
use std::io::{ErrorKind, Write};
use std::process::{Child, ChildStdin, ExitStatus};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use self::affinity::Cores;
pub use self::launch::Launcher;
use self::memory::Quota;
pub use self::supervisor::{INTERRUPTED, Supervisor};
use self::traffic::Traffic;
use crate::fault::Fault;

/// The most that is read at once: all that a pipe holds.
const CHUNK: usize = 64 << 10;
const MAX_LINE: usize = 64 << 10;
/// The most that an engine may print in answer to one request.
const MAX_OUTPUT: usize = 16 << 20;
/// How often a wait looks whether the run was halted or the engine has died.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a process is given to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// The state of the current request.
struct Exchange {
    asked: Instant,
    deadline: Instant,
    /// When output last arrived.
    heard: Instant,
    bytes: usize,
    /// Whether the pipe has been looked at since the deadline.
    overdue: bool,
}

pub struct Process {
    child: Child,
    group: system::Group,
    quota: Option<Arc<Quota>>,
    input: Option<ChildStdin>,
    output: system::Output,
    error_reader: JoinHandle<()>,
    traffic: Arc<Traffic>,
    unsent: String,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    exchange: Exchange,
}

impl Process {
    /// Adds a line to the next request.
    pub fn say(&mut self, line: impl Display) {
        writeln!(self.unsent, "{line}").expect("a string takes any text");
    }

    /// Sends the lines in one write and starts the time for the answer.
    pub fn request(&mut self, allowed: Duration) -> Result<(), Fault> {
        let asked = Instant::now();
        self.exchange = Exchange { asked, deadline: asked + allowed, heard: asked, bytes: 0, overdue: false };
        self.send()
    }

    /// Sends the lines as part of the current request.
    pub fn send(&mut self) -> Result<(), Fault> {
        self.traffic.sent(&self.unsent);
        let written = self.input.as_mut().map(|input| input.write_all(self.unsent.as_bytes()));
        self.unsent.clear();
        match written {
            Some(Err(cause)) if cause.kind() == ErrorKind::WouldBlock => Err(Fault::crash("does not read its input")),
            // A closed pipe shows when the answer is read, after whatever the engine printed last.
            _ => Ok(()),
        }
    }

    /// Ends the engine's input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Reads lines, trimmed, until `judge` makes something of one.
    pub fn wait_for<T>(&mut self, mut judge: impl FnMut(&str) -> Option<Result<T, Fault>>) -> Result<T, Fault> {
        loop {
            let unread = &self.buffer[self.unread.clone()];
            let end = unread.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(unread.len()) >= MAX_LINE {
                self.traffic.received(&String::from_utf8_lossy(&unread[..MAX_LINE]));
                return Err(Fault::crash(format!("printed a line longer than {} KiB", MAX_LINE >> 10)));
            }
            let Some(end) = end else {
                self.read_more().map_err(|fault| self.quota.as_deref().and_then(Quota::fault).unwrap_or(fault))?;
                continue;
            };
            let line = String::from_utf8_lossy(&unread[..end]);
            let line = line.trim_start_matches('\u{feff}').trim();
            self.unread.start += end + 1;
            self.traffic.received(line);
            if let Some(verdict) = judge(line) {
                return verdict;
            }
        }
    }

    /// The same, where a failure to answer should name the line that is `awaited`.
    pub fn expect<T>(
        &mut self,
        awaited: &str,
        mut judge: impl FnMut(&str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        self.wait_for(|line| judge(line).map(Ok)).map_err(|fault| fault.awaiting(&format!("{awaited:?}")))?
    }

    /// The time from the request to the last line read.
    ///
    /// It stops at the deadline: an answer that was waiting at the first look after the deadline may have been
    /// punctual, and an engine must not lose because the referee was late.
    pub fn spent(&self) -> Duration {
        self.exchange.heard.min(self.exchange.deadline) - self.exchange.asked
    }

    /// Sends the last lines and gives the engine a moment to exit.
    pub fn finish(&mut self) {
        let _ = self.request(GRACE);
        self.close_input();
        let _ = self.wait_for::<()>(|_| None);
    }

    /// Kills the engine and returns the last lines that it printed.
    pub fn last_words(&mut self) -> Vec<String> {
        self.kill();
        patiently(|| self.error_reader.is_finished().then_some(()));
        self.traffic.last_lines()
    }

    /// Whether the engine has printed anything since the last request.
    pub const fn has_spoken(&self) -> bool {
        self.exchange.bytes > 0
    }

    /// How the engine ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn read_more(&mut self) -> Result<(), Fault> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        let mut exited = false;
        let (length, look_ends) = loop {
            let exchange = &mut self.exchange;
            if self.traffic.supervisor.is_halted() {
                return Err(Fault::crash("was interrupted"));
            } else if exchange.bytes > MAX_OUTPUT {
                return Err(Fault::crash(format!("flooded its output: over {} MiB with no answer", MAX_OUTPUT >> 20)));
            } else if exchange.overdue {
                return Err(Fault::time(format!("did not answer within {:.3?}", exchange.deadline - exchange.asked)));
            }
            let now = Instant::now();
            let wait = exchange.deadline.saturating_duration_since(now).min(GLANCE);
            exchange.overdue = wait.is_zero();
            let read = self.output.read(&mut self.buffer[self.unread.end..], wait);
            match read.map_err(|cause| Fault::crash(format!("could not be read from: {cause}")))? {
                Some(length) => break (length, now + wait),
                // A process that the engine started can hold the pipe open after the engine's death.
                None if exited => break (0, now),
                None => exited = self.exit_status().is_some(),
            }
        };
        // If the look took longer than it was meant to, the referee was held up, as by Ctrl-Z, and not the engine.
        self.exchange.heard = Instant::now().min(look_ends);
        self.exchange.bytes += length;
        self.unread.end += length;
        if length == 0 {
            if self.unread.is_empty() {
                let status = patiently(|| self.exit_status());
                return Err(Fault::crash(
                    status.map_or("closed its output".into(), |status| format!("exited ({status})")),
                ));
            }
            // The end of the output ends its last line.
            self.buffer[self.unread.end] = b'\n';
            self.unread.end += 1;
        }
        Ok(())
    }

    /// Ends the engine and everything that it started.
    pub fn kill(&mut self) {
        self.quota = None;
        self.group.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Waits a moment for something that is about to happen.
fn patiently<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + GRACE;
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_micros(200)),
            seen => return seen,
        }
    }
}
