//! Sends the review of a game move by move, last move first, with each side's losses so far.

use std::cell::RefCell;
use std::io;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::engines::Job;
use super::sheet::Sheet;
use crate::record::Record;
use crate::review::{Effort, Review, Tally, Verdict};
use crate::rules::{Color, Position};
use crate::search::Request;
use crate::session::Go;

/// A game to review.
#[derive(Deserialize)]
pub struct Order {
    #[serde(deserialize_with = "legal")]
    game: Record,
    effort: Care,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Care {
    Quick,
    Normal,
    Deep,
}

/// A [`Verdict`] as the page reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Judgement {
    index: usize,
    black_score: f64,
    best: String,
    best_score: f64,
    loss: f64,
    exact: bool,
    /// Black's, then White's.
    accounts: [Account; 2],
}

#[derive(Serialize)]
struct Account {
    loss: f64,
    /// The indices of the costliest moves.
    worst: Vec<usize>,
}

fn legal<'de, D: Deserializer<'de>>(sheet: D) -> Result<Record, D::Error> {
    Sheet::deserialize(sheet)?.record().map_err(de::Error::custom)
}

impl Judgement {
    fn new(verdict: &Verdict, so_far: &[Verdict]) -> Self {
        let account = |Tally { loss, worst, .. }| Account {
            loss: loss.discs(),
            worst: worst.iter().map(|verdict| verdict.index).collect(),
        };
        Self {
            index: verdict.index,
            black_score: verdict.black_score().discs(),
            best: verdict.best.to_string(),
            best_score: verdict.best_score.discs(),
            loss: verdict.loss().discs(),
            exact: verdict.proven,
            accounts: Color::ALL.map(|color| account(Tally::of(so_far, color))),
        }
    }
}

pub fn review(job: &mut Job<'_>, Order { game, effort }: Order) -> io::Result<()> {
    let usual = Effort::for_size(game.game.start().size());
    let effort = match effort {
        Care::Quick => Effort { exact_empties: usual.exact_empties - 6, depth: usual.depth / 2 },
        Care::Normal => usual,
        Care::Deep => Effort { exact_empties: usual.exact_empties + 4, depth: usual.depth + 4 },
    };
    // The review searches, and this loop writes, in turns.
    let job = RefCell::new(job);
    let search = |position: &Position, request: &Request| {
        let go = Go { position: Some(*position), only: request.only.clone(), ..Go::analyse(request.limits, 1) };
        job.borrow_mut().search(go, |_, _| Ok(())).ok()
    };
    let mut verdicts = Vec::new();
    for verdict in Review::new(&game, effort, search) {
        verdicts.push(verdict);
        job.borrow_mut().lines.send(&Judgement::new(&verdict, &verdicts))?;
    }
    Ok(())
}
