//! Finds the records in a text. Each one's first line tells its format, so a file may mix formats, and one bad
//! record never hides the next.

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::mem::take;

use super::board::{diagram, side};
use super::kind::{self, Kind};
use super::lines::Lines;
use super::properties::{self, Properties};
use super::{Fault, Record, ggf, json, pgn, position, score_sheet, sgf};
use crate::rules::{Size, excerpt};

/// Lines of prose in a row after which a text is taken to hold no more records.
const MAX_TITLE_LINES: usize = 1000;

/// Whether some line of a text looks like the start of a record.
pub fn holds_record(text: &str) -> bool {
    text.lines().any(|line| !matches!(Kind::of(line), Kind::Nothing | Kind::Prose | Kind::Field))
}

/// The lines between one record and the next.
#[derive(Default)]
struct Preamble {
    /// The first line of words, and its number.
    first: Option<(usize, String)>,
    has_prose: bool,
    fields: Vec<String>,
    /// The last few lines, comments included.
    near: VecDeque<String>,
}

impl Preamble {
    /// The lines above a board that may say whose turn it is, and those that a diagram may take up.
    const NEAR_LINES: usize = 6;
    const KEPT_LINES: usize = 48;

    fn add(&mut self, number: usize, line: String, kind: Kind) {
        if kind != Kind::Nothing {
            self.first.get_or_insert_with(|| (number, line.clone()));
        }
        self.has_prose |= kind == Kind::Prose;
        self.fields.extend((kind == Kind::Field).then(|| line.clone()));
        self.near.push_back(line);
        if self.near.len() > Self::KEPT_LINES {
            self.near.pop_front();
        }
    }

    fn near_text(&self) -> String {
        let far = self.near.len().saturating_sub(Self::NEAR_LINES);
        self.near.iter().skip(far).flat_map(|line| [line, "\n"]).collect()
    }

    /// A diagram whose margin is a comment's sign, as in source code. It counts only where there is nothing else.
    fn commented_diagram(&self) -> Option<Record> {
        let text: String = self.near.iter().flat_map(|line| [kind::commented(line).unwrap_or(line), "\n"]).collect();
        let mut records = TextRecords { reads_comments: false, ..TextRecords::new(Cursor::new(text)) };
        records.next()?.ok().filter(|_| records.previous == Some(Kind::Diagram))
    }
}

/// The records of a text.
pub struct TextRecords {
    /// The board size of bare transcripts.
    pub size: Size,
    lines: Lines,
    /// Records that were read together with an earlier one.
    waiting: std::vec::IntoIter<Result<Record, Fault>>,
    first_line: usize,
    previous: Option<Kind>,
    /// Whether prose stood above the first record, so that more of it can be taken for titles.
    is_titled: bool,
    has_warned_of_latin: bool,
    reads_comments: bool,
}

impl TextRecords {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (size, waiting, first_line, previous, is_titled, has_warned_of_latin) = Default::default();
        Self {
            size,
            lines: Lines::new(input),
            waiting,
            first_line,
            previous,
            is_titled,
            has_warned_of_latin,
            reads_comments: true,
        }
    }

    /// The line on which the latest record begins.
    pub const fn first_line(&self) -> usize {
        self.first_line
    }

    fn read(&mut self) -> Result<Option<Record>, Fault> {
        let (mut above, mut titles) = (Preamble::default(), 0);
        while titles < MAX_TITLE_LINES {
            self.first_line = self.lines.number() + 1;
            let Some(mut kind) = self.lines.peek(0).map(Kind::of) else {
                self.lines.take()?;
                self.check_titles(&above, Kind::Nothing)?;
                return Ok((self.reads_comments && self.previous.is_none())
                    .then(|| above.commented_diagram())
                    .flatten());
            };
            if kind == Kind::Diagram {
                if let Some(diagram) = diagram::read(&mut self.lines) {
                    self.previous = Some(kind);
                    return position::read_diagram(diagram, &above.near_text(), &mut self.lines).map(Some);
                }
                kind = self.lines.peek(0).map_or(Kind::Nothing, Kind::of_words);
            }
            if !matches!(kind, Kind::Nothing | Kind::Field | Kind::Prose) {
                self.check_titles(&above, kind)?;
                return self.read_record(kind, above).map(Some);
            }
            titles += usize::from(kind != Kind::Nothing);
            above.add(self.first_line, self.lines.take()?.unwrap_or_default(), kind);
        }
        self.lines.close();
        Err(Fault::NoRecord)
    }

    /// Refuses words that stand where a record should. Lists of positions, and files that began without a title,
    /// have no titles.
    fn check_titles(&mut self, above: &Preamble, next: Kind) -> Result<(), Fault> {
        let Some((number, line)) = &above.first else { return Ok(()) };
        let is_caption = next == Kind::Board && side::stated(&above.near_text()).is_some();
        let are_fields = next == Kind::Moves && !above.has_prose;
        if is_caption || are_fields || self.previous.is_none_or(|previous| self.is_titled && previous != Kind::Board) {
            return Ok(());
        }
        self.first_line = *number;
        Err(Fault::syntax("a game or a board", line))
    }

    fn read_record(&mut self, kind: Kind, above: Preamble) -> Result<Record, Fault> {
        let is_first = self.previous.replace(kind).is_none();
        self.is_titled |= is_first && above.first.is_some();
        let lines = &mut self.lines;
        let mut record = match kind {
            Kind::Properties => read_properties(lines),
            Kind::Tag => pgn::read(lines),
            Kind::Board => position::read_line(&above.near_text(), lines),
            Kind::Moves => score_sheet::read(&above.fields, lines, self.size),
            Kind::Json => {
                self.waiting = json::read(lines, self.size).into_iter();
                self.waiting.next().unwrap_or(Err(Fault::NoMoves))
            }
            _ => Err(kind::damage(&lines.take()?.unwrap_or_default()).unwrap_or(Fault::NoRecord)),
        }?;
        if let Some((number, title)) = above.first.as_ref().filter(|_| is_first && above.has_prose)
            && side::stated(&above.near_text()).is_none()
        {
            record.warnings.push(format!(
                "line {number} is no game or board, and is taken for a title: {:?}",
                excerpt(title.trim())
            ));
        }
        Ok(record)
    }
}

impl Iterator for TextRecords {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut found = self.waiting.next().or_else(|| self.read().transpose())?;
        if let Ok(record) = &mut found {
            record.check_result();
            if take(&mut self.lines.saw_latin) && !std::mem::replace(&mut self.has_warned_of_latin, true) {
                record.warnings.push("the text is not UTF-8, and is read as Latin-1".to_owned());
            }
        }
        Some(found)
    }
}

fn read_properties(lines: &mut Lines) -> Result<Record, Fault> {
    let text = properties::gather(lines)?;
    let game = Properties::parse(&text)?;
    if ggf::describes(&game) { ggf::read(&game) } else { sgf::read(&game) }
}
