//! The rounds of a Swiss tournament, and the ranking of the World Othello Federation: by points, then by the
//! Brightwell quotient, then by discs.
//!
//! The quotient is a player's discs plus six times its opponents' points. For that purpose a bye counts as a draw
//! against oneself. The federation's rounds have one game; here a round's games add up, and its opponent counts once.

use std::cmp::Reverse;

use outflank::record::results::GameLine;
use outflank::rules::Color;

use crate::settings::Settings;

/// The discs that half a point of an opponent is worth.
const BRIGHTWELL: u64 = 3;

/// What a player did in one round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outing {
    pub opponent: Option<usize>,
    pub half_points: u64,
    pub discs: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Round {
    /// By the players' places in the settings.
    pub outings: Vec<Outing>,
    /// The games that have yet to end.
    pub missing: u64,
    /// What a bye is worth, once the round is complete.
    bye: Outing,
}

impl Round {
    pub fn new(settings: &Settings) -> Self {
        let (games, area) = (settings.games, u64::from(settings.size).pow(2));
        Self {
            outings: vec![Outing::default(); settings.engines.len()],
            missing: settings.games_per_round(),
            bye: Outing { opponent: None, half_points: 2 * games, discs: games * area / 2 },
        }
    }

    pub fn add(&mut self, line: &GameLine, players: [usize; 2]) {
        for color in Color::ALL {
            let outing = &mut self.outings[players[color as usize]];
            outing.opponent = Some(players[!color as usize]);
            outing.half_points += line.half_points(color) as u64;
            outing.discs += u64::from(line.discs(color));
        }
        self.missing -= 1;
        if let Some(player) = self.bye() {
            self.outings[player] = self.bye;
        }
    }

    /// Who sat the round out, once it is complete.
    pub fn bye(&self) -> Option<usize> {
        self.outings.iter().position(|outing| outing.opponent.is_none()).filter(|_| self.missing == 0)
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
        let half_points = |player: usize| rounds.iter().map(|round| round.outings[player].half_points).sum::<u64>();
        let opponent = |round: &Round| round.outings[player].opponent.or(round.bye().filter(|&bye| bye == player));
        let opposition: u64 = rounds.iter().filter_map(opponent).map(half_points).sum();
        let discs = rounds.iter().map(|round| round.outings[player].discs).sum();
        Self { half_points: half_points(player), brightwell: discs + BRIGHTWELL * opposition, discs }
    }
}

/// The players, best first. Those who are level in every way stay as they are listed.
pub fn swiss_ranking(players: usize, rounds: &[Round]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..players).collect();
    ranking.sort_by_cached_key(|&player| Reverse(SwissScore::new(rounds, player)));
    ranking
}

#[cfg(test)]
impl Round {
    /// A round of single games, each as Black, White and Black's discs.
    pub fn example(players: usize, games: &[(usize, usize, u32)]) -> Self {
        let mut round = Self::new(&Settings::example(players, crate::settings::Format::Swiss, 1, 1));
        for &(black, white, black_discs) in games {
            round.add(&GameLine { black_discs, white_discs: 64 - black_discs, ..GameLine::default() }, [black, white]);
        }
        round
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quotient_is_the_federations() {
        let rounds = [Round::example(5, &[(0, 1, 40), (2, 3, 60)]), Round::example(5, &[(2, 0, 30), (4, 3, 32)])];
        let scores = [0, 1, 2, 3, 4].map(|player| SwissScore::new(&rounds, player));
        assert_eq!(scores.map(|score| score.half_points), [4, 2, 2, 1, 3]);
        // Player 1 lost 24-40 to a player with two points, and had a bye with one point of its own.
        let expected = [40 + 34 + 6 * 2, 24 + 6 * 2 + 32 + 6, 60 + 30 + 15, 4 + 32 + 15, 32 + 9 + 32 + 3];
        assert_eq!(scores.map(|score| score.brightwell), expected);
        assert_eq!(swiss_ranking(5, &rounds), [0, 4, 2, 1, 3]);
    }
}
