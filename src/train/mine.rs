//! Mines games for blind spots: moves that the root's search passes over, though a search of their own finds them
//! clearly better than the move that it chose.

use crate::clock::Limits;
use crate::rules::{Move, Position, Score};
use crate::search::{Control, Line, Request, Searcher};

/// A move is missed if it is this much better than the one chosen.
const MISSED_BY: Score = Score::from_discs(4);
/// A position in which one side leads by more is not worth the search.
const LARGEST_LEAD: Score = Score::from_discs(16);
/// Each move first gets the root's nodes divided by this. The one that may have been missed, and the chosen one,
/// then get them multiplied by it.
const EFFORT: u64 = 4;

/// What became of one position.
pub enum Finding {
    /// It was decided or had one move, and does not count.
    Skipped,
    Sound,
    Blind {
        missed: Move,
        by: Score,
    },
}

/// Looks for a move that a search of so many nodes misses.
pub fn examine(searcher: &mut Searcher, position: &Position, nodes: u64) -> Finding {
    let mut search = |position: &Position, nodes: u64| -> Line {
        searcher.clear();
        let request = Request::new(Limits { nodes: Some(nodes), ..Limits::default() });
        searcher.search(position, &request, &Control::new(), &mut |_| {}).lines.swap_remove(0)
    };
    let (root, moves) = (search(position, nodes), position.legal_moves());
    if moves.len() < 2 || root.score.hundredths().abs() > LARGEST_LEAD.hundredths() {
        return Finding::Skipped;
    }
    let mut own_score = |played: Move, nodes| -search(&position.play(played).expect("it is legal"), nodes).score;
    let others = moves.into_iter().filter(|&other| other != root.moves[0]);
    let rival = others.map(|other| (other, own_score(other, nodes / EFFORT))).max_by_key(|&(_, score)| score);
    let Some((missed, _)) = rival.filter(|&(_, score)| score > root.score) else { return Finding::Sound };
    let by = own_score(missed, nodes * EFFORT) - own_score(root.moves[0], nodes * EFFORT);
    if by >= MISSED_BY { Finding::Blind { missed, by } } else { Finding::Sound }
}
