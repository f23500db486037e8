//! Vector code chosen at run time.

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelChoice;

impl KernelChoice {
    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        "portable"
    }

    /// Counts the leaves `depth` plies down, or gives `None` once `stopped` says so.
    pub fn perft(self, position: &crate::rules::Position, depth: u32, stopped: &dyn Fn() -> bool) -> Option<u64> {
        if depth == 0 || position.is_over() {
            return (!stopped()).then_some(1);
        }
        let children = position.legal_moves().into_iter().flat_map(|played| position.play(played));
        children.map(|child| self.perft(&child, depth - 1, stopped)).sum()
    }
}
