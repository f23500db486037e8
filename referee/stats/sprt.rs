//! The sequential probability ratio test on opening pairs.
//!
//! It is Van den Bergh's generalised test, as in Fishtest and fastchess: each hypothesis is represented by the
//! most likely pentanomial distribution that has its Elo. A test of the margin in discs is left to [`super::Margins`].

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::pairs::{SCORES, moments};
use super::{Duel, ELO_SCALE, Pairs, expected_score};

/// The unit of the two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Ordinary Elo, as in the standings.
    Logistic,
    /// Elo divided by the spread of the results, so that a test's length depends on its bounds alone.
    Normalized,
    /// The mean margin of a game.
    #[value(skip)]
    Discs,
}

impl Model {
    /// The greatest size of a hypothesis for which the most likely distribution can be found.
    pub const fn limit(self) -> f64 {
        match self {
            Self::Logistic => 1000.0,
            Self::Normalized => 100.0,
            Self::Discs => 64.0,
        }
    }

    pub const fn unit(self) -> &'static str {
        match self {
            Self::Logistic => "Elo",
            Self::Normalized => "normalized Elo",
            Self::Discs => "discs",
        }
    }
}

/// A test of "the first engine's advantage is `h0`" against "it is `h1`", which is greater.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    #[serde(alias = "elo0")]
    pub h0: f64,
    #[serde(alias = "elo1")]
    pub h1: f64,
    /// The chance of accepting `h1` when `h0` is true.
    pub alpha: f64,
    /// The chance of accepting `h0` when `h1` is true.
    pub beta: f64,
    pub model: Model,
}

/// The hypothesis that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn verdict(&self, ratio: f64) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        (ratio <= lower).then_some(Verdict::H0).or((ratio >= upper).then_some(Verdict::H1))
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn ratio(&self, duel: &Duel) -> f64 {
        if self.model == Model::Discs { duel.margins.ratio(self.h0, self.h1) } else { self.elo_ratio(&duel.pairs) }
    }

    fn elo_ratio(&self, pairs: &Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        // An outcome that has not been seen is still possible.
        let counts = pairs.0.map(|count| (count as f64).max(1e-3));
        let [h0, h1] = [self.h0, self.h1].map(|elo| self.most_likely(&counts, elo));
        (0..5).map(|outcome| counts[outcome] * (h1[outcome] / h0[outcome]).ln()).sum()
    }

    fn most_likely(&self, counts: &[f64; 5], elo: f64) -> [f64; 5] {
        if self.model == Model::Logistic {
            return constrained(counts, SCORES.map(|score| score - expected_score(elo / ELO_SCALE)));
        }
        // In normalized Elo the constraint depends on the distribution's own spread, so it is found by iteration.
        let t = elo / ELO_SCALE / std::f64::consts::SQRT_2;
        (0..10).fold([0.2; 5], |guess, _| {
            let (mean, variance) = moments(&guess);
            let target = |score: f64| 0.5 + t * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
            let offsets = SCORES.map(|score| score - target(score));
            let solvable = offsets.iter().any(|&offset| offset < 0.0) && offsets.iter().any(|&offset| offset > 0.0);
            if solvable { constrained(counts, offsets) } else { guess }
        })
    }
}

/// The most likely distribution under which `offsets`, which have both signs, average zero. Its Lagrange
/// multiplier is the root of a falling function, between the two values at which a probability would be infinite.
fn constrained(counts: &[f64; 5], offsets: [f64; 5]) -> [f64; 5] {
    let weights =
        |multiplier: f64| std::array::from_fn(|outcome| counts[outcome] / (1.0 + multiplier * offsets[outcome]));
    let mut low = -1.0 / offsets.into_iter().fold(0.0, f64::max);
    let mut high = -1.0 / offsets.into_iter().fold(0.0, f64::min);
    for _ in 0..48 {
        let middle = low.midpoint(high);
        let weights: [f64; 5] = weights(middle);
        let mean: f64 = weights.iter().zip(offsets).map(|(weight, offset)| weight * offset).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let weights = weights(low.midpoint(high));
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::pairs::simulated_pair;

    fn test(model: Model, h0: f64, h1: f64) -> Sprt {
        Sprt { h0, h1, alpha: 0.05, beta: 0.05, model }
    }

    /// The values of fastchess's `app/tests/sprt_test.cpp`.
    #[test]
    fn agrees_with_fastchess() {
        for (test, counts, expected) in [
            (test(Model::Normalized, 0.0, 2.0), [365, 16618, 36029 + 200, 16974, 390], 2.25),
            (test(Model::Normalized, -1.75, 0.25), [127, 4883, 10311 + 401, 5150, 104], 3.01),
            (test(Model::Logistic, 0.5, 2.5), [223, 9863, 20279 + 1000, 10037, 246], -3.07),
            (test(Model::Logistic, 0.0, 2.0), [871, 26175, 55003 + 980, 26678, 821], -4.98),
        ] {
            let ratio = test.elo_ratio(&Pairs(counts));
            assert!((ratio - expected).abs() < 0.01, "{ratio} for {expected}");
        }
        assert!((test(Model::Logistic, 0.0, 2.0).bounds().1 - 2.94).abs() < 0.005);
    }

    #[test]
    fn a_folder_of_version_1_names_the_hypotheses_by_their_unit() {
        let stored = r#"{"elo0": 0.0, "elo1": 5.0, "alpha": 0.05, "beta": 0.05, "model": "normalized"}"#;
        assert_eq!(serde_json::from_str::<Sprt>(stored).unwrap(), test(Model::Normalized, 0.0, 5.0));
    }

    #[test]
    fn one_sided_results_give_finite_ratios_of_the_right_sign() {
        for model in [Model::Logistic, Model::Normalized] {
            for test in [test(model, 0.0, 5.0), test(model, -model.limit(), model.limit())] {
                assert_eq!(test.elo_ratio(&Pairs::default()), 0.0);
                for count in [1, 100_000] {
                    assert!((1e-9..1e9).contains(&test.elo_ratio(&Pairs([0, 0, 0, 0, count]))), "{test:?}");
                    assert!((-1e9..-1e-9).contains(&test.elo_ratio(&Pairs([count, 0, 0, 0, 0]))), "{test:?}");
                    assert!(test.elo_ratio(&Pairs([0, 0, count, 0, 0])).is_finite(), "{test:?}");
                }
            }
        }
    }

    #[test]
    fn it_errs_about_as_often_as_asked() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(2);
        let test = test(Model::Logistic, 0.0, 40.0);
        for (truth, wrong) in [(test.h0, Verdict::H1), (test.h1, Verdict::H0)] {
            let mut run = || {
                let mut pairs = Pairs::default();
                loop {
                    pairs.0[simulated_pair(truth, &mut generator)] += 1;
                    if let Some(verdict) = test.verdict(test.elo_ratio(&pairs)) {
                        break verdict;
                    }
                }
            };
            let rate = (0..1000).filter(|_| run() == wrong).count() as f64 / 1000.0;
            println!("wrongly accepted {wrong:?}: {rate}");
            assert!((0.025..0.065).contains(&rate), "{rate}");
        }
    }
}
