//! GTP's framing: the id and comment around a command, and responses that run to an empty line.

use std::fmt;

use nom::character::complete::{digit0, one_of, space0};
use nom::{IResult, Parser};

use crate::protocol::MAX_LINE_BYTES;

/// A command line's id and its command, without comment or control characters. `None` for a line with neither.
pub fn split_id(line: &str) -> Option<(Option<u64>, String)> {
    let symbols = line.chars().take_while(|&symbol| symbol != '#');
    let line: String = symbols.filter(|&symbol| symbol == '\t' || !symbol.is_control()).collect();
    let first = line.split_whitespace().next()?;
    let id = first.parse().ok();
    let command = if id.is_some() { &line.trim_start()[first.len()..] } else { &line };
    Some((id, command.trim().to_owned()))
}

/// The answer to one command. It prints with the line break of its last line, so the writer's makes the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// The command's id, if it had one.
    pub id: Option<u64>,
    /// The text after `=`, or after `?`. It holds no empty line.
    pub result: Result<String, String>,
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Ok(text) | Err(text)) = &self.result;
        f.write_str(if self.result.is_ok() { "=" } else { "?" })?;
        self.id.map_or(Ok(()), |id| id.fmt(f))?;
        // GoGui insists on the blank even when no text follows.
        writeln!(f, " {text}")
    }
}

/// Gathers an engine's lines into responses. Lines outside a response, such as a banner, are dropped, and so is
/// a response's text past [`MAX_LINE_BYTES`].
#[derive(Debug, Default)]
pub struct ResponseReader {
    open: Option<Response>,
}

impl ResponseReader {
    /// Takes the next line, and gives the response that it completes.
    pub fn push(&mut self, line: &str) -> Option<Response> {
        let line = line.trim_end();
        match &mut self.open {
            None => self.open = first_line(line).ok().map(|(_, response)| response),
            Some(_) if line.is_empty() => return self.open.take(),
            Some(Response { result: Ok(text) | Err(text), .. }) if text.len() < MAX_LINE_BYTES => {
                text.extend(["\n", line]);
            }
            Some(_) => {}
        }
        None
    }
}

fn first_line(line: &str) -> IResult<&str, Response> {
    let (text, (_, status, id, _)) = (space0, one_of("=?"), digit0, space0).parse(line)?;
    let result = if status == '=' { Ok(text.to_owned()) } else { Err(text.to_owned()) };
    Ok(("", Response { id: id.parse().ok(), result }))
}
