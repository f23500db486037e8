//! Tuning by simultaneous perturbation (Spall's SPSA, with the gains that Fishtest uses).
//!
//! In each opening pair one copy of the engine has every parameter moved a step up or down at random, and the other
//! copy has them moved the opposite way. All values then move towards the winner's, by the pair's margin in discs.
//! The directions follow from the seed and the pair's number, so the games are the only record that is needed.

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

/// The powers with which the steps and the gain shrink.
const STEP_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;
/// The share of the run over which the gain stays near its first value.
const STABILITY: f64 = 0.1;
/// The result is a mean of the path, with pair `k` weighted by this power of `k`: mostly its last third.
const RECENCY: f64 = 4.0;
/// The most that one pair counts, in standard deviations, so that a forfeit is no landslide.
const MAX_SURPRISE: f64 = 3.0;

/// One numeric option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far each copy is moved at the end of the run. Earlier steps are longer.
    pub step: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub parameters: Vec<Parameter>,
    /// The pairs for which the gains were planned. If the run is extended they shrink on.
    pub pairs: u64,
    /// At 1, chance alone moves a value by about one step over the whole run.
    pub rate: f64,
}

impl Tuning {
    pub fn validate(&self) -> Result<()> {
        ensure!(self.pairs > 0, "tuning takes at least two --games");
        ensure!(self.rate > 0.0 && self.rate <= 100.0, "--rate must be above 0 and at most 100");
        self.parameters.iter().try_for_each(|Parameter { name, start, min, max, step }| {
            ensure!(min < max && (min..=max).contains(&start), "{name} needs min below max, and start between them");
            ensure!(*step > 0.0 && *step <= max - min, "{name} needs a step above 0 and within its range");
            Ok(())
        })
    }
}

/// The state of a tuning after some pairs.
pub struct Spsa<'a> {
    pub tuning: &'a Tuning,
    seed: u64,
    /// The values around which the next pair plays.
    pub values: Vec<f64>,
    /// The best estimate of the optimum.
    pub tuned: Vec<f64>,
    pairs: f64,
    squared_margins: f64,
}

impl<'a> Spsa<'a> {
    pub fn new(tuning: &'a Tuning, seed: u64) -> Self {
        let values: Vec<f64> = tuning.parameters.iter().map(|parameter| parameter.start).collect();
        Self { tuning, seed, tuned: values.clone(), values, pairs: 0.0, squared_margins: 0.0 }
    }

    /// The options of the first or the second copy in a pair.
    pub fn options(&self, pair: u64, copy: usize) -> Vec<(String, String)> {
        let sign = if copy == 0 { 1.0 } else { -1.0 };
        let option = |((parameter, value), (step, chance)): ((&Parameter, &f64), (f64, f64))| {
            // Rounded at random, the whole number is right on average, however short the step.
            let whole = (value + sign * step + chance).floor().clamp(parameter.min, parameter.max);
            (parameter.name.clone(), (whole as i64).to_string())
        };
        self.tuning.parameters.iter().zip(&self.values).zip(self.steps(pair)).map(option).collect()
    }

    /// Takes in a pair that the first copy won by this many discs.
    pub fn learn(&mut self, pair: u64, margin: i64) {
        self.pairs += 1.0;
        self.squared_margins += (margin * margin) as f64;
        // In units of the usual margin, one rate suits weak and strong engines.
        let surprise = margin as f64 / (self.squared_margins / self.pairs).sqrt().max(1.0);
        let planned = self.tuning.pairs as f64;
        let decay = ((1.0 + STABILITY) * planned / (STABILITY * planned + pair as f64 + 1.0)).powf(GAIN_DECAY);
        let gain = self.tuning.rate / planned.sqrt() * decay / self.stretch(pair).powi(2);
        let pull = gain * surprise.clamp(-MAX_SURPRISE, MAX_SURPRISE);
        let weight = (RECENCY + 1.0) / (RECENCY + self.pairs);
        for (index, (step, _)) in self.steps(pair).enumerate() {
            let Parameter { min, max, .. } = self.tuning.parameters[index];
            self.values[index] = (self.values[index] + pull * step).clamp(min, max);
            self.tuned[index] += weight * (self.values[index] - self.tuned[index]);
        }
    }

    /// How much longer a pair's steps are than the last pair's.
    fn stretch(&self, pair: u64) -> f64 {
        (self.tuning.pairs as f64 / (pair + 1) as f64).powf(STEP_DECAY)
    }

    /// For each parameter, the first copy's step and a number from 0 to 1 to round with.
    fn steps(&self, pair: u64) -> impl Iterator<Item = (f64, f64)> + use<'a> {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ pair);
        let stretch = self.stretch(pair);
        self.tuning.parameters.iter().map(move |parameter| {
            let direction = if generator.random() { 1.0 } else { -1.0 };
            (direction * stretch * parameter.step, generator.random())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_a_noisy_hill_and_stays_within_bounds() {
        let parameter = |start| Parameter { name: String::new(), start, min: 0.0, max: 100.0, step: 5.0 };
        let tuning = Tuning { parameters: [20.0, 80.0, 50.0, 90.0].map(parameter).into(), pairs: 20_000, rate: 1.0 };
        let best = [45.0, 60.0, 50.0, 130.0];
        let (mut spsa, mut generator) = (Spsa::new(&tuning, 1), Xoshiro256PlusPlus::seed_from_u64(6));
        for pair in 0..tuning.pairs {
            // A parameter that is 20 off costs two discs a pair, against noise of 12.
            let cost = |((_, value), best): (&(_, String), f64)| (value.parse::<f64>().unwrap() - best).powi(2) / 200.0;
            let [first, second] = [0, 1].map(|copy| spsa.options(pair, copy).iter().zip(best).map(cost).sum::<f64>());
            spsa.learn(pair, (second - first + generator.random_range(-20.0..20.0)).round() as i64);
        }
        for (tuned, best) in spsa.tuned.iter().zip([45.0, 60.0, 50.0, 100.0]) {
            assert!((tuned - best).abs() < 4.0, "{:?}", spsa.tuned);
        }
    }
}
