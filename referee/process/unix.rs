//! Child processes on Unix: a process group for each, and pipes polled by the thread that plays the game.
//!
//! Each group is led by a guard, a shell that kills the group when its input ends. Only the referee holds the
//! other end of that input, so an engine and whatever it started die with the referee, even after `kill -9`. The
//! guard is reaped last, so the group's number cannot pass to a stranger while it may still be signalled.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};

/// The processes of one engine.
pub struct Group {
    guard: Child,
}

impl Group {
    /// A new group, which `command` will join.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        let guard = Command::new("/bin/sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(Pid::from_child(&guard).as_raw_pid());
        Ok(Self { guard })
    }

    pub fn id(&self) -> u32 {
        self.guard.id()
    }

    pub fn kill(&self) {
        // It fails only if every member is dead already.
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.guard.wait();
    }
}

/// Whether a process is a member of a group, other than its guard.
pub fn is_in_group(process: u32, group: u32) -> bool {
    // SAFETY: the call takes a number and touches no memory. rustix's form of it assumes a positive answer, which a
    // kernel thread does not give.
    process != group && unsafe { libc::getpgid(process as libc::pid_t) } == group as libc::pid_t
}

/// An engine's input, which fails when it is full instead of blocking.
pub fn input(pipe: ChildStdin) -> io::Result<ChildStdin> {
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe)
}

/// An answer within this time comes sooner than a sleeping thread is woken.
const PROMPT: Duration = Duration::from_micros(200);

/// An engine's output.
pub struct Output {
    pipe: ChildStdout,
    /// Whether the last wait was short, so that the next is worth staying awake for.
    was_prompt: bool,
}

impl Output {
    pub fn new(pipe: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe, was_prompt: false })
    }

    /// Reads what arrives within `wait`: `None` if nothing does, and zero bytes at the end of the output.
    pub fn read(&mut self, buffer: &mut [u8], wait: Duration) -> io::Result<Option<usize>> {
        let started = Instant::now();
        loop {
            let waited = started.elapsed();
            let stays_awake = self.was_prompt && waited < PROMPT.min(wait);
            if stays_awake {
                // The engine may need this very core.
                std::thread::yield_now();
            } else {
                let sleep = Timespec::try_from(wait.saturating_sub(waited)).map_err(io::Error::other)?;
                match poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], Some(&sleep)) {
                    Ok(0) => return Ok(None),
                    Ok(_) | Err(Errno::INTR) => {}
                    Err(cause) => return Err(cause.into()),
                }
            }
            match self.pipe.read(buffer) {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                read => {
                    self.was_prompt = started.elapsed() < PROMPT;
                    return read.map(Some);
                }
            }
        }
    }
}
