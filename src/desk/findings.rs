//! The review of the main line, as far as it has come. It is kept with the game, and counts for as long as the line
//! and the effort are those that it was made for.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Desk, View, text};
use crate::opening;
use crate::record::{NodeId, Record};
use crate::review::{Effort, Tally, Verdict, annotate};
use crate::rules::{Color, Move, Score, parse_moves};

/// A review that the desk is waiting for.
#[derive(Clone, Debug)]
pub struct ReviewOrder {
    /// The game.
    pub record: Record,
    /// How hard to look.
    pub effort: Effort,
    subject: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// The line and the effort.
    subject: String,
    /// Last move first.
    found: Vec<Finding>,
}

/// The part of a [`Verdict`] that the game does not tell.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Finding {
    score: f64,
    #[serde(with = "text")]
    best: Move,
    best_score: f64,
    proven: bool,
    /// The better line, with blanks between its moves.
    #[serde(default)]
    line: String,
    /// Whether the review took the move for a given one.
    #[serde(default)]
    given: bool,
}

impl Desk {
    /// The review that is still to be made.
    pub fn review_order(&self) -> Option<ReviewOrder> {
        let is_wanted = self.view == View::Review && self.verdicts().len() < self.tree.line(self.tree.end()).len();
        is_wanted.then(|| ReviewOrder { record: self.record(), effort: self.effort(), subject: self.subject() })
    }

    /// Takes a verdict of an order's review. One that starts again from the last move repeats itself, and is ignored
    /// until it has caught up.
    pub fn learn(&mut self, order: &ReviewOrder, verdict: Verdict) {
        if order.subject != self.subject() {
            return;
        }
        if order.subject != self.findings.subject {
            self.findings = Findings { subject: order.subject.clone(), found: Vec::new() };
        }
        if verdict.index + self.findings.found.len() + 1 == order.record.game.moves().len() {
            let Verdict { score, best, best_score, proven, line, given, .. } = verdict;
            let line = line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
            self.findings.found.push(Finding {
                score: score.discs(),
                best,
                best_score: best_score.discs(),
                proven,
                line,
                given,
            });
        }
    }

    /// How hard the review looks.
    pub fn effort(&self) -> Effort {
        self.settings.effort.effort(self.position().size())
    }

    fn subject(&self) -> String {
        let (game, Effort { exact_empties, depth }) = (self.tree.game(self.tree.end()), self.effort());
        format!("{} {} {} {exact_empties} {depth}", game.start(), game.transcript(), game.moves().len())
    }

    /// The moves that have been judged, last first.
    pub fn verdicts(&self) -> Vec<(NodeId, Verdict)> {
        let found = if self.findings.subject == self.subject() { &self.findings.found[..] } else { &[] };
        let verdict = |((index, id), finding): ((usize, NodeId), &Finding)| {
            let number = self.number(self.tree[id].parent()?) + 1;
            let verdict = Verdict {
                index,
                number,
                mover: !self.tree[id].position().turn(),
                played: self.tree[id].played()?,
                score: Score::from_f64(finding.score),
                best: finding.best,
                best_score: Score::from_f64(finding.best_score),
                proven: finding.proven,
                line: parse_moves(&finding.line).unwrap_or_default().into_iter().collect(),
                given: finding.given || number <= self.heading.given,
            };
            Some((id, verdict))
        };
        self.tree.line(self.tree.end()).into_iter().enumerate().rev().zip(found).filter_map(verdict).collect()
    }

    /// How many moves the players were given, as the record says or the review has found.
    pub(super) fn given(&self) -> usize {
        let found = self.verdicts().into_iter().find(|(_, verdict)| verdict.given);
        found.map_or(0, |(_, verdict)| verdict.number).max(self.heading.given)
    }

    /// The name of the opening that leads to a node. Random moves that were given are not named after their first few.
    pub(super) fn opening(&self, id: NodeId) -> Option<&'static str> {
        let (game, given) = (self.tree.game(id), self.given());
        let last_given = self.tree.line(id).into_iter().find(|&id| self.number(id) == given && self.tree.is_main(id));
        match last_given.map(|id| opening::name(self.tree[id].position())) {
            Some(None) => Some("Given opening"),
            _ => opening::of(&game),
        }
    }

    /// A record of this game, or of a line of it, with what the review has found about its moves.
    pub fn annotated(&self, record: Record) -> Record {
        let main = self.tree.game(self.tree.end());
        let shared = main.moves().iter().zip(record.game.moves()).take_while(|(own, other)| own == other).count();
        let verdicts = self.verdicts().into_iter().map(|(_, verdict)| verdict);
        let verdicts: Vec<_> = verdicts.filter(|verdict| verdict.index < shared).collect();
        if verdicts.is_empty() { record } else { annotate(&record, &verdicts) }
    }

    /// The better move that the Review view rings, with the node to play it from.
    pub(super) fn better_move(&self) -> Option<(NodeId, Move)> {
        let before = self.tree[self.at].parent().filter(|_| self.view == View::Review)?;
        let (_, verdict) = self.verdicts().into_iter().find(|&(id, _)| id == self.at)?;
        (verdict.loss() > Score::ZERO).then_some((before, verdict.best))
    }

    /// The `Review` of `api.js`.
    pub(super) fn review_picture(&self) -> Value {
        let (ids, verdicts): (Vec<_>, Vec<_>) = self.verdicts().into_iter().unzip();
        let judgement = |(id, verdict): (&NodeId, &Verdict)| {
            json!({
                "id": id,
                "blackScore": verdict.black_score().discs(),
                "best": verdict.best.to_string(),
                "bestScore": verdict.best_score.discs(),
                "loss": verdict.loss().discs(),
                "exact": verdict.proven,
            })
        };
        let line = self.tree.line(self.tree.end());
        let account = |color| {
            let Tally { loss, worst, .. } = Tally::of(&verdicts, color);
            json!({"loss": loss.discs(), "worst": worst.iter().map(|verdict| line[verdict.index]).collect::<Vec<_>>()})
        };
        json!({
            "wanted": (verdicts.len() < line.len()).then(|| self.subject()),
            "judgements": ids.iter().zip(&verdicts).map(judgement).collect::<Vec<_>>(),
            "opening": self.opening(self.tree.end()),
            "accounts": Color::ALL.map(account),
        })
    }
}
