//! GGF, the format of the GGS server and of NBoard. The writer keeps to what NBoard accepts: its own tags, no
//! escapes, and clocks in whole seconds.

use std::time::Duration;

use nom::character::complete::{alpha0, char, u32 as digits, usize as count};
use nom::combinator::{opt, peek, rest};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::builder::Builder;
use super::header::Tags;
use super::properties::{Properties, put};
use super::values::{self, duration, in_seconds, number, paragraphs, plain, whole};
use super::{Detail, Ending, Fault, NodeId, Note, Outcome, Record};
use crate::clock::{Clock, Overtime};
use crate::rules::{Color, Move, Position, Score, Size, move_token};

/// GGF's names for tags. The ratings come last.
const TAGS: [(&str, &str); 6] =
    [("PC", "Event"), ("DT", "Date"), ("PB", "Black"), ("PW", "White"), ("RB", "BlackElo"), ("RW", "WhiteElo")];

/// Whether a text is GGF rather than SGF.
pub fn describes(game: &Properties) -> bool {
    let has_ggf_tags = game.get("BO").is_some() || game.get("TY").is_some();
    game.get("GM").is_some_and(is_othello) || has_ggf_tags && game.get("GM") != Some("2")
}

fn is_othello(game: &str) -> bool {
    game.eq_ignore_ascii_case("othello") || game.eq_ignore_ascii_case("reversi")
}

pub fn read(game: &Properties) -> Result<Record, Fault> {
    let start = read_start(game)?;
    let (mut builder, mut tags, mut given) = (Builder::new(start), Vec::new(), 0);
    for (name, value) in game.main_line().flatten() {
        match name.as_str() {
            "B" | "W" => {
                let (played, note) = read_move(value)?;
                let before = builder.latest();
                builder.play(Some(if name == "B" { Color::Black } else { Color::White }), played)?;
                if builder.latest() != before {
                    builder.node().into_iter().for_each(|node| node.note = note);
                }
            }
            "CO" => match values::given_in(value) {
                Some(count) => given = count,
                None => builder.node().into_iter().for_each(|node| node.add_comment(&paragraphs(value))),
            },
            "GM" | "TY" | "BO" | "RE" | "TI" | "TB" | "TW" => {}
            // NBoard writes a rating of zero for none.
            "RB" | "RW" if whole(number, value).is_none_or(|rating| rating == 0.0) => {}
            _ => tags.push((TAGS.iter().find(|tag| tag.0 == name).map_or(&name[..], |tag| tag.1).into(), plain(value))),
        }
    }
    let komi = game.get("KM").and_then(|komi| whole(number, komi)).unwrap_or(0.0);
    let controls = ["TB", "TW"].map(|own| game.get(own).or(game.get("TI")).and_then(read_clock));
    let mut record = Record {
        result: game.get("RE").and_then(|result| read_result(result, komi, start.size())),
        clocks: controls.map(|control| control.map(|(clock, _)| clock)),
        overtime: controls.map(|control| control.unwrap_or_default().1),
        given,
        ..builder.finish()
    };
    Tags(tags).apply(&mut record);
    Ok(record)
}

fn read_start(game: &Properties) -> Result<Position, Fault> {
    if let Some(name) = game.get("GM").filter(|name| !is_othello(name)) {
        return Err(Fault::Unsupported(format!("the game {name:?}")));
    }
    let kind = game.get("TY").unwrap_or("8");
    let (before, side, after) = whole((alpha0, count, rest), kind).ok_or_else(|| Fault::syntax("a game type", kind))?;
    if [before, after].iter().any(|flags| flags.contains(['a', 'A'])) {
        return Err(Fault::Unsupported("anti-Othello".to_owned()));
    }
    let size = values::size(side)?;
    let Some(board) = game.get("BO") else { return Ok(Position::start(size)) };
    let (side, squares) = whole((count, rest), board).ok_or_else(|| Fault::syntax("a size and a board", board))?;
    values::size(side)?;
    Ok(squares.parse()?)
}

/// `move/score/seconds`. Only the move must be there, and only the move must be readable.
fn read_move(text: &str) -> Result<(Move, Note), Fault> {
    let mut parts = text.split('/');
    let played =
        parts.next().and_then(|played| whole(move_token, played)).ok_or_else(|| Fault::syntax("a move", text))?;
    let score = parts.next().and_then(|score| whole(number, score)).map(Score::from_f64);
    Ok((played, Note { score, time: parts.next().and_then(|time| whole(read_time, time)), depth: None }))
}

/// `[[[days.]hours:]minutes:]seconds`. A point in the last number begins a fraction, as NBoard writes it and as
/// our own early files have it.
fn read_time(input: &str) -> IResult<&str, Duration> {
    let days = opt(terminated(digits, (char('.'), peek((digits, char(':'))))));
    let total = |(days, parts, seconds): (Option<u32>, Vec<u32>, f64)| {
        let days = f64::from(days.unwrap_or(0)) * 86_400.0;
        duration(days + parts.into_iter().fold(0.0, |total, part| (total + f64::from(part)) * 60.0) + seconds)
    };
    (days, many0(terminated(digits, char(':'))), number).map(total).parse(input)
}

/// `main/increment/grace`. A count of moves may follow each time after a comma.
fn read_clock(text: &str) -> Option<(Clock, Overtime)> {
    let mut times = text.split('/').map(|part| whole(read_time, part.split(',').next()?));
    let clock = Clock { remaining: times.next().flatten()?, increment: times.next().flatten().unwrap_or_default() };
    (clock != Clock::default()).then(|| (clock, times.next().flatten().map_or(Overtime::None, Overtime::Grace)))
}

/// Black's margin less the komi, and a letter for the ending.
fn read_result(text: &str, komi: f64, size: Size) -> Option<Outcome> {
    let (margin, letter) = whole((number, opt(preceded(char(':'), alpha0))), text)?;
    let ending = match letter {
        Some("r" | "R") => Ending::Resignation,
        Some("t" | "T") => Ending::Time,
        Some("l" | "L") => return None, // Adjourned.
        _ => Ending::Normal,
    };
    // Edax writes -127 for an unfinished game.
    let margin = Some((margin + komi).round()).filter(|margin| margin.abs() <= f64::from(size.area()))?;
    Some(Outcome::from_margin(margin as i32, ending))
}

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let mut text = String::from("(;GM[Othello]");
    let texts = [&record.event, &record.date, &record.names[0], &record.names[1]].map(|text| bracketless(text));
    let ratings = [TAGS[4].1, TAGS[5].1].map(|name| record.tag(name).filter(|it| is_rating(it)).unwrap_or("").into());
    for ((name, _), value) in TAGS.into_iter().zip(texts.into_iter().chain(ratings)) {
        put(&mut text, name, &value);
    }
    let [black, white] = [0, 1].map(|side| record.clocks[side].map(|clock| clock_text(clock, record.overtime[side])));
    if black == white {
        put(&mut text, "TI", &black.unwrap_or_default());
    } else {
        put(&mut text, "TB", &black.unwrap_or_default());
        put(&mut text, "TW", &white.unwrap_or_default());
    }
    put(&mut text, "TY", &start.size().to_string());
    put(&mut text, "RE", &record.outcome().and_then(|result| result_text(result, start.size())).unwrap_or("?".into()));
    put(&mut text, "CO", &values::given_comment(record.given));
    put(&mut text, "CO", &bracketless(first_comment(record)));
    put(&mut text, "BO", &format!("{} {}", start.size(), start.to_string().replace('X', "*")));
    for (mover, played, note) in record.annotated() {
        put(&mut text, ["B", "W"][mover as usize], &move_text(played, note));
    }
    text + ";)"
}

/// The details that only GGF's own limits decide, each with whether this record loses it.
pub fn leaves_out(record: &Record) -> [(Detail, bool); 6] {
    let (result, size) = (record.outcome(), record.game.start().size());
    let is_fraction = |time: Duration| time.subsec_millis() != 0;
    let is_kept = |(name, value): &(String, String)| TAGS[4..].iter().any(|tag| tag.1 == name) && is_rating(value);
    let mut texts =
        record.names.iter().chain([&record.event, &record.date]).map(String::as_str).chain([first_comment(record)]);
    [
        (
            Detail::ClockFractions,
            record.clocks.iter().flatten().any(|it| is_fraction(it.remaining) || is_fraction(it.increment)),
        ),
        (Detail::Overtime, record.overtime.iter().any(|overtime| matches!(overtime, Overtime::Periods { .. }))),
        (Detail::Brackets, texts.any(|text| text.contains(['[', ']']))),
        (Detail::Result, result.is_some_and(|result| result_text(result, size).is_none())),
        (
            Detail::Ending,
            result.is_some_and(|it| ![Ending::Normal, Ending::Time, Ending::Resignation].contains(&it.ending)),
        ),
        (Detail::Tags, !record.tags.iter().all(is_kept)),
    ]
}

fn first_comment(record: &Record) -> &str {
    record.annotations.0.as_ref().map_or("", |tree| &tree[NodeId::START].comment)
}

fn is_rating(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// With no escapes, what would end a value early must change.
fn bracketless(text: &str) -> String {
    plain(text).replace('[', "(").replace(']', ")")
}

/// Times are rounded down, so that no engine plans on time that it does not have; but zero would mean no clock.
fn clock_text(clock: Clock, overtime: Overtime) -> String {
    let time = |seconds: u64| format!("{:02}:{:02}", seconds / 60, seconds % 60);
    let increment = Some(clock.increment.as_secs()).filter(|&seconds| seconds > 0).map(time).unwrap_or_default();
    let grace = if let Overtime::Grace(grace) = overtime { time(grace.as_secs()) } else { String::new() };
    format!("{}/{increment}/{grace}", time(clock.remaining.as_secs().max(1))).trim_end_matches('/').to_owned()
}

fn result_text(result: Outcome, size: Size) -> Option<String> {
    let letter = match result.ending {
        Ending::Normal => "",
        Ending::Time => ":t",
        _ => ":r",
    };
    // A game that was given up costs the whole board.
    let lead = result.lead.or((result.ending != Ending::Normal).then_some(size.area()));
    Some(format!("{:+}.000{letter}", Outcome { lead, ..result }.black_margin()?))
}

fn move_text(played: Move, note: Note) -> String {
    let played = played.square().map_or("PA".to_owned(), |square| square.to_string().to_uppercase());
    let score = note.score.map(|score| format!("{:.2}", score.discs()));
    match (score, note.time) {
        (None, None) => played,
        (Some(score), None) => format!("{played}/{score}"),
        (score, Some(time)) => format!("{played}/{}/{}", score.unwrap_or_default(), in_seconds(time)),
    }
}
