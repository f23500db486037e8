//! Opening pairs scored by discs, as engine tournaments score them: a pair goes to the player with the greater sum
//! over its two games.
//!
//! Between strong engines the opening decides each game, so nearly every pair is level on points, while its discs
//! still tell who played better. Means and intervals are in discs a game.

use std::iter::Sum;
use std::ops::Neg;

use super::{Results, Z_95};

/// Added to the squared deviations, as by one pair won and one lost by eight discs a game. Most pairs of strong
/// engines are exactly level, so a short match shows too little variance and would claim a false certainty.
const CAUTION: f64 = 2.0 * 8.0 * 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Margins {
    /// The pairs lost, drawn and won.
    pub outcomes: Results,
    sum: f64,
    squares: f64,
}

impl Margins {
    /// Counts a pair whose two margins add up to this.
    pub fn add(&mut self, summed: i64) {
        let margin = summed as f64 / 2.0;
        self.outcomes.0[(summed.signum() + 1) as usize] += 1;
        self.sum += margin;
        self.squares += margin * margin;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count().max(1.0)
    }

    /// Half the width of the mean's 95% interval, once there are two pairs.
    pub fn error(&self) -> Option<f64> {
        let freedom = Some(self.count() - 1.0).filter(|&freedom| freedom > 0.0)?;
        // Student's t, by the first terms of its expansion around the normal quantile.
        let t = Z_95 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3);
        Some(t * (self.deviations(self.mean()) / freedom / self.count()).sqrt())
    }

    /// The log-likelihood ratio of the mean `h1` to the mean `h0`: the generalised one for a normal distribution,
    /// in which each hypothesis has the variance that suits it best.
    pub fn ratio(&self, h0: f64, h1: f64) -> f64 {
        self.count() / 2.0 * (self.deviations(h0) / self.deviations(h1)).ln()
    }

    fn count(&self) -> f64 {
        self.outcomes.games() as f64
    }

    /// The sum of the squared deviations from `centre`.
    fn deviations(&self, centre: f64) -> f64 {
        CAUTION + self.squares - 2.0 * centre * self.sum + self.count() * centre * centre
    }
}

/// The same pairs, seen by the other player.
impl Neg for Margins {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.outcomes.0.reverse();
        Self { sum: -self.sum, ..self }
    }
}

impl Sum for Margins {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self {
            outcomes: [all.outcomes, part.outcomes].into_iter().sum(),
            sum: all.sum + part.sum,
            squares: all.squares + part.squares,
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::{Model, Sprt, Verdict};

    /// How a simulated pair comes about: each player may blunder in it, at a cost that has a long tail.
    #[derive(Clone, Copy, Debug)]
    struct Players {
        blunder_rate: f64,
        /// The mean cost of a blunder, in steps of two discs.
        steps: f64,
    }

    /// Weak engines blunder in nearly every pair, and most pairs of strong ones are level.
    const WEAK: Players = Players { blunder_rate: 0.8, steps: 8.0 };
    const STRONG: Players = Players { blunder_rate: 0.15, steps: 3.0 };

    impl Players {
        /// The summed margin of a pair whose mean a game is exactly `truth`.
        fn pair(self, truth: f64, generator: &mut Xoshiro256PlusPlus) -> i64 {
            let mut loss = |rate: f64| {
                let blunders = generator.random_bool(rate);
                2 * (1..).find(|_| generator.random_bool(1.0 / self.steps)).unwrap() * i64::from(blunders)
            };
            let shift = truth / self.steps / 2.0;
            loss(self.blunder_rate + shift) - loss(self.blunder_rate - shift)
        }
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(4);
        for (players, length, expected) in [(WEAK, 200, 0.94..0.96), (WEAK, 5, 0.94..1.0), (STRONG, 200, 0.94..0.98)] {
            let covers = |_: &u32| {
                let mut margins = Margins::default();
                (0..length).for_each(|_| margins.add(players.pair(0.5, &mut generator)));
                (margins.mean() - 0.5).abs() <= margins.error().unwrap()
            };
            let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
            println!("{length} pairs of {players:?}: coverage {coverage}");
            assert!(expected.contains(&coverage), "{coverage}");
        }
    }

    #[test]
    fn the_sprt_errs_no_more_often_than_asked() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(5);
        for (players, h1) in [(WEAK, 2.0), (STRONG, 0.25)] {
            let test = Sprt { h0: 0.0, h1, alpha: 0.05, beta: 0.05, model: Model::Discs };
            for (truth, wrong) in [(0.0, Verdict::H1), (h1, Verdict::H0)] {
                let mut run = || {
                    let mut margins = Margins::default();
                    std::iter::repeat_with(|| {
                        margins.add(players.pair(truth, &mut generator));
                        test.verdict(margins.ratio(0.0, h1))
                    })
                    .find_map(|verdict| verdict)
                };
                let rate = (0..4000).filter(|_| run() == Some(wrong)).count() as f64 / 4000.0;
                println!("[0, {h1}] discs, {players:?}: wrongly accepted {wrong:?}: {rate}");
                assert!((0.02..0.06).contains(&rate), "{rate}");
            }
        }
    }

    #[test]
    fn level_pairs_claim_no_certainty() {
        let mut margins = Margins::default();
        assert_eq!((margins.mean(), margins.error(), margins.ratio(0.0, 1.0)), (0.0, None, 0.0));
        (0..10).for_each(|_| margins.add(0));
        assert!(margins.error().unwrap() > 1.0 && (-1.0..0.0).contains(&margins.ratio(0.0, 1.0)));
    }
}
