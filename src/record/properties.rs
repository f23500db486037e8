//! The syntax that GGF and SGF share: `(;NAME[value]…)`. It is read as a flat list, so nothing here recurses.

use std::fmt::Write;
use std::mem::take;

use encoding_rs::{Encoding, WINDOWS_1252};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till};
use nom::character::complete::{alpha1, anychar, char, digit0, multispace0, one_of, space0};
use nom::combinator::{eof, recognize};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::Fault;
use super::lines::Lines;

/// How deeply SGF and PGN variations may be nested. No game has so many moves.
pub const MAX_NESTING: usize = 256;

/// A name in upper case and one of its values, which keeps its escapes.
pub type Property<'a> = (String, &'a str);

pub enum Item<'a> {
    Open,
    Close,
    /// The properties after one `;`, a name with several values once for each.
    Node(Vec<Property<'a>>),
}

/// The text of one game, taken apart.
pub struct Properties<'a> {
    pub items: Vec<Item<'a>>,
}

impl<'a> Properties<'a> {
    /// Reads the text that [`gather`] found.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let (mut items, mut rest, escapes) = (Vec::new(), text.trim(), has_escapes(text));
        while !rest.is_empty() {
            let sign: IResult<_, _> = one_of("(;)").parse(rest);
            if let Ok((after, sign)) = sign {
                items.push(match sign {
                    '(' => Item::Open,
                    ')' => Item::Close,
                    _ => Item::Node(Vec::new()),
                });
                rest = after.trim_start();
                continue;
            }
            let mut property = (alpha1, many1(preceded(multispace0, |input| value(input, escapes))));
            let (after, (name, values)) = property.parse(rest).map_err(|_| Fault::syntax("NAME[value]", rest))?;
            let named = values.into_iter().map(|value| (identifier(name), value));
            match items.last_mut() {
                Some(Item::Node(properties)) => properties.extend(named),
                _ => items.push(Item::Node(named.collect())),
            }
            rest = after.trim_start();
        }
        Ok(Self { items })
    }

    /// The nodes of the main line, which ends at the first closing parenthesis.
    pub fn main_line(&self) -> impl Iterator<Item = &[Property<'a>]> {
        self.items.iter().take_while(|item| !matches!(item, Item::Close)).filter_map(|item| match item {
            Item::Node(properties) => Some(&properties[..]),
            _ => None,
        })
    }

    /// The first value of a property in the main line.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.main_line().flatten().find(|(found, _)| found == name).map(|(_, value)| value.trim())
    }
}

/// Early SGF fills out a name with small letters, as in `Black` and `SiZe`. A short name may be in any case.
fn identifier(name: &str) -> String {
    let is_filled_out = name.len() > 2 && name.contains(char::is_uppercase);
    match name {
        "black" | "white" => name[..1].to_ascii_uppercase(),
        _ if is_filled_out => name.replace(char::is_lowercase, ""),
        _ => name.to_ascii_uppercase(),
    }
}

fn value(input: &str, escapes: bool) -> IResult<&str, &str> {
    if escapes {
        let piece = alt((is_not(r"\]"), recognize((char('\\'), anychar))));
        delimited(char('['), recognize(many0_count(piece)), char(']')).parse(input)
    } else {
        delimited(char('['), take_till(|letter| letter == ']'), char(']')).parse(input)
    }
}

/// Whether a backslash in a game that begins so is an escape. In GGF, which names its game first, it is not.
fn has_escapes(text: &str) -> bool {
    let first = text.trim_start_matches(|letter: char| !letter.is_alphabetic()).get(.."GM[Othello]".len());
    !first.is_some_and(|first| ["GM[Othello]", "GM[Reversi]"].iter().any(|ggf| first.eq_ignore_ascii_case(ggf)))
}

/// The line from its opening parenthesis on, if it begins a game. Archives put a count of games in front.
pub fn start(line: &str) -> Option<&str> {
    let opening: IResult<_, _> = (digit0, space0, char('('), space0, alt((tag(";"), eof))).parse(line.trim());
    opening.ok().and_then(|_| line.find('(')).map(|at| &line[at..])
}

/// Takes the text of the game that begins on the next line, and leaves whatever follows it.
pub fn gather(lines: &mut Lines) -> Result<String, Fault> {
    let (mut text, mut scanner, mut charset) = (String::new(), Scanner::default(), Charset::default());
    let latin_before = take(&mut lines.saw_latin);
    let end = loop {
        let line = lines.take()?.ok_or(Fault::Truncated)?;
        let game = start(&line);
        if !text.is_empty() && game.is_some_and(|game| game.starts_with("(;GM[") || game.starts_with("(;FF[")) {
            lines.put_back(line);
            return Err(Fault::Truncated);
        }
        let line = game.filter(|_| text.is_empty()).unwrap_or(&line);
        let from = text.len();
        lines.append(&mut text, line)?;
        if charset.correct(&mut text, from, take(&mut lines.saw_latin)) {
            scanner = Scanner::default();
        }
        if let Some(end) = scanner.end_in(&text).inspect_err(|_| lines.close())? {
            break end;
        }
    };
    lines.saw_latin = latin_before || charset.is_guessed;
    lines.put_back(text.split_off(end).trim().to_owned());
    Ok(text)
}

/// Applies SGF's `CA` to the lines that were not UTF-8.
#[derive(Default)]
struct Charset {
    declared: Option<&'static Encoding>,
    /// Whether some line is still read as Latin-1 for want of a declaration.
    is_guessed: bool,
}

impl Charset {
    /// Decodes the line that begins at `from` again, and tells whether the earlier ones had to be too.
    fn correct(&mut self, text: &mut String, from: usize, is_latin: bool) -> bool {
        let label = || text[from..].split_once("CA[")?.1.split_once(']');
        let named = || Encoding::for_label_no_replacement(label()?.0.as_bytes());
        // `CA[UTF-8]` says nothing about a line that is not.
        self.declared = self.declared.or_else(|| named().filter(|named| named.output_encoding() != encoding_rs::UTF_8));
        let from = if self.is_guessed { 0 } else { from };
        self.is_guessed |= is_latin;
        let Some(declared) = self.declared.filter(|_| self.is_guessed) else { return false };
        // Latin-1 has a letter for every byte, so encoding gives the file's own bytes back.
        let decoded = declared.decode_without_bom_handling(&WINDOWS_1252.encode(&text[from..]).0).0.into_owned();
        text.replace_range(from.., &decoded);
        self.is_guessed = false;
        from == 0
    }
}

/// Follows parentheses through a growing text.
#[derive(Default)]
struct Scanner {
    scanned: usize,
    depth: usize,
    in_value: bool,
    escapes: Option<bool>,
}

impl Scanner {
    /// Where the game ends, if it does.
    fn end_in(&mut self, text: &str) -> Result<Option<usize>, Fault> {
        let mut bytes = (self.scanned..).zip(text[self.scanned..].bytes());
        self.scanned = text.len();
        while let Some((at, byte)) = bytes.next() {
            match (self.in_value, byte) {
                (true, b'\\') if *self.escapes.get_or_insert_with(|| has_escapes(text)) => drop(bytes.next()),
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
