//! How a deep search's score lies around a shallow one's in a usual position: ProbCut's sigma, and its bias.

use bytemuck::{Pod, Zeroable};

/// Linear models, in hundredths of a disc, of the bias and of the logarithm of sigma.
///
/// Errors have heavier tails than a normal distribution's, and it is the tails that a cut gets wrong. So sigma is not
/// their standard deviation but that of a normal distribution with the same 95% range.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sigma {
    pub scale: [f32; Sigma::SCALE_TERMS],
    pub bias: [f32; Sigma::BIAS_TERMS],
}

/// Two searches of one position. `deep` is at most `empties`, which means a search to the end of the game.
#[derive(Clone, Copy, Debug)]
pub struct DepthPair {
    pub empties: u32,
    pub shallow: u32,
    pub deep: u32,
}

impl DepthPair {
    fn stage(self) -> f32 {
        self.empties as f32 / 30.0 - 1.0
    }

    /// The inputs of [`Sigma::scale`].
    pub fn scale_terms(self) -> [f32; Sigma::SCALE_TERMS] {
        let (stage, seen) = (self.stage(), libm::log1pf(self.shallow as f32));
        // Depth adds little disagreement past what the fit can afford to measure.
        let gap = libm::logf((self.deep - self.shallow).clamp(1, 16) as f32);
        let (square, solving) = (stage * stage, f32::from(self.deep == self.empties));
        [1.0, stage, square, square * stage, seen, gap, seen * stage, gap * stage, seen * gap, solving]
    }

    /// The inputs of [`Sigma::bias`]. A search flatters the side that moves last in it, since that side gets to
    /// pick among the evaluation's errors; the static score and the final one flatter nobody.
    pub fn bias_terms(self) -> [f32; Sigma::BIAS_TERMS] {
        let flattery = |depth: u32| match depth {
            _ if depth == 0 || depth == self.empties => [0.0; 2],
            _ => [1.0, 1.0 / depth as f32].map(|size| if depth % 2 == 1 { size } else { -size }),
        };
        let [steady, fading] = [0, 1].map(|term| flattery(self.deep)[term] - flattery(self.shallow)[term]);
        [steady, fading, steady * self.stage(), fading * self.stage()]
    }
}

impl Sigma {
    pub const SCALE_TERMS: usize = 10;
    pub const BIAS_TERMS: usize = 4;

    /// The spread of the deep score around the shallow one.
    pub fn of(&self, pair: DepthPair) -> f32 {
        libm::expf(dot(&self.scale, &pair.scale_terms()))
    }

    /// By how much the deep score exceeds the shallow one on average.
    pub fn bias_of(&self, pair: DepthPair) -> f32 {
        dot(&self.bias, &pair.bias_terms())
    }
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// A cautious guess for weights that have not been measured yet.
impl Default for Sigma {
    fn default() -> Self {
        Self { scale: [5.8, -0.5, -0.3, 0.0, -0.25, 0.2, 0.0, 0.0, 0.0, 0.0], bias: [0.0; _] }
    }
}
