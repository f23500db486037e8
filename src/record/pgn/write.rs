//! Writes PGN in its export form: the seven standard tags first, and lines of at most 80 characters where comments
//! allow.

use std::fmt::Write;

use super::date;
use crate::record::header::{self, Tags};
use crate::record::values::{escaped, plain};
use crate::record::{NodeId, Note, Record, Tree, comment, fen};
use crate::rules::{Color, Move, Position};

const LINE_WIDTH: usize = 80;

pub fn write(record: &Record) -> String {
    let (tree, result) = (record.tree(), record.outcome());
    let result = result.map_or("*".to_owned(), |result| result.text(record.game.start().size()));
    let mut writer = Writer { text: heading(record, &result), width: LINE_WIDTH, tree: &tree };
    writer.put_annotations(NodeId::START);
    writer.put_after(NodeId::START, 2 + record.game.start().turn() as usize, true);
    writer.put(&result);
    writer.text + "\n"
}

fn heading(record: &Record, result: &str) -> String {
    let (start, standard_date) = (record.game.start(), date::standard(&record.date));
    let mut own = header::of(record);
    if date::known(&standard_date) != record.date {
        own.push((date::SPELLED.to_owned(), record.date.clone()));
    }
    if *start != Position::default() {
        own.extend([("SetUp".to_owned(), "1".to_owned()), ("FEN".to_owned(), fen::write(start))]);
    }
    let others = header::others(record, &own).into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case("FEN"));
    let mut tags = Tags(own.into_iter().chain(others).collect());
    let roster =
        ["Event", "Site", "Date", "Round", "Black", "White", "Result"].map(|name| match (name, tags.take(name)) {
            ("Date", _) => (name.to_owned(), standard_date.clone()),
            ("Result", _) => (name.to_owned(), result.to_owned()),
            (_, value) => (name.to_owned(), value.unwrap_or("?".to_owned())),
        });
    // A curly quote ends a value too, for the sake of text that went through a word processor.
    let line = |(name, value): (String, String)| {
        format!("[{name} \"{}\"]\n", escaped(&plain(&value), '"').replace("”]", "\\”]").replace("” ", "\\” "))
    };
    roster.into_iter().chain(tags.0).map(line).collect()
}

struct Writer<'a> {
    text: String,
    /// The length of the last line.
    width: usize,
    tree: &'a Tree,
}

impl Writer<'_> {
    /// Writes all that follows a node, from this ply on. It calls itself no deeper than a game is long.
    fn put_after(&mut self, mut id: NodeId, mut ply: usize, mut needs_number: bool) {
        let tree = self.tree;
        while let Some(next) = tree.children(id).next().filter(|_| id != tree.end()) {
            self.put_move("", next, ply, needs_number);
            self.put_annotations(next);
            tree.children(id).skip(1).for_each(|other| self.put_variation("(", other, ply));
            (id, ply, needs_number) = (next, ply + 1, tree.children(id).nth(1).is_some());
        }
        // A variation replaces the move before it, so one that goes on from the end repeats the last move.
        for later in tree.children(id) {
            if id != NodeId::START {
                self.put_move("(", id, ply - 1, true);
            }
            self.put_variation(if id == NodeId::START { "(" } else { "" }, later, ply);
        }
    }

    fn put_variation(&mut self, opener: &str, first: NodeId, ply: usize) {
        self.put_move(opener, first, ply, !opener.is_empty());
        self.put_annotations(first);
        self.put_after(first, ply + 1, false);
        self.text.push(')');
        self.width += 1;
    }

    fn put_move(&mut self, opener: &str, id: NodeId, ply: usize, needs_number: bool) {
        let node = &self.tree[id];
        let mut word = String::from(opener);
        let _infallible = match !node.position().turn() {
            Color::Black => write!(word, "{}. ", ply / 2),
            Color::White if needs_number => write!(word, "{}... ", ply / 2),
            Color::White => Ok(()),
        };
        let _infallible = match node.played().and_then(Move::square) {
            Some(square) => write!(word, "{square}"),
            None => write!(word, "--"),
        };
        self.put(&word);
    }

    fn put_annotations(&mut self, id: NodeId) {
        let node = &self.tree[id];
        if node.note != Note::default() || node.is_annotated() {
            comment::words(node, id == self.tree.end()).for_each(|word| self.put(&word));
        }
    }

    fn put(&mut self, word: &str) {
        let fits = self.width + word.len() < LINE_WIDTH;
        self.width = word.len() + if fits { self.width + 1 } else { 0 };
        self.text.extend([if fits { " " } else { "\n" }, word]);
    }
}
