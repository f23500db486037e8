//! Shares the cores out among the tables. An engine inherits the cores of the thread that starts it.

use anyhow::Result;

/// The logical cores of one table.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Cores(Vec<usize>);

#[cfg(target_os = "linux")]
impl Cores {
    /// Equal shares of the cores that this process may use. Those that are one physical core stay together.
    pub fn share(tables: usize) -> Result<Vec<Self>> {
        use rustix::thread::{CpuSet, sched_getaffinity};
        let allowed = sched_getaffinity(None)?;
        let mut cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
        anyhow::ensure!(
            cores.len() >= tables,
            "--affinity needs a core for each of {tables} games, and has {}",
            cores.len()
        );
        cores.sort_by_cached_key(|core| {
            std::fs::read(format!("/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list")).ok()
        });
        Ok(cores.chunks(cores.len() / tables).take(tables).map(|share| Self(share.into())).collect())
    }

    /// Binds the calling thread.
    pub fn pin(&self) -> Result<()> {
        let mut set = rustix::thread::CpuSet::new();
        self.0.iter().for_each(|&core| set.set(core));
        Ok(rustix::thread::sched_setaffinity(None, &set)?)
    }
}

#[cfg(not(target_os = "linux"))]
impl Cores {
    pub fn share(_tables: usize) -> Result<Vec<Self>> {
        anyhow::bail!("--affinity works only on Linux")
    }

    pub fn pin(&self) -> Result<()> {
        Ok(())
    }
}
