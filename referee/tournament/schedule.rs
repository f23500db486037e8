//! Which game comes next: the first of the plan that has not been played. A Swiss round is drawn from the results of
//! the earlier ones, so it must wait for them.

use super::swiss;
use crate::settings::Fixture;
use crate::standings::Standings;

/// A game as a table is given it.
pub struct Assignment {
    pub fixture: Fixture,
    /// The options that a tuning sets for Black and for White.
    pub options: [Vec<(String, String)>; 2],
}

impl Assignment {
    pub fn new(fixture: Fixture, standings: &Standings) -> Self {
        let options = |copy| standings.spsa.as_ref().map_or(Vec::new(), |spsa| spsa.options(fixture.opening, copy));
        Self { fixture, options: fixture.players.map(options) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Play(Fixture),
    /// The next round cannot be paired until the games in progress have ended.
    Wait,
    Done,
}

/// Hands out each game that has not been played, once.
#[derive(Default)]
pub struct Schedule {
    /// The number of the last game that was handed out or skipped.
    cursor: u64,
    /// The current round and its draw.
    round: Option<(usize, Vec<usize>)>,
}

impl Schedule {
    pub fn next(&mut self, standings: &Standings) -> Next {
        let settings = standings.settings;
        let mut end = settings.total_games();
        // A shard sees too little to decide a test. Otherwise a verdict leaves only the open pairs to finish.
        if standings.verdict.is_some() && settings.shard.is_none() {
            end = end.min(self.cursor.max(standings.last_game()).next_multiple_of(2));
        }
        let wanted = |&game: &u64| !standings.has_game(game) && settings.owns(game);
        let Some(game) = (self.cursor + 1..=end).find(wanted) else { return Next::Done };

        let (mut fixture, round) = (standings.plan.fixture(game), standings.plan.round(game));
        if !standings.rounds.is_empty() {
            let earlier = &standings.rounds[..round];
            if earlier.iter().any(|round| round.missing > 0) {
                return Next::Wait;
            }
            self.round.take_if(|(current, _)| *current != round);
            let (_, draw) = self.round.get_or_insert_with(|| (round, swiss::draw(settings, earlier)));
            fixture.players = fixture.players.map(|seat| draw[seat]);
        }
        self.cursor = game;
        Next::Play(fixture)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use outflank::program::Shard;
    use outflank::record::results::GameLine;

    use super::*;
    use crate::settings::{Format, Settings};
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
        let (mut schedule, mut played) = (Schedule::default(), Vec::new());
        while let Next::Play(fixture) = schedule.next(standings) {
            record(standings, fixture);
            played.push(fixture);
        }
        played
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
        let mut schedule = Schedule::default();
        assert_eq!([schedule.next(&standings), schedule.next(&standings)], [Next::Play(whole[3]), Next::Wait]);
        whole[3..6].iter().for_each(|&fixture| record(&mut standings, fixture));
        assert_eq!(play_out(&mut standings), whole[6..]);
        // Four rounds of two pairings and a bye, each worth two points.
        assert_eq!((0..5).map(|player| standings.half_points(player)).sum::<u64>(), 4 * 3 * 4);
    }

    #[test]
    fn a_verdict_ends_the_match_with_whole_pairs() {
        let sprt = Some(Sprt { h0: 0.0, h1: 100.0, alpha: 0.05, beta: 0.05, model: Model::Logistic });
        let settings = Settings { sprt, ..Settings::example(2, Format::RoundRobin, 1000, 1) };
        let played = play_out(&mut Standings::new(&settings));
        assert_eq!(played.len(), 24);
        let mut resumed = Standings::new(&settings);
        played.iter().for_each(|&fixture| record(&mut resumed, fixture));
        record(&mut resumed, Fixture { game: 25, players: [0, 1], opening: 12 });
        assert_eq!(play_out(&mut resumed), [Fixture { game: 26, players: [1, 0], opening: 12 }]);
    }
}
