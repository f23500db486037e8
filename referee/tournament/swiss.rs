//! The pairings of a Swiss round: neighbours in the standings meet, unless they have met before.
//!
//! With an odd number of players, the lowest-ranked of those with the fewest byes sits the round out.

use std::cmp::Reverse;

use crate::stats::Round;

/// How many pairings the search may try before it allows one more rematch.
const PATIENCE: u32 = 100_000;

pub fn pairings(players: usize, earlier: &[Round]) -> Vec<[usize; 2]> {
    let meetings = |player: usize, opponent| earlier.iter().filter(|round| round.opponents[player] == opponent).count();
    let mut ranking: Vec<usize> = (0..players).collect();
    ranking.sort_by_key(|&player| Reverse(earlier.iter().map(|round| round.half_points[player]).sum::<u64>()));
    if players % 2 == 1 {
        let bye = (0..players).rev().min_by_key(|&rank| meetings(ranking[rank], None));
        ranking.remove(bye.expect("an odd number is not zero"));
    }
    let met = |first, second| meetings(first, Some(second)) > 0;
    let found = (0..).find_map(|rematches| pair_off(&ranking, &met, rematches, &mut { PATIENCE }));
    found.expect("with enough rematches the first try succeeds")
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

#[cfg(test)]
mod tests {
    use super::*;

    fn round(half_points: &[u64], opponents: &[usize]) -> Round {
        let opponents = opponents.iter().map(|&opponent| (opponent < half_points.len()).then_some(opponent)).collect();
        Round { games: 0, half_points: half_points.to_vec(), opponents }
    }

    #[test]
    fn winners_meet_winners_and_the_bye_moves_on() {
        assert_eq!(pairings(5, &[]), [[0, 1], [2, 3]]);
        assert_eq!(pairings(5, &[round(&[0, 4, 3, 1, 4], &[1, 0, 3, 2, 9])]), [[1, 2], [4, 3]]);
    }

    #[test]
    fn a_rematch_is_the_last_resort() {
        let rounds =
            [round(&[4, 4, 0, 0], &[1, 0, 3, 2]), round(&[0; 4], &[2, 3, 0, 1]), round(&[0; 4], &[3, 2, 1, 0])];
        assert_eq!(pairings(4, &rounds[..2]), [[0, 3], [1, 2]]);
        assert_eq!(pairings(4, &rounds), [[0, 1], [2, 3]]);
    }
}
