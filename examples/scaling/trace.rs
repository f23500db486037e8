//! Turns the pool's log into the tree of one search's tasks and split points.

use std::collections::HashMap;

use log::{LevelFilter, Log, Metadata, Record};
use parking_lot::Mutex;

static EVENTS: Events = Events(Mutex::new(Vec::new()));

struct Events(Mutex<Vec<String>>);

impl Log for Events {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == "outflank::pool"
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let event = record.args().to_string();
            self.0.lock().push(event);
        }
    }

    fn flush(&self) {}
}

pub fn install() -> anyhow::Result<()> {
    log::set_logger(&EVENTS).map_err(anyhow::Error::msg)
}

/// What the search of one child does, in order.
pub enum Step {
    Nodes(u64),
    Split(usize),
}

pub struct Split {
    owner: u64,
    pub depth: u64,
    pub is_cut_node: bool,
    /// The children on offer.
    pub children: usize,
    /// Those that were searched, in their order: each one's place among its siblings, and its task.
    pub tasks: Vec<(u64, usize)>,
    /// The task that gave a cut-off.
    pub cut_by: Option<usize>,
    /// A thread for each stay of a helper.
    helpers: Vec<u64>,
}

#[derive(Default)]
pub struct Trace {
    pub nodes: u64,
    pub wake_ups: u64,
    /// The root's is the first.
    pub tasks: Vec<Vec<Step>>,
    pub splits: Vec<Split>,
}

impl Trace {
    /// Records a search, which gives its nodes.
    pub fn record(search: impl FnOnce() -> u64) -> Self {
        log::set_max_level(LevelFilter::Trace);
        let mut trace = Self { nodes: search(), tasks: vec![Vec::new()], ..Self::default() };
        log::set_max_level(LevelFilter::Off);
        // By thread, its nodes so far and its stack of tasks with their split points; by place, its split point.
        let (mut threads, mut places) = (HashMap::from([(0, (0, vec![(0, 0)]))]), HashMap::new());
        let mut traced_nodes = 0;
        for event in std::mem::take(&mut *EVENTS.0.lock()) {
            let words: Vec<&str> = event.split(' ').collect();
            let number = |at: usize| words[at].parse::<u64>().expect("the pool logs a number here");
            if words[2] == "sleep" {
                trace.wake_ups += 1;
                continue;
            }
            let (nodes, stack) = threads.entry(number(0)).or_default();
            let (searched, top) = (number(1) - std::mem::replace(nodes, number(1)), stack.last().copied());
            if let Some((task, _)) = top.filter(|_| searched > 0) {
                trace.tasks[task].push(Step::Nodes(searched));
                traced_nodes += searched;
            }
            match (words[2], top) {
                ("open", Some((task, _))) => {
                    trace.tasks[task].push(Step::Split(trace.splits.len()));
                    places.insert(number(3), trace.splits.len());
                    trace.splits.push(Split::new(number(0), number(4), number(5) as usize, words[6] == "true"));
                }
                ("begin", _) => {
                    let split = places[&number(3)];
                    stack.push((trace.tasks.len(), split));
                    trace.splits[split].add(number(0), number(4), trace.tasks.len());
                    trace.tasks.push(Vec::new());
                }
                ("end", Some((task, split))) => {
                    stack.pop();
                    let cut_by = &mut trace.splits[split].cut_by;
                    *cut_by = cut_by.or((words[3] == "true").then_some(task));
                }
                _ => {}
            }
        }
        trace.tasks[0].push(Step::Nodes(trace.nodes.saturating_sub(traced_nodes)));
        trace
    }

    /// Updates of split points that several threads use: one for each child, and two for each helper.
    pub fn shared_writes(&self) -> u64 {
        let helped = self.splits.iter().filter(|split| !split.helpers.is_empty());
        helped.map(|split| (split.tasks.len() + 2 * split.helpers.len()) as u64).sum()
    }
}

impl Split {
    fn new(owner: u64, depth: u64, children: usize, is_cut_node: bool) -> Self {
        Self { owner, depth, is_cut_node, children, tasks: Vec::new(), cut_by: None, helpers: Vec::new() }
    }

    fn add(&mut self, thread: u64, place: u64, task: usize) {
        self.tasks.insert(self.tasks.partition_point(|&(other, _)| other < place), (place, task));
        if thread != self.owner && !self.helpers.contains(&thread) {
            self.helpers.push(thread);
        }
    }
}
