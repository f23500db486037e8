//! Running totals of a tournament, built from its game lines in any order.
//!
//! A live run, a resumed one and a report all feed the same lines to the same code, and no game is kept. Points are
//! counted in halves, so that they are whole numbers.

mod swiss;

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use outflank::record::Ending;
use outflank::record::results::GameLine;
use outflank::rules::Color;

pub use self::swiss::{Round, SwissScore, swiss_ranking};
use crate::settings::{Format, Plan, Settings};
use crate::stats::{Duel, Duels, Margins, Rating, Results, Spsa, Verdict, ratings};

/// Games by `termination as usize`.
pub type ByEnding = [u64; Ending::ALL.len()];

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub results: Results,
    /// The sum of its disc margins.
    pub margin: i64,
    pub milliseconds: f64,
    pub losses: ByEnding,
}

impl Totals {
    /// Whether it has no games but those that it lost by a crash before its first move.
    fn is_absent(&self) -> bool {
        self.milliseconds == 0.0 && self.losses[Ending::Crash as usize] == self.results.games()
    }
}

pub struct Standings<'a> {
    pub settings: &'a Settings,
    pub plan: Plan,
    pub totals: Vec<Totals>,
    pub duels: Duels,
    /// Empty unless the tournament is Swiss.
    pub rounds: Vec<Round>,
    pub terminations: ByEnding,
    /// The first verdict of the SPRT and the games played by then. Games that end later do not change it.
    pub verdict: Option<(Verdict, u64)>,
    /// Where a tuning stands.
    pub spsa: Option<Spsa<'a>>,
    played: Vec<bool>,
}

impl<'a> Standings<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let players = settings.engines.len();
        let rounds = if settings.tournament == Format::Swiss { settings.rounds as usize } else { 0 };
        Self {
            settings,
            plan: Plan::new(settings),
            totals: vec![Totals::default(); players],
            duels: Duels::default(),
            rounds: vec![Round::new(settings); rounds],
            terminations: ByEnding::default(),
            verdict: None,
            spsa: settings.tuning.as_ref().map(|tuning| Spsa::new(tuning, settings.seed)),
            played: Vec::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.terminations.iter().sum()
    }

    pub fn has_game(&self, game: u64) -> bool {
        self.played.get(game as usize) == Some(&true)
    }

    /// The highest number of a game that has been played, or zero.
    pub fn last_game(&self) -> u64 {
        self.played.len().saturating_sub(1) as u64
    }

    /// The games of the first two players.
    pub fn first_duel(&self) -> Duel {
        self.duels.all.get(&(0, 1)).copied().unwrap_or_default()
    }

    /// A player's opening pairs, by their discs.
    pub fn margins(&self, player: usize) -> Margins {
        (0..self.totals.len()).filter_map(|opponent| self.duels.margins(player, opponent)).sum()
    }

    /// Each player's rating. An absent one has none, and would only blur the mean to which the others' are relative.
    pub fn ratings(&self) -> Vec<Option<Rating>> {
        let present: Vec<usize> = (0..self.totals.len()).filter(|&player| !self.totals[player].is_absent()).collect();
        let rated = ratings(present.len(), &self.duels.among(&present), None);
        (0..self.totals.len()).map(|player| Some(rated[present.binary_search(&player).ok()?])).collect()
    }

    /// A player's score, if the tournament is Swiss.
    pub fn swiss_score(&self, player: usize) -> Option<SwissScore> {
        (!self.rounds.is_empty()).then(|| SwissScore::new(&self.rounds, player))
    }

    /// A player's half points, byes included.
    pub fn half_points(&self, player: usize) -> u64 {
        self.swiss_score(player).map_or(self.totals[player].results.half_points(), |score| score.half_points)
    }

    /// The players, best first. Outside a Swiss tournament that is by points and then by discs, both for a game,
    /// because the numbers of games can differ.
    pub fn ranking(&self) -> Vec<usize> {
        if !self.rounds.is_empty() {
            return swiss_ranking(self.totals.len(), &self.rounds);
        }
        let mut ranking: Vec<usize> = (0..self.totals.len()).collect();
        ranking.sort_by_key(|&player| {
            let Totals { results, margin, .. } = self.totals[player];
            let totals = [i128::from(results.half_points()), i128::from(margin)];
            Reverse(totals.map(|total| (total << 64) / i128::from(results.games().max(1))))
        });
        ranking
    }

    /// Black's and White's places in the settings, if the game belongs to this tournament.
    pub fn players(&self, line: &GameLine) -> Result<[usize; 2]> {
        let game = line.game;
        let place = |name: &str| {
            let place = self.settings.engines.iter().position(|engine| engine.name == name);
            place.with_context(|| format!("game {game} names {name:?}, which is not in the tournament"))
        };
        let players = [place(&line.black)?, place(&line.white)?];
        let scheduled = (1..=self.settings.total_games()).contains(&game) && players[0] != players[1];
        ensure!(scheduled, "game {game} is not in the schedule");
        Ok(players)
    }

    /// Counts a game. `milliseconds` is the time that Black and White used.
    pub fn add(&mut self, line: &GameLine, milliseconds: [f64; 2]) -> Result<()> {
        let (game, players) = (line.game, self.players(line)?);
        ensure!(!self.has_game(game), "game {game} is there twice");
        self.played.resize(self.played.len().max(game as usize + 1), false);
        self.played[game as usize] = true;

        self.terminations[line.termination as usize] += 1;
        for color in Color::ALL {
            let totals = &mut self.totals[players[color as usize]];
            let lost_board = -i64::from(self.settings.size).pow(2);
            totals.results.0[line.half_points(color)] += 1;
            totals.margin += if line.is_void() { lost_board } else { line.margin(color) };
            totals.milliseconds += milliseconds[color as usize];
            totals.losses[line.termination as usize] += u64::from(line.half_points(color) == 0);
        }
        if let Some(round) = self.rounds.get_mut(self.plan.round(game)) {
            round.add(line, players);
        }
        let opening = self.plan.fixture(game).opening;
        let Some(margin) = self.duels.add(line, players, opening) else { return Ok(()) };
        if let Some(spsa) = &mut self.spsa {
            spsa.learn(opening, margin);
        }
        if let (Some(test), None) = (self.settings.sprt, self.verdict) {
            self.verdict = test.verdict(test.ratio(&self.first_duel())).map(|verdict| (verdict, self.games()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Pairs;

    fn line(game: u64, moves: &str, black_discs: u32) -> GameLine {
        let [black, white] = [(game + 1) % 2, game % 2].map(|player| player.to_string());
        GameLine {
            game,
            black,
            white,
            moves: moves.into(),
            black_discs,
            white_discs: 64 - black_discs,
            ..GameLine::default()
        }
    }

    #[test]
    fn pairs_form_in_any_order_and_repeats_are_no_evidence() {
        let settings = Settings::example(2, Format::RoundRobin, 8, 1);
        let mut standings = Standings::new(&settings);
        let games = [(4, "b", 32), (1, "a", 40), (5, "a", 40), (3, "b", 10), (2, "a", 20), (6, "a", 20), (7, "c", 64)];
        for (game, moves, discs) in games {
            standings.add(&line(game, moves, discs), [1.0, 2.0]).unwrap();
        }
        assert_eq!(standings.first_duel().pairs, Pairs([0, 1, 0, 0, 1]));
        assert_eq!((standings.duels.duplicates, standings.duels.repeated_pairs()), (2, 1));
        assert_eq!(standings.first_duel().evidence(), (5.0, 3.5));
        // The pairs' margins are 16 + 24 and -44 + 0.
        assert_eq!((standings.margins(0).outcomes.0, standings.margins(0).mean()), ([1, 0, 1], -1.0));
        assert_eq!(standings.margins(1).mean(), 1.0);
        let first = &standings.totals[0];
        assert_eq!((first.results.0, first.margin, first.milliseconds), ([1, 1, 5], 100, 10.0));
    }

    #[test]
    fn foreign_and_repeated_lines_are_refused() {
        let settings = Settings::example(2, Format::RoundRobin, 2, 1);
        let mut standings = Standings::new(&settings);
        standings.add(&line(1, "", 0), [0.0; 2]).unwrap();
        for bad in [line(1, "", 0), line(0, "", 0), line(3, "", 0), GameLine { black: "x".into(), ..line(2, "", 0) }] {
            assert!(standings.add(&bad, [0.0; 2]).is_err(), "{bad:?}");
        }
        assert_eq!(standings.games(), 1);
    }
}
