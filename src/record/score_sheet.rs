//! A transcript with lines about the game above it or below it.

use super::kind::Kind;
use super::lines::Lines;
use super::pasted::field;
use super::{Fault, Record, transcript};
use crate::rules::Size;

/// The most lines below a game that are taken to be about it.
const MAX_FIELDS: usize = 100;

/// Reads the game that begins on the next line.
pub fn read(fields_above: &[String], lines: &mut Lines, size: Size) -> Result<Record, Fault> {
    let record = transcript::read(lines, size);
    let fields = [fields_above, &take_fields_below(!fields_above.is_empty(), lines)].concat();
    let mut record = record?;
    if !fields.is_empty() {
        field::apply(&fields, &mut record);
    }
    Ok(record)
}

/// Lines between two games belong to the first, unless they touch only the second or the first had its own above it.
fn take_fields_below(had_some_above: bool, lines: &mut Lines) -> Vec<String> {
    let gap = usize::from(lines.peek(0).is_some_and(|line| line.trim().is_empty()));
    let (mut fields, mut in_notes) = (Vec::new(), false);
    while let Some(line) = lines.peek(gap + fields.len()).filter(|_| fields.len() < MAX_FIELDS) {
        if !in_notes && !line.contains([':', '：']) && !is_verdict(line) {
            break;
        }
        match Kind::of(line) {
            Kind::Field => in_notes = field::is_notes(line),
            // A date and a time have as many numbers and hyphens as a row has cells.
            Kind::Diagram if field::split(line).is_some_and(|(key, _)| !key.ends_with(char::is_numeric)) => {
                in_notes = false
            }
            Kind::Moves if !fields.is_empty() && line.to_lowercase().starts_with("opening") => {}
            Kind::Prose if in_notes || is_verdict(line) => {}
            _ => break,
        }
        fields.push(line.to_owned());
    }
    if fields.is_empty() {
        return fields;
    }
    let heads_next = lines.peek(gap + fields.len()).is_some_and(|line| Kind::of(line) == Kind::Moves);
    if usize::from(had_some_above) + usize::from(heads_next) + gap > 1 {
        return Vec::new();
    }
    lines.skip(gap + fields.len());
    fields
}

/// Whether a line tells the result in words, as in `Black wins by 4`.
fn is_verdict(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let after_side = line.strip_prefix("black ").or(line.strip_prefix("white "));
    after_side.is_some_and(|rest| ["wins", "won", "resign", "los"].iter().any(|verb| rest.starts_with(verb)))
        || ["draw", "game over"].iter().any(|words| line.starts_with(words))
}
