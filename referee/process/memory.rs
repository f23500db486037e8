//! Holds an engine to its `memory=` limit, by watching the resident memory of all its processes.
//!
//! A limit on address space would be cheaper, but it counts what a runtime merely reserves, holds for each process
//! alone, and shows as a crash like any other. Control groups need rights that a teacher rarely has.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::system;
use crate::fault::Fault;

/// The time between two looks at the processes that are known.
const LOOK: Duration = Duration::from_millis(20);
/// The time between two searches for new ones, which means reading about every process of the machine.
const CENSUS: Duration = Duration::from_millis(200);

/// One running engine's limit. It is watched until it is dropped.
pub struct Quota {
    engine: Pid,
    group: u32,
    mebibytes: u32,
    /// The bytes at which the engine was killed, or zero.
    killed_at: AtomicU64,
}

impl Quota {
    /// The fault of an engine that was killed for its memory.
    pub fn fault(&self) -> Option<Fault> {
        let bytes = Some(self.killed_at.load(Ordering::SeqCst)).filter(|&bytes| bytes > 0)?;
        Some(Fault::memory(format!(
            "used {} MiB of memory, with a limit of {}",
            bytes.div_ceil(1 << 20),
            self.mebibytes
        )))
    }

    /// The engine, the members of its process group and the descendants of all those.
    fn processes(&self, machine: &System) -> Vec<Pid> {
        let all = machine.processes();
        let is_own = |pid: Pid| pid == self.engine || system::is_in_group(pid.as_u32(), self.group);
        let mut found: Vec<Pid> = all.keys().copied().filter(|&pid| is_own(pid)).collect();
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            // On Windows an orphan keeps its dead parent's number, which may by now be the engine's.
            let born = all[&parent].start_time();
            let is_child =
                |process: &sysinfo::Process| process.parent() == Some(parent) && process.start_time() >= born;
            let children = all.iter().filter(|(pid, process)| is_child(process) && !found.contains(pid));
            found.extend(children.map(|(&pid, _)| pid).collect::<Vec<_>>());
            next += 1;
        }
        found
    }

    fn enforce(&self, machine: &System, processes: &[Pid]) {
        let processes = || processes.iter().filter_map(|&pid| machine.process(pid));
        let bytes: u64 = processes().map(sysinfo::Process::memory).sum();
        if bytes > u64::from(self.mebibytes) << 20 {
            self.killed_at.fetch_max(bytes, Ordering::SeqCst);
            processes().for_each(|process| _ = process.kill());
        }
    }
}

/// The thread that watches all the quotas.
pub struct Watchdog(Sender<Weak<Quota>>);

impl Watchdog {
    pub fn start() -> io::Result<Self> {
        let machine = System::new().map_err(|cause| io::Error::other(format!("cannot measure memory: {cause}")))?;
        let (sender, receiver) = crossbeam_channel::unbounded();
        thread::Builder::new().spawn(move || watch(machine, &receiver))?;
        Ok(Self(sender))
    }

    pub fn watch(&self, engine: u32, group: u32, mebibytes: u32) -> Arc<Quota> {
        let quota = Arc::new(Quota { engine: Pid::from_u32(engine), group, mebibytes, killed_at: AtomicU64::new(0) });
        self.0.send(Arc::downgrade(&quota)).expect("the thread lasts as long as the program");
        quota
    }
}

fn watch(mut machine: System, newcomers: &Receiver<Weak<Quota>>) {
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let (mut watched, mut counted) = (Vec::<(Weak<Quota>, Vec<Pid>)>::new(), Instant::now());
    loop {
        thread::sleep(LOOK);
        watched.extend(newcomers.try_iter().filter_map(|quota| Some((quota.clone(), vec![quota.upgrade()?.engine]))));
        let is_census = counted.elapsed() >= CENSUS;
        let known: Vec<Pid> = watched.iter().flat_map(|(_, processes)| processes).copied().collect();
        let wanted = if is_census { ProcessesToUpdate::All } else { ProcessesToUpdate::Some(&known) };
        machine.refresh_processes_specifics(wanted, true, memory);
        watched.retain_mut(|(quota, processes)| {
            let Some(quota) = quota.upgrade() else { return false };
            if is_census {
                *processes = quota.processes(&machine);
            }
            quota.enforce(&machine, processes);
            true
        });
        if is_census {
            counted = Instant::now();
        }
    }
}
