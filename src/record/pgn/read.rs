//! Reads PGN, one game at a time.

use super::date;
use crate::record::header::Tags;
use crate::record::kind::Kind;
use crate::record::lines::Lines;
use crate::record::movetext::Movetext;
use crate::record::values::{plain, unescaped, whole};
use crate::record::{Fault, Outcome, Record, fen, tag_pair};
use crate::rules::Position;

/// Reads the game that begins on the next line.
pub fn read(lines: &mut Lines) -> Result<Record, Fault> {
    let (mut tags, moves) = gather(lines)?;
    tags.check_rules()?;
    tags.take("SetUp");
    let start = tags.take("FEN").map_or(Ok(Position::default()), |board| fen::read(&board).map(|read| read.0))?;
    let mut record = Movetext::parse(&moves)?.record(start)?;
    tags.0.retain(|(name, value)| value != "?" || !["Site", "Round"].contains(&name.as_str()));
    let (standard, spelled) = (tags.take("Date").unwrap_or_default(), tags.take(date::SPELLED));
    // Another program may have corrected the standard tag alone.
    record.date = spelled.filter(|it| date::standard(it) == standard).unwrap_or_else(|| date::known(&standard).into());
    tags.apply(&mut record);
    Ok(record)
}

/// Takes the tags and the text of the moves: up to the result, or up to whatever begins the next game.
fn gather(lines: &mut Lines) -> Result<(Tags, String), Fault> {
    let (mut tags, mut header, mut moves) = (Vec::<(String, String)>::new(), String::new(), String::new());
    let (mut after_gap, mut in_comment) = (false, false);
    while let Some(line) = lines.take()? {
        let is_next_game = match tag_pair::name(&line) {
            // Tags other than the first may be repeated within a game, as Edax does with the date.
            Some(name) => !moves.is_empty() || tags.first().is_some_and(|(first, _)| first == name),
            None => after_gap && !in_comment && begins_another(&line, !moves.is_empty()),
        };
        if is_next_game {
            lines.put_back(line);
            break;
        }
        let (rest, pairs) = tag_pair::leading(&line);
        lines.append(&mut header, &line[..line.len() - rest.len()])?;
        tags.extend(pairs.into_iter().map(|(name, value)| (name.to_owned(), plain(&unescaped(value)))));
        after_gap = line.trim().is_empty();
        // A line that begins with `%` is PGN's own way to hide something from readers.
        if in_comment || !rest.trim().is_empty() && !line.starts_with('%') {
            lines.append(&mut moves, rest)?;
            in_comment = rest.rfind(['{', '}']).map_or(in_comment, |at| rest[at..].starts_with('{'));
            let is_result = |word| word == "*" || whole(Outcome::parse, word).is_some();
            if !in_comment && rest.split_whitespace().next_back().is_some_and(is_result) {
                break;
            }
        }
    }
    Ok((Tags(tags), moves))
}

/// Whether a line after a blank one is something else than this game's moves.
fn begins_another(line: &str, has_moves: bool) -> bool {
    match Kind::of(line) {
        Kind::Properties => true,
        Kind::Moves | Kind::Nothing => false,
        _ if has_moves => !line.contains('{') && Movetext::parse(line).is_err(),
        kind => kind == Kind::Board && !line.contains('{'),
    }
}
