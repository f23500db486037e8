//! Multi-ProbCut: a node is cut when a shallow search clears its bound by so much that the deep one would
//! almost surely agree. The shallow searches are themselves selective.

use super::node::Node;
use super::worker::{Aborted, Worker};
use crate::eval::{DISC, STAGES, Spread};
use crate::kernel::Kernel;

/// How sure a cut must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Confidence(u8);

impl Confidence {
    /// Hundredths of a standard deviation, and the share of a normal distribution within them in percent.
    const LEVELS: [(i32, u8); 4] = [(110, 73), (150, 87), (200, 95), (260, 99)];
    pub const SELECTIVE: [Self; Self::LEVELS.len()] = [Self(0), Self(1), Self(2), Self(3)];
    /// The level of every search that stops short of the end.
    pub const LOWEST: Self = Self::SELECTIVE[0];
    /// No cut at all.
    pub const EXACT: Self = Self(Self::LEVELS.len() as u8);

    /// Higher for a higher confidence.
    #[inline(always)]
    pub fn rank(self) -> u16 {
        self.0.into()
    }

    /// `None` when exact.
    pub fn percent(self) -> Option<u8> {
        Self::LEVELS.get(usize::from(self.0)).map(|level| level.1)
    }
}

/// The test for one depth at one stage. Deviations are in hundredths of a disc.
#[derive(Clone, Copy, Default)]
struct Test {
    shallow_depth: u8,
    /// Of the deep score around the shallow one.
    shallow_deviation: i16,
}

/// The tests by empty squares and depth.
pub struct Margins(Box<[[Test; STAGES]; STAGES]>);

impl Margins {
    pub fn new(spread: &Spread) -> Self {
        let mut tests = Box::new([[Test::default(); STAGES]; STAGES]);
        for empties in 1..STAGES as u32 {
            for depth in 1..=empties {
                // A midgame test keeps the depth's parity, so that the same side moves last in both searches.
                let shallow = match depth {
                    _ if depth == empties => depth.saturating_sub(8) / 2,
                    ..=3 => 0,
                    _ => depth - 2 * depth.div_ceil(6),
                };
                tests[empties as usize][depth as usize] = Test {
                    shallow_depth: shallow as u8,
                    shallow_deviation: spread.deviation(empties, shallow, depth) as i16,
                };
            }
        }
        Self(tests)
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The score to return from a null-window node, if it can be cut.
    #[inline(always)]
    pub fn prob_cut(&mut self, node: &Node<K::Shape>) -> Result<Option<i32>, Aborted> {
        let (Some(margins), Some(&(width, _))) =
            (self.shared.margins, Confidence::LEVELS.get(usize::from(node.confidence.0)))
        else {
            return Ok(None);
        };

        let test = margins.0[node.board.empties() as usize % STAGES][node.depth as usize % STAGES];
        // Final margins are even, so a solve asks which side of an odd one the score lies.
        let (low, high) = if node.is_solving() {
            let low = DISC * self.shared.evaluator.margin_within(node.alpha);
            (low, low + 2 * DISC)
        } else {
            (node.alpha, node.beta)
        };
        let (middle, estimate) = ((low + high) / 2, self.estimate(node));
        let (side, verdict) = if estimate > middle { (1, high) } else { (-1, low) };
        let lead = (estimate - middle).abs();
        // A deep midgame cut saves more than a shallow one, so it may take more of a chance.
        let width = if node.is_solving() { width } else { width + 5 - 5 * (node.depth as i32 - 1).min(12) / 2 };
        let margin = width * i32::from(test.shallow_deviation) / 100;
        if test.shallow_depth == 0 {
            return Ok((lead > margin).then_some(verdict));
        }
        // The static score may show that no cut is in sight, but only a search may make one.
        if lead < margin * 3 / 4 {
            return Ok(None);
        }
        let alpha = middle + side * margin;
        let score = self.search::<false>(&Node {
            depth: test.shallow_depth.into(),
            confidence: Confidence::LOWEST,
            alpha,
            beta: alpha + 1,
            estimate: Some(estimate),
            expects_cut: side > 0,
            ..*node
        })?;
        Ok(((score > alpha) == (side > 0)).then_some(verdict))
    }
}
