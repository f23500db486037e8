//! The line under the board: whose turn it is, who passed, and how the game ended.

use super::{Desk, View};
use crate::record::{Ending, Outcome};
use crate::rules::{Color, Move, Position};

impl Desk {
    /// The result or a pass, which must not go unseen.
    pub(super) fn notice(&self) -> Option<String> {
        let (node, turn) = (&self.tree[self.at], self.position().turn());
        let before = node.parent().and_then(|parent| self.tree[parent].played());
        Some(match self.outcome_at(self.at) {
            Some(outcome) => format!("Game over. {}", account(outcome, self.position())),
            None if node.played() == Some(Move::Pass) => format!("{} has no move and passes.", !turn),
            None if self.position().must_pass() => format!("{turn} has no move and must pass."),
            // A computer answers a pass too soon for the notice to be read, so it stays for one more move.
            None if self.view == View::Play && before == Some(Move::Pass) => format!("{turn} had to pass."),
            None => return None,
        })
    }

    /// What is awaited.
    pub(super) fn status(&self) -> String {
        let (turn, is_playing) = (self.position().turn(), self.view == View::Play);
        let awaited = match self.turn() {
            _ if self.outcome_at(self.at).is_some() || self.position().must_pass() => return String::new(),
            Some(_) => format!("{turn} is thinking…"),
            None if is_playing && self.is_paused && (self.is_timed() || !self.is_persons_turn()) => {
                format!("Paused, with {turn} to move.")
            }
            None => format!("{turn} to move."),
        };
        if self.tree.is_main(self.at) { awaited } else { format!("Side line. {awaited}") }
    }
}

/// Who won and why, and where any discs came from that are not on the board.
fn account(outcome: Outcome, position: &Position) -> String {
    let verdict = outcome.winner.map_or("Drawn".into(), |winner| format!("{winner} wins"));
    let how = match (outcome.ending, outcome.discs(position.size())) {
        (Ending::Normal, Some([black, white])) => format!(" {}–{}", black.max(white), black.min(white)),
        (Ending::Normal, None) => String::new(),
        (Ending::Resignation, _) => " by resignation".into(),
        (Ending::Time, _) => " on time".into(),
        _ => " by forfeit".into(),
    };
    if Outcome::on_board(position) != Some(outcome) {
        return format!("{verdict}{how}{}.", if outcome.ending == Ending::Normal { ", says the record" } else { "" });
    }
    let empties = match position.empties() {
        0 => return format!("{verdict}{how}."),
        1 => "the empty square".into(),
        count => format!("the {count} empty squares"),
    };
    let cause = match Color::ALL.into_iter().find(|&color| position.count(color) == 0) {
        Some(color) => format!("{color} has no discs left"),
        None => "Neither side can move".into(),
    };
    match outcome.winner {
        Some(_) => format!("{verdict}{how}. {cause}, and the winner gets {empties}."),
        None => format!("{verdict}{how}. {cause}, and they share {empties}."),
    }
}
