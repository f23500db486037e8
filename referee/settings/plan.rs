//! Who plays which opening in which game. That follows from the game's number and the settings alone, so resuming and
//! sharding need no further state.
//!
//! Every pairing plays the first opening with both colours, then every pairing the second, and so on. The pairings
//! come in rounds, in which each engine has one opponent, so an unfinished tournament is a fair one. An extension
//! appends its games, and the earlier ones keep their numbers.

use std::ops::Range;

use super::{Extent, Format, Order, Settings};

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub game: u64,
    /// Black's and White's places in the settings. A plan gives places in the round's draw if it is Swiss.
    pub players: [usize; 2],
    pub opening: u64,
}

/// Some games of each of some pairings.
struct Block {
    /// The games before it.
    start: u64,
    pairings: Vec<[usize; 2]>,
    /// Which of a pairing's games, counted from zero.
    legs: Range<u64>,
}

pub struct Plan {
    blocks: Vec<Block>,
    games_per_round: u64,
    openings_per_round: u64,
}

impl Plan {
    pub fn new(settings: &Settings) -> Self {
        let last = settings.extent();
        let (mut blocks, mut start) = (Vec::new(), 0);
        let mut before = Extent { engines: 0, games: 0 };
        for &extent in settings.extended_from.iter().chain([&last]) {
            let all = pairings(settings, extent.engines);
            let newcomers = all.iter().copied().filter(|&[_, second]| second >= before.engines).collect();
            for (pairings, legs) in [(newcomers, 0..before.games), (all, before.games..extent.games)] {
                let length = Vec::len(&pairings) as u64 * (legs.end - legs.start);
                blocks.extend((length > 0).then_some(Block { start, pairings, legs }));
                start += length;
            }
            before = extent;
        }
        Self { blocks, games_per_round: start, openings_per_round: last.games / 2 }
    }

    /// The Swiss round of a game, from zero. Other tournaments have only that one.
    pub const fn round(&self, game: u64) -> usize {
        ((game - 1) / self.games_per_round) as usize
    }

    pub fn fixture(&self, game: u64) -> Fixture {
        let index = (game - 1) % self.games_per_round;
        let block = self.blocks.iter().rfind(|block| block.start <= index).expect("the first block starts at zero");
        let ([first, second], leg, swapped) = block.game(index - block.start);
        let opening = self.round(game) as u64 * self.openings_per_round + leg / 2;
        Fixture { game, players: if swapped { [second, first] } else { [first, second] }, opening }
    }
}

impl Block {
    /// The pairing and leg of a game, and whether the pairing's second player has Black.
    fn game(&self, index: u64) -> ([usize; 2], u64, bool) {
        let count = self.pairings.len() as u64;
        // An odd number of games ends with a single game for each pairing, with the colours shared out evenly. An
        // extension begins with the twins of those.
        let single = |pairing: u64, leg: u64| {
            let players @ [first, second] = self.pairings[pairing as usize];
            (players, leg, (first + second + leg as usize).is_multiple_of(2))
        };
        let Some(index) = index.checked_sub(self.legs.start % 2 * count) else { return single(index, self.legs.start) };
        let first_leg = self.legs.start.next_multiple_of(2);
        match index.checked_sub((self.legs.end - first_leg) / 2 * 2 * count) {
            Some(pairing) => single(pairing, self.legs.end - 1),
            None => {
                let (pair, swapped) = (index / 2, index % 2 == 1);
                (self.pairings[(pair % count) as usize], first_leg + pair / count * 2, swapped)
            }
        }
    }
}

/// The pairings of the first engines, each with the lower place first.
fn pairings(settings: &Settings, engines: usize) -> Vec<[usize; 2]> {
    let against_later = |first: usize| (first + 1..engines).map(move |second| [first, second]);
    match (settings.tournament, settings.order) {
        (Format::RoundRobin, Order::Rounds) => circle(engines),
        (Format::RoundRobin, Order::Listed) => (0..engines).flat_map(against_later).collect(),
        (Format::Gauntlet, _) => against_later(0).collect(),
        (Format::Swiss, _) => (0..engines / 2).map(|board| [2 * board, 2 * board + 1]).collect(),
    }
}

/// The circle method: the first seat stays and the others turn. With an odd number, the first seat is empty.
fn circle(engines: usize) -> Vec<[usize; 2]> {
    let (empty, turning) = (engines % 2, engines.next_multiple_of(2) - 1);
    let round = |turn: usize| {
        let seat = move |offset: usize| 1 + (turn + offset) % turning;
        let across = (1..=turning / 2).map(move |offset| [seat(offset), seat(turning - offset)]);
        std::iter::once([0, seat(0)]).chain(across).skip(empty)
    };
    (0..turning).flat_map(round).map(|[one, other]| [one.min(other) - empty, one.max(other) - empty]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn fixtures(settings: &Settings) -> Vec<Fixture> {
        let plan = Plan::new(settings);
        (1..=settings.total_games()).map(|game| plan.fixture(game)).collect()
    }

    fn distinct(fixtures: &[Fixture]) -> HashSet<([usize; 2], u64)> {
        fixtures.iter().map(|fixture| (fixture.players, fixture.opening)).collect()
    }

    #[test]
    fn every_pairing_plays_every_opening_with_both_colours() {
        for (format, pairings) in [(Format::RoundRobin, 6), (Format::Gauntlet, 3)] {
            let played = fixtures(&Settings::example(4, format, 5, 1));
            assert_eq!((played.len(), distinct(&played).len()), (5 * pairings, 5 * pairings));
            for pair in played[..4 * pairings].chunks(2) {
                let [black, white] = pair[0].players;
                assert_eq!((pair[1].players, pair[1].opening), ([white, black], pair[0].opening));
                assert!(format == Format::RoundRobin || black == 0);
            }
        }
    }

    #[test]
    fn no_engine_plays_twice_in_a_round() {
        for engines in 2..32 {
            let pairings = circle(engines);
            assert_eq!(pairings.iter().collect::<HashSet<_>>().len(), engines * (engines - 1) / 2);
            for round in pairings.chunks(engines / 2) {
                assert_eq!(round.as_flattened().iter().collect::<HashSet<_>>().len(), engines / 2 * 2);
            }
        }
    }

    #[test]
    fn an_extension_keeps_the_earlier_games_and_adds_the_missing_ones() {
        for format in [Format::RoundRobin, Format::Gauntlet] {
            let mut settings = Settings::example(2, format, 1, 1);
            for (engines, games) in [(2, 3), (4, 3), (5, 4), (5, 7), (6, 10)] {
                let (before, afresh) = (fixtures(&settings), Settings::example(engines, format, games, 1));
                let extended_from = [&settings.extended_from[..], &[settings.extent()]].concat();
                settings = Settings { extended_from, ..afresh.clone() };
                let now = fixtures(&settings);
                assert!(now.starts_with(&before));
                assert_eq!((distinct(&now).len(), distinct(&now)), (now.len(), distinct(&fixtures(&afresh))));
            }
        }
    }
}
