//! A game inside a link to a viewer. Sites name their parameters as they like, so the values are told by their looks.

use crate::record::board::line::BoardLine;
use crate::record::board::side;
use crate::record::movetext::Movetext;

/// The board and the moves in the first link on a line, as they would be typed.
pub fn game_in(line: &str) -> Option<String> {
    let is_link =
        |word: &&str| word.contains("://") || word.split_once('?').is_some_and(|(_, query)| query.contains('='));
    let link = line.contains(['/', '?']).then(|| line.split_whitespace().find(is_link))??;
    let link = ["%20", "%2C", "%2c", "+"].iter().fold(link.to_owned(), |link, gap| link.replace(gap, " "));
    let parts = || link.split(['/', '?', '&', '#', '=', '"', '<', '>', '(', ')']);
    let board = parts().find(|part| BoardLine::find(part).is_some_and(|board| board.is_whole()));
    // A lone square may be any kind of name.
    let counted = parts().filter_map(|part| {
        Some((Movetext::parse(part).ok()?.moves().filter(|it| it.square().is_some()).count(), part))
    });
    let least = |part| if link.contains(&format!("={part}")) { 1 } else { 2 };
    let moves = counted.filter(|&(count, part)| count >= least(part)).max().map(|(_, moves)| moves);
    let Some(board) = board else { return moves.map(str::to_owned) };
    let has_side = BoardLine::scan(board).squares().is_ok_and(|(_, side)| side.is_some());
    let side = side::stated(&link.replace(['/', '?', '&'], "\n")).filter(|_| !has_side).map(|side| side.to_string());
    Some([Some(board), side.as_deref(), moves].into_iter().flatten().collect::<Vec<_>>().join(" "))
}
