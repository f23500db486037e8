//! What is kept of the traffic with engines: each engine's last lines, and the file of `--log`.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use outflank::program::{on_interrupt, printable};
use parking_lot::Mutex;

use super::MAX_OUTPUT;
use super::memory::Watchdog;
use crate::fault::excerpt;
use crate::settings::Engine;

/// How many lines of each output stream are kept.
const LAST_LINES: usize = 10;

/// What all the engine processes of a run share: the log, the watch on their memory, and the signal to stop waiting for them.
pub struct Supervisor {
    halted: AtomicBool,
    log: Option<Mutex<io::Result<File>>>,
    started: Instant,
    pub(super) watchdog: Option<Watchdog>,
}

impl Supervisor {
    /// A supervisor for these engines, which Ctrl-C halts. A program can have only one.
    pub fn install(log: Option<&Path>, engines: &[Engine]) -> Result<Arc<Self>> {
        let open = |path: &Path| {
            let file = File::options().create(true).append(true).open(path);
            file.with_context(|| format!("cannot open the log {}", path.display()))
        };
        let log = log.map(open).transpose()?.map(|file| Mutex::new(Ok(file)));
        let watchdog = engines.iter().any(|engine| engine.memory.is_some()).then(Watchdog::start).transpose()?;
        let supervisor = Arc::new(Self { halted: AtomicBool::new(false), log, started: Instant::now(), watchdog });
        let handle = Arc::clone(&supervisor);
        on_interrupt(move || handle.halt())?;
        Ok(supervisor)
    }

    /// Makes every wait for an engine fail, now and from now on.
    pub fn halt(&self) {
        self.halted.store(true, Ordering::SeqCst);
    }

    pub fn is_halted(&self) -> bool {
        self.halted.load(Ordering::SeqCst)
    }

    /// Fails if a line could not be logged.
    pub fn check_log(&self) -> Result<()> {
        match self.log.as_ref().map(Mutex::lock).as_deref() {
            Some(Err(cause)) => anyhow::bail!("cannot write the log: {cause}"),
            _ => Ok(()),
        }
    }

    /// Logs lines, each after the seconds since the start, who it concerns and a mark.
    pub fn log(&self, label: &str, mark: char, text: &str) {
        let Some(log) = &self.log else { return };
        let mut log = log.lock();
        let seconds = self.started.elapsed().as_secs_f64();
        for line in text.lines() {
            let entry = printable(&format!("{seconds:.6} {label} {mark} {line}")) + "\n";
            if let Ok(Err(cause)) = log.as_mut().map(|file| file.write_all(entry.as_bytes())) {
                *log = Err(cause);
            }
        }
    }
}

/// The last lines of one stream.
#[derive(Default)]
struct Tail(VecDeque<String>);

impl Tail {
    fn push(&mut self, line: &str) {
        let full = self.0.len() == LAST_LINES;
        let mut kept = self.0.pop_front_if(|_| full).unwrap_or_default();
        excerpt(line).clone_into(&mut kept);
        self.0.push_back(kept);
    }
}

/// The traffic of one process.
pub struct Traffic {
    pub supervisor: Arc<Supervisor>,
    label: String,
    output: Mutex<Tail>,
    /// The last lines of standard error, and how many bytes it has carried since the last request.
    errors: Mutex<(Tail, usize)>,
}

impl Traffic {
    pub fn new(supervisor: &Arc<Supervisor>, label: &str) -> Self {
        Self {
            supervisor: Arc::clone(supervisor),
            label: label.into(),
            output: Mutex::default(),
            errors: Mutex::default(),
        }
    }

    pub fn sent(&self, lines: &str) {
        self.errors.lock().1 = 0;
        self.supervisor.log(&self.label, '<', lines);
    }

    pub fn received(&self, line: &str) {
        if !line.is_empty() {
            self.output.lock().push(line);
            self.supervisor.log(&self.label, '>', line);
        }
    }

    /// Standard error may carry any amount, but a flood of it is not allowed to fill the disk.
    pub fn received_error(&self, line: &str) {
        let (tail, bytes) = &mut *self.errors.lock();
        tail.push(line);
        *bytes = bytes.saturating_add(line.len() + 1);
        if *bytes <= MAX_OUTPUT {
            self.supervisor.log(&self.label, '!', line);
        }
    }

    /// The end of standard output, then the end of standard error.
    pub fn last_lines(&self) -> Vec<String> {
        self.output.lock().0.iter().chain(&self.errors.lock().0.0).cloned().collect()
    }
}
