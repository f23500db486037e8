//! Diagrams for print and for the web: a position, or a game with each move's number on its disc.
//!
//! A diagram is black on white, as in Othello's books, and needs no font or style from outside.

use std::fmt::Write;
use std::ops::RangeInclusive;

use html_escape::encode_text;

use crate::record::Record;
use crate::rules::{Color, Position, Size, Square};

/// The side of a square, the room around the board, and the room for a caption.
const CELL: u32 = 40;
const MARGIN: u32 = 28;
const CAPTION: u32 = 20;
/// About how wide a letter of the caption is.
const LETTER: u32 = 8;

/// A position, with a dot on the last move and a caption that says whose turn it is.
pub fn position(position: &Position, last: Option<Square>) -> String {
    let discs = Color::ALL.map(|color| position.official_discs(color));
    let caption = match position.turn() {
        _ if position.is_over() => format!("{}-{}", discs[0], discs[1]),
        turn if position.must_pass() => format!("{turn} must pass"),
        turn => format!("{turn} to move"),
    };
    let mut drawing = Drawing::new(position, &caption);
    if let Some((square, color)) = last.and_then(|square| Some((square, position.disc(square)?))) {
        drawing.circle(square, 4, !color);
    }
    drawing.finish()
}

/// The board before the first of some moves, and each of them as a numbered disc of its player's colour. Moves count
/// from one, and passes do not count.
pub fn game(record: &Record, moves: RangeInclusive<usize>) -> String {
    let placed = record.game.turns().filter_map(|(position, played)| Some((position, played.square()?)));
    let shown: Vec<_> = (1..).zip(placed).filter(|(number, _)| moves.contains(number)).collect();
    let start = shown.first().map_or(record.game.position(), |(_, (position, _))| position);
    let mut drawing = Drawing::new(start, &caption(record));
    for &(number, (position, square)) in &shown {
        drawing.disc(square, position.turn());
        let (x, y) = centre(square);
        drawing.text(x, y, &format!(r#"font-size="18" fill="{}""#, paint(!position.turn())), &number.to_string());
    }
    drawing.finish()
}

/// `Ann 33-31 Bob`, or as much of it as is known.
fn caption(record: &Record) -> String {
    let [black, white] = record.names.each_ref().map(String::as_str);
    let result = record.outcome().map(|result| result.text(record.game.start().size()));
    let between = result.as_deref().unwrap_or(if black.is_empty() && white.is_empty() { "" } else { "–" });
    format!("{black} {between} {white}")
        .replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
        .trim()
        .to_owned()
}

struct Drawing(String);

impl Drawing {
    fn new(position: &Position, caption: &str) -> Self {
        let width = u32::from(position.size().side()) * CELL + 2 * MARGIN;
        let height = width + if caption.is_empty() { 0 } else { CAPTION };
        let mut drawing = Self(String::new());
        drawing.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">"#
        ));
        drawing.put(format_args!("<title>{}</title>", encode_text(format!("Othello. {caption}").trim_end())));
        drawing.put(format_args!(r#"<rect width="{width}" height="{height}" fill="white"/>"#));
        drawing.grid(position.size());
        for (square, color) in position.size().squares().filter_map(|square| Some((square, position.disc(square)?))) {
            drawing.disc(square, color);
        }
        if !caption.is_empty() {
            let font_size = (15 * (width - MARGIN) / (LETTER * caption.chars().count() as u32)).clamp(1, 15);
            drawing.text(width / 2, width - MARGIN + CAPTION, &format!(r#"font-size="{font_size}""#), caption);
        }
        drawing
    }

    fn grid(&mut self, size: Size) {
        let side = u32::from(size.side());
        let (length, at) = (side * CELL, |line: u32| MARGIN + line * CELL);
        let lines: String =
            (1..side).map(at).map(|at| format!("M{at} {MARGIN}v{length}M{MARGIN} {at}h{length}")).collect();
        self.put(format_args!(r#"<path d="{lines}" stroke="black"/>"#));
        self.put(format_args!(
            r#"<rect x="{MARGIN}" y="{MARGIN}" width="{length}" height="{length}" fill="none" stroke="black" stroke-width="2"/>"#
        ));
        for (x, y) in [(2, 2), (2, side - 2), (side - 2, 2), (side - 2, side - 2)] {
            self.put(format_args!(r#"<circle cx="{}" cy="{}" r="3"/>"#, at(x), at(y)));
        }
        for (line, letter) in (0..side).zip('a'..) {
            self.text(at(line) + CELL / 2, MARGIN / 2, r#"font-size="14""#, &letter.to_string());
            self.text(MARGIN / 2, at(line) + CELL / 2, r#"font-size="14""#, &(line + 1).to_string());
        }
    }

    fn disc(&mut self, square: Square, color: Color) {
        self.circle(square, CELL / 2 - 3, color);
    }

    fn circle(&mut self, square: Square, radius: u32, color: Color) {
        let (x, y) = centre(square);
        self.put(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}" stroke="black"/>"#, paint(color)));
    }

    /// Text that is centred on a point. Not every viewer knows `dominant-baseline`, and all know `dy`.
    fn text(&mut self, x: u32, y: u32, style: &str, text: &str) {
        self.put(format_args!(r#"<text x="{x}" y="{y}" dy=".35em" {style}>{}</text>"#, encode_text(text)));
    }

    fn put(&mut self, element: std::fmt::Arguments<'_>) {
        let _infallible = writeln!(self.0, "{element}");
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

fn centre(square: Square) -> (u32, u32) {
    [square.column(), square.row()].map(|line| MARGIN + u32::from(line) * CELL + CELL / 2).into()
}

const fn paint(color: Color) -> &'static str {
    ["black", "white"][color as usize]
}
