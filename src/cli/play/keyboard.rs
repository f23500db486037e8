//! Standard input and interrupts as channels, so that a wait for a person can end when their clock does.

use std::io::{self, BufReader};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, after, bounded, never, select};
use encoding_rs_io::DecodeReaderBytes;

use crate::program::on_interrupt;
use crate::protocol::{LineError, Lines};

/// How a wait for a line ended.
pub enum Typed {
    Line(Result<String, LineError>),
    TimeUp,
    /// The end of input, or an interrupt.
    Closed,
}

pub struct Keyboard {
    lines: Receiver<Result<String, LineError>>,
    pub interrupts: Receiver<()>,
}

impl Keyboard {
    /// Catches Ctrl-C and the signals to end, and reads standard input if anyone is going to type.
    pub fn open(reading: bool) -> anyhow::Result<Self> {
        let (interrupt, interrupts) = bounded(1);
        on_interrupt(move || interrupt.try_send(()).unwrap_or_default())?;
        let (sender, lines) = bounded(0);
        if reading {
            thread::spawn(move || {
                Lines::new(BufReader::new(DecodeReaderBytes::new(io::stdin()))).try_for_each(|line| sender.send(line))
            });
        }
        Ok(Self { lines, interrupts })
    }

    pub fn wait(&self, patience: Option<Duration>) -> Typed {
        select! {
            recv(self.lines) -> line => line.map_or(Typed::Closed, Typed::Line),
            recv(self.interrupts) -> _ => Typed::Closed,
            recv(patience.map_or_else(never, after)) -> _ => Typed::TimeUp,
        }
    }
}
