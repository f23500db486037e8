//! Plays the games: one thread for each table, which takes a game from the schedule, plays it and records it.
//!
//! A game is written to disk before it is counted or shown. The main thread redraws the progress, publishes the
//! standings and flushes the file, and one more thread publishes the boards, so that no move waits for a terminal or
//! a disk.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{Receiver, RecvTimeoutError};
use outflank::record::results::GameLine;
use parking_lot::{Condvar, Mutex};

use super::progress::Progress;
use super::roll_call::RollCall;
use super::schedule::{Assignment, Next, Schedule};
use super::table::Table;
use crate::folder::Store;
use crate::live::{self, Live};
use crate::process::{Cores, Supervisor};
use crate::report::Bulletin;
use crate::request::Setup;

/// The time between two redraws, and between two flushes of the games to the disk.
const TICK: Duration = Duration::from_millis(250);
/// Rating a large field is slow, so each showing is followed by a rest this many times as long.
const REST: u32 = 20;

/// What the tables share, and none of them changes.
pub struct Venue<'a> {
    pub setup: &'a Setup,
    pub roll_call: &'a RollCall,
    pub supervisor: &'a Arc<Supervisor>,
    pub store: &'a Store,
    pub live: Live<'a>,
    /// Each table's, if they are pinned.
    pub cores: Vec<Cores>,
}

struct Tournament<'a, 'b> {
    venue: &'a Venue<'a>,
    progress: Progress,
    state: Mutex<(Schedule, &'a mut Bulletin<'b>)>,
    game_ended: Condvar,
}

/// Plays until the schedule ends, the run is halted or something fails.
pub fn play(venue: &Venue, bulletin: &mut Bulletin) -> Result<()> {
    let progress = Progress::new(&bulletin.standings);
    let state = Mutex::new((Schedule::default(), bulletin));
    let tournament = &Tournament { venue, progress, state, game_ended: Condvar::new() };
    let (sender, outcomes) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        let (_on_air, off_air) = crossbeam_channel::bounded::<()>(0);
        let run = || {
            let goes_on = move |wait| off_air.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            thread::Builder::new().spawn_scoped(scope, || venue.live.broadcast(goes_on))?;
            for (number, sender) in (1..).zip(vec![sender; venue.setup.conduct.concurrency]) {
                thread::Builder::new().spawn_scoped(scope, move || sender.send(tournament.play_at(number)))?;
            }
            tournament.oversee(&outcomes)
        };
        run().inspect_err(|_| venue.supervisor.halt())
    })
}

impl Tournament<'_, '_> {
    /// Waits for the tables to finish.
    fn oversee(&self, outcomes: &Receiver<Result<()>>) -> Result<()> {
        let (store, mut shown, mut due) = (self.venue.store, None, Instant::now());
        loop {
            let started = Instant::now();
            if started >= due && shown != Some(self.state.lock().1.standings.games()) {
                let (games, busy) = self.show();
                (shown, due) = (Some(games), started + busy * REST);
            }
            match outcomes.recv_timeout(TICK) {
                Ok(outcome) => outcome?,
                Err(RecvTimeoutError::Timeout) => store.sync()?,
                Err(RecvTimeoutError::Disconnected) => {
                    self.show();
                    return store.sync();
                }
            }
        }
    }

    /// Shows the standings. Returns the games that they count, and how long they kept the tables from recording.
    fn show(&self) -> (u64, Duration) {
        let (state, started) = (self.state.lock(), Instant::now());
        self.progress.refresh(&state.1.standings);
        let (games, issue) = (state.1.standings.games(), state.1.issue());
        let busy = started.elapsed();
        drop(state);
        live::publish_standings(self.venue.store.folder(), &issue);
        (games, busy)
    }

    fn play_at(&self, number: usize) -> Result<()> {
        self.venue.cores.get(number - 1).map(Cores::pin).transpose()?;
        let mut table = Table::new(number, self.venue);
        while let Some(assignment) = self.next() {
            self.venue.supervisor.log(&format!("referee({number})"), '#', &format!("game {}", assignment.fixture.game));
            self.record(&table.play(&assignment))?;
        }
        Ok(())
    }

    fn next(&self) -> Option<Assignment> {
        let mut state = self.state.lock();
        while !self.venue.supervisor.is_halted() {
            let (schedule, bulletin) = &mut *state;
            match schedule.next(&bulletin.standings) {
                Next::Play(fixture) => return Some(Assignment::new(fixture, &bulletin.standings)),
                Next::Wait => drop(self.game_ended.wait_for(&mut state, TICK)),
                Next::Done => break,
            }
        }
        None
    }

    fn record(&self, line: &GameLine) -> Result<()> {
        let (supervisor, (_, bulletin)) = (self.venue.supervisor, &mut *self.state.lock());
        // Halting cuts games short, and that is no engine's fault.
        if supervisor.is_halted() {
            return Ok(());
        }
        // A failed write may leave half a line, which no other table may write after.
        self.venue.store.append(line).inspect_err(|_| supervisor.halt())?;
        bulletin.add(line)?;
        self.game_ended.notify_all();
        self.progress.game_ended(line, &bulletin.standings)?;
        supervisor.check_log()
    }
}
