//! A review written into its game: scores, marks, comments and the better lines.
//!
//! What a person or a player wrote is kept. What an earlier review wrote is replaced, but for its variations, which
//! may have been added to.

use std::mem::take;

use super::Verdict;
use crate::opening;
use crate::record::{Mark, Node, NodeId, Record, Tree};
use crate::rules::Score;

/// The tag that says whose scores a game has, and its value.
const REVIEWED: (&str, &str) = ("Review", "Outflank");
/// A smaller loss is within an estimate's error, and is no loss in a solved position.
const NOTABLE: Score = Score::from_discs(2);
/// How the review's own line of a comment begins and ends.
const REMARK: [&str; 2] = ["Loses ", " was best."];

/// The record with the verdicts on its main line, of which there may be some or all, in any order.
pub fn annotate(record: &Record, verdicts: &[Verdict]) -> Record {
    let (mut annotated, mut tree) = (record.clone(), record.tree());
    let line = tree.line(tree.end());
    if record.tag(REVIEWED.0) != Some(REVIEWED.1) {
        line.iter().for_each(|&id| keep_own_score(&mut tree[id]));
        annotated.tags.insert(0, (REVIEWED.0.to_owned(), REVIEWED.1.to_owned()));
    }
    for verdict in verdicts {
        if let Some(&id) = line.get(verdict.index).filter(|&&id| tree[id].played() == Some(verdict.played)) {
            judge(&mut tree, id, verdict);
            annotated.given = annotated.given.max(if verdict.given { verdict.number } else { 0 });
        }
    }
    if let Some(name) = opening::of(&record.game).filter(|_| record.tag("Opening").is_none() && annotated.given == 0) {
        annotated.tags.push(("Opening".to_owned(), name.to_owned()));
    }
    annotated.set_tree(tree);
    annotated
}

/// Moves the score that an engine gave its own move into the comment.
fn keep_own_score(node: &mut Node) {
    if let Some(score) = node.note.score.take() {
        let depth = node.note.depth.take().map(|depth| format!(" at depth {depth}")).unwrap_or_default();
        node.add_comment(&format!("The player's score was {score:+}{depth}."));
    }
}

fn judge(tree: &mut Tree, id: NodeId, verdict: &Verdict) {
    let node = &mut tree[id];
    let comment = take(&mut node.comment);
    let is_remark = |line: &&str| line.starts_with(REMARK[0]) && line.ends_with(REMARK[1]);
    let (remarks, others): (Vec<_>, Vec<_>) = comment.lines().partition(is_remark);
    let was_ours = |mark: &Mark| !remarks.is_empty() && matches!(mark, Mark::Mistake | Mark::Blunder);
    node.mark = node.mark.filter(|mark| !was_ours(mark)).or(verdict.mark());
    (node.comment, node.note.score) = (others.join("\n"), Some(verdict.score));
    let Some(before) = node.parent().filter(|_| verdict.loss() >= NOTABLE) else { return };
    let about = if verdict.proven { "" } else { "about " };
    node.add_comment(&format!("{}{about}{}; {}{}", REMARK[0], verdict.loss().discs(), verdict.best, REMARK[1]));
    if let Ok(better) = tree.play(before, verdict.best) {
        tree[better].note.score = Some(verdict.best_score);
        verdict.line.iter().skip(1).try_fold(better, |id, &played| tree.play(id, played).ok());
    }
}
