//! The time that the program has been running. It stands still while the program is suspended or the computer sleeps,
//! so that nobody loses on time who could not have moved.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// How often the time is read.
const BEAT: Duration = Duration::from_millis(100);
/// No more than this is counted between two readings.
const LONGEST_GAP: Duration = Duration::from_millis(300);

/// The last reading, and the time counted up to it.
#[derive(Clone)]
pub struct Uptime(Arc<Mutex<(Instant, Duration)>>);

impl Uptime {
    pub fn start() -> Self {
        let uptime = Self(Arc::new(Mutex::new((Instant::now(), Duration::ZERO))));
        let watched = Arc::downgrade(&uptime.0);
        thread::spawn(move || {
            while watched.upgrade().map(|uptime| Self(uptime).now()).is_some() {
                thread::sleep(BEAT);
            }
        });
        uptime
    }

    pub fn now(&self) -> Duration {
        let (read, counted) = &mut *self.0.lock();
        let now = Instant::now();
        *counted += now.duration_since(*read).min(LONGEST_GAP);
        *read = now;
        *counted
    }
}
