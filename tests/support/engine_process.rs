//! The real `outflank` program at the other end of two pipes.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};

/// After this, Black must pass and White has e3 and f6.
pub const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";
/// Black wins 13-0 on the board.
pub const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// 31-31 with two empty squares.
pub const DRAW: &str = "f5d6c5f4e3c6d3f6e6d7g3c4e7f7g5c3b4g4g6h4h5h6h3h2f3b3d2b5a3c2a4a5e2a2b6a6c7d8e8c1f2c8b8f8g8d1g2e1f1b7a8a7a1h1g7g1b2b1";

/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(args).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Everything that the engine says to this input.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Engine::start(args);
    engine.write(input.as_ref());
    engine.close()
}

pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(args: &[&str]) -> Self {
        let mut child = command(args).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = unbounded();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    /// The next line, or `None` once the engine has closed its output.
    pub fn next(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            lines.push(self.next().unwrap_or_else(|| panic!("no {prefix:?} after {lines:?}")));
        }
        lines
    }

    /// The most memory that the engine has held, where the system tells.
    pub fn peak_kib(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    }

    /// Ends the input and gives the rest of the output.
    pub fn close(mut self) -> Vec<String> {
        self.input = None;
        self.exit()
    }

    /// The rest of the output of an engine that must exit by itself, successfully and with nothing on standard error.
    pub fn exit(mut self) -> Vec<String> {
        let rest = std::iter::from_fn(|| self.next()).collect();
        assert_eq!(std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap(), "");
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
