//! The lines that lead to the moves which a player has marked.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::Book;
use super::entry::{Entry, Link};
use super::key::{Key, Place};
use crate::rules::{Color, Game, Move, Position};

impl Book {
    /// For each marked move of one side, a line that ends with it; the shortest first. A line has as few of that side's
    /// unmarked moves as it can, and begins at the start position unless none leads from there.
    pub fn repertoire(&self, side: Color) -> Vec<Game> {
        let leading = self.leading_to_marks();
        let leads_on = |position: &Position| Place::at(position).filter(|place| leading.contains(&place.key));
        let (mut seen, mut lines) = (HashSet::default(), Vec::new());
        let marked = self.keys_where(|_, entry| entry.links.iter().any(|link| link.is_repertoire));
        for root in [Position::default()].into_iter().chain(marked.into_iter().map(Key::position)) {
            let mut waiting = VecDeque::from([Game::new(root)]);
            while let Some(game) = waiting.pop_front() {
                if leads_on(game.position()).is_none_or(|place| !seen.insert(place)) {
                    continue;
                }
                let is_own = game.position().turn() == side;
                for (listed, _) in self.onward(game.position()).into_iter().rev() {
                    let mut line = game.clone();
                    line.play(listed.played).expect("a book holds only legal moves");
                    lines.extend((is_own && listed.is_repertoire).then(|| line.clone()));
                    let is_detour = is_own && !listed.is_repertoire && listed.played != Move::Pass;
                    if is_detour { waiting.push_back(line) } else { waiting.push_front(line) }
                }
            }
        }
        lines.sort_by_key(|line| line.moves().len());
        lines
    }

    /// The positions that have a marked move, or a line to one.
    fn leading_to_marks(&self) -> HashSet<Key> {
        let mut leading = HashSet::default();
        for layer in &self.layers {
            let is_any_below = !leading.is_empty();
            let leads = |&(key, entry): &(&Key, &Entry)| {
                let goes_there = |link: &Link| is_any_below && leading.contains(&key.after(link.square).key);
                entry.links.iter().any(|link| link.is_repertoire || goes_there(link))
            };
            let found: Vec<Key> = layer.iter().filter(leads).map(|(key, _)| *key).collect();
            leading.extend(found);
        }
        leading
    }
}
