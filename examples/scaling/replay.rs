//! Replays a recorded search on any number of equal cores, by the pool's rules. Time is counted in nodes.
//!
//! A core that takes a child after the one that gives a cut-off is held until then, and achieves nothing. Memory
//! bandwidth and shared caches are not modelled.

use crate::trace::{Step, Trace};

/// A step of the simulation, and what it takes a core to find work or to notice that its helpers are done: about
/// 5 microseconds.
const TICK: u64 = 64;
/// The pool's caps on the helpers at a cut node and at any other.
const MOST_HELPERS: [usize; 2] = [2, 7];

#[derive(Clone, Copy)]
enum Frame {
    /// Searching a child: the next step of its task, and the nodes left of the present one.
    Task { task: usize, step: usize, left: u64 },
    /// Taking children at a split point. `last` is the task that this core took there most recently.
    Split { split: usize, is_owner: bool, last: Option<usize> },
}

#[derive(Clone, Default)]
struct Progress {
    parent: Option<usize>,
    taken: usize,
    helpers: usize,
    is_cut_off: bool,
}

struct Replay<'a> {
    trace: &'a Trace,
    progress: Vec<Progress>,
    open: Vec<usize>,
}

/// How long the search takes on so many cores.
pub fn span(trace: &Trace, cores: usize) -> u64 {
    let mut replay = Replay { trace, progress: vec![Progress::default(); trace.splits.len()], open: Vec::new() };
    let (mut stacks, mut time) = (vec![Vec::new(); cores], 0);
    stacks[0].push(Frame::Task { task: 0, step: 0, left: 0 });
    while !stacks[0].is_empty() {
        stacks.iter_mut().for_each(|stack| replay.tick(stack));
        time += TICK;
    }
    time
}

impl Replay<'_> {
    fn tick(&mut self, stack: &mut Vec<Frame>) {
        let mut time = TICK;
        while time > 0 {
            match stack.pop() {
                None => return self.join(stack, None),
                Some(Frame::Task { task, step, left }) if left > 0 => {
                    stack.push(Frame::Task { task, step, left: left.saturating_sub(time) });
                    time = time.saturating_sub(left);
                }
                Some(Frame::Task { task, step, .. }) => self.take_step(stack, task, step),
                Some(Frame::Split { split, is_owner, last }) => {
                    if !self.take_child(stack, split, is_owner, last) {
                        return;
                    }
                }
            }
        }
    }

    fn take_step(&mut self, stack: &mut Vec<Frame>, task: usize, step: usize) {
        match self.trace.tasks[task].get(step) {
            Some(&Step::Nodes(left)) => stack.push(Frame::Task { task, step: step + 1, left }),
            Some(&Step::Split(split)) => {
                if let Some(&Frame::Split { split: parent, .. }) = stack.last() {
                    self.progress[split].parent = Some(parent);
                }
                self.open.push(split);
                stack.push(Frame::Task { task, step: step + 1, left: 0 });
                stack.push(Frame::Split { split, is_owner: true, last: None });
            }
            None => {}
        }
    }

    /// Goes on at a split point, and tells whether the core can do more in this tick.
    fn take_child(&mut self, stack: &mut Vec<Frame>, split: usize, is_owner: bool, last: Option<usize>) -> bool {
        let (recorded, progress) = (&self.trace.splits[split], &mut self.progress[split]);
        progress.is_cut_off |= last.is_some() && last == recorded.cut_by;
        let is_past_cut_off =
            recorded.tasks.iter().take(progress.taken).any(|&(_, task)| Some(task) == recorded.cut_by);
        let stay = |last| Frame::Split { split, is_owner, last };
        if let Some(&(_, task)) = recorded.tasks.get(progress.taken).filter(|_| !is_past_cut_off) {
            progress.taken += 1;
            stack.extend([stay(Some(task)), Frame::Task { task, step: 0, left: 0 }]);
            return true;
        }
        if is_past_cut_off && !progress.is_cut_off && progress.taken < recorded.children {
            stack.push(stay(None));
        } else if !is_owner {
            progress.helpers -= 1;
        } else if progress.helpers > 0 {
            stack.push(stay(None));
            self.join(stack, Some(split));
        } else {
            self.open.retain(|&other| other != split);
            return true;
        }
        false
    }

    /// Joins the deepest split point that wants help, which must lie below `own` if that is given.
    fn join(&mut self, stack: &mut Vec<Frame>, own: Option<usize>) {
        let wants_help = |&split: &usize| {
            let (recorded, progress) = (&self.trace.splits[split], &self.progress[split]);
            let children = recorded.cut_by.map_or(recorded.tasks.len(), |_| recorded.children);
            let mut above = std::iter::successors(progress.parent, |&split| self.progress[split].parent);
            progress.taken < children
                && !progress.is_cut_off
                && progress.helpers < MOST_HELPERS[usize::from(!recorded.is_cut_node)]
                && own.is_none_or(|own| above.any(|split| split == own))
        };
        let deepest = self.open.iter().copied().filter(wants_help).max_by_key(|&split| self.trace.splits[split].depth);
        if let Some(split) = deepest {
            self.progress[split].helpers += 1;
            stack.push(Frame::Split { split, is_owner: false, last: None });
        }
    }
}
