//! How far a shallow search's score lies from a deep one's: the standard deviation that ProbCut needs.

/// A log-linear model of the standard deviation, in hundredths of a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread(pub [f32; Spread::TERMS]);

impl Spread {
    /// The number of coefficients.
    pub const TERMS: usize = 8;

    /// The model's inputs. `deep` is at most `empties`, which means a search to the end of the game.
    pub fn terms(empties: u32, shallow: u32, deep: u32) -> [f32; Self::TERMS] {
        let stage = empties as f32 / 30.0 - 1.0;
        let seen = libm::log1pf(shallow as f32);
        // Depth adds little disagreement past what the fit can afford to measure.
        let gap = libm::logf((deep - shallow).clamp(1, 16) as f32);
        [1.0, stage, stage * stage, stage * stage * stage, seen, gap, seen * stage, gap * stage]
    }

    /// The standard deviation of the deep score around the shallow one.
    pub fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> f32 {
        self.at(&Self::terms(empties, shallow, deep))
    }

    /// The standard deviation for given inputs.
    pub fn at(&self, terms: &[f32; Self::TERMS]) -> f32 {
        libm::expf(terms.iter().zip(self.0).map(|(term, coefficient)| term * coefficient).sum())
    }
}

/// A cautious guess for weights that have not been measured yet.
impl Default for Spread {
    fn default() -> Self {
        Self([5.8, -0.5, -0.3, 0.0, -0.25, 0.2, 0.0, 0.0])
    }
}
