//! One reviewed game, and its two printed forms.

use std::fmt::Write;
use std::num::NonZero;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::opening;
use crate::record::{Origin, Record};
use crate::review::{Effort, Review, Tally, Verdict, graph};
use crate::rules::{Color, Move, Score};
use crate::search::{Batch, Control, Searcher};

/// A game to review.
pub struct Assignment {
    origin: Origin,
    record: Record,
    pub review: Review,
}

impl Assignment {
    pub fn new(
        origin: Origin,
        mut record: Record,
        effort: Effort,
        last: Option<NonZero<u32>>,
        given: Option<usize>,
    ) -> Self {
        let mut review = Review::new(&record, effort);
        if let Some(given) = given {
            review.set_given(given);
            record.given = given;
        }
        review.keep_last(last.map_or(u32::MAX, NonZero::get));
        Self { origin, record, review }
    }
}

/// A reviewed game.
pub struct Analysis {
    pub origin: Origin,
    pub record: Record,
    /// In the order of play.
    pub verdicts: Vec<Verdict>,
    nodes: u64,
    time: Duration,
}

impl Analysis {
    /// Without `estimators`, the searcher must be one of them.
    pub fn new(game: &Assignment, searcher: &mut Searcher, estimators: Option<&mut Batch>, bar: &ProgressBar) -> Self {
        searcher.prepare();
        let (started, mut verdicts) = (Instant::now(), Vec::new());
        let keep = |verdict| {
            verdicts.insert(0, verdict);
            bar.inc(1);
        };
        let nodes = match estimators {
            Some(estimators) => game.review.run(searcher, estimators, &Control::new(), keep),
            None => game.review.run_alone(searcher, &Control::new(), keep),
        };
        let nodes = nodes.expect("nothing stops it");
        Self { origin: game.origin.clone(), record: game.record.clone(), verdicts, nodes, time: started.elapsed() }
    }

    fn player(&self, color: Color) -> String {
        match self.record.names[color as usize].as_str() {
            "" => color.to_string(),
            name => format!("{color} ({name})"),
        }
    }

    fn is_given(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.given)
    }

    fn opening(&self) -> Option<&'static str> {
        opening::of(&self.record.game).filter(|_| self.record.given == 0 && !self.is_given())
    }

    pub fn text(&self) -> String {
        let discs = self.record.result.and_then(|result| result.discs(self.record.game.start().size()));
        let result = discs.map(|[black, white]| format!(", {black}-{white}")).unwrap_or_default();
        let mut text = format!("{} against {}{result}\n", self.player(Color::Black), self.player(Color::White));
        if self.record.given == 0 && self.is_given() {
            text +=
                "The opening looks given, as in XOT, so nobody is blamed for it. If it was played, add --given 0.\n";
        }
        text.extend(self.opening().map(|name| format!("Opening: {name}\n")));
        text += "\n  #  side   move    score  best    score    loss\n";
        text.extend(self.verdicts.iter().map(row));
        let _infallible = write!(text, "\n{}\n", graph(&self.verdicts));
        for color in Color::ALL {
            let tally = Tally::of(&self.verdicts, color);
            let mistake = |worst: &Verdict| {
                format!("{}. {} (lost {}, best {})", worst.number, worst.played, worst.loss(), worst.best)
            };
            let worst = tally.worst.iter().map(mistake).collect::<Vec<_>>().join(", ");
            let _infallible = writeln!(
                text,
                "{} lost {} discs, {} of them proven.{}",
                self.player(color),
                tally.loss,
                tally.proven_loss,
                if worst.is_empty() { worst } else { format!("\n  Worst: {worst}") }
            );
        }
        text
    }

    pub fn json(&self) -> Value {
        let side = |color: Color| {
            let tally = Tally::of(&self.verdicts, color);
            json!({
                "name": self.record.names[color as usize],
                "loss": tally.loss.discs(),
                "proven_loss": tally.proven_loss.discs(),
                "worst": tally.worst.iter().map(|verdict| verdict.number).collect::<Vec<_>>(),
            })
        };
        let judged = |verdict: &Verdict| {
            json!({
                "number": verdict.number,
                "side": verdict.mover.to_string().to_lowercase(),
                "move": verdict.played.to_string(),
                "score": verdict.score.discs(),
                "best": verdict.best.to_string(),
                "best_score": verdict.best_score.discs(),
                "line": verdict.line.iter().map(Move::to_string).collect::<Vec<_>>(),
                "loss": verdict.loss().discs(),
                "proven": verdict.proven,
                "given": verdict.given,
            })
        };
        json!({
            "game": self.origin.number,
            "opening": self.opening(),
            "black": side(Color::Black),
            "white": side(Color::White),
            "moves": self.verdicts.iter().map(judged).collect::<Vec<_>>(),
            "nodes": self.nodes,
            "seconds": self.time.as_secs_f64(),
        })
    }
}

fn row(verdict: &Verdict) -> String {
    let number = if verdict.played == Move::Pass { String::new() } else { verdict.number.to_string() };
    let loss = if verdict.loss() == Score::ZERO { String::new() } else { verdict.loss().to_string() };
    let basis = match (verdict.given, verdict.proven) {
        (true, _) => "given",
        (false, true) => "proven",
        (false, false) => "estimate",
    };
    let Verdict { mover, score, best_score, .. } = verdict;
    let (played, best) = (verdict.played.to_string(), verdict.best.to_string());
    format!("{number:>3}  {mover}  {played:<4}  {score:>+7}  {best:<4}  {best_score:>+7}  {loss:>6}  {basis}\n")
}
