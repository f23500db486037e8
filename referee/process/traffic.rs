//! What is kept of the traffic with one engine: its last lines, and all of it in the log.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{MAX_OUTPUT, Supervisor};
use crate::fault::excerpt;

/// How many lines of each output stream are kept.
const LAST_LINES: usize = 10;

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
