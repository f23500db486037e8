//! Ratings for many players: the Bradley-Terry model, fitted by Newton's method.
//!
//! A weak prior keeps the ratings finite when a player wins or loses everything, or when groups of players have
//! not met. The errors are sandwich estimates, with each pairing's variance taken from its opening pairs.

use std::collections::BTreeMap;

use super::{Duel, ELO_SCALE, Z_95, expected_score};

/// The precision of the prior: a standard deviation of 1,000 Elo.
const PRIOR: f64 = (ELO_SCALE / 1000.0) * (ELO_SCALE / 1000.0);

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

type Matrix = Vec<Vec<f64>>;
type Pairings = BTreeMap<(usize, usize), Duel>;

/// Each rating, and its error, is relative to the player `anchor`, or else to the mean of all.
pub fn ratings(players: usize, duels: &Pairings, anchor: Option<usize>) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    let mut inverse = Matrix::new();
    for _ in 0..100 {
        let mut gradient: Vec<f64> = strengths.iter().map(|strength| -PRIOR * strength).collect();
        for (&(first, second), duel) in duels {
            let (games, points) = duel.evidence();
            let surprise = points - games * expected_score(strengths[first] - strengths[second]);
            gradient[first] += surprise;
            gradient[second] -= surprise;
        }
        inverse = invert(information(&strengths, duels, |duel, variance| duel.evidence().0 * variance));
        let step: Vec<f64> = inverse.iter().map(|row| dot(row, &gradient)).collect();
        // Far from the optimum a whole step can overshoot.
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-6 {
            break;
        }
    }
    let noise = information(&strengths, duels, |duel, variance| duel.evidence().0 * variance * duel.overdispersion());
    let origin = |values: &[f64]| anchor.map_or(values.iter().sum::<f64>() / players as f64, |anchor| values[anchor]);
    // The inverse is symmetric, so its rows serve as its columns.
    let origin_row: Vec<f64> = inverse.iter().map(|column| origin(column)).collect();
    let rating = |(strength, row): (&f64, &Vec<f64>)| {
        let contrast: Vec<f64> = row.iter().zip(&origin_row).map(|(own, origin)| own - origin).collect();
        let spread: Vec<f64> = noise.iter().map(|noise| dot(noise, &contrast)).collect();
        let error = ELO_SCALE * Z_95 * dot(&contrast, &spread).max(0.0).sqrt();
        Rating { elo: ELO_SCALE * (strength - origin(&strengths)), error }
    };
    strengths.iter().zip(&inverse).map(rating).collect()
}

/// The prior plus the Laplacian of the pairings. `weigh` is told the variance of one game under the model.
fn information(strengths: &[f64], duels: &Pairings, weigh: impl Fn(&Duel, f64) -> f64) -> Matrix {
    let mut matrix = vec![vec![0.0; strengths.len()]; strengths.len()];
    matrix.iter_mut().enumerate().for_each(|(player, row)| row[player] = PRIOR);
    for (&(first, second), duel) in duels {
        let score = expected_score(strengths[first] - strengths[second]);
        let weight = weigh(duel, score * (1.0 - score));
        for (player, opponent) in [(first, second), (second, first)] {
            matrix[player][player] += weight;
            matrix[player][opponent] -= weight;
        }
    }
    matrix
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut pivot = std::mem::take(&mut matrix[index]);
        let scale = std::mem::replace(&mut pivot[index], 1.0);
        pivot.iter_mut().for_each(|cell| *cell /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        matrix[index] = pivot;
    }
    matrix
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::Pairs;
    use crate::stats::pairs::simulated_pair;

    #[test]
    fn intervals_cover_the_true_ratings_of_a_gauntlet() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(3);
        let truth = [20.0, -110.0, -10.0, 100.0];
        let mut covered = 0;
        for _ in 0..500 {
            let duel = |opponent: usize| {
                let mut pairs = Pairs::default();
                (0..100).for_each(|_| pairs.0[simulated_pair(truth[0] - truth[opponent], &mut generator)] += 1);
                ((0, opponent), Duel::of_pairs(pairs))
            };
            let ratings = ratings(4, &(1..4).map(duel).collect(), None);
            covered +=
                ratings.iter().zip(truth).filter(|(rating, elo)| (rating.elo - elo).abs() <= rating.error).count();
        }
        println!("coverage {}", covered as f64 / 2000.0);
        assert!((1870..1940).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn errors_add_up_along_a_chain_from_the_anchor() {
        let pairs = Pairs([50, 0, 300, 0, 650]);
        let (link, duel) = (pairs.estimate().unwrap(), Duel::of_pairs(pairs));
        let error = (link.high.unwrap() - link.low.unwrap()) / 2.0;
        let ratings = ratings(5, &(0..4).map(|upper| ((upper, upper + 1), duel)).collect(), Some(4));
        for (links, rating) in (0..).map(f64::from).zip(ratings.iter().rev()) {
            assert!((rating.elo - links * link.elo).abs() < 1.0, "{ratings:?}");
            assert!((rating.error - links.sqrt() * error).abs() < 0.2, "{ratings:?}");
        }
    }

    #[test]
    fn perfect_scores_and_strangers_get_finite_ratings() {
        let sweep = Duel::of_pairs(Pairs([0, 0, 0, 0, 5000]));
        let ratings = ratings(4, &[((0, 1), sweep), ((1, 2), sweep)].into(), None);
        assert!(ratings.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()), "{ratings:?}");
        assert!(ratings[0].elo > ratings[1].elo + 1000.0 && ratings[1].elo > ratings[2].elo + 1000.0, "{ratings:?}");
        assert!(ratings[3].elo.abs() < 1e-3 && ratings[3].error > 1000.0, "{ratings:?}");
    }
}
