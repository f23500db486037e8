//! The draw of a Swiss round: neighbours in the standings meet, unless they have met before.
//!
//! With an odd number of players, the lowest-ranked of those with the fewest byes sits the round out, unless that
//! would force a rematch which a bye for one of the next few avoids.

use std::cmp::Reverse;

use crate::settings::{Order, Settings};
use crate::standings::{Round, SwissScore, swiss_ranking};

/// How many pairings the search may try before it allows one more rematch.
const PATIENCE: u32 = 100_000;
/// How many players may be considered for the bye.
const BYE_CANDIDATES: usize = 4;

/// The players in the order of their seats: the first two meet, then the next two, and so on.
pub fn draw(settings: &Settings, earlier: &[Round]) -> Vec<usize> {
    let (players, is_listed) = (settings.engines.len(), settings.order == Order::Listed);
    let meetings =
        |player: usize, opponent| earlier.iter().filter(|round| round.outings[player].opponent == opponent).count();
    let mut ranking = swiss_ranking(players, earlier);
    if is_listed {
        ranking.sort_by_key(|&player| (Reverse(SwissScore::new(earlier, player).half_points), player));
    }
    let mut fields = vec![ranking.clone()];
    if players % 2 == 1 {
        let fewest = ranking.iter().map(|&player| meetings(player, None)).min();
        let due = (0..players).rev().filter(|&rank| Some(meetings(ranking[rank], None)) == fewest);
        let without = |rank: usize| [&ranking[..rank], &ranking[rank + 1..]].concat();
        fields = due.take(if is_listed { 1 } else { BYE_CANDIDATES }).map(without).collect();
    }
    let met = |first, second| meetings(first, Some(second)) > 0;
    let allowing = |rematches| fields.iter().find_map(|field| pair_off(field, &met, rematches, &mut { PATIENCE }));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Format;

    fn draw_of(players: usize, order: Order, earlier: &[Round]) -> Vec<usize> {
        draw(&Settings { order, ..Settings::example(players, Format::Swiss, 1, 9) }, earlier)
    }

    #[test]
    fn the_draw_follows_the_standings_and_the_last_gets_the_bye() {
        assert_eq!(draw_of(5, Order::Rounds, &[]), [0, 1, 2, 3]);
        let first = [Round::example(5, &[(0, 1, 50), (2, 3, 33)])];
        assert_eq!(swiss_ranking(5, &first), [0, 4, 2, 3, 1]);
        assert_eq!(draw_of(5, Order::Rounds, &first), [0, 2, 4, 3]);
        assert_eq!(draw_of(5, Order::Listed, &first), [0, 2, 4, 1]);
    }

    #[test]
    fn a_rematch_is_the_last_resort() {
        let rounds = [[(0, 1, 64), (2, 3, 33)], [(0, 2, 64), (1, 3, 33)], [(0, 3, 64), (1, 2, 64)]];
        let rounds = rounds.map(|games| Round::example(4, &games));
        assert_eq!(draw_of(4, Order::Rounds, &rounds[..2])[..2], [0, 3]);
        assert_eq!(draw_of(4, Order::Rounds, &rounds), [0, 1, 2, 3]);
    }
}
