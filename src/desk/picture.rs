//! All that the page needs to draw a desk, so that it decides nothing. `api.js` has the same shape as types.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::{Desk, Player, Settings, Step, Turn, View};
use crate::record::{Mark, NodeId};
use crate::rules::{Color, Position};

/// A desk as it looks. Pairs hold Black first, and times are in milliseconds.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    view: View,
    settings: Settings,
    board: String,
    /// The start position and the moves that lead to that board.
    line: String,
    opening: Option<&'static str>,
    /// The square played last.
    last: Option<String>,
    /// The board after each square that may be chosen, so that a click can be drawn before it is answered.
    choices: BTreeMap<String, String>,
    is_over: bool,
    notice: Option<String>,
    status: String,
    names: [String; 2],
    event: String,
    date: String,
    players: [Player; 2],
    clocks: [Option<u64>; 2],
    /// Whether the clock of the side to move runs.
    is_ticking: bool,
    is_paused: bool,
    turn: Option<Turn>,
    /// The main line. A side line is listed under the move that it replaces.
    moves: Vec<Entry>,
    /// The side lines that start after the end of the main line.
    afterwards: Vec<Vec<Entry>>,
    at: NodeId,
    comment: String,
    /// The names of the actions and steps that would do something.
    can: Vec<&'static str>,
    review: Value,
}

#[derive(Debug, Serialize)]
struct Entry {
    id: NodeId,
    r#move: String,
    number: usize,
    side: char,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
    given: bool,
    /// What the player said of the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<Entry>>,
}

/// What a review adds to the list of moves.
struct Remarks {
    /// These overrule the record's own.
    marks: BTreeMap<NodeId, Mark>,
    given: usize,
}

impl Desk {
    /// How the desk looks.
    pub fn picture(&self) -> Picture {
        let (clocks, is_editing, turn) = (self.clocks(), self.view == View::Edit, self.turn());
        let marks = self.verdicts().into_iter().filter_map(|(id, verdict)| Some((id, verdict.mark()?))).collect();
        let remarks = Remarks { marks, given: self.given() };
        let main = self.tree.line(self.tree.end());
        let game = self.tree.game(self.at);
        Picture {
            view: self.view,
            settings: self.settings.clone(),
            board: if is_editing { self.draft().0 } else { self.position().to_string() },
            line: game.moves().iter().fold(game.start().to_string(), |line, played| format!("{line} {played}")),
            opening: self.opening(self.at).filter(|_| !is_editing),
            last: self.last_square().filter(|_| !is_editing).map(|square| square.to_string()),
            choices: self.choices(),
            is_over: self.outcome_at(self.at).is_some() && !is_editing,
            notice: self.notice().filter(|_| !is_editing),
            status: self.status(),
            names: if is_editing { Default::default() } else { self.heading.names.clone() },
            event: self.heading.event.clone(),
            date: self.heading.date.clone(),
            players: self.players,
            clocks: Color::ALL.map(|color| {
                clocks.left(color).filter(|_| !is_editing).map(|clock| clock.remaining.as_millis() as u64)
            }),
            is_ticking: self.is_persons_clock_running() || turn.is_some() && self.is_timed() && self.is_at_head(),
            is_paused: self.is_paused,
            turn,
            moves: main.into_iter().filter_map(|id| self.entry(id, true, &remarks)).collect(),
            afterwards: self.tree.children(self.tree.end()).map(|first| self.side_line(first, &remarks)).collect(),
            at: self.at,
            comment: self.tree[self.at].comment.clone(),
            can: self.abilities(),
            review: self.review_picture(),
        }
    }

    fn choices(&self) -> BTreeMap<String, String> {
        let is_open = match self.view {
            View::Edit => false,
            View::Play => self.is_persons_turn() && self.outcome_at(self.at).is_none(),
            _ => true,
        };
        let own = self.position().legal_squares().filter(|_| is_open).map(|square| (self.at, square.into()));
        let board =
            |from: NodeId, played| self.tree[from].position().play(played).ok().as_ref().map(Position::to_string);
        own.chain(self.better_move())
            .filter_map(|(from, played)| Some((played.to_string(), board(from, played)?)))
            .collect()
    }

    fn abilities(&self) -> Vec<&'static str> {
        let (is_on, is_person) = (self.outcome_at(self.at).is_none(), self.is_persons_turn());
        let can_step = |step| self.target(step).is_some();
        let abilities = [
            ("undo", !self.history.past.is_empty()),
            ("redo", !self.history.future.is_empty()),
            ("hint", is_on && is_person),
            ("pause", is_on && (self.is_timed() || self.players != [Player::Human; 2])),
            ("playOne", is_on && !is_person && self.is_paused),
            ("promote", !self.tree.is_main(self.at)),
            ("delete", self.deletable().is_some()),
            ("first", can_step(Step::First)),
            ("back", can_step(Step::Back)),
            ("forward", can_step(Step::Forward)),
            ("last", can_step(Step::Last)),
            ("down", can_step(Step::Down)),
        ];
        abilities.into_iter().filter_map(|(name, is_possible)| is_possible.then_some(name)).collect()
    }

    fn side_line(&self, first: NodeId, remarks: &Remarks) -> Vec<Entry> {
        let line = std::iter::successors(Some(first), |&id| self.tree.children(id).next());
        line.filter_map(|id| self.entry(id, id != first, remarks)).collect()
    }

    fn entry(&self, id: NodeId, has_alternatives: bool, remarks: &Remarks) -> Option<Entry> {
        let (node, number) = (&self.tree[id], self.number(id));
        let others = self.tree.children(node.parent()?).filter(|&other| has_alternatives && other != id);
        Some(Entry {
            id,
            r#move: node.played()?.to_string(),
            number,
            side: (!node.position().turn()).symbol(),
            mark: remarks.marks.get(&id).copied().or(node.mark),
            given: number <= remarks.given && self.tree.is_main(id),
            score: node.note.score.map(|score| score.discs()),
            depth: node.note.depth,
            ms: node.note.time.map(|time| time.as_secs_f64() * 1e3),
            variations: others.map(|first| self.side_line(first, remarks)).collect(),
        })
    }
}
