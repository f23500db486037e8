//! What stands around moves and boards that were typed or copied: labels, names, links and `Key: value` lines.

pub mod field;
mod link;
pub mod moves;

use std::borrow::Cow;

/// A line as it would be typed on a plain keyboard: with no colours, full-width letters or time stamp, and a link's game
/// in place of the link.
pub fn as_typed(line: &str) -> Cow<'_, str> {
    let narrow = |letter| match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - (u32::from('！') - u32::from('!'))).unwrap_or(letter),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => letter,
    };
    let line = if line.contains('\x1b') { console::strip_ansi_codes(line) } else { Cow::Borrowed(line) };
    let line = if line.is_ascii() { line } else { line.chars().map(narrow).collect() };
    link::game_in(&line).or_else(|| after_time_stamp(&line).map(str::to_owned)).map_or(line, Cow::Owned)
}

/// The rest of a line of a log, which begins as `[12:30:01]` or `2024-05-01 12:30:01.250` do.
fn after_time_stamp(line: &str) -> Option<&str> {
    let colon = line.find(|letter: char| !letter.is_ascii_digit() && !"[ -/T".contains(letter))?;
    let length = line[colon..].find(|letter: char| !letter.is_ascii_digit() && !":.,Z]".contains(letter))?;
    let (time, rest) = line[colon..].split_at(length);
    matches!(time.as_bytes(), [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', ..]).then_some(rest)
}

/// The runs of ASCII letters and digits in a text, each with its place.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
