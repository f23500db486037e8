//! The searches that a book asks for, and how their results enter it.

use std::collections::HashSet;

use super::Book;
use super::entry::Link;
use super::key::{Key, Place};
use crate::clock::Limits;
use crate::eval::Network;
use crate::rules::{Game, Move, Position, Size, Square};
use crate::search::{Batch, Certainty, Control, Report, Request};

/// The moves that one search adds to a position.
const MOVES_A_SEARCH: usize = 2;

/// A search that the book wants.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    key: Key,
    depth: u8,
    /// The squares to consider.
    only: u64,
    moves: usize,
    /// Whether its scores take the place of the position's earlier ones.
    is_fresh: bool,
}

impl Probe {
    pub fn position(&self) -> Position {
        self.key.position()
    }

    /// Runs probes side by side, and hands over in their order those that `control` does not cut short.
    pub fn run_all(probes: &[Self], batch: &mut Batch, control: &Control, mut deliver: impl FnMut(&Self, Report)) {
        let Ok(()) = batch.run::<_, _, std::convert::Infallible>(
            probes,
            |searcher, probe| {
                let search = || searcher.search(&probe.position(), &probe.request(), control, &mut |_| {});
                (!control.is_stopped()).then(search).filter(|_| !control.is_stopped())
            },
            |probe, report| {
                if let Some(report) = report {
                    deliver(probe, report);
                }
                Ok(())
            },
        );
    }

    fn request(&self) -> Request {
        let squares = self.key.squares().filter(|square| self.only >> square & 1 != 0);
        let only = squares.map(|square| Move::Place(Square::from_index(square.into(), Size::Eight))).collect();
        Request { multi_pv: self.moves, only, ..Request::new(Limits::depth(self.depth.into())) }
    }
}

impl Book {
    /// The first search of each position that has been added and still lacks it.
    pub fn unscored(&self) -> Vec<Probe> {
        self.keys_where(|_, entry| entry.depth == 0).into_iter().map(|key| self.fresh(key, self.depth)).collect()
    }

    /// The same along one game.
    pub fn unscored_in(&self, game: &Game) -> Vec<Probe> {
        let positions = game.turns().map(|(position, _)| position).chain([*game.position()]);
        let places = positions.filter_map(|position| Place::at(&position)).filter(|place| !place.passes);
        let waiting = places.filter(|place| self.entry(place.key).is_some_and(|entry| entry.depth == 0));
        waiting.map(|place| self.fresh(place.key, self.depth)).collect()
    }

    /// The same as [`Book::shallower`], but deepening all also sets the depth of positions to come.
    pub fn deepen(&mut self, root: Option<&Position>, depth: u8) -> Vec<Probe> {
        if root.is_none() {
            self.depth = self.depth.max(depth);
        }
        self.shallower(root, depth)
    }

    /// A new search of each position that has had a shallower one: all of them, or those from `root` on.
    pub fn shallower(&self, root: Option<&Position>, depth: u8) -> Vec<Probe> {
        let within = root.and_then(Place::at).map(|place| self.reached_from(place.key));
        let is_within = |key| within.as_ref().is_none_or(|keys| keys.contains(&key));
        let keys = self.keys_where(|key, entry| entry.depth < depth && !entry.is_solved && is_within(key));
        keys.into_iter().map(|key| self.fresh(key, depth)).collect()
    }

    /// Stores the finished search of a probe.
    pub fn add(&mut self, probe: &Probe, report: &Report) {
        let key = probe.key;
        let mut entry = std::mem::take(self.entry_mut(key));
        if probe.is_fresh {
            // The player's lines stay, whatever the new search thinks of them.
            entry.links.retain(|link| link.is_repertoire || self.holds(key.after(link.square)));
            entry.links.iter_mut().for_each(|link| link.searched = None);
            (entry.depth, entry.is_solved) = (probe.depth, true);
        }
        for line in &report.lines {
            if let Some(square) = line.moves.first().and_then(|played| played.square()?.index(Size::Eight)) {
                entry.link(key, square as u8).searched = Some(line.score);
                entry.is_solved &= line.certainty == Certainty::Exact;
            }
        }
        *self.entry_mut(key) = entry;
        self.weights = Some(Network::standard().fingerprint());
    }

    /// Whether a probe's position is in the book, and has not had so deep a search.
    pub fn awaits(&self, probe: &Probe) -> bool {
        self.entry(probe.key).is_some_and(|entry| entry.depth < probe.depth)
    }

    /// Whether the weights in use are the ones that last scored the book, if the book tells.
    pub fn has_these_weights(&self) -> Option<bool> {
        self.weights.map(|weights| weights == Network::standard().fingerprint())
    }

    /// A search of all moves, which scores as many as the last one did.
    pub(super) fn fresh(&self, key: Key, depth: u8) -> Probe {
        let links = self.entry(key).map_or(&[][..], |entry| &entry.links);
        let scored = links.iter().filter(|link| link.searched.is_some()).count();
        Probe { key, depth, only: other_squares(key, &[]), moves: scored.max(MOVES_A_SEARCH), is_fresh: true }
    }

    /// A search of the moves that a searched position does not list, if there are any.
    pub(super) fn wider(&self, key: Key) -> Option<Probe> {
        let entry = self.entry(key)?;
        let only = other_squares(key, &entry.links);
        (only != 0).then_some(Probe { key, depth: entry.depth, only, moves: MOVES_A_SEARCH, is_fresh: false })
    }
}

/// The legal squares but the listed ones, with one of each set of twins.
fn other_squares(key: Key, listed: &[Link]) -> u64 {
    let mut reached: HashSet<_> = listed.iter().map(|link| key.after(link.square)).collect();
    key.squares().filter(|&square| reached.insert(key.after(square))).fold(0, |squares, square| squares | 1 << square)
}
