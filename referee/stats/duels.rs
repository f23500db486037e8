//! What the games say about each two players, with the games gathered into opening pairs.
//!
//! Only a 64-bit hash of each game is kept, to find duplicates: a pair that repeats another proves nothing new.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::Sum;

use outflank::record::Ending;
use outflank::record::results::GameLine;
use outflank::rules::Color;

use super::{Margins, Pairs};

/// Losses, draws and wins: the index is the half points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Results(pub [u64; 3]);

impl Results {
    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    pub const fn half_points(&self) -> u64 {
        self.0[1] + 2 * self.0[2]
    }

    /// The share of the points, in percent.
    pub fn score(&self) -> f64 {
        50.0 * self.half_points() as f64 / self.games().max(1) as f64
    }
}

impl Sum for Results {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self(std::array::from_fn(|outcome| all.0[outcome] + part.0[outcome])))
    }
}

/// The games of two players, seen from the one that is listed first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    pub results: Results,
    /// The complete pairs, each different from the others, by their points and by their discs.
    pub pairs: Pairs,
    pub margins: Margins,
    /// The pairs that repeated an earlier one move for move.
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
        Self { results: Results([2 * a + b + c, b + d, c + d + 2 * e]), pairs, ..Self::default() }
    }
}

/// A game whose twin has not ended yet.
struct Single {
    half_points: usize,
    margin: i64,
    hash: u64,
}

#[derive(Default)]
pub struct Duels {
    /// Keyed by the two players' places, the lower first.
    pub all: BTreeMap<(usize, usize), Duel>,
    /// Games with the same players, colours and moves as an earlier one.
    pub duplicates: u64,
    /// Keyed by Black, White and the opening.
    singles: HashMap<(usize, usize, u64), Single>,
    game_hashes: HashSet<u64>,
    pair_hashes: HashSet<u64>,
}

impl Duels {
    pub fn repeated_pairs(&self) -> u64 {
        self.all.values().map(|duel| duel.repeats.count()).sum()
    }

    /// A player's games against another, if they have met.
    pub fn results(&self, player: usize, opponent: usize) -> Option<Results> {
        let Results([lost, drawn, won]) = self.between(player, opponent)?.results;
        Some(Results(if player < opponent { [lost, drawn, won] } else { [won, drawn, lost] }))
    }

    /// A player's pairs against another, if they have met.
    pub fn margins(&self, player: usize, opponent: usize) -> Option<Margins> {
        self.between(player, opponent).map(|duel| if player < opponent { duel.margins } else { -duel.margins })
    }

    /// The duels within a group, which is in ascending order, keyed by the players' places in it.
    pub fn among(&self, group: &[usize]) -> BTreeMap<(usize, usize), Duel> {
        let place = |player: usize| group.binary_search(&player).ok();
        self.all.iter().filter_map(|(&(one, other), &duel)| Some(((place(one)?, place(other)?), duel))).collect()
    }

    fn between(&self, one: usize, other: usize) -> Option<&Duel> {
        self.all.get(&(one.min(other), one.max(other)))
    }

    /// Lets the openings be numbered anew, as another tournament numbers them.
    pub fn forget_singles(&mut self) {
        self.singles.clear();
    }

    /// Counts a game. If it completes a pair, the result is the pair's summed margin for the player listed first.
    pub fn add(&mut self, line: &GameLine, players @ [black, white]: [usize; 2], opening: u64) -> Option<i64> {
        if line.is_void() {
            return None;
        }
        let first = if black < white { Color::Black } else { Color::White };
        let (half_points, margin) = (line.half_points(first), line.margin(first));
        let mut hasher = DefaultHasher::new();
        (players, &line.start, &line.moves, line.termination == Ending::Normal, half_points).hash(&mut hasher);
        let hash = hasher.finish();
        self.duplicates += u64::from(!self.game_hashes.insert(hash));

        let duel = self.all.entry((black.min(white), black.max(white))).or_default();
        duel.results.0[half_points] += 1;
        let Some(twin) = self.singles.remove(&(white, black, opening)) else {
            self.singles.insert((black, white, opening), Single { half_points, margin, hash });
            return None;
        };
        if self.pair_hashes.insert(hash ^ twin.hash) {
            duel.pairs.0[half_points + twin.half_points] += 1;
            duel.margins.add(margin + twin.margin);
        } else {
            duel.repeats.0[half_points + twin.half_points] += 1;
        }
        Some(margin + twin.margin)
    }
}
