//! The flags that say how much of the machine a command may use.

use std::num::NonZero;

use clap::builder::RangedU64ValueParser;

use crate::kernel::KernelChoice;
use crate::search::{HashError, MAX_THREADS, Searcher};

/// `--threads`, `--hash` and `--kernel`.
#[derive(Clone, Debug, clap::Args)]
pub struct Resources {
    /// Search threads [default: 1 in the protocol modes, otherwise every core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,
    /// Size of the transposition table in MiB
    #[arg(long, value_name = "MIB", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub hash: Option<usize>,
    /// Vector code to use: avx512, avx2, neon or portable [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME", default_value_t = KernelChoice::best(), hide_default_value = true)]
    pub kernel: KernelChoice,
}

impl Resources {
    /// The threads asked for, or one for each core.
    pub fn threads_or_all(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS))
    }

    /// A searcher with these resources, on every core unless told otherwise.
    pub fn searcher(&self) -> Result<Searcher, HashError> {
        let mut searcher = Searcher::new(self.kernel);
        searcher.set_threads(self.threads_or_all());
        if let Some(mib) = self.hash {
            searcher.set_hash(mib)?;
        }
        Ok(searcher)
    }
}
