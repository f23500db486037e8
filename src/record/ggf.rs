//! GGF, the format of the GGS server and of NBoard. The writer keeps to the tags that NBoard accepts.

use std::time::Duration;

use nom::Parser;
use nom::character::complete::{alpha0, char, usize as count};
use nom::combinator::{opt, rest};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::properties::{Tree, put};
use super::values::{self, duration, in_seconds, number, plain, seconds, whole};
use super::{Ending, Fault, Note, Outcome, Record};
use crate::clock::Clock;
use crate::rules::{Color, Game, Move, Position, Score, Size, move_token};

/// Whether a tree is GGF rather than SGF.
pub fn describes(tree: &Tree) -> bool {
    tree.get("BO").is_some() || tree.get("TY").is_some() || tree.get("GM").is_some_and(is_othello)
}

fn is_othello(game: &str) -> bool {
    game.eq_ignore_ascii_case("othello") || game.eq_ignore_ascii_case("reversi")
}

pub fn read(tree: &Tree) -> Result<Record, Fault> {
    let text = |name| plain(tree.get(name).unwrap_or_default());
    let start = read_start(tree)?;
    let komi = tree.get("KM").and_then(|komi| whole(number, komi)).unwrap_or(0.0);
    let mut record = Record {
        names: ["PB", "PW"].map(text),
        event: text("PC"),
        date: text("DT"),
        result: tree.get("RE").and_then(|result| read_result(result, komi, start.size())),
        clocks: ["TB", "TW"].map(|own| tree.get(own).or(tree.get("TI")).and_then(read_clock)),
        given: tree.get("CO").and_then(values::given_in).unwrap_or(0),
        ..Record::new(Game::new(start))
    };
    for (name, value) in &tree.properties {
        let mover = match name.as_str() {
            "B" => Color::Black,
            "W" => Color::White,
            _ => continue,
        };
        let (played, note) = read_move(value)?;
        record.replay(Some(mover), played, note)?;
    }
    Ok(record)
}

fn read_start(tree: &Tree) -> Result<Position, Fault> {
    if let Some(game) = tree.get("GM").filter(|game| !is_othello(game)) {
        return Err(Fault::Unsupported(format!("the game {game:?}")));
    }
    let kind = tree.get("TY").unwrap_or("8");
    let (before, side, after) = whole((alpha0, count, rest), kind).ok_or_else(|| Fault::syntax("a game type", kind))?;
    if [before, after].iter().any(|flags| flags.contains(['a', 'A'])) {
        return Err(Fault::Unsupported("anti-Othello".to_owned()));
    }
    let size = values::size(side)?;
    let Some(board) = tree.get("BO") else { return Ok(Position::start(size)) };
    let (side, squares) = whole((count, rest), board).ok_or_else(|| Fault::syntax("a size and a board", board))?;
    values::size(side)?;
    Ok(squares.parse()?)
}

/// `move/score/seconds`, where the last two may be empty or missing.
fn read_move(text: &str) -> Result<(Move, Note), Fault> {
    let remarks = (preceded(char('/'), opt(number)), opt(preceded(char('/'), opt(read_time))));
    let (played, remarks) = whole((move_token, opt(remarks)), text).ok_or_else(|| Fault::syntax("a move", text))?;
    let (score, time) = remarks.unwrap_or_default();
    Ok((played, Note { score: score.map(Score::from_f64), time: time.flatten(), depth: None }))
}

/// `[[hours:]minutes:]seconds`.
fn read_time(input: &str) -> nom::IResult<&str, Duration> {
    let total = |parts: Vec<Duration>| duration(parts.iter().fold(0.0, |total, part| total * 60.0 + in_seconds(*part)));
    separated_list1(char(':'), seconds).map(total).parse(input)
}

/// `main/increment/grace`. A count of moves may follow each time after a comma.
fn read_clock(text: &str) -> Option<Clock> {
    let mut times = text.split('/').map(|part| read_time(part.trim()).ok().map(|(_, time)| time));
    let remaining = times.next().flatten()?;
    Some(Clock { remaining, increment: times.next().flatten().unwrap_or_default() }).filter(|c| *c != Clock::default())
}

/// Black's margin less the komi, and a letter for the ending.
fn read_result(text: &str, komi: f64, size: Size) -> Option<Outcome> {
    let (margin, letter) = whole((number, opt(preceded(char(':'), alpha0))), text)?;
    let ending = match letter {
        Some("r" | "R") => Ending::Resignation,
        Some("t" | "T") => Ending::Time,
        _ => Ending::Normal,
    };
    // Edax writes -127 for an unfinished game.
    let margin = Some((margin + komi).round()).filter(|margin| margin.abs() <= f64::from(size.area()))?;
    Some(Outcome::from_margin(margin as i32, ending))
}

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let mut text = String::from("(;GM[Othello]");
    for (name, value) in
        [("PC", &record.event), ("DT", &record.date), ("PB", &record.names[0]), ("PW", &record.names[1])]
    {
        // GGF has no escapes, so what would end a value early must change.
        put(&mut text, name, &plain(value).replace('[', "(").replace(']', ")").replace('\\', "/"));
    }
    let [black, white] = record.clocks.map(|clock| clock.map(clock_text).unwrap_or_default());
    if black == white {
        put(&mut text, "TI", &black);
    } else {
        put(&mut text, "TB", &black);
        put(&mut text, "TW", &white);
    }
    put(&mut text, "TY", &start.size().to_string());
    put(&mut text, "RE", &record.result.and_then(|result| result_text(result, start.size())).unwrap_or("?".into()));
    put(&mut text, "CO", &values::given_comment(record.given));
    put(&mut text, "BO", &format!("{} {}", start.size(), start.to_string().replace('X', "*")));
    for (mover, played, note) in record.annotated() {
        put(&mut text, ["B", "W"][mover as usize], &move_text(played, note));
    }
    text + ";)"
}

pub fn leaves_out(record: &Record) -> [(super::Detail, bool); 1] {
    [(super::Detail::Tags, !record.tags.is_empty())]
}

fn clock_text(clock: Clock) -> String {
    let time = |time: Duration| {
        let fraction = if time.subsec_millis() == 0 { String::new() } else { format!(".{:03}", time.subsec_millis()) };
        format!("{:02}:{:02}{fraction}", time.as_secs() / 60, time.as_secs() % 60)
    };
    let increment = if clock.increment.is_zero() { String::new() } else { format!("/{}", time(clock.increment)) };
    time(clock.remaining) + &increment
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
