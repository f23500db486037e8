//! Work on several engines at once.

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Each item's result, in order, from at most `threads` threads.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Result<Vec<R>> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(items.len())).build()?;
    // Some items take far longer than others, so they are handed out one at a time.
    Ok(pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()))
}
