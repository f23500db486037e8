//! Work on several engines at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Each item's result, in order, from at most `threads` threads. The work mostly waits, and some items take far longer
/// than others, so each thread takes the next item when it is free.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| OnceLock::new())));
    let take_turns = || {
        while let Some((item, result)) = items.iter().zip(&results).nth(next.fetch_add(1, Ordering::Relaxed)) {
            result.get_or_init(|| work(item));
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        (1..threads.min(items.len())).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, take_turns)));
        take_turns();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
