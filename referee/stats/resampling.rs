//! Compares the two kinds of SPRT on a real match, by drawing its opening pairs at random.

use outflank::record::results::GameLine;
use outflank::rules::Color;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Duel, Model, Sprt, Verdict};

const TESTS: u32 = 4000;

/// A pair's half points and summed margin, for the first engine.
type Pair = (usize, i64);

fn add(duel: &mut Duel, (half_points, margin): Pair) {
    duel.pairs.0[half_points] += 1;
    duel.margins.add(margin);
}

#[test]
#[ignore = "a measurement: set MATCH to the folder of a match that its first engine has won"]
fn games_that_each_test_needs() {
    let (_, mut games) = crate::folder::merge(&[std::env::var("MATCH").unwrap().into()]).unwrap();
    games.sort_by_key(|line| line.game);
    let pair = |two: &[GameLine]| {
        let (black, white) = (Color::Black, Color::White);
        (two[0].half_points(black) + two[1].half_points(white), two[0].margin(black) + two[1].margin(white))
    };
    let pairs: Vec<Pair> = games.chunks_exact(2).map(pair).collect();
    let mut whole = Duel::default();
    pairs.iter().for_each(|&pair| add(&mut whole, pair));

    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    for (model, h1) in [(Model::Logistic, whole.pairs.estimate().unwrap().elo), (Model::Discs, whole.margins.mean())] {
        let test = Sprt { h0: 0.0, h1, alpha: 0.05, beta: 0.05, model };
        for truth in [Verdict::H1, Verdict::H0] {
            let (mut games, mut errors) = (0, 0);
            for _ in 0..TESTS {
                let mut duel = Duel::default();
                while test.verdict(test.ratio(&duel)).is_none() {
                    // Engines that change places at random are equal.
                    let swapped = truth == Verdict::H0 && generator.random();
                    let &(half_points, margin) = pairs.choose(&mut generator).unwrap();
                    add(&mut duel, if swapped { (4 - half_points, -margin) } else { (half_points, margin) });
                    games += 2;
                }
                errors += u32::from(test.verdict(test.ratio(&duel)) != Some(truth));
            }
            let (unit, wrong) = (model.unit(), 100.0 * f64::from(errors) / f64::from(TESTS));
            println!("[0, {h1:.2}] {unit}, {truth:?} true: {} games on average, {wrong:.1}% wrong", games / TESTS);
            assert!(wrong < 6.5);
        }
    }
}
