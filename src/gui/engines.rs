//! Lends sessions to the tabs that want a search.
//!
//! A tab has at most one search: a newer request takes over its engine, and the older one stops. An idle engine
//! goes to whoever asks next, so memory grows with the searches that run at once, not with the tabs ever opened.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use serde::Deserialize;

use super::http::{Failure, Lines};
use crate::book::BookFile;
use crate::kernel::KernelChoice;
use crate::search::{Control, Report};
use crate::session::{Event, Go, Refusal, Session, Setting};

/// The most searches that run at once.
const MAX_ENGINES: usize = 8;
/// How often a search looks whether it is still wanted.
pub const POLL: Duration = Duration::from_millis(4);

/// Names a search. Requests may overtake each other, so each tab numbers its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Ticket {
    tab: String,
    serial: u64,
}

struct Engine {
    /// The newest search to have asked for this engine.
    claim: Mutex<Ticket>,
    session: Mutex<Session>,
}

/// All the engines.
pub struct Engines {
    pub kernel: KernelChoice,
    settings: Vec<Setting>,
    engines: Mutex<Vec<Arc<Engine>>>,
}

impl Engines {
    pub fn new(kernel: KernelChoice, settings: Vec<Setting>) -> Result<Self, Refusal> {
        let pool = Self { kernel, settings, engines: Mutex::default() };
        let first = pool.build()?;
        first.session.lock().ready();
        pool.engines.lock().push(first);
        Ok(pool)
    }

    /// The engine for a search: the tab's last one if it can be had, since its table knows the game.
    pub fn lend(&self, ticket: Ticket) -> Result<Loan, Failure> {
        let mut engines = self.engines.lock();
        let own = engines.iter().find(|engine| engine.claim.lock().tab == ticket.tab);
        let engine = match own.or_else(|| engines.iter().find(|engine| Arc::strong_count(engine) == 1)).cloned() {
            Some(engine) => engine,
            None if engines.len() < MAX_ENGINES => {
                let engine = self.build()?;
                engines.push(Arc::clone(&engine));
                engine
            }
            None => return Err(Failure::new(503, format!("{MAX_ENGINES} tabs are searching already: close one"))),
        };
        let mut claim = engine.claim.lock();
        if claim.tab != ticket.tab || claim.serial < ticket.serial {
            claim.clone_from(&ticket);
        }
        drop(claim);
        Ok(Loan { engine, ticket })
    }

    fn build(&self) -> Result<Arc<Engine>, Refusal> {
        let mut session = Session::new(self.kernel);
        self.settings.iter().try_for_each(|&setting| session.set(setting))?;
        Ok(Arc::new(Engine { claim: Mutex::default(), session: Mutex::new(session) }))
    }
}

/// A claim on an engine, which may still be stopping the tab's previous search.
pub struct Loan {
    engine: Arc<Engine>,
    ticket: Ticket,
}

impl Loan {
    /// Waits for the engine, which will work for the reader of `lines`.
    pub fn take(&self, lines: Lines, book: Option<BookFile>) -> Job<'_> {
        let mut session = self.engine.session.lock();
        session.set_book_file(book);
        Job { session, lines, loan: self }
    }
}

/// An engine at work for one request. When this is dropped, the engine is idle.
pub struct Job<'a> {
    pub session: MutexGuard<'a, Session>,
    pub lines: Lines,
    loan: &'a Loan,
}

impl Job<'_> {
    /// Runs a search, telling `progress` of each report. It fails as soon as nobody wants the result.
    pub fn search(&mut self, go: Go, mut progress: impl FnMut(&Lines, Report) -> io::Result<()>) -> io::Result<Report> {
        self.check_wanted()?;
        self.session.go(go).map_err(io::Error::other)?;
        loop {
            match self.session.events().recv_timeout(POLL) {
                Ok(Event::Best { report, .. }) => return Ok(report),
                Ok(Event::Progress { report, .. }) => progress(&self.lines, report)?,
                Ok(Event::Failed { cause, .. }) => return Err(io::Error::other(cause)),
                Ok(Event::Perft { .. }) | Err(_) => {}
            }
            self.check_wanted()?;
        }
    }

    /// Does work that heeds a [`Control`], which is stopped as soon as nobody wants the result.
    pub fn watch<T: Send>(&self, work: impl FnOnce(&Control) -> T + Send) -> io::Result<T> {
        let control = Control::new();
        let done = thread::scope(|scope| {
            let worker = scope.spawn(|| work(&control));
            while !worker.is_finished() && self.check_wanted().is_ok() {
                thread::sleep(POLL);
            }
            control.stop();
            worker.join().map_err(|_| io::Error::other("the search failed"))
        });
        self.check_wanted().and(done)
    }

    pub fn check_wanted(&self) -> io::Result<()> {
        if *self.loan.engine.claim.lock() != self.loan.ticket {
            return Err(io::Error::other("the tab has asked for another search"));
        }
        self.lines.check_open()
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.session.stop();
        self.session.finish();
        self.session.events().try_iter().for_each(drop);
    }
}
