//! Runs a tournament: one thread for each table, which takes a game from the schedule, plays it and records it.
//!
//! A game is written to disk before it is counted or shown. The main thread only redraws the progress and flushes
//! the file, so that no game waits for a terminal or a disk.

mod openings;
mod progress;
mod schedule;
pub mod store;
mod swiss;
mod table;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use crossbeam_channel::RecvTimeoutError;
use outflank::program::printable;
use outflank::record::results::GameLine;
use parking_lot::{Condvar, Mutex};

pub use self::openings::Openings;
use self::progress::Progress;
use self::schedule::{Fixture, Next, Schedule};
use self::store::Store;
use self::table::Table;
use crate::process::Supervisor;
use crate::records::Replay;
use crate::report::summary;
use crate::settings::Settings;
use crate::settings::request::Request;
use crate::stats::Standings;

/// The time between two redraws, and between two flushes of the games to the disk.
const TICK: Duration = Duration::from_millis(250);
/// The status of a run that Ctrl-C ended, as shells report it.
pub const INTERRUPTED: u8 = 130;

pub fn run(request: &Request, resume: bool) -> Result<ExitCode> {
    let (settings, openings) = request.resolve()?;
    let concurrency = request.concurrency()?;
    let folder = request.out.clone().unwrap_or_else(|| Store::default_folder(resume));
    Store::check(&folder, &settings, resume)?;
    let supervisor = Supervisor::install(request.log.as_deref())?;

    let mut trials = Table::new(0, &settings.engines, &supervisor);
    let tried = (0..settings.engines.len()).try_for_each(|place| trials.try_out(place, openings.get(0)));
    drop(trials);
    if supervisor.is_halted() {
        return Ok(INTERRUPTED.into());
    }
    tried?;

    let mut standings = Standings::new(&settings);
    let store = Store::open(&folder, &settings, resume, |line| count(&mut standings, &line))?;
    announce(&standings, &openings, &folder)?;
    let tournament = Tournament {
        settings: &settings,
        openings: &openings,
        supervisor: &supervisor,
        store: &store,
        progress: Progress::new(&standings),
        state: Mutex::new((Schedule::new(), standings)),
        game_ended: Condvar::new(),
    };
    let standings = tournament.play(concurrency)?;
    let interrupted = supervisor.is_halted();
    if !interrupted {
        store::export(&folder, &settings, |each| store::read_games(&folder, |line| each(&line)).map(drop))?;
    }
    let mut out = io::stdout().lock();
    writeln!(out, "\n{}", summary::text(&standings))?;
    let folder = printable(&shell_words::quote(&folder.to_string_lossy()));
    if interrupted {
        writeln!(out, "Interrupted. The finished games are in {folder}; the same command with --resume goes on.")?;
        return Ok(INTERRUPTED.into());
    }
    writeln!(out, "The games are in {folder}. To see them in a browser: outflank-referee report {folder}")?;
    Ok(ExitCode::SUCCESS)
}

fn count(standings: &mut Standings, line: &GameLine) -> Result<()> {
    standings.add(line, Replay::new(line)?.time_used())
}

fn announce(standings: &Standings, openings: &Openings, folder: &Path) -> io::Result<()> {
    let settings = standings.settings;
    let mut lines = vec![summary::title(settings)];
    for engine in &settings.engines {
        let untold = engine.untold_keys().join(" or ");
        let note = if untold.is_empty() { untold } else { format!(" (its protocol has no way to set {untold})") };
        lines.push(format!("  {}: {}{note}", engine.name, engine.control));
    }
    if settings.sprt.is_none() && openings.count() < settings.games.div_ceil(2) * settings.rounds {
        lines.push(format!("The openings will be used more than once: there are only {}.", openings.count()));
    }
    if standings.games() > 0 {
        lines.push(format!("Resuming {} after {} games.", folder.display(), standings.games()));
    }
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))
}

/// What the tables share.
struct Tournament<'a> {
    settings: &'a Settings,
    openings: &'a Openings,
    supervisor: &'a Arc<Supervisor>,
    store: &'a Store,
    progress: Progress,
    state: Mutex<(Schedule, Standings<'a>)>,
    game_ended: Condvar,
}

impl<'a> Tournament<'a> {
    /// Plays until the schedule ends, the run is halted or something fails.
    fn play(self, tables: usize) -> Result<Standings<'a>> {
        let (sender, outcomes) = crossbeam_channel::unbounded();
        thread::scope(|scope| {
            let watch = || {
                for (number, sender) in (1..).zip(vec![sender; tables]) {
                    let this = &self;
                    thread::Builder::new().spawn_scoped(scope, move || sender.send(this.play_at(number)))?;
                }
                loop {
                    self.progress.refresh(&self.state.lock().1);
                    match outcomes.recv_timeout(TICK) {
                        Ok(outcome) => outcome?,
                        Err(RecvTimeoutError::Timeout) => self.store.sync()?,
                        Err(RecvTimeoutError::Disconnected) => return self.store.sync(),
                    }
                }
            };
            watch().inspect_err(|_| self.supervisor.halt())
        })?;
        Ok(self.state.into_inner().1)
    }

    fn play_at(&self, number: usize) -> Result<()> {
        let mut table = Table::new(number, &self.settings.engines, self.supervisor);
        while let Some(fixture) = self.next() {
            self.supervisor.log(&format!("referee({number})"), '#', &format!("game {}", fixture.game));
            self.record(&table.play(fixture, self.openings.get(fixture.opening)))?;
        }
        Ok(())
    }

    fn next(&self) -> Option<Fixture> {
        let mut state = self.state.lock();
        while !self.supervisor.is_halted() {
            let (schedule, standings) = &mut *state;
            match schedule.next(standings) {
                Next::Play(fixture) => return Some(fixture),
                Next::Wait => drop(self.game_ended.wait_for(&mut state, TICK)),
                Next::Done => break,
            }
        }
        None
    }

    fn record(&self, line: &GameLine) -> Result<()> {
        let (_, standings) = &mut *self.state.lock();
        // Halting cuts games short, and that is no engine's fault.
        if self.supervisor.is_halted() {
            return Ok(());
        }
        // A failed write may leave half a line, which no other table may write after.
        self.store.append(line).inspect_err(|_| self.supervisor.halt())?;
        count(standings, line)?;
        self.game_ended.notify_all();
        self.progress.game_ended(line, standings)?;
        self.supervisor.check_log()
    }
}
