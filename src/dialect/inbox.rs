//! Waits for a line of input and for news from the search at once, so that input is read during a search.

use std::io::{self, BufReader, Read};
use std::thread;

use crossbeam_channel::{Receiver, bounded, select_biased};

use crate::protocol::{LineError, Lines};
use crate::session::{Event, Session};

/// Lines read ahead. Beyond them the pipe fills up and holds the controller back.
const READ_AHEAD: usize = 64;

/// The next thing for a dialect to deal with.
pub enum Message {
    Line(Result<String, LineError>),
    Event(Event),
    EndOfInput,
}

pub struct Inbox {
    pub lines: Receiver<Result<String, LineError>>,
    pub events: Receiver<Event>,
}

impl Inbox {
    /// Starts a thread that reads `input`. A blocked read cannot be cancelled, so the thread is never joined.
    pub fn open(input: impl Read + Send + 'static, session: &Session) -> io::Result<Self> {
        let (sender, lines) = bounded(READ_AHEAD);
        let read = move || Lines::new(BufReader::new(input)).try_for_each(|line| sender.send(line));
        thread::Builder::new().name("input".into()).spawn(read)?;
        Ok(Self { lines, events: session.events().clone() })
    }

    /// Waits for a message. Events come first, so that a flood of input cannot hold a result back.
    pub fn next(&self) -> Message {
        select_biased! {
            recv(self.events) -> event => event.map_or(Message::EndOfInput, Message::Event),
            recv(self.lines) -> line => line.map_or(Message::EndOfInput, Message::Line),
        }
    }
}
