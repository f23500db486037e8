//! The Elo difference of two players, from the pentanomial distribution of their opening pairs.

use super::{ELO_SCALE, Z_95, log_odds};

/// The share of a pair's points in each of its five outcomes.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave the first player 0, 0.5, 1, 1.5 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// The first player's advantage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    /// The ends of the 95% interval. A player who lost no point has no upper end, and one who won none no lower.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The likelihood of superiority.
    pub superiority: f64,
}

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The variance of a pair's score, as a share of the most that its mean allows: a half if the two games are
    /// independent and never drawn. One lost and one won pair are added, because a short or one-sided match shows
    /// little or no variance, and would otherwise claim a certainty that it does not have.
    pub fn dispersion(&self) -> f64 {
        let mut counts = self.0.map(|count| count as f64);
        counts[0] += 1.0;
        counts[4] += 1.0;
        let (mean, variance) = moments(&counts);
        variance / (mean * (1.0 - mean))
    }

    /// Wilson's score interval at the pairs' own dispersion. In a long match it is the usual normal interval, and
    /// unlike that one it holds near a score of 0% or 100%. Nothing can be said before the first pair.
    pub fn estimate(&self) -> Option<Estimate> {
        let count = (self.count() > 0).then(|| self.count() as f64)?;
        let (score, _) = moments(&self.0.map(|count| count as f64));
        let noise = self.dispersion() / count;
        let pull = Z_95 * Z_95 * noise;
        let spread = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt();
        let end = |spread: f64| ELO_SCALE * log_odds((score + pull / 2.0 + spread) / (1.0 + pull));
        Some(Estimate {
            // A perfect score counts as a quarter of a point short of perfect.
            elo: ELO_SCALE * log_odds(score.clamp(0.125 / count, 1.0 - 0.125 / count)),
            low: (score > 0.0).then(|| end(-spread)),
            high: (score < 1.0).then(|| end(spread)),
            superiority: 0.5 + 0.5 * libm::erf((2.0 * score - 1.0) / (2.0 * noise).sqrt()),
        })
    }
}

/// The mean and variance of a pair's score, from the weights of the outcomes.
pub fn moments(weights: &[f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect =
        |of: &dyn Fn(f64) -> f64| weights.iter().zip(SCORES).map(|(weight, s)| weight * of(s)).sum::<f64>() / total;
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

/// The half points of a simulated pair. Its opening favours one colour, which ties its two games together, and
/// the mean share of the points is exactly that of `elo`.
#[cfg(test)]
pub fn simulated_pair(elo: f64, generator: &mut impl rand::Rng) -> usize {
    use rand::RngExt;
    let score = super::expected_score(elo / ELO_SCALE);
    let room = score.min(1.0 - score);
    let bias = room * generator.random_range(-0.5..0.5);
    let mut game = |score: f64| match (generator.random::<f64>() - score) / room {
        ..-0.06 => 2,
        ..0.06 => 1,
        _ => 0,
    };
    game(score + bias) + game(score - bias)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// The values of fastchess's `app/tests/elo_test.cpp`, at its tolerance of 1%.
    #[test]
    fn agrees_with_fastchess() {
        for (counts, elo, error, superiority) in [
            ([34, 54, 31 + 32, 64, 75], 55.58, 27.65, 1.0),
            ([332, 433, 457 + 41, 333, 334], -8.64, 10.33, 0.0505),
            ([7895, 8757, 5485 + 200, 568, 9999], -21.04, 2.95, 0.0),
        ] {
            let estimate = Pairs(counts).estimate().unwrap();
            assert!((estimate.elo - elo).abs() < 0.005, "{estimate:?}");
            let half_width = (estimate.high.unwrap() - estimate.low.unwrap()) / 2.0;
            assert!((half_width / error - 1.0).abs() < 0.01, "{estimate:?}");
            assert!((estimate.superiority - superiority).abs() < 0.001, "{estimate:?}");
        }
    }

    #[test]
    fn degenerate_matches_claim_no_certainty() {
        assert_eq!(Pairs::default().estimate(), None);
        for count in [1, 1000] {
            let won = Pairs([0, 0, 0, 0, count]).estimate().unwrap();
            assert!(won.elo.is_finite() && won.low.unwrap() < won.elo && won.high.is_none(), "{won:?}");
            let lost = Pairs([count, 0, 0, 0, 0]).estimate().unwrap();
            assert!((lost.elo + won.elo).abs() < 1e-6 && lost.low.is_none(), "{lost:?}");
            let drawn = Pairs([0, 0, count, 0, 0]).estimate().unwrap();
            assert!(drawn.low.unwrap() < 0.0 && drawn.high.unwrap() > 0.0, "{drawn:?}");
            assert_eq!((drawn.elo, drawn.superiority), (0.0, 0.5));
        }
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        for (elo, length, expected) in
            [(0.0, 200, 0.94..0.965), (150.0, 200, 0.94..0.965), (50.0, 10, 0.94..0.995), (-650.0, 25, 0.94..1.0)]
        {
            let covers = |_: &u32| {
                let mut pairs = Pairs::default();
                (0..length).for_each(|_| pairs.0[simulated_pair(elo, &mut generator)] += 1);
                let estimate = pairs.estimate().unwrap();
                estimate.low.is_none_or(|low| low <= elo) && estimate.high.is_none_or(|high| elo <= high)
            };
            let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
            println!("{length} pairs at {elo} Elo: coverage {coverage}");
            assert!(expected.contains(&coverage), "{coverage}");
        }
    }
}
