//! The weights of the ordering model, as `outflank train order` prints them.

use super::order::Weights;

/// The empty squares of the first row, which serves smaller positions too: their proofs have too few nodes to tell
/// apart. The last row serves all larger positions.
pub const FEWEST_EMPTIES: u32 = 8;

#[rustfmt::skip]
pub static WEIGHTS: [Weights; 9] = [
    [128, 16, 57, -19, -18, 15, 0, 0, 0, 0, 0],
    [128, 11, 63, -17, -16, 24, 0, 0, 0, 0, 0],
    [128, 7, 80, -24, -14, 29, 0, 0, 0, 0, 0],
    [128, 5, 97, -28, -16, 41, 0, 0, 0, 0, 0],
    [128, -14, 9, -7, -10, 21, -47, -39, -43, -29, -13],
    [128, -18, 2, -9, -11, 24, -66, -42, -43, -30, -13],
    [128, -20, -1, -10, -11, 22, -67, -47, -39, -31, -13],
    [128, -33, -7, -12, -10, 22, -78, -50, -39, -32, -14],
    [128, -42, -16, -11, -14, 19, -79, -67, -38, -33, -14],
];
