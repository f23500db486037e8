//! Sends the review of a game move by move, last move first, with each side's losses so far.

use std::io;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::engines::{Job, POLL};
use super::sheet::Sheet;
use crate::record::Record;
use crate::review::{Effort, Running, Tally, Verdict};
use crate::rules::Color;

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
    let running = Running::start(&game, effort, job.session.kernel(), job.session.options().threads)?;
    let mut verdicts = Vec::new();
    loop {
        job.check_wanted()?;
        match running.verdicts().recv_timeout(POLL) {
            Ok(verdict) => {
                verdicts.push(verdict);
                job.lines.send(&Judgement::new(&verdict, &verdicts))?;
            }
            Err(silence) if silence.is_disconnected() => return Ok(()),
            Err(_) => {}
        }
    }
}
