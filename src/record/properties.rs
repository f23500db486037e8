//! The syntax that GGF and SGF share: `(;NAME[value]…)`. Only the main line matters, and it ends at the first
//! closing parenthesis, so nothing here recurses.

use std::fmt::Write;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_while};
use nom::character::complete::{alpha1, anychar, char, digit0, multispace0, space0};
use nom::combinator::{eof, recognize};
use nom::multi::{many0, many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::Fault;
use super::lines::Lines;

/// How deeply SGF and PGN variations may be nested.
pub const MAX_NESTING: usize = 256;

/// The properties of a main line in order, a name with several values once for each. Values keep their escapes.
pub struct Tree<'a> {
    pub properties: Vec<(String, &'a str)>,
}

impl<'a> Tree<'a> {
    /// Reads the text that [`gather`] found.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let gap = || take_while(|letter: char| letter.is_whitespace() || matches!(letter, '(' | ';'));
        let property = (alpha1, many1(preceded(multispace0, value)));
        match delimited(gap(), many0((property, gap())), gap()).parse(text) {
            Ok((rest, found)) if rest.starts_with(')') => {
                let named = found.into_iter().flat_map(|((name, values), _)| {
                    values.into_iter().map(move |value| (name.to_ascii_uppercase(), value))
                });
                Ok(Self { properties: named.collect() })
            }
            other => Err(Fault::syntax("NAME[value]", other.map_or(text, |(rest, _)| rest))),
        }
    }

    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(found, _)| found == name).map(|(_, value)| value.trim())
    }
}

fn value(input: &str) -> IResult<&str, &str> {
    let piece = alt((is_not(r"\]"), recognize((char('\\'), anychar))));
    delimited(char('['), recognize(many0_count(piece)), char(']')).parse(input)
}

/// The line from its opening parenthesis on, if it begins a game. Archives put a count of games in front.
pub fn start(line: &str) -> Option<&str> {
    let opening: IResult<_, _> = (digit0, space0, char('('), space0, alt((tag_no_case(";"), eof))).parse(line);
    opening.ok().and_then(|_| line.find('(')).map(|at| &line[at..])
}

/// Takes the text of the game that begins on this line, and leaves whatever follows it.
pub fn gather(first: String, lines: &mut Lines) -> Result<String, Fault> {
    let (mut text, mut scanner) = (String::new(), Scanner::default());
    let mut line = start(&first).map(str::to_owned).unwrap_or(first);
    loop {
        if let Some(end) = scanner.end_in(&line).inspect_err(|_| lines.close())? {
            lines.append(&mut text, &line[..end])?;
            lines.put_back(line[end..].trim().to_owned());
            return Ok(text);
        }
        lines.append(&mut text, &line)?;
        line = lines.take()?.ok_or(Fault::Truncated)?;
        if start(&line).is_some_and(|game| game.starts_with("(;GM[") || game.starts_with("(;FF[")) {
            lines.put_back(line);
            return Err(Fault::Truncated);
        }
    }
}

/// Follows parentheses from line to line.
#[derive(Default)]
struct Scanner {
    depth: usize,
    in_value: bool,
}

impl Scanner {
    /// Where in this line the game ends.
    fn end_in(&mut self, line: &str) -> Result<Option<usize>, Fault> {
        let mut bytes = line.bytes().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match (self.in_value, byte) {
                (true, b'\\') => drop(bytes.next()),
                (true, b']') | (false, b'[') => self.in_value = !self.in_value,
                (false, b'(') if self.depth == MAX_NESTING => return Err(Fault::TooDeep),
                (false, b'(') => self.depth += 1,
                (false, b')') if self.depth <= 1 => return Ok(Some(at + 1)),
                (false, b')') => self.depth -= 1,
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Adds a property to a text, unless its value is empty.
pub fn put(text: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        let _infallible = write!(text, "{name}[{value}]");
    }
}
