//! What all the engine processes of a run share: the file of `--log`, the watch on their memory, and the signal to
//! stop waiting for them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use outflank::program::{on_interrupt, printable};
use parking_lot::Mutex;

use super::memory::Watchdog;
use crate::settings::Engine;

/// The exit status of a run that Ctrl-C has halted, as shells report it.
pub const INTERRUPTED: u8 = 130;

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
