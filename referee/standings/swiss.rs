//! The rounds of a Swiss tournament, and the ranking of the World Othello Federation: by points, then by the
//! Brightwell quotient, then by discs.
//!
//! Each game adds to the quotient the player's discs and six times the opponent's points. A game that was not played,
//! for a bye or because an engine was absent, counts there as a draw against oneself.

use std::cmp::Reverse;

use outflank::record::Ending;
use outflank::record::results::GameLine;
use outflank::rules::Color;

use crate::settings::Settings;

/// The discs that half a point of an opponent is worth.
const BRIGHTWELL: u64 = 3;

/// What a player did in one round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outing {
    pub opponent: Option<usize>,
    half_points: u64,
    discs: u64,
    /// The games in which a move was made, and its discs in those.
    played: u64,
    played_discs: u64,
    unplayed: u64,
}

#[derive(Clone, Debug)]
pub struct Round {
    /// By the players' places in the settings.
    pub outings: Vec<Outing>,
    /// The games that have yet to end.
    pub missing: u64,
    /// The games of each pairing.
    games: u64,
    area: u64,
}

impl Round {
    pub fn new(settings: &Settings) -> Self {
        Self {
            outings: vec![Outing::default(); settings.engines.len()],
            missing: settings.games_per_round(),
            games: settings.games,
            area: u64::from(settings.size).pow(2),
        }
    }

    pub fn add(&mut self, line: &GameLine, players: [usize; 2]) {
        for color in Color::ALL {
            let (outing, discs) = (&mut self.outings[players[color as usize]], u64::from(line.discs(color)));
            outing.opponent = Some(players[!color as usize]);
            outing.half_points += line.half_points(color) as u64;
            outing.discs += discs;
            if line.termination == Ending::Crash && line.plies.is_empty() {
                outing.unplayed += 1;
            } else {
                outing.played += 1;
                outing.played_discs += discs;
            }
        }
        self.missing -= 1;
        if let Some(player) = self.bye() {
            // The bye loses each game 24-40.
            let (games, discs) = (self.games, self.games * self.area * 5 / 8);
            self.outings[player] = Outing { half_points: 2 * games, discs, unplayed: games, ..Outing::default() };
        }
    }

    /// Who sat the round out, once it is complete.
    pub fn bye(&self) -> Option<usize> {
        (self.missing == 0).then(|| self.outings.iter().position(|outing| outing.opponent.is_none()))?
    }
}

/// A player's standing after some rounds. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SwissScore {
    pub half_points: u64,
    pub brightwell: u64,
    discs: u64,
}

impl SwissScore {
    pub fn new(rounds: &[Round], player: usize) -> Self {
        let own = half_points(rounds, player);
        let quotient = |round: &Round| {
            let Outing { opponent, played, played_discs, unplayed, .. } = round.outings[player];
            let opposition = opponent.map_or(0, |opponent| half_points(rounds, opponent));
            played_discs + played * BRIGHTWELL * opposition + unplayed * (round.area / 2 + BRIGHTWELL * own)
        };
        let discs = rounds.iter().map(|round| round.outings[player].discs).sum();
        Self { half_points: own, brightwell: rounds.iter().map(quotient).sum(), discs }
    }
}

/// An engine that has lost all its games unplayed gains nothing by a bye.
fn half_points(rounds: &[Round], player: usize) -> u64 {
    let outings = rounds.iter().map(|round| round.outings[player]);
    let mut meetings = outings.clone().filter(|outing| outing.opponent.is_some()).peekable();
    let is_absent = meetings.peek().is_some() && meetings.all(|outing| outing.played + outing.half_points == 0);
    if is_absent { 0 } else { outings.map(|outing| outing.half_points).sum() }
}

/// The players, best first. Those who are level in every way stay as they are listed.
pub fn swiss_ranking(players: usize, rounds: &[Round]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..players).collect();
    ranking.sort_by_cached_key(|&player| Reverse(SwissScore::new(rounds, player)));
    ranking
}

#[cfg(test)]
impl Round {
    /// A round of games, each as Black, White and Black's discs. No discs at all mean that Black was absent.
    pub fn example(players: usize, games: &[(usize, usize, u32)]) -> Self {
        let each = (games.len() / (players / 2)) as u64;
        let mut round = Self::new(&Settings::example(players, crate::settings::Format::Swiss, each, 1));
        for &(black, white, black_discs) in games {
            let termination = if black_discs == 0 { Ending::Crash } else { Ending::Normal };
            let line = GameLine { black_discs, white_discs: 64 - black_discs, termination, ..GameLine::default() };
            round.add(&line, [black, white]);
        }
        round
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores<const PLAYERS: usize>(rounds: &[&[(usize, usize, u32)]]) -> [(u64, u64); PLAYERS] {
        let rounds: Vec<_> = rounds.iter().map(|games| Round::example(PLAYERS, games)).collect();
        std::array::from_fn(|player| SwissScore::new(&rounds, player))
            .map(|score| (score.half_points, score.brightwell))
    }

    #[test]
    fn the_quotient_is_the_federations() {
        // Player 1 lost 24-40 to a player with two points, and had a bye with one point of its own.
        let expected = [(4, 74 + 6 * 2), (2, 24 + 6 * 2 + 32 + 6), (2, 90 + 15), (1, 36 + 15), (3, 32 + 9 + 32 + 3)];
        assert_eq!(scores(&[&[(0, 1, 40), (2, 3, 60)], &[(2, 0, 30), (4, 3, 32)]]), expected);
    }

    #[test]
    fn each_game_of_a_round_counts_as_a_round_of_its_own_would() {
        let games = [(0, 1, 40), (1, 0, 32)];
        assert_eq!(scores::<3>(&[&games]), scores(&[&games[..1], &games[1..]]));
    }

    #[test]
    fn an_absent_engine_gives_no_discs_and_gains_no_bye() {
        let expected = [(4, 32 + 12 + 40 + 6), (2, 32 + 6 + 24 + 12), (0, 64)];
        assert_eq!(scores(&[&[(2, 0, 0)], &[(0, 1, 40)]]), expected);
    }
}
