//! The search's constants that matches decide.
//!
//! Each is a function that gives a constant. In a build with the feature `tune` it reads a variable instead, which
//! an option of the same name sets, so that `outflank-referee tune` can vary it.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A constant that this build can vary. Its value holds for the whole process.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Parameter {
    /// The name of its option.
    pub name: &'static str,
    /// The values that make sense.
    pub range: std::ops::RangeInclusive<i32>,
    /// Its value now.
    pub value: AtomicI32,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr;)*) => {
        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Place { $($name),* }

        /// Every constant that this build can vary.
        #[cfg(feature = "tune")]
        pub static PARAMETERS: [Parameter; [$($default),*].len()] =
            [$(Parameter { name: stringify!($name), range: $range, value: AtomicI32::new($default) }),*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return PARAMETERS[Place::$name as usize].value.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*
    };
}

parameters! {
    /// To this depth the static score may make a ProbCut cut by itself.
    static_cut_depth = 3 in 1..=8;
    /// Such a cut's margin, in percent of what the confidence asks for.
    static_cut_width = 118 in 30..=300;
    /// The same for a cut by a midgame probe,
    probe_width = 98 in 30..=300;
    /// and for a cut in a search to the end.
    solving_probe_width = 94 in 30..=300;
    /// A midgame probe's depth in percent of the node's.
    probe_depth = 58 in 20..=90;
    /// In a search to the end, the same share of the empty squares above `solving_probe_offset`.
    solving_probe_depth = 60 in 20..=100;
    solving_probe_offset = 9 in 0..=14;
    /// No probe is made unless the static score has this percentage of the margin as its lead.
    probe_gate = 70 in -100..=200;
    /// How far a static cut's margin follows the position's predicted error, in percent.
    error_weight = 70 in 0..=150;
    /// The share of the odd-even bias that is allowed for, in percent.
    bias_weight = 62 in 0..=200;
    /// The share of a cut's surplus over its margin that its score keeps, in percent.
    cut_surplus = 45 in 0..=100;

    /// Late-move pruning: to this depth, a null-window node gives up after
    pruning_depth = 3 in 0..=6;
    /// this many moves,
    pruning_moves = 4 in 2..=20;
    /// and one ply from the horizon after this many.
    frontier_moves = 7 in 2..=20;
    /// Late-move reductions spare this many moves,
    unreduced_moves = 3 in 1..=20;
    /// and those whose static score is within this many hundredths of a disc of alpha.
    reduction_margin = 155 in -400..=800;

    /// What a reply adds to a move's midgame key, in hundredths of a disc, and a reply in a corner beside that.
    reply_cost = 25 in 0..=120;
    corner_reply_cost = 30 in 0..=120;
    /// Moves are ranked by a shallow search from three plies above this depth, where one is expected to cut.
    ranking_depth = 12 in 3..=30;
    /// A selective search that gets this close to the end goes all the way: a proof costs little more than a score.
    cheap_empties = 10 in 5..=11;
    /// Thorough midgame iterations stop this many squares short of the end, where a selective solve is within reach.
    solving_gap = 6 in 2..=14;

    /// Iterations go on until this percentage of a move's target time is spent, which the moves that stand out early
    /// make up for.
    time_horizon = 120 in 50..=300;
    /// The lead that settles a move at once on a full board, in hundredths of a disc.
    clear_lead = 750 in 600..=2000;
    /// A game is solved from about this many empty squares with 1 ms on the clock; each doubling of the time adds one.
    solved_empties = 11 in 6..=18;
}
