//! Finds the records in a text. Each one's first line tells its format, so a file may mix formats, and one bad
//! record never hides the next.

use std::io::Read;

use super::lines::Lines;
use super::{Fault, Record, ggf, movetext, obf, pgn, properties, sgf, transcript};
use crate::rules::Size;

/// Lines of prose in a row after which a text is taken to hold no more records.
const MAX_TITLE_LINES: usize = 1000;

/// What a line begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A blank line, a comment or a ruler.
    Nothing,
    /// GGF or SGF.
    Tree,
    /// PGN.
    Tag,
    /// An OBF line or the first row of a diagram.
    Board,
    /// A transcript.
    Moves,
    /// A title, or a line that is beyond recognition.
    Prose,
}

impl Kind {
    /// The kind of a trimmed line.
    pub fn of(line: &str) -> Self {
        if line.starts_with(['%', '#']) || line.starts_with("//") {
            Self::Nothing
        } else if properties::start(line).is_some() {
            Self::Tree
        } else if pgn::starts(line) {
            Self::Tag
        } else if obf::starts(line) {
            Self::Board
        } else if movetext::resembles(line) {
            Self::Moves
        } else if line.contains(char::is_alphabetic) && !obf::is_heading(line) {
            Self::Prose
        } else {
            Self::Nothing
        }
    }
}

/// Whether some line of a text looks like the start of a record.
pub fn holds_record(text: &str) -> bool {
    text.lines().any(|line| !matches!(Kind::of(line.trim()), Kind::Nothing | Kind::Prose))
}

/// The records of a text.
pub struct TextRecords {
    /// The board size of bare transcripts.
    pub size: Size,
    lines: Lines,
    first_line: usize,
    previous: Option<Kind>,
    /// Whether prose stood above the first record, so that more of it can be taken for titles.
    titled: bool,
}

impl TextRecords {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        Self { size: Size::default(), lines: Lines::new(input), first_line: 0, previous: None, titled: false }
    }

    /// The line on which the latest record begins.
    pub const fn first_line(&self) -> usize {
        self.first_line
    }

    fn read(&mut self) -> Result<Option<Record>, Fault> {
        let mut titles = 0;
        while titles < MAX_TITLE_LINES {
            self.first_line = self.lines.number() + 1;
            let Some(line) = self.lines.take()? else { return Ok(None) };
            let kind = Kind::of(&line);
            let record = match kind {
                Kind::Nothing => None,
                Kind::Tree => Some(read_tree(line, &mut self.lines)),
                Kind::Tag => Some(pgn::read(line, &mut self.lines)),
                Kind::Board => obf::read(&line, &mut self.lines).transpose(),
                Kind::Moves => Some(transcript::read(&line, &mut self.lines, self.size)),
                // Lists of positions have no titles between them, so there prose is a damaged line.
                Kind::Prose if self.previous.is_none_or(|previous| self.titled && previous != Kind::Board) => {
                    (self.titled, titles) = (true, titles + 1);
                    None
                }
                Kind::Prose => return Err(Fault::syntax("a game or a board", &line)),
            };
            if let Some(record) = record {
                self.previous = Some(kind);
                return record.map(Some);
            }
        }
        self.lines.close();
        Err(Fault::NoRecord)
    }
}

impl Iterator for TextRecords {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let official = |record: Record| Record {
            result: record.result.map(|result| result.made_official(record.game.position())),
            ..record
        };
        self.read().transpose().map(|record| record.map(official))
    }
}

fn read_tree(line: String, lines: &mut Lines) -> Result<Record, Fault> {
    let text = properties::gather(line, lines)?;
    let tree = properties::Tree::parse(&text)?;
    if ggf::describes(&tree) { ggf::read(&tree) } else { sgf::read(&tree) }
}
