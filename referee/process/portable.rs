//! Child processes with the standard library alone, for systems other than Unix.
//!
//! A thread reads each engine's output. There are no process groups, so only the engine itself can be killed.

use std::io::{self, Read};
use std::process::{ChildStdin, ChildStdout, Command};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::CHUNK;

/// Stands in for a process group.
pub struct Group;

impl Group {
    pub fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    pub const fn id(&self) -> u32 {
        0
    }

    pub fn kill(&self) {}
}

pub const fn is_in_group(_process: u32, _group: u32) -> bool {
    false
}

/// An engine's input.
pub fn input(pipe: ChildStdin) -> io::Result<ChildStdin> {
    Ok(pipe)
}

/// An engine's output.
pub struct Output(Receiver<Vec<u8>>);

impl Output {
    pub fn new(mut pipe: ChildStdout) -> io::Result<Self> {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        std::thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; CHUNK];
            while let Ok(length @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self(receiver))
    }

    /// Reads what arrives within `wait`: `None` if nothing does, and zero bytes at the end of the output.
    pub fn read(&mut self, buffer: &mut [u8], wait: Duration) -> io::Result<Option<usize>> {
        match self.0.recv_timeout(wait) {
            Ok(chunk) => chunk.as_slice().read(buffer).map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Ok(Some(0)),
        }
    }
}
