//! Finds the side to move in the words around a board.

use super::symbol;
use crate::record::pasted::as_typed;
use crate::rules::Color;

/// The side that is to move, if some words begin by saying so in a certain way.
type Pattern = fn(&[&str]) -> Option<Color>;

/// The side that a word or a disc names.
pub fn named(word: &str) -> Option<Color> {
    let mut letters = word.chars();
    match (letters.next(), letters.next(), word.to_lowercase().as_str()) {
        (Some(disc), None, _) => symbol::disc(disc),
        (.., "black" | "dark" | "noir" | "noirs" | "schwarz") => Some(Color::Black),
        (.., "white" | "light" | "blanc" | "blancs" | "weiss" | "weiß") => Some(Color::White),
        _ => None,
    }
}

/// The side that some line of a text says is to move. The plainest statement wins.
pub fn stated(text: &str) -> Option<Color> {
    let lines: Vec<_> = text.lines().map(words).collect();
    let patterns: [Pattern; 4] = [to_move, after_key, after_count, in_passing];
    let in_line = |pattern: Pattern, words: &[String]| {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let is_past = |at: usize| at > 0 && ["last", "previous"].contains(&words[at - 1]);
        (0..words.len()).filter(|&at| !is_past(at)).find_map(|at| pattern(&words[at..]))
    };
    let spelled = patterns.into_iter().find_map(|pattern| lines.iter().find_map(|words| in_line(pattern, words)));
    spelled.or_else(|| bracketed(text))
}

/// Runs of letters or digits in lower case. A disc, a colon and a Japanese character are words of their own.
fn words(line: &str) -> Vec<String> {
    let line = as_typed(line);
    let mut spaced = String::new();
    for letter in line.trim_start().trim_start_matches('#').to_lowercase().replace("'s", "").replace("’s", "").chars()
    {
        match letter {
            _ if letter.is_alphanumeric() && letter < '\u{2000}' => spaced.push(letter),
            ':' | '=' => spaced.push_str(" : "),
            _ if letter.is_alphanumeric() || symbol::disc(letter).is_some() => spaced.extend([' ', letter, ' ']),
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// `White to move`, and its like.
fn to_move(words: &[&str]) -> Option<Color> {
    match words {
        [_, "to", _, ":", side, ..] if named(side).is_some() => None,
        [side, "to", "move" | "play" | "go", ..] | [side, "is", "to" | "next", ..] | [side, "must", ..] => named(side),
        [side, "player" | "side", "to", ..] | [side, "番", ..] | [side, "の", "番" | "手", ..] => named(side),
        [side, "on", "move" | "turn", ..] | ["次", "は", side, ..] => named(side),
        [side, "am", "zug", ..] | [side, "joue" | "jouent", ..] | ["trait", "aux" | "à", side, ..] => named(side),
        _ => None,
    }
}

/// `Turn: White`, and its like.
fn after_key(words: &[&str]) -> Option<Color> {
    let value = match words {
        ["turn" | "move" | "side" | "next" | "play" | "mover" | "stm" | "color" | "colour" | "番", ":", value @ ..]
        | ["current" | "next" | "active", "player", ":" | "is", value @ ..]
        | ["turn", "of" | "is", value @ ..] => value,
        _ => return None,
    };
    named(value.iter().find(|&&word| word != "player")?)
}

/// `White: 4 (to move)`, as in a side panel.
fn after_count(words: &[&str]) -> Option<Color> {
    let (side, rest) = words.split_first()?;
    let is_count = |word: &&str| [":", "discs", "disks"].contains(word) || word.parse::<u8>().is_ok();
    named(side).filter(|_| {
        matches!(rest[rest.iter().position(|word| !is_count(word)).unwrap_or(0)..], ["to", "move" | "play"])
    })
}

/// `White's turn` or `to move White`, but not `White moves 9` or `White's move d6`.
fn in_passing(words: &[&str]) -> Option<Color> {
    match words {
        [side, "turn", ..] | [side, "player", "turn", ..] if named(side).is_some() => named(side),
        [side, "move" | "moves" | "plays" | "next"]
        | [side, "move", ":"]
        | [side, "moves" | "plays", "next" | "first" | "and", ..] => named(side),
        ["to", "move" | "play", side, ..] | ["turn" | "next", side] | ["player", ":", side] => named(side),
        _ => None,
    }
}

/// Zebra puts the mover's disc in parentheses, at the start of a line of its side panel.
fn bracketed(text: &str) -> Option<Color> {
    let mut sides = text.lines().filter_map(|line| named(line.trim().strip_prefix('(')?.split_once(')')?.0));
    sides.next().filter(|_| sides.next().is_none())
}
