//! Which game comes next. A game's players and opening follow from its number and the settings alone, and in a
//! Swiss tournament from the results of the earlier rounds, so resuming and sharding need no further state.
//!
//! Every pairing plays the first opening with both colours, then every pairing the second, and so on. An
//! unfinished tournament is therefore a fair one.

use super::swiss;
use crate::settings::{Format, Settings};
use crate::stats::Standings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub game: u64,
    /// Black's and White's places in the settings.
    pub players: [usize; 2],
    pub opening: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Play(Fixture),
    /// The next round cannot be paired until the games in progress have ended.
    Wait,
    Done,
}

/// Hands out each game that has not been played, once.
pub struct Schedule {
    /// The number of the last game that was handed out or skipped.
    cursor: u64,
    /// The current round and its pairings.
    round: Option<(u64, Vec<[usize; 2]>)>,
}

impl Schedule {
    pub const fn new() -> Self {
        Self { cursor: 0, round: None }
    }

    pub fn next(&mut self, standings: &Standings) -> Next {
        let settings = standings.settings;
        let mut end = settings.total_games();
        // A shard sees too little to decide a test. Otherwise a verdict leaves only the open pairs to finish.
        if standings.verdict.is_some() && settings.shard.is_none() {
            end = end.min(self.cursor.max(standings.last_game()).next_multiple_of(2));
        }
        let wanted = |&game: &u64| !standings.has_game(game) && settings.owns(game);
        let Some(game) = (self.cursor + 1..=end).find(wanted) else { return Next::Done };

        let length = settings.games_per_round();
        let round = (game - 1) / length;
        if standings.rounds.iter().take(round as usize).any(|earlier| earlier.games < length) {
            return Next::Wait;
        }
        self.round.take_if(|(current, _)| *current != round);
        let (_, pairings) = self.round.get_or_insert_with(|| (round, pairings(standings, round)));
        self.cursor = game;
        Next::Play(fixture(settings, pairings, game))
    }
}

fn pairings(standings: &Standings, round: u64) -> Vec<[usize; 2]> {
    let players = standings.tallies.len();
    let against_later = |first: usize| (first + 1..players).map(move |second| [first, second]);
    match standings.settings.tournament {
        Format::RoundRobin => (0..players).flat_map(against_later).collect(),
        Format::Gauntlet => against_later(0).collect(),
        Format::Swiss => swiss::pairings(players, &standings.rounds[..round as usize]),
    }
}

fn fixture(settings: &Settings, pairings: &[[usize; 2]], game: u64) -> Fixture {
    let (round, index) = ((game - 1) / settings.games_per_round(), (game - 1) % settings.games_per_round());
    let (count, cycles) = (pairings.len() as u64, settings.games / 2);
    let (cycle, [first, second], swapped) = match index.checked_sub(2 * cycles * count) {
        None => (index / 2 / count, pairings[(index / 2 % count) as usize], index % 2 == 1),
        // An odd number of games ends with a single game for each pairing, with the colours shared out evenly.
        Some(single) => {
            let [first, second] = pairings[single as usize];
            (cycles, [first, second], (first + second).is_multiple_of(2))
        }
    };
    Fixture { game, players: if swapped { [second, first] } else { [first, second] }, opening: round * cycles + cycle }
}

#[cfg(test)]
mod tests {
    use outflank::program::Shard;

    use std::collections::HashSet;

    use outflank::record::results::GameLine;

    use super::*;

    use crate::stats::{Model, Sprt};

    /// Records a win for the engine that is listed first.
    fn record(standings: &mut Standings, fixture: Fixture) {
        let [black, white] = fixture.players.map(|player| player.to_string());
        let black_discs = if fixture.players[0] < fixture.players[1] { 64 } else { 0 };
        let (game, moves, white_discs) = (fixture.game, fixture.opening.to_string(), 64 - black_discs);
        let line = GameLine { game, black, white, moves, black_discs, white_discs, ..GameLine::default() };
        standings.add(&line, [0.0; 2]).unwrap();
    }

    fn play_out(standings: &mut Standings) -> Vec<Fixture> {
        let (mut schedule, mut played) = (Schedule::new(), Vec::new());
        while let Next::Play(fixture) = schedule.next(standings) {
            record(standings, fixture);
            played.push(fixture);
        }
        played
    }

    #[test]
    fn every_pairing_plays_every_opening_with_both_colours() {
        for (format, pairings) in [(Format::RoundRobin, 6), (Format::Gauntlet, 3)] {
            let played = play_out(&mut Standings::new(&Settings::example(4, format, 5, 1)));
            let distinct: HashSet<_> = played.iter().map(|fixture| (fixture.players, fixture.opening)).collect();
            assert_eq!((played.len(), distinct.len()), (5 * pairings, 5 * pairings));
            for pair in played[..4 * pairings].chunks(2) {
                let [black, white] = pair[0].players;
                assert_eq!((pair[1].players, pair[1].opening), ([white, black], pair[0].opening));
                assert!(format == Format::RoundRobin || black == 0);
            }
        }
    }

    #[test]
    fn the_shards_together_are_the_whole_schedule() {
        let whole = Settings::example(3, Format::RoundRobin, 7, 1);
        let shard = |index| Settings { shard: Some(Shard { index, count: 4 }), ..whole.clone() };
        let mut parts: Vec<_> = (1..=4).flat_map(|index| play_out(&mut Standings::new(&shard(index)))).collect();
        parts.sort_by_key(|fixture| fixture.game);
        assert_eq!(parts, play_out(&mut Standings::new(&whole)));
    }

    #[test]
    fn a_swiss_round_waits_for_the_last_and_resumes_the_same() {
        let settings = Settings::example(5, Format::Swiss, 2, 4);
        let whole = play_out(&mut Standings::new(&settings));
        assert_eq!(whole.iter().map(|fixture| fixture.players).collect::<HashSet<_>>().len(), 16);
        let mut standings = Standings::new(&settings);
        whole[..3].iter().for_each(|&fixture| record(&mut standings, fixture));
        let mut schedule = Schedule::new();
        assert_eq!([schedule.next(&standings), schedule.next(&standings)], [Next::Play(whole[3]), Next::Wait]);
        whole[3..6].iter().for_each(|&fixture| record(&mut standings, fixture));
        assert_eq!(play_out(&mut standings), whole[6..]);
        // Four rounds of two pairings and a bye, each worth two points.
        assert_eq!((0..5).map(|player| standings.half_points(player)).sum::<u64>(), 4 * 3 * 4);
    }

    #[test]
    fn a_verdict_ends_the_match_with_whole_pairs() {
        let sprt = Some(Sprt { elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05, model: Model::Logistic });
        let settings = Settings { sprt, ..Settings::example(2, Format::RoundRobin, 1000, 1) };
        let played = play_out(&mut Standings::new(&settings));
        assert_eq!(played.len(), 24);
        let mut resumed = Standings::new(&settings);
        played.iter().for_each(|&fixture| record(&mut resumed, fixture));
        record(&mut resumed, Fixture { game: 25, players: [0, 1], opening: 12 });
        assert_eq!(play_out(&mut resumed), [Fixture { game: 26, players: [1, 0], opening: 12 }]);
    }
}
