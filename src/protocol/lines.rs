//! Reads lines from a peer that is not trusted: memory stays bounded, and a bad line costs only that line.

use std::io::{BufRead, Read};

use thiserror::Error;

/// The longest line, without its line break.
pub const MAX_LINE_BYTES: usize = 65_536;

/// A line that cannot be given as text. Reading goes on with the next one.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum LineError {
    /// Reported as soon as the limit is passed; the rest of the line is skipped.
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
    /// Holds the line with replacement characters, for a reader that can make do with it.
    #[error("the line is not UTF-8")]
    NotUtf8(String),
}

/// An iterator over lines without their LF or CRLF, or a leading byte-order mark. It ends at the end of input, or
/// when the input can no longer be read.
#[derive(Debug)]
pub struct Lines<R> {
    reader: R,
    inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// The lines of `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, inside_long_line: false }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.inside_long_line) {
            self.reader.skip_until(b'\n').ok()?;
        }
        let mut bytes = Vec::new();
        let mut bounded = self.reader.by_ref().take((MAX_LINE_BYTES + "\r\n".len()) as u64);
        bounded.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let ended = bytes.pop_if(|last| *last == b'\n').is_some();
        bytes.pop_if(|last| *last == b'\r');
        if bytes.len() > MAX_LINE_BYTES {
            self.inside_long_line = !ended;
            return Some(Err(LineError::TooLong));
        }
        Some(match str::from_utf8(&bytes) {
            Ok(line) => Ok(line.trim_start_matches('\u{feff}').to_owned()),
            Err(_) => Err(LineError::NotUtf8(String::from_utf8_lossy(&bytes).into_owned())),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use super::*;

    #[test]
    fn line_ends_and_a_byte_order_mark_are_dropped() {
        let lines: Result<Vec<_>, _> = Lines::new("\u{feff}one\r\n\ntwo".as_bytes()).collect();
        assert_eq!(lines.unwrap(), ["one", "", "two"]);
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        for excess in 1..5 {
            let longest = "x".repeat(MAX_LINE_BYTES);
            let text = format!("{longest}\r\n{longest}{}\n", "y".repeat(excess));
            let lines: Vec<_> = Lines::new(text.as_bytes().chain(&b"caf\xe9\nnext\n"[..])).collect();
            let mangled = LineError::NotUtf8("caf\u{fffd}".into());
            assert_eq!(lines, [Ok(longest), Err(LineError::TooLong), Err(mangled), Ok("next".into())]);
        }
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert_eq!(Lines::new(BufReader::new(io::repeat(b'x'))).next(), Some(Err(LineError::TooLong)));
    }
}
