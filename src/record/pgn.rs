//! PGN as Othello sites and programs bend it: Black moves first and comes first in the result, and a FEN tag
//! holds a set-up board with `p` for Black, `P` for White and the last row first.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while1};
use nom::character::complete::{anychar, char, one_of, space0, u8 as count};
use nom::combinator::{not, opt, recognize};
use nom::multi::{many0_count, many1, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::lines::Lines;
use super::movetext::{self, Movetext};
use super::text::Kind;
use super::values::{escaped, in_seconds, seconds, unescaped, whole};
use super::{Ending, Fault, Note, Outcome, Record};
use crate::clock::Clock;
use crate::rules::{Color, Game, Move, Position, Size};

/// The moves that every XOT game is given.
const XOT_MOVES: usize = 8;
/// Tags past this many in one game are not kept, which bounds the cost of looking one up.
const MAX_TAGS: usize = 100;
const LINE_WIDTH: usize = 80;
const ENDINGS: [(Ending, &str); 3] =
    [(Ending::Resignation, "resignation"), (Ending::Time, "time forfeit"), (Ending::Forfeit, "rules infraction")];

fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    delimited((char('['), space0), name, (space0, one_of("\"“"))).parse(input)
}

fn tag(input: &str) -> IResult<&str, (&str, &str)> {
    // Some writers leave quotes inside a name bare, so only a quote before the bracket ends the value.
    let closer = || (one_of("\"”"), space0, char(']'), space0);
    let bare_quote = recognize((not(closer()), one_of("\"”")));
    let value = recognize(many0_count(alt((is_not("\\\"”"), recognize((char('\\'), anychar)), bare_quote))));
    (tag_name, value, closer()).map(|(name, value, _)| (name, value)).parse(input)
}

/// Whether a line begins with a tag.
pub fn starts(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// The text of one game.
#[derive(Default)]
struct Entry {
    tags: Vec<(String, String)>,
    moves: String,
}

impl Entry {
    /// Takes lines up to the result, or up to whatever begins the next game.
    fn gather(first: String, lines: &mut Lines) -> Result<Self, Fault> {
        let (mut entry, mut header, mut after_gap, mut in_comment) = (Self::default(), String::new(), false, false);
        lines.put_back(first);
        while let Some(line) = lines.take()? {
            let is_next_game = match Kind::of(&line) {
                Kind::Tag => !entry.moves.is_empty() || entry.starts_again(&line),
                _ if in_comment => false,
                Kind::Tree | Kind::Board => after_gap,
                Kind::Prose => after_gap && !entry.moves.is_empty() && Movetext::parse(&line).is_err(),
                Kind::Moves | Kind::Nothing => false,
            };
            if is_next_game {
                lines.put_back(line);
                break;
            }
            let (moves, tags) = many1(tag).parse(line.as_str()).unwrap_or((&line, Vec::new()));
            lines.append(&mut header, &line)?;
            entry
                .tags
                .extend(tags.into_iter().take(MAX_TAGS - entry.tags.len()).map(|(n, v)| (n.into(), unescaped(v))));
            after_gap = line.is_empty();
            if !moves.is_empty() {
                entry.moves.extend([moves, "\n"]);
                in_comment = moves.rfind(['{', '}']).map_or(in_comment, |at| moves[at..].starts_with('{'));
                let is_result = |word| word == "*" || whole(movetext::result, word).is_some();
                if !in_comment && moves.split_whitespace().next_back().is_some_and(is_result) {
                    break;
                }
            }
        }
        Ok(entry)
    }

    /// Whether a line repeats the first tag. Others may be repeated within a game, as Edax does with the date.
    fn starts_again(&self, line: &str) -> bool {
        tag_name(line).is_ok_and(|(_, name)| self.tags.first().is_some_and(|(first, _)| first == name))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// Reads the game that begins on this line.
pub fn read(first: String, lines: &mut Lines) -> Result<Record, Fault> {
    let entry = Entry::gather(first, lines)?;
    let variant = entry.get("Variant").unwrap_or_default().to_lowercase();
    if variant.contains("anti") {
        return Err(Fault::Unsupported("anti-Othello".to_owned()));
    }
    let text = |name| entry.get(name).filter(|&value| value != "?").unwrap_or_default().to_owned();
    let start = entry.get("FEN").map_or(Ok(Position::default()), read_fen)?;
    let by_variant = if variant.contains("xot") { XOT_MOVES } else { 0 };
    let header = Record {
        names: ["Black", "White"].map(text),
        event: text("Event"),
        date: text("Date"),
        result: entry.get("Result").and_then(|result| whole(movetext::result, result)),
        clocks: ["BlackTimeControl", "WhiteTimeControl"]
            .map(|own| entry.get(own).or(entry.get("TimeControl")).and_then(read_clock)),
        given: entry.get("GivenMoves").and_then(|count| count.parse().ok()).unwrap_or(by_variant),
        ..Record::new(Game::new(start))
    };
    let mut record = Movetext::parse(&entry.moves)?.extend(header)?;
    let termination = entry.get("Termination").unwrap_or_default();
    let ending = ENDINGS.iter().find(|(_, name)| name.eq_ignore_ascii_case(termination));
    if let Some((result, &(ending, _))) = record.result.as_mut().zip(ending) {
        result.ending = ending;
    }
    Ok(record)
}

fn read_clock(text: &str) -> Option<Clock> {
    let (remaining, increment) = whole((seconds, opt(preceded(char('+'), seconds))), text)?;
    Some(Clock { remaining, increment: increment.unwrap_or_default() })
}

fn read_fen(text: &str) -> Result<Position, Fault> {
    let disc = one_of("pP").map(|disc| if disc == 'p' { "X" } else { "O" }.to_owned());
    let row = many1(alt((disc, count.map(|empties| "-".repeat(empties.min(10).into()))))).map(|runs| runs.concat());
    let parsed: IResult<_, _> = separated_pair(separated_list1(char('/'), row), space0, one_of("bw")).parse(text);
    let (_, (rows, turn)) = parsed.map_err(|_| Fault::syntax("a FEN board", text))?;
    Ok(format!("{} {turn}", rows.into_iter().rev().collect::<String>()).parse()?)
}

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let known = |value: &String| if value.is_empty() { "?".to_owned() } else { value.clone() };
    let result = record.result.map_or("*".to_owned(), |result| result_text(result, start.size()));
    let ending = ENDINGS.iter().find(|(ending, _)| record.result.is_some_and(|result| result.ending == *ending));
    let [black_clock, white_clock] = record.clocks.map(|clock| clock.map(clock_text));
    let shared = black_clock == white_clock;
    let tags = [
        ("Event", Some(known(&record.event))),
        ("Date", Some(known(&record.date))),
        ("Black", Some(known(&record.names[0]))),
        ("White", Some(known(&record.names[1]))),
        ("Result", Some(result.clone())),
        ("Termination", ending.map(|(_, name)| (*name).to_owned())),
        (if shared { "TimeControl" } else { "BlackTimeControl" }, black_clock),
        ("WhiteTimeControl", white_clock.filter(|_| !shared)),
        ("GivenMoves", (record.given > 0).then(|| record.given.to_string())),
        ("FEN", (*start != Position::default()).then(|| fen(start))),
    ];
    let tag_line = |(name, value): (&str, Option<String>)| Some(format!("[{name} \"{}\"]\n", escaped(&value?, '"')));
    let mut text: String = tags.into_iter().filter_map(tag_line).collect();
    let mut width = LINE_WIDTH;
    for word in move_words(record).chain([result]) {
        let fits = width + word.len() < LINE_WIDTH;
        width = word.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n"
}

/// Each move with its number and note, which stay on one line.
fn move_words(record: &Record) -> impl Iterator<Item = String> {
    let first_ply = 2 + record.game.start().turn() as usize;
    (first_ply..).zip(record.annotated()).map(move |(ply, (mover, played, note))| {
        let number = match mover {
            Color::Black => format!("{}. ", ply / 2),
            Color::White if ply == first_ply => "1... ".to_owned(),
            Color::White => String::new(),
        };
        let played = if played == Move::Pass { "--".to_owned() } else { played.to_string() };
        number + &played + &note_text(note)
    })
}

fn note_text(note: Note) -> String {
    let parts = [
        note.score.map(|score| format!("{:+.2}", score.discs())),
        note.depth.map(|depth| format!("/{depth}")),
        note.time.map(|time| format!(" {}s", in_seconds(time))),
    ];
    let text: String = parts.into_iter().flatten().collect();
    if text.is_empty() { text } else { format!(" {{{}}}", text.trim_start()) }
}

fn result_text(result: Outcome, size: Size) -> String {
    match (result.discs(size), result.winner) {
        (Some([black, white]), _) => format!("{black}-{white}"),
        (None, Some(Color::Black)) => "1-0".to_owned(),
        (None, Some(Color::White)) => "0-1".to_owned(),
        (None, None) => "1/2-1/2".to_owned(),
    }
}

fn clock_text(clock: Clock) -> String {
    let increment = if clock.increment.is_zero() { String::new() } else { format!("+{}", in_seconds(clock.increment)) };
    format!("{}{increment}", in_seconds(clock.remaining))
}

fn fen(position: &Position) -> String {
    let discs: Vec<_> = position.size().squares().map(|square| position.disc(square)).collect();
    let run_text = |run: &[Option<Color>]| match run[0] {
        Some(color) => ["p", "P"][color as usize].repeat(run.len()),
        None => run.len().to_string(),
    };
    let row_text = |row: &[Option<Color>]| row.chunk_by(|a, b| a == b).map(run_text).collect::<String>();
    let rows: Vec<_> = discs.chunks(position.size().side().into()).rev().map(row_text).collect();
    format!("{} {} - - 0 1", rows.join("/"), ["b", "w"][position.turn() as usize])
}
