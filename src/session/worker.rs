//! The search thread: it takes one job at a time and sleeps between them.
//!
//! A job's final event is sent under the same lock that marks the thread idle. So whoever has received that event
//! finds the thread idle, and whoever finds it idle has the event in the channel.

use std::any::Any;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::engine::{Engine, Plan};
use super::{Breakdown, Event, Refusal, SearchId};
use crate::rules::{Position, Score};
use crate::search::{Certainty, Control, Line, Report, STACK_BYTES};

/// What the thread can be asked to do.
pub enum Work {
    Search(Box<Plan>),
    Perft { position: Position, depth: u32 },
}

struct Job {
    id: SearchId,
    work: Work,
    control: Control,
    /// The final event waits until this channel closes.
    gate: Option<Receiver<Infallible>>,
}

/// The caller's hold on the latest job.
#[derive(Default)]
struct Latest {
    id: SearchId,
    control: Control,
    gate: Option<Sender<Infallible>>,
    infinite: bool,
    pondering: bool,
    unlimited: bool,
}

struct Shared {
    engine: Mutex<Engine>,
    busy: Mutex<bool>,
    idle: Condvar,
    events: Sender<Event>,
}

/// The handle on the search thread.
pub struct Worker {
    shared: Arc<Shared>,
    events: Receiver<Event>,
    latest: Latest,
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl Worker {
    pub fn spawn(engine: Engine) -> Self {
        let (sender, events) = unbounded();
        let shared = Arc::new(Shared {
            engine: Mutex::new(engine),
            busy: Mutex::new(false),
            idle: Condvar::new(),
            events: sender,
        });
        let (jobs, queue) = unbounded();
        let served = Arc::clone(&shared);
        let serve = move || queue.iter().for_each(|job| served.run(job));
        let thread = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(serve);
        let thread = thread.expect("the system can start one thread");
        Self { shared, events, latest: Latest::default(), thread: Some((jobs, thread)) }
    }

    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    pub fn start(&mut self, work: Work) -> Result<SearchId, Refusal> {
        let (infinite, pondering, unlimited, instant) = match &work {
            Work::Search(plan) => (plan.infinite, plan.ponder, plan.is_unlimited(), plan.is_instant()),
            Work::Perft { .. } => Default::default(),
        };
        // The clock starts before any wait for a stopped search, as the caller's own clock does.
        let control = if pondering { Control::pondering() } else { Control::new() };
        self.settle()?;
        let (hold, gate) = (infinite || pondering).then(|| bounded(0)).unzip();
        let id = SearchId(self.latest.id.0 + 1);
        self.latest = Latest { id, control: control.clone(), gate: hold, infinite, pondering, unlimited };
        *self.shared.busy.lock() = true;
        let job = Job { id, work, control, gate };
        match &self.thread {
            Some((jobs, _)) if !instant || job.gate.is_some() => jobs.send(job).expect("the thread outlives its queue"),
            // Waking the thread would take far longer than the job.
            _ => self.shared.run(job),
        }
        Ok(id)
    }

    pub fn stop(&mut self) {
        self.latest.control.stop();
        self.latest.gate = None;
        self.latest.pondering = false;
    }

    pub fn ponder_hit(&mut self) -> Result<(), Refusal> {
        if !std::mem::take(&mut self.latest.pondering) {
            return Err(Refusal::NotPondering);
        }
        self.latest.control.ponder_hit();
        if !self.latest.infinite {
            self.latest.gate = None;
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        *self.shared.busy.lock()
    }

    pub fn is_open_ended(&self) -> bool {
        (self.latest.gate.is_some() || self.latest.unlimited) && !self.latest.control.is_stopped() && self.is_busy()
    }

    pub fn wait(&self) {
        self.shared.idle.wait_while(&mut self.shared.busy.lock(), |busy| *busy);
    }

    /// The engine, unless a search is using it.
    pub fn idle_engine(&self) -> Result<MutexGuard<'_, Engine>, Refusal> {
        self.settle()?;
        Ok(self.shared.engine.lock())
    }

    /// Waits for a job that was stopped, and refuses if one is still running.
    fn settle(&self) -> Result<(), Refusal> {
        if self.latest.control.is_stopped() {
            self.wait();
        }
        if self.is_busy() { Err(Refusal::Busy) } else { Ok(()) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

impl Shared {
    fn run(&self, Job { id, work, control, gate }: Job) {
        let last = match work {
            Work::Search(plan) => self.answer(id, &plan.position, || self.search(id, &plan, &control)),
            Work::Perft { position, depth } => {
                let started = Instant::now();
                let kernel = self.engine.lock().kernel();
                let nodes = self.guard(id, || kernel.perft(&position, depth, &|| control.is_stopped())).flatten();
                Event::Perft { id, depth, nodes, elapsed: started.elapsed() }
            }
        };
        if let Some(gate) = gate {
            let Err(_closed) = gate.recv();
        }
        let mut busy = self.busy.lock();
        self.send(last);
        *busy = false;
        self.idle.notify_all();
    }

    /// A search's final event, whatever becomes of the search.
    fn answer(&self, id: SearchId, position: &Position, search: impl FnOnce() -> Report) -> Event {
        Event::Best { id, report: self.guard(id, search).unwrap_or_else(|| any_move(position)) }
    }

    /// Turns a panic into an event, so that the promised answer still comes and the front end can save its game.
    fn guard<T>(&self, id: SearchId, work: impl FnOnce() -> T) -> Option<T> {
        let report = |panic: Box<dyn Any + Send>| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
            // What the search left behind cannot be trusted.
            self.engine.lock().forget();
            self.send(Event::Failed { id, cause: Breakdown(text.unwrap_or("a panic").to_owned()) });
        };
        catch_unwind(AssertUnwindSafe(work)).map_err(report).ok()
    }

    fn search(&self, id: SearchId, plan: &Plan, control: &Control) -> Report {
        let mut reported = None;
        let report = self.engine.lock().search(plan, control, &mut |report| {
            reported = Some((report.lines.clone(), report.nodes));
            self.send(Event::Progress { id, report: report.clone() });
        });
        if reported.is_some_and(|(lines, nodes)| lines != report.lines || nodes != report.nodes) {
            self.send(Event::Progress { id, report: report.clone() });
        }
        report
    }

    fn send(&self, event: Event) {
        self.events.send(event).expect("the receiver outlives the thread");
    }
}

/// The answer of a search that broke down.
fn any_move(position: &Position) -> Report {
    let moves = position.legal_moves().into_iter().take(1).collect();
    let line = Line { moves, score: Score::ZERO, depth: 0, certainty: Certainty::Estimate };
    Report { lines: vec![line], nodes: 0, elapsed: Duration::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::KernelChoice;
    use crate::session::{Go, Options};

    #[test]
    fn a_panic_gives_an_error_and_a_legal_move_and_the_engine_goes_on() {
        let (mut worker, position) = (Worker::spawn(Engine::new(KernelChoice::best())), Position::default());
        let last = worker.shared.answer(SearchId(0), &position, || {
            let _engine = worker.shared.engine.lock();
            panic!("a fault");
        });
        let Event::Best { report, .. } = last else { panic!("{last:?}") };
        assert!(position.play(report.best_move().unwrap()).is_ok());
        let failed = Event::Failed { id: SearchId(0), cause: Breakdown("a fault".to_owned()) };
        assert_eq!(worker.events().try_recv(), Ok(failed));

        let plan = Plan::new(position, Go::analyse(crate::clock::Limits::depth(1), 1), Options::default()).unwrap();
        worker.start(Work::Search(Box::new(plan))).unwrap();
        worker.wait();
        assert!(matches!(worker.events().try_iter().last(), Some(Event::Best { report, .. }) if report.nodes > 0));
    }
}
