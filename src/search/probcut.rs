//! Multi-ProbCut: a node is cut when a shallow search, the probe, clears its bound by so much that the deep one would
//! almost surely agree.
//!
//! A probe's depth is a share of its node's, and probes are themselves selective. So a line that looks poor is searched
//! less deeply the poorer it looks, but always more deeply as the root's depth grows: none stays unseen for ever. The
//! static score may cut by itself only near the horizon, by a margin that follows the error that the network predicts.

use super::depth::Depth;
use super::node::Node;
use super::table::Entry;
use super::tuning;
use super::worker::{Aborted, Worker};
use crate::eval::network::{STAGES, Side};
use crate::eval::{DISC, DepthPair, Evaluator, Sigma};
use crate::kernel::Kernel;
use crate::rules::Score;

/// The range in which a position's predicted error counts, in percent of the usual one.
const LEAST_ERROR: i32 = 50;
const MOST_ERROR: i32 = 250;

/// How sure a cut must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Confidence(u8);

impl Confidence {
    /// Hundredths of a sigma, and the share of a normal distribution within them in percent.
    const LEVELS: [(i32, u8); 4] = [(110, 73), (150, 87), (200, 95), (260, 99)];
    pub const SELECTIVE: [Self; Self::LEVELS.len()] = [Self(0), Self(1), Self(2), Self(3)];
    /// The level of every search that stops short of the end.
    pub const LOWEST: Self = Self::SELECTIVE[0];
    /// No cut at all.
    pub const EXACT: Self = Self(Self::LEVELS.len() as u8);

    /// Higher for a higher confidence.
    #[inline(always)]
    pub fn rank(self) -> u8 {
        self.0
    }

    /// `None` when exact.
    pub fn percent(self) -> Option<u8> {
        Self::LEVELS.get(usize::from(self.0)).map(|level| level.1)
    }
}

/// The test for one depth at one stage. Scores are in hundredths of a disc.
#[derive(Clone, Copy, Default)]
struct Test {
    /// Zero where the static score decides.
    probe_depth: u8,
    /// The margin in a usual position, for a confidence of one sigma.
    margin: i16,
    /// By how much the node's score exceeds the probe's on average.
    bias: i16,
}

impl Test {
    fn new(sigma: &Sigma, empties: u32, deep: u32) -> Self {
        let depth = deep as i32;
        let (shallow, width) = if deep == empties {
            let shallow = (depth - tuning::solving_probe_offset()) * tuning::solving_probe_depth() / 100;
            (shallow.min(depth - 2), tuning::solving_probe_width())
        } else if depth <= tuning::static_cut_depth() {
            (0, tuning::static_cut_width())
        } else {
            // An even reduction, so that the same side moves last in both searches.
            let reduction = (depth * (100 - tuning::probe_depth()) + 100) / 200 * 2;
            (depth - reduction.max(2), tuning::probe_width())
        };
        let pair = DepthPair { empties, shallow: shallow.max(0) as u32, deep };
        let [margin, bias] = [sigma.of(pair) * width as f32, sigma.bias_of(pair) * tuning::bias_weight() as f32];
        Self { probe_depth: pair.shallow as u8, margin: (margin / 100.0) as i16, bias: (bias / 100.0) as i16 }
    }
}

/// The tests by empty squares and depth.
pub struct Margins(Box<[[Test; STAGES]; STAGES]>);

impl Margins {
    pub fn new(sigma: &Sigma) -> Self {
        let mut tests = Box::new([[Test::default(); STAGES]; STAGES]);
        for (empties, depth) in (1..STAGES).flat_map(|empties| (1..=empties).map(move |depth| (empties, depth))) {
            tests[empties][depth] = Test::new(sigma, empties as u32, depth as u32);
        }
        Self(tests)
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The score to return from a null-window node, if it can be cut. If not, the node keeps its static evaluation,
    /// and `stored` the move that a probe has found.
    #[inline(always)]
    pub fn prob_cut(
        &mut self,
        node: &mut Node<K::Shape>,
        stored: &mut Option<Entry>,
    ) -> Result<Option<Score>, Aborted> {
        let (Some(margins), Evaluator::Network(network), Some(&(sigmas, _))) =
            (self.shared.margins, self.shared.evaluator, Confidence::LEVELS.get(usize::from(node.confidence.0)))
        else {
            return Ok(None);
        };
        let test = margins.0[node.board.empties() as usize % STAGES][node.depth.0 as usize % STAGES];
        // Final margins are even, so a solve asks which side of an odd one the score lies.
        let (low, high) = if node.is_solving() {
            let low = Score::from_discs(self.shared.evaluator.margin_within(node.alpha));
            (low, low + DISC * 2)
        } else {
            (node.alpha, node.beta)
        };
        let bound = (low + high) / 2 - Score::from_hundredths(test.bias.into());
        let static_eval = self.static_eval(node);
        node.static_eval = Some(static_eval);
        let (sign, verdict, danger) = if static_eval > bound { (1, high, Side::Below) } else { (-1, low, Side::Above) };
        let lead = (static_eval - bound).abs();

        let margin = Score::from_hundredths(sigmas * i32::from(test.margin) / 100);
        let surplus = if test.probe_depth == 0 {
            let at_error = |percent: i32| margin * (100 + (percent - 100) * tuning::error_weight() / 100) / 100;
            // Predicting the error costs as much as an evaluation, so it is done only where it can decide.
            let error = match lead {
                _ if lead <= at_error(LEAST_ERROR) => return Ok(None),
                _ if lead > at_error(MOST_ERROR) => MOST_ERROR,
                _ => network.relative_error(self.kernel, node.board, node.moves, danger).clamp(LEAST_ERROR, MOST_ERROR),
            };
            if lead <= at_error(error) {
                return Ok(None);
            }
            lead - at_error(error)
        } else {
            if lead * 100 <= margin * tuning::probe_gate() {
                return Ok(None);
            }
            let probe = Node {
                depth: Depth(test.probe_depth.into()),
                confidence: Confidence::LOWEST,
                cut_node: sign > 0,
                ..node.with_null_window(bound + margin * sign)
            };
            let score = self.search::<false>(&probe)?;
            if (score > probe.alpha) != (sign > 0) {
                *stored = self.shared.table.probe(node.board);
                return Ok(None);
            }
            (score - probe.alpha).abs()
        };
        let surplus = if node.is_solving() { Score::ZERO } else { surplus * tuning::cut_surplus() / 100 };
        Ok(Some(verdict + surplus * sign))
    }
}
