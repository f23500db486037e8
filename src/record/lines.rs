//! Decoded lines with look-ahead, in bounded memory whatever the input.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytes;

use super::Fault;

/// The longest line that a reader accepts.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The longest text of one game, variations included, that a reader accepts.
pub const MAX_GAME_BYTES: usize = 16 << 20;

struct Line {
    text: String,
    is_latin: bool,
}

/// The lines of a text, without their line breaks. After an error there are no more.
pub struct Lines {
    input: Option<Box<dyn BufRead + Send>>,
    ahead: VecDeque<Line>,
    /// What stopped the look-ahead. It is reported when its line is reached.
    fault: Option<Fault>,
    after_carriage_return: bool,
    number: usize,
    /// Set when a line is taken that was not UTF-8 and was read as Latin-1.
    pub saw_latin: bool,
}

impl Lines {
    /// Lines from UTF-8, from UTF-16 that has a byte-order mark, or from Latin-1.
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let input = Some(Box::new(BufReader::new(DecodeReaderBytes::new(input))) as _);
        Self { input, ahead: VecDeque::new(), fault: None, after_carriage_return: false, number: 0, saw_latin: false }
    }

    /// The number of the line taken last, from one.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// The line that comes after this many more.
    pub fn peek(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() <= distance && self.input.is_some() {
            match self.read() {
                Ok(Some(line)) => self.ahead.push_back(line),
                end => (self.input, self.fault) = (None, end.err()),
            }
        }
        self.ahead.get(distance).map(|line| line.text.as_str())
    }

    /// Takes the next line.
    pub fn take(&mut self) -> Result<Option<String>, Fault> {
        self.peek(0);
        self.pop().map_or_else(|| self.fault.take().map_or(Ok(None), Err), |line| Ok(Some(line)))
    }

    /// Passes over lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    /// Makes this text the next line, in place of the one taken last.
    pub fn put_back(&mut self, text: String) {
        self.ahead.push_front(Line { text, is_latin: false });
        self.number -= 1;
    }

    /// Adds a line to the text of a game, unless that takes it past the limit.
    pub fn append(&mut self, text: &mut String, line: &str) -> Result<(), Fault> {
        if text.len() + line.len() > MAX_GAME_BYTES {
            self.close();
            return Err(Fault::TooLong);
        }
        text.extend([line, "\n"]);
        Ok(())
    }

    /// Gives up on the rest of the input.
    pub fn close(&mut self) {
        (self.input, self.fault) = (None, None);
        self.ahead.clear();
    }

    fn pop(&mut self) -> Option<String> {
        let line = self.ahead.pop_front()?;
        self.number += 1;
        self.saw_latin |= line.is_latin;
        Some(line.text)
    }

    fn read(&mut self) -> Result<Option<Line>, Fault> {
        let Some(input) = &mut self.input else { return Ok(None) };
        if self.after_carriage_return && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let mut line = Vec::new();
        let ending = loop {
            let buffer = input.fill_buf()?;
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (ending, length) = (end.map(|end| buffer[end]), end.unwrap_or(buffer.len()));
            line.extend_from_slice(&buffer[..length]);
            input.consume(length + usize::from(ending.is_some()));
            if line.len() > MAX_LINE_BYTES {
                return Err(Fault::TooLong);
            } else if ending.is_some() || length == 0 {
                break ending;
            }
        };
        self.after_carriage_return = ending == Some(b'\r');
        match ending {
            Some(0) => return Err(Fault::Binary),
            None if line.is_empty() => return Ok(None),
            // A terminal would wait for a second end of input.
            None => self.input = None,
            Some(_) => {}
        }
        let (mut text, is_latin) = match String::from_utf8(line) {
            Ok(text) => (text, false),
            Err(other) => (WINDOWS_1252.decode_without_bom_handling(other.as_bytes()).0.into_owned(), true),
        };
        // Joined files and web pages carry marks that nobody sees: of byte order, of no width, of DOS's end of file.
        let is_invisible = |letter| matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}');
        if !text.is_ascii() || text.contains('\u{1a}') {
            text.retain(|letter| !is_invisible(letter));
        }
        Ok(Some(Line { text, is_latin }))
    }
}
