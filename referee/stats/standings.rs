//! Running totals of a tournament, built from its game lines in any order.
//!
//! A live run, a resumed one and a report all feed the same lines to the same code. No game is kept: only a
//! 64-bit hash of each, to find duplicates. Points are counted in halves, so that they are whole numbers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use outflank::record::results::{GameLine, Termination};
use outflank::rules::Color;

use super::{Pairs, Verdict};
use crate::settings::{Format, Settings};

/// Games lost, drawn and won: the index is the half points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Results(pub [u64; 3]);

impl Results {
    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn half_points(&self) -> u64 {
        self.0[1] + 2 * self.0[2]
    }
}

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub results: Results,
    /// The sum of its disc margins.
    pub margin: i64,
    pub milliseconds: f64,
    /// The games that it lost, by `termination as usize`.
    pub losses: [u64; 5],
}

/// The games of two players, seen from the one that is listed first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    pub results: Results,
    /// The complete pairs, each different from the others.
    pub pairs: Pairs,
    /// The pairs that repeated an earlier one move for move, and so prove nothing new.
    repeats: Pairs,
}

impl Duel {
    /// The games and the first player's points, without the repeated pairs.
    pub fn evidence(&self) -> (f64, f64) {
        let repeated: u64 = (0..).zip(self.repeats.0).map(|(half_points, count)| half_points * count).sum();
        let games = self.results.games() - 2 * self.repeats.count();
        (games as f64, (self.results.half_points() - repeated) as f64 / 2.0)
    }

    /// The variance of the points, relative to that of independent games without draws.
    pub fn overdispersion(&self) -> f64 {
        if self.pairs.count() == 0 { 1.0 } else { 2.0 * self.pairs.dispersion() }
    }

    #[cfg(test)]
    pub fn of_pairs(pairs: Pairs) -> Self {
        let [a, b, c, d, e] = pairs.0;
        Self { results: Results([2 * a + b + c, b + d, c + d + 2 * e]), pairs, repeats: Pairs::default() }
    }
}

/// One round of a Swiss tournament.
#[derive(Clone, Debug)]
pub struct Round {
    pub games: u64,
    /// Each player's half points in this round. Once it is complete, a player with a bye has them all.
    pub half_points: Vec<u64>,
    pub opponents: Vec<Option<usize>>,
}

/// A game whose twin has not ended yet.
struct Single {
    players: [usize; 2],
    half_points: usize,
    hash: u64,
}

pub struct Standings<'a> {
    pub settings: &'a Settings,
    pub tallies: Vec<Tally>,
    /// Keyed by the two players' places in the settings, the lower first.
    pub duels: BTreeMap<(usize, usize), Duel>,
    /// Empty unless the tournament is Swiss.
    pub rounds: Vec<Round>,
    /// Games by `termination as usize`.
    pub terminations: [u64; 5],
    /// Games with the same players, colours and moves as an earlier one.
    pub duplicates: u64,
    /// The first verdict of the SPRT and the games played by then. Games that end later do not change it.
    pub verdict: Option<(Verdict, u64)>,
    played: Vec<bool>,
    singles: HashMap<u64, Single>,
    game_hashes: HashSet<u64>,
    pair_hashes: HashSet<u64>,
}

impl<'a> Standings<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let players = settings.engines.len();
        let round = Round { games: 0, half_points: vec![0; players], opponents: vec![None; players] };
        Self {
            settings,
            tallies: vec![Tally::default(); players],
            duels: BTreeMap::new(),
            rounds: vec![round; if settings.tournament == Format::Swiss { settings.rounds as usize } else { 0 }],
            terminations: [0; 5],
            duplicates: 0,
            verdict: None,
            played: Vec::new(),
            singles: HashMap::new(),
            game_hashes: HashSet::new(),
            pair_hashes: HashSet::new(),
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

    /// The pairs of the first two players.
    pub fn match_pairs(&self) -> Pairs {
        self.duels.get(&(0, 1)).map_or_else(Pairs::default, |duel| duel.pairs)
    }

    pub fn repeated_pairs(&self) -> u64 {
        self.duels.values().map(|duel| duel.repeats.count()).sum()
    }

    /// A player's half points, byes included.
    pub fn half_points(&self, player: usize) -> u64 {
        match self.settings.tournament {
            Format::Swiss => self.rounds.iter().map(|round| round.half_points[player]).sum(),
            _ => self.tallies[player].results.half_points(),
        }
    }

    /// Counts a game. `milliseconds` is the time that Black and White used.
    pub fn add(&mut self, line: &GameLine, milliseconds: [f64; 2]) -> Result<()> {
        let game = line.game;
        let place = |name: &str| {
            let place = self.settings.engines.iter().position(|engine| engine.name == name);
            place.with_context(|| format!("game {game} names {name:?}, which is not in the tournament"))
        };
        let players = [place(&line.black)?, place(&line.white)?];
        let scheduled = (1..=self.settings.total_games()).contains(&game) && players[0] != players[1];
        ensure!(scheduled, "game {game} is not in the schedule");
        ensure!(!self.has_game(game), "game {game} is there twice");
        self.played.resize(self.played.len().max(game as usize + 1), false);
        self.played[game as usize] = true;

        self.terminations[line.termination as usize] += 1;
        let half_points = Color::ALL.map(|color| (line.margin(color).signum() + 1) as usize);
        for color in Color::ALL {
            let side = color as usize;
            let tally = &mut self.tallies[players[side]];
            tally.results.0[half_points[side]] += 1;
            tally.margin += line.margin(color);
            tally.milliseconds += milliseconds[side];
            tally.losses[line.termination as usize] += u64::from(half_points[side] == 0);
        }
        self.add_to_round(game, players, half_points);
        self.add_to_duel(line, players, half_points[usize::from(players[1] < players[0])]);
        Ok(())
    }

    fn add_to_round(&mut self, game: u64, players: [usize; 2], half_points: [usize; 2]) {
        let length = self.settings.games_per_round();
        let Some(round) = self.rounds.get_mut(((game - 1) / length) as usize) else { return };
        round.games += 1;
        for side in 0..2 {
            round.half_points[players[side]] += half_points[side] as u64;
            round.opponents[players[side]] = Some(players[1 - side]);
        }
        if round.games == length
            && let Some(bye) = round.opponents.iter().position(Option::is_none)
        {
            round.half_points[bye] = 2 * self.settings.games;
        }
    }

    fn add_to_duel(&mut self, line: &GameLine, players @ [black, white]: [usize; 2], half_points: usize) {
        let mut hasher = DefaultHasher::new();
        (players, &line.start, &line.moves, line.termination == Termination::Normal, half_points).hash(&mut hasher);
        let hash = hasher.finish();
        self.duplicates += u64::from(!self.game_hashes.insert(hash));

        let duel = self.duels.entry((black.min(white), black.max(white))).or_default();
        duel.results.0[half_points] += 1;
        let pair = (line.game - 1) / 2;
        let Some(twin) = self.singles.remove(&pair).filter(|twin| twin.players == [white, black]) else {
            self.singles.insert(pair, Single { players, half_points, hash });
            return;
        };
        let counts = if self.pair_hashes.insert(hash ^ twin.hash) { &mut duel.pairs } else { &mut duel.repeats };
        counts.0[half_points + twin.half_points] += 1;
        if let (Some(test), None) = (self.settings.sprt, self.verdict) {
            self.verdict = test.verdict(test.ratio(&duel.pairs)).map(|verdict| (verdict, self.games()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(standings.match_pairs(), Pairs([0, 1, 0, 0, 1]));
        assert_eq!((standings.duplicates, standings.repeated_pairs()), (2, 1));
        assert_eq!(standings.duels[&(0, 1)].evidence(), (5.0, 3.5));
        let first = &standings.tallies[0];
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
