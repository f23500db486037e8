//! Games in JSON: Othello Quest's, Egaroucid's, and any object that has its moves under a plain name.

use serde_json::Value;

use super::builder::Builder;
use super::header::Tags;
use super::lines::Lines;
use super::movetext::Movetext;
use super::values::{duration, paragraphs, plain};
use super::{Ending, Fault, Outcome, Record};
use crate::rules::{Color, Move, Position, Size, Square};

/// Where each tag may be found.
const TAGS: [(&str, &[&str]); 5] = [
    ("Black", &["/black_player", "/players/0/name", "/black"]),
    ("White", &["/white_player", "/players/1/name", "/white"]),
    ("Date", &["/date", "/created"]),
    ("Event", &["/event"]),
    ("Termination", &["/termination"]),
];

/// Whether a trimmed line begins an object or a list of them.
pub fn starts(line: &str) -> bool {
    let inner = line.strip_prefix('[').map_or(line, str::trim_start);
    inner.is_empty()
        || inner.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'))
}

/// Reads the value that begins on the next line: one game or a list of them.
pub fn read(lines: &mut Lines, size: Size) -> Vec<Result<Record, Fault>> {
    match gather(lines).and_then(|text| serde_json::from_str::<Value>(&text).map_err(Fault::Json)) {
        Err(fault) => vec![Err(fault)],
        Ok(value) => {
            let mut wrapped = ["games", "game", "data"].iter().filter_map(|name| value.get(name));
            let value = wrapped.find(|inner| inner.is_object() || inner.is_array()).unwrap_or(&value);
            match value.as_array().filter(|games| !games.is_empty()) {
                Some(games) => games.iter().map(|game| read_game(game, size)).collect(),
                None => vec![read_game(value, size)],
            }
        }
    }
}

/// Takes lines until the brackets that they open are closed.
fn gather(lines: &mut Lines) -> Result<String, Fault> {
    let (mut text, mut depth) = (String::new(), 0_isize);
    while text.is_empty() || depth > 0 {
        let line = lines.take()?.ok_or(Fault::Truncated)?;
        let unescaped = line.replace(r"\\", "").replace("\\\"", "");
        for code in unescaped.split('"').step_by(2) {
            depth += code.matches(['{', '[']).count() as isize - code.matches(['}', ']']).count() as isize;
        }
        lines.append(&mut text, &line)?;
    }
    Ok(text)
}

fn text<'a>(value: &'a Value, paths: &[&str]) -> Option<&'a str> {
    paths.iter().find_map(|path| value.pointer(path)?.as_str())
}

/// A number, which may be in quotes.
fn amount(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// The same for a number whose every bit counts.
fn integer(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

fn read_game(game: &Value, size: Size) -> Result<Record, Fault> {
    let mut record = match ["/position/moves", "/moves", "/transcript", "/kifu"].iter().find_map(|at| game.pointer(at))
    {
        Some(moves) => read_moves(game, moves, size)?,
        None => read_boards(game)?,
    };
    let discs = ["black_discs", "white_discs"].map(|name| u8::try_from(integer(&game[name])?).ok());
    if let [Some(black), Some(white)] = discs {
        record.result = Some(Outcome::from_margin(i32::from(black) - i32::from(white), Ending::Normal));
    }
    let tags = TAGS.iter().filter_map(|(name, paths)| Some(((*name).to_owned(), plain(text(game, paths)?))));
    Tags(tags.filter(|(_, value)| value != "normal").collect()).apply(&mut record);
    Ok(record)
}

/// Moves as one text or as a list. Othello Quest's are `{"m": move, "t": milliseconds}`, and an `s` tells how the
/// game ended for the side to move.
fn read_moves(game: &Value, moves: &Value, size: Size) -> Result<Record, Fault> {
    let start = text(game, &["/start"]).map_or(Ok(Position::start(size)), str::parse)?;
    let Some(moves) = moves.as_array() else {
        return Movetext::parse(moves.as_str().ok_or(Fault::NoMoves)?)?.record(start);
    };
    let mut builder = Builder::new(start);
    let opening: Vec<_> = Movetext::parse(text(game, &["/position/startPos"]).unwrap_or(""))?.moves().collect();
    opening.iter().try_for_each(|&played| builder.play(None, played))?;
    for entry in moves {
        if let Some(word) = text(entry, &["", "/m", "/move"]) {
            let before = builder.latest();
            let played = if word == "-" { Ok(Move::Pass) } else { word.parse() };
            builder.play(None, played.map_err(|_| Fault::syntax("a move", word))?)?;
            if builder.latest() != before {
                builder
                    .node()
                    .into_iter()
                    .for_each(|node| node.note.time = amount(&entry["t"]).map(|millis| duration(millis / 1e3)));
            }
        } else if entry.get("s").is_none() {
            return Err(Fault::syntax("a move", &entry.to_string()));
        }
        if let Some((status, node)) = entry["s"].as_str().zip(builder.node()) {
            node.result = read_status(status, node.position().turn());
        }
    }
    Ok(Record { given: opening.len(), ..builder.finish() })
}

fn read_status(status: &str, turn: Color) -> Option<Outcome> {
    let (verdict, cause) = status.split_once(':')?;
    let winner = [("WIN", turn), ("LOSE", !turn)].into_iter().find(|(word, _)| *word == verdict)?.1;
    let ending = match cause {
        "RESIGN" => Ending::Resignation,
        "TIMEUP" => Ending::Time,
        _ => Ending::Forfeit,
    };
    Some(Outcome { winner: Some(winner), lead: None, ending })
}

/// Egaroucid's positions, each under its count of discs: two bitboards with `a1` in the highest bit, the side to
/// move, and as `policy` the bit of the move that led there.
fn read_boards(game: &Value) -> Result<Record, Fault> {
    let size = Size::Eight;
    let position = |entry: &Value| {
        let [own, other] = [integer(&entry["board_player"])?, integer(&entry["board_opponent"])?];
        let turn = *Color::ALL.get(usize::try_from(integer(&entry["player"])?).ok()?)?;
        let disc = |bit: u32| [(own, turn), (other, !turn)].into_iter().find(|it| it.0 >> bit & 1 == 1).map(|it| it.1);
        Some(Position::from_squares(&(0..size.area()).rev().map(disc).collect::<Vec<_>>(), turn))
    };
    let mut entries = (4..=size.area()).filter_map(|discs| game.get(discs.to_string()));
    let mut builder = Builder::new(entries.next().and_then(position).ok_or(Fault::NoMoves)??);
    builder.node().into_iter().for_each(|start| start.comment = paragraphs(text(game, &["/memo"]).unwrap_or("")));
    for entry in entries {
        let bit = integer(&entry["policy"]).filter(|&bit| bit < size.area().into());
        let bit = bit.ok_or_else(|| Fault::syntax("a policy from 0 to 63", &entry["policy"].to_string()))?;
        builder.play(None, Square::from_index(size.area() - 1 - bit as u32, size).into())?;
    }
    Ok(builder.finish())
}
