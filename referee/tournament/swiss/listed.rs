//! The draw of a Swiss tournament that began in a folder of version 1, which keeps its rules to the end.
//!
//! The players are ranked by points, and then as they are listed. The last of those with the fewest byes sits out, and
//! from the top down each of the others meets the best whom it has not met.

use std::cmp::Reverse;

use super::meetings;
use crate::standings::{Round, SwissScore};

/// How many pairings the search may try before it allows one more rematch.
const PATIENCE: u32 = 100_000;

pub fn draw(players: usize, earlier: &[Round]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..players).collect();
    ranking.sort_by_cached_key(|&player| Reverse(SwissScore::new(earlier, player).half_points));
    if players % 2 == 1 {
        let bye = ranking.iter().copied().rev().min_by_key(|&player| meetings(earlier, player, None));
        ranking.retain(|&player| Some(player) != bye);
    }
    let met = |first, second| meetings(earlier, first, Some(second)) > 0;
    let allowing = |rematches| pair_off(&ranking, &met, rematches, &mut { PATIENCE });
    (0..).find_map(allowing).expect("with enough rematches the first try succeeds").into_flattened()
}

/// Gives the leader the best opponent that lets the rest be paired with at most `rematches` repeats.
fn pair_off(
    ranking: &[usize],
    met: &impl Fn(usize, usize) -> bool,
    rematches: usize,
    patience: &mut u32,
) -> Option<Vec<[usize; 2]>> {
    let Some((&leader, others)) = ranking.split_first() else { return Some(Vec::new()) };
    for (rank, &opponent) in others.iter().enumerate() {
        *patience = patience.checked_sub(1)?;
        let Some(rematches) = rematches.checked_sub(usize::from(met(leader, opponent))) else { continue };
        if let Some(mut pairings) = pair_off(&[&others[..rank], &others[rank + 1..]].concat(), met, rematches, patience)
        {
            pairings.insert(0, [leader, opponent]);
            return Some(pairings);
        }
    }
    None
}
