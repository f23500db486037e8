//! Writes SGF as Quarry does, with the standard's squares and no passes but those that something is said about.

use super::grid::{letters, point};
use super::read::is_annotation;
use super::{FRAME, MARKS, MOVE, Readings, SET_UP, TAGS, TIME_LEFT, for_black, mover, read_result, result_text};
use crate::record::header::{self, Tags};
use crate::record::properties::put;
use crate::record::values::{escaped, in_seconds, paragraphs, plain};
use crate::record::{Node, NodeId, Note, Record, Tree};
use crate::rules::{Color, Move, Position};

const MOVES_IN_A_LINE: usize = 10;

pub fn write(record: &Record) -> String {
    let (start, tree) = (record.game.start(), record.tree());
    let mut text = format!("(;GM[2]FF[4]CA[UTF-8]SZ[{}]", start.size());
    put_heading(&mut text, record);
    if *start != Position::start(start.size()) {
        put_start(&mut text, start);
    }
    let mut writer = Writer { text, tree: &tree, readings: Readings::new(record.clocks), moves_in_line: 0 };
    writer.put_annotations(NodeId::START);
    writer.put_after(NodeId::START);
    writer.text + ")"
}

fn put_heading(text: &mut String, record: &Record) {
    let mut own = Tags(header::of(record));
    let others = header::others(record, &own.0);
    if let Some(result) = record.outcome() {
        put(text, "RE", &result_text(result));
        if read_result(&result_text(result)) == Some(result) {
            own.take("Result");
            own.take("Termination");
        }
    }
    // The standard has one time control for both sides, and one method of overtime.
    let mut has_overtime = false;
    if let Some(clock) = record.clocks[0].filter(|clock| !clock.remaining.is_zero())
        && own.take(header::CLOCK[0]).is_some()
    {
        put(text, "TM", &in_seconds(clock.remaining).to_string());
        has_overtime = !clock.increment.is_zero();
        if has_overtime {
            put(text, "OT", &format!("{} fischer", in_seconds(clock.increment)));
        }
    }
    let standard = |name: &str| TAGS.iter().find(|tag| tag.1 == name && !(has_overtime && tag.0 == "OT"));
    let tags = own.0.iter().chain(&others);
    put_kept(
        text,
        tags.map(|(name, value)| standard(name).map_or_else(|| kept(name, value), |tag| (tag.0, plain(value)))),
    );
}

/// A name and value that mean nothing to us: as they are if that reads back the same, and else in a `TAG`.
fn kept<'a>(name: &'a str, value: &str) -> (&'a str, String) {
    let has_meaning = is_annotation(name) || FRAME.contains(&name) || TAGS.iter().any(|tag| tag.0 == name);
    let is_free =
        !has_meaning && name != "TAG" && !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_free { (name, plain(value)) } else { ("TAG", format!("{}:{}", header::tag_name(name), plain(value))) }
}

/// Values that follow each other under one name make a list.
fn put_kept<'a>(text: &mut String, properties: impl Iterator<Item = (&'a str, String)>) {
    let mut previous = "";
    for (name, value) in properties {
        text.extend([if name == previous { "" } else { name }, "[", &escaped(&value, ']'), "]"]);
        previous = name;
    }
}

fn put_start(text: &mut String, start: &Position) {
    for color in Color::ALL {
        let discs = start.size().squares().filter(|&square| start.disc(square) == Some(color));
        put(text, SET_UP[color as usize], &discs.map(point).collect::<Vec<_>>().join("]["));
    }
    put(text, "PL", MOVE[start.turn() as usize]);
}

struct Writer<'a> {
    text: String,
    tree: &'a Tree,
    readings: Readings,
    moves_in_line: usize,
}

impl Writer<'_> {
    /// Writes all that follows a node. It calls itself once for each fork on a line, so no deeper than a game is long.
    fn put_after(&mut self, mut id: NodeId) {
        let tree = self.tree;
        while let Some(only) = tree.children(id).next().filter(|_| id != tree.end() && tree.children(id).count() == 1) {
            id = only;
            self.put_move(id);
        }
        // The first variation is the main line, so an empty one keeps later moves out of the game.
        if id == tree.end() && tree.children(id).next().is_some() {
            self.text.push_str("\n(;)");
        }
        for child in tree.children(id) {
            self.text.push_str("\n(");
            self.moves_in_line = 1;
            self.put_move(child);
            self.put_after(child);
            self.text.push(')');
        }
    }

    fn put_move(&mut self, id: NodeId) {
        let (tree, mover) = (self.tree, mover(self.tree, id));
        let Node { note, mark, .. } = tree[id];
        let square = tree[id].played().and_then(Move::square);
        let is_implied = square.is_none() && id != tree.end() && tree.children(id).next().is_some();
        let is_bare = note == Note::default() && !tree[id].is_annotated();
        if is_implied && is_bare && !self.text.ends_with('(') {
            return;
        }
        let gap = if self.moves_in_line.is_multiple_of(MOVES_IN_A_LINE) { "\n;" } else { ";" };
        self.moves_in_line += 1;
        let text = &mut self.text;
        text.extend([gap, MOVE[mover as usize], "["]);
        text.extend(square.into_iter().flat_map(letters).chain([']']));
        if is_bare {
            return;
        }
        if let Some(time) = note.time {
            let spent = self.readings.before(tree, id).and_then(|mut clock| {
                clock.charge(time);
                put(text, TIME_LEFT[mover as usize], &in_seconds(clock.remaining).to_string());
                self.readings.take_down(tree, id, clock.remaining)
            });
            if spent != Some(time) {
                put(text, "TIME", &in_seconds(time).to_string());
            }
        }
        put(text, "V", &note.score.map(|score| for_black(mover, score).to_string()).unwrap_or_default());
        put(text, "DEPTH", &note.depth.map(|depth| depth.to_string()).unwrap_or_default());
        if let Some((name, value)) = mark.map(|mark| MARKS[mark as usize]) {
            text.extend([name, "[", value, "]"]);
        }
        self.put_annotations(id);
    }

    fn put_annotations(&mut self, id: NodeId) {
        let node = &self.tree[id];
        // A line of a comment must not look like the start of the next game.
        put(&mut self.text, "C", &escaped(&paragraphs(&node.comment), ']').replace("(;", r"(\;"));
        if let Some(result) = node.result.filter(|_| id != self.tree.end()) {
            put(&mut self.text, "RESULT", &result.words(node.position().size()));
        }
        // In the root they would be the game's tags.
        if id == NodeId::START && !node.properties.is_empty() {
            self.text.push(';');
        }
        put_kept(&mut self.text, node.properties.iter().map(|(name, value)| kept(name, value)));
    }
}
