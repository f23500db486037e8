//! `Key: value` lines above or below a game, as Sensei saves them.

use super::as_typed;
use super::moves::MoveLine;
use crate::record::header::{Tags, tag_name};
use crate::record::values::plain;
use crate::record::{NodeId, Record};

/// Stands for the tag of free text, which becomes the game's first comment.
const NOTES: &str = "Notes";

/// The tag that a key stands for, where we know it.
fn known(key: &str) -> Option<&'static str> {
    Some(match key.split('(').next()?.to_lowercase().replace([' ', '_'], "").as_str() {
        "black" | "blackplayer" | "blackname" | "黒" => "Black",
        "white" | "whiteplayer" | "whitename" | "白" => "White",
        "event" | "tournament" => "Event",
        "date" | "year" => "Date",
        "result" | "score" => "Result",
        "blackdisks" | "blackdiscs" => "BlackDiscs",
        "whitedisks" | "whitediscs" => "WhiteDiscs",
        "notes" | "note" | "comment" | "comments" | "memo" => NOTES,
        _ => return None,
    })
}

/// The key and the value of a line that is not moves after a label.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '：']).map(|(key, value)| (key.trim(), value.trim()))?;
    let is_key = key.starts_with(char::is_alphabetic)
        && key.split(' ').count() <= 3
        && key.chars().all(|letter| letter.is_alphanumeric() || " _-.()".contains(letter))
        && !value.starts_with("//");
    let is_one_move = key.to_lowercase().ends_with(" move");
    (is_key && (known(key).is_some() || is_one_move || MoveLine::find(&as_typed(line)).is_none()))
        .then_some((key, value))
}

/// Whether the lines after this one may be more of its value.
pub fn is_notes(line: &str) -> bool {
    split(line).is_some_and(|(key, _)| known(key) == Some(NOTES))
}

/// Adds what these lines say to a record. One that has no key is a note.
pub fn apply(lines: &[String], record: &mut Record) {
    let (mut tags, mut notes) = (Tags(Vec::new()), Vec::new());
    for (key, value) in lines.iter().map(|line| split(line).unwrap_or((NOTES, line))).filter(|it| !it.1.is_empty()) {
        let capitalised = |word: &str| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
        };
        match known(key).map_or_else(|| tag_name(&key.split(' ').map(capitalised).collect::<String>()), str::to_owned) {
            name if name == NOTES => notes.push(plain(value)),
            name if name.is_empty() => notes.push(plain(&format!("{key}: {value}"))),
            name if name == "Result" => tags.0.push((name, plain(&value.replace(" - ", "-")))),
            name => tags.0.push((name, plain(value))),
        }
    }
    let discs = ["BlackDiscs", "WhiteDiscs"].map(|name| tags.take_as(name, |count| count.parse::<u8>().ok()));
    if let [Some(black), Some(white)] = discs {
        tags.0.push(("Result".to_owned(), format!("{black}-{white}")));
    }
    tags.apply(record);
    if !notes.is_empty() {
        let mut tree = record.tree();
        tree[NodeId::START].add_comment(&notes.join("\n"));
        record.set_moves(tree);
    }
}
