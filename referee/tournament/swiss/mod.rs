//! The draw of a Swiss round, made as PAPP makes it for the World Othello Federation: the first round is drawn by
//! lot, and each later one is the pairing of the whole field that has the least penalty.
//!
//! PAPP also balances colours and keeps compatriots apart, which engines that play pairs of games do not need.

mod listed;

use integer_blossom::min_weight_perfect_matching;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::settings::{Order, Settings};
use crate::standings::{Round, SwissScore, swiss_ranking};

/// Wider gaps in half points all count as this, so that a whole pairing's penalty fits 128 bits.
const WIDEST_GAP: u64 = 255;

/// What speaks against a pairing, the gravest first: no number of lesser faults outweighs one that is graver.
type Penalty = [u64; 7];

/// The players in the order of their seats: the first two meet, then the next two, and so on. One that is left out has
/// the bye.
pub fn draw(settings: &Settings, earlier: &[Round]) -> Vec<usize> {
    let players = settings.engines.len();
    if settings.order == Order::Listed {
        return listed::draw(players, earlier);
    }
    let mut ranking = swiss_ranking(players, earlier);
    if earlier.is_empty() {
        ranking.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(settings.seed));
    }
    // In an odd field, the rank below the last is the bye.
    let (field, ranks) = (Field::new(&ranking, earlier), players.next_multiple_of(2));
    let penalty = |(upper, lower)| if upper < lower { field.penalty(upper, lower) } else { Penalty::default() };
    let penalties: Vec<_> = (0..ranks * ranks).map(|cell| penalty((cell / ranks, cell % ranks))).collect();
    let partners = min_weight_perfect_matching(&weigh(&penalties, ranks / 2), ranks);
    let pairs = partners.into_iter().enumerate().filter(|&(upper, lower)| upper < lower && lower < players);
    pairs.flat_map(|(upper, lower)| [ranking[upper], ranking[lower]]).collect()
}

/// How often a player has met an opponent, or had none.
fn meetings(earlier: &[Round], player: usize, opponent: Option<usize>) -> u64 {
    earlier.iter().filter(|round| round.outings[player].opponent == opponent).count() as u64
}

/// The players by their rank.
struct Field<'a> {
    ranking: &'a [usize],
    earlier: &'a [Round],
    half_points: Vec<u64>,
    /// The half points by which each led its last opponent when they were paired.
    last_floats: Vec<i64>,
}

impl<'a> Field<'a> {
    fn new(ranking: &'a [usize], earlier: &'a [Round]) -> Self {
        let half_points = |rounds, player| SwissScore::new(rounds, player).half_points;
        let last_float = |player: usize| {
            let (last, before) = earlier.split_last()?;
            Some(half_points(before, player) as i64 - half_points(before, last.outings[player].opponent?) as i64)
        };
        Self {
            ranking,
            earlier,
            half_points: ranking.iter().map(|&player| half_points(earlier, player)).collect(),
            last_floats: ranking.iter().map(|&player| last_float(player).unwrap_or(0)).collect(),
        }
    }

    fn penalty(&self, upper: usize, lower: usize) -> Penalty {
        let (player, distance) = (self.ranking[upper], (lower - upper) as u64);
        let Some(&opponent) = self.ranking.get(lower) else {
            let byes = |player: &usize| meetings(self.earlier, *player, None);
            let another_bye = self.ranking.iter().any(|other| byes(other) < byes(&player));
            return [another_bye.into(), 0, distance, 0, 0, 0, 0];
        };
        let rematches = meetings(self.earlier, player, Some(opponent));
        let gap = self.half_points[upper].abs_diff(self.half_points[lower]).min(WIDEST_GAP);
        // A gap does the most harm where the title is decided.
        let gap_at_top = gap * (2 * self.ranking.len() - upper - lower) as u64;
        let floats_again = u64::from(self.last_floats[upper] > 0) + u64::from(self.last_floats[lower] < 0);
        [0, rematches, 0, gap.pow(2), gap_at_top, floats_again * gap.min(1), distance.pow(2)]
    }
}

/// Each penalty as one number, such that sums of so many `pairs` compare as the penalties do.
fn weigh(penalties: &[Penalty], pairs: usize) -> Vec<i128> {
    let worst = |kind: usize| penalties.iter().map(|penalty| penalty[kind]).max().unwrap_or(0);
    let bases: Penalty = std::array::from_fn(|kind| worst(kind) * pairs as u64 + 1);
    let append = |number: i128, (&digit, base): (&u64, u64)| number * i128::from(base) + i128::from(digit);
    penalties.iter().map(|penalty| penalty.iter().zip(bases).fold(0, append)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;

    use super::*;
    use crate::settings::Format;

    fn draw_of(players: usize, order: Order, earlier: &[Round]) -> Vec<usize> {
        draw(&Settings { order, ..Settings::example(players, Format::Swiss, 1, 9) }, earlier)
    }

    /// A half-played round is resumed by drawing it again, so a library that changes these draws needs a new `Order`.
    #[test]
    fn the_first_round_is_drawn_by_the_seed() {
        let first = |seed| draw(&Settings { seed, ..Settings::example(7, Format::Swiss, 1, 9) }, &[]);
        assert_eq!([first(1), first(2)], [[4, 2, 5, 1, 6, 0], [0, 4, 3, 2, 5, 1]]);
    }

    #[test]
    fn the_draw_follows_the_standings_and_the_last_gets_the_bye() {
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

    /// The fewest rematches with which these players can be paired, and then the least sum of squared gaps.
    fn best(players: &[usize], cost: &impl Fn(usize, usize) -> (u64, u64)) -> (u64, u64) {
        let Some((&first, others)) = players.split_first() else { return (0, 0) };
        let with = |index: usize| {
            let (pair, rest) = (cost(first, others[index]), [&others[..index], &others[index + 1..]].concat());
            let rest = best(&rest, cost);
            (pair.0 + rest.0, pair.1 + rest.1)
        };
        (0..others.len()).map(with).min().unwrap()
    }

    #[test]
    fn no_other_pairing_has_fewer_rematches_or_closer_scores() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        for players in [8, 9, 10, 11, 255] {
            let (mut rounds, mut byes) = (Vec::new(), HashSet::new());
            for _ in 0..8 {
                let seats = draw_of(players, Order::Rounds, &rounds);
                let half_points = |player| SwissScore::new(&rounds, player).half_points;
                let cost = |one, other| {
                    (meetings(&rounds, one, Some(other)), half_points(one).abs_diff(half_points(other)).pow(2))
                };
                let drawn = seats.chunks(2).map(|pair| cost(pair[0], pair[1]));
                let drawn = drawn.fold((0, 0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
                assert_eq!(drawn, if players < 12 { best(&seats, &cost) } else { (0, drawn.1) });
                let play = |pair: &[usize]| (pair[0], pair[1], generator.random_range(29..36));
                rounds.push(Round::example(players, &Vec::from_iter(seats.chunks(2).map(play))));
                assert!(rounds.last().unwrap().bye().is_none_or(|bye| byes.insert(bye)));
            }
        }
    }
}
