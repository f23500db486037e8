//! Decoded, trimmed lines with one line of look-ahead, in bounded memory whatever the input.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Fault;

/// The longest line, and the longest text of one game, that a reader accepts.
pub const MAX_GAME_BYTES: usize = 1 << 20;

/// The lines of a text. After an error there are no more.
pub struct Lines {
    input: Option<Box<dyn BufRead + Send>>,
    returned: Option<String>,
    after_carriage_return: bool,
    number: usize,
}

impl Lines {
    /// Lines from UTF-8, or from UTF-16 that has a byte-order mark.
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
        Self { input: Some(Box::new(BufReader::new(text))), returned: None, after_carriage_return: false, number: 0 }
    }

    /// The number of the line taken last, from one.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// Takes the next line.
    pub fn take(&mut self) -> Result<Option<String>, Fault> {
        let line = self.returned.take().map_or_else(|| self.read(), |line| Ok(Some(line)));
        match line {
            Ok(Some(_)) => self.number += 1,
            _ => self.close(),
        }
        line
    }

    /// Makes this text the next line, in place of the one taken last.
    pub fn put_back(&mut self, line: String) {
        self.returned = Some(line);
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
        self.input = None;
    }

    fn read(&mut self) -> Result<Option<String>, Fault> {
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
            if line.len() > MAX_GAME_BYTES {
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
            None => self.close(),
            Some(_) => {}
        }
        // Joined files carry marks in the middle: byte-order marks, and the end-of-file mark of DOS.
        let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}');
        Ok(Some(String::from_utf8_lossy(&line).trim_matches(is_padding).to_owned()))
    }
}
