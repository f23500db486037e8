//! Reads SGF. The properties of a node may stand in any order, so each node is taken whole: its set-up first, then
//! its move, then what is said about that move.

use nom::character::complete::{u32 as depth, usize as count};

use super::grid::Grid;
use super::{FRAME, MARKS, MOVE, Readings, SET_UP, TAGS, TIME_LEFT, for_black, mover, read_result, side};
use crate::record::builder::Builder;
use crate::record::header::{self, Tag, Tags};
use crate::record::properties::{Item, Properties, Property};
use crate::record::values::{self, in_seconds, number, paragraphs, plain, seconds, unescaped, whole};
use crate::record::{Fault, Mark, NodeId, Outcome, Record};
use crate::rules::{Color, Position, Score, Size};

pub fn read(game: &Properties) -> Result<Record, Fault> {
    if let Some(kind) = game.get("GM").filter(|&kind| kind != "2") {
        return Err(Fault::Unsupported(format!("SGF game type {kind:?} (Othello is 2)")));
    }
    let side = game.get("SZ").unwrap_or("8");
    let size = values::size(whole(count, side).ok_or_else(|| Fault::syntax("a board size", side))?)?;
    let grid = find_grid(game, size);
    let heading = read_heading(game, grid)?;
    let mut reader =
        MoveReader { grid, builder: Builder::new(read_start(game, grid)?), readings: Readings::new(heading.clocks) };
    let mut is_root = true;
    for item in &game.items {
        match item {
            Item::Open => reader.builder.open_continuation(),
            Item::Close => reader.builder.close(),
            Item::Node(node) => reader.read(node, std::mem::take(&mut is_root))?,
        }
    }
    let Record { game, notes, annotations, warnings, .. } = reader.builder.finish();
    Ok(Record { game, notes, annotations, warnings, ..heading })
}

/// No first move is legal both plain and mirrored, so it tells which is meant.
fn find_grid(game: &Properties, size: Size) -> Grid {
    let (plain, mirrored) = (Grid { size, mirrored: false }, Grid { size, mirrored: true });
    let first_move = game.main_line().flatten().find(|(name, _)| side(MOVE, name).is_some());
    let opens = |grid: Grid| {
        let played = first_move.and_then(|(_, text)| grid.played(text).ok());
        let start = read_start(game, grid).ok().filter(|start| *start == Position::start(size));
        start.zip(played).is_some_and(|(start, played)| start.play(played).is_ok())
    };
    let set_up_by_the_standard = game.get("GM").is_some() && SET_UP.iter().any(|name| game.get(name).is_some());
    if !set_up_by_the_standard && !opens(plain) && opens(mirrored) { mirrored } else { plain }
}

fn is_set_up(name: &str) -> bool {
    SET_UP.contains(&name) || name == "AE"
}

/// The usual start, changed by the set-up properties up to the node of the first move.
fn read_start(game: &Properties, grid: Grid) -> Result<Position, Fault> {
    let usual = Position::start(grid.size);
    let mut discs: Vec<_> = grid.size.squares().map(|square| usual.disc(square)).collect();
    let (mut stated_turn, mut first_mover) = (None, None);
    for node in game.main_line() {
        for (name, text) in node {
            if is_set_up(name) {
                for index in grid.squares(text)?.filter_map(|square| square.index(grid.size)) {
                    discs[index as usize] = side(SET_UP, name);
                }
            } else if name == "PL" {
                stated_turn = text.trim().get(..1).and_then(|letter| side(MOVE, letter).or(side(["1", "2"], letter)));
            }
            first_mover = first_mover.or(side(MOVE, name));
        }
        if first_mover.is_some() {
            break;
        }
    }
    let start = Position::from_squares(&discs, Color::Black)?;
    let implied_turn = first_mover.filter(|_| start != usual);
    Ok(start.with_turn(stated_turn.or(implied_turn).unwrap_or(Color::Black)))
}

/// Whether a property is about one move or one position, and has a meaning here.
pub fn is_annotation(name: &str) -> bool {
    ["B", "W", "C", "V", "TIME", "DEPTH", "RESULT"].contains(&name) || MARKS.iter().any(|mark| mark.0 == name)
}

/// A property that is only kept.
fn kept((name, value): &Property, grid: Grid) -> Tag {
    let value = plain(&unescaped(value));
    match value.split_once(':') {
        Some((own_name, value)) if name == "TAG" => (own_name.to_owned(), value.to_owned()),
        _ => (name.clone(), grid.unmirrored(name, value)),
    }
}

/// A record of all but the moves: the root's properties, and the standard's game information wherever it stands.
fn read_heading(game: &Properties, grid: Grid) -> Result<Record, Fault> {
    let mut record = Record { result: game.get("RE").and_then(read_result), ..Record::default() };
    let increment = game.get("OT").and_then(|overtime| header::seconds_of("fischer", overtime));
    let main_time = game.get("TM").and_then(|time| whole(seconds, time)).filter(|time| !time.is_zero());
    let mut tags = Tags(Vec::new());
    for (place, node) in game.main_line().enumerate() {
        let is_move = node.iter().any(|(name, _)| MOVE.contains(&name.as_str()));
        for property @ (name, value) in node {
            match (name.as_str(), TAGS.iter().find(|tag| tag.0 == name)) {
                ("OT", _) if increment.is_some() => {}
                ("GC", _) if values::given_in(value).is_some() => record.given = values::given_in(value).unwrap_or(0),
                (_, Some((_, tag))) => tags.0.push(((*tag).to_owned(), plain(&unescaped(value)))),
                (name, _) if place > 0 || is_annotation(name) || FRAME.contains(&name) => {}
                (name, _) if is_move && TIME_LEFT.contains(&name) => {}
                _ => tags.0.push(kept(property, grid)),
            }
        }
    }
    if let Some(time) = main_time {
        tags.0.push((
            header::CLOCK[0].to_owned(),
            format!("{}+{}", in_seconds(time), in_seconds(increment.unwrap_or_default())),
        ));
    }
    tags.check_rules()?;
    tags.apply(&mut record);
    Ok(record)
}

struct MoveReader {
    grid: Grid,
    builder: Builder,
    readings: Readings,
}

impl MoveReader {
    fn read(&mut self, node: &[Property], is_root: bool) -> Result<(), Fault> {
        let before = self.builder.latest();
        let is_start = before == Some(NodeId::START) && self.builder.is_main();
        if !is_start && node.iter().any(|(name, _)| is_set_up(name)) {
            self.builder.fail(Fault::Unsupported("changing the board after the first move".to_owned()))?;
        }
        let mut is_late_pass = false;
        for (mover, text) in node.iter().filter_map(|(name, text)| Some((side(MOVE, name)?, text))) {
            match self.grid.played(text) {
                Ok(played) => self.builder.play(Some(mover), played)?,
                Err(fault) => self.builder.fail(fault)?,
            }
            is_late_pass = self.builder.latest() == before;
        }
        // A pass after the end is no move, and its score and time are not those of the last one.
        node.iter().filter(|(name, _)| !is_late_pass || name == "C").for_each(|it| self.annotate(it, is_root));
        Ok(())
    }

    fn annotate(&mut self, property @ (name, value): &Property, is_root: bool) {
        let Some(id) = self.builder.latest().filter(|_| !MOVE.contains(&name.as_str())) else { return };
        let (tree, grid) = (self.builder.tree(), self.grid);
        let mover = mover(tree, id);
        let left = Some(value).filter(|_| name == TIME_LEFT[mover as usize]).and_then(|left| whole(seconds, left));
        let spent = left.and_then(|left| self.readings.take_down(tree, id, left));
        let Some(node) = self.builder.node() else { return };
        let is_move = node.played().is_some();
        match name.as_str() {
            "C" => node.add_comment(&paragraphs(&unescaped(value))),
            "RESULT" => node.result = Outcome::from_words(value),
            "V" if is_move => node.note.score = whole(number, value).map(|it| for_black(mover, Score::from_f64(it))),
            "TIME" if is_move => node.note.time = whole(seconds, value),
            "DEPTH" if is_move => node.note.depth = whole(depth, value),
            "TE" | "BM" | "IT" | "DO" if is_move => {
                let exact = MARKS.iter().position(|&mark| mark == (name, value.trim()));
                node.mark = exact.or(MARKS.iter().position(|mark| mark.0 == name)).map(|place| Mark::ALL[place]);
            }
            _ if spent.is_some() => node.note.time = node.note.time.or(spent),
            name if is_root && !is_annotation(name)
                || FRAME.contains(&name)
                || TAGS.iter().any(|tag| tag.0 == name) => {}
            _ => node.properties.push(kept(property, grid)),
        }
    }
}
