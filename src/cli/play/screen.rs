//! The board with its players and clocks, and the result in words.

use super::player::Seat;
use super::state::State;
use crate::cli::board;
use crate::clock::Clock;
use crate::rules::Color;

pub fn board(state: &State, seats: &[Seat; 2]) -> String {
    let last = state.game().moves().iter().rev().find_map(|played| played.square());
    board::draw(state.position(), last, (!state.is_over()).then(|| state.position().turn()), |color| {
        let clock = state.clock(color).map(|clock| format!("{:>7}  ", time_left(clock))).unwrap_or_default();
        format!("{clock}{}", seats[color as usize])
    })
}

/// Minutes and seconds, with tenths in the last ten seconds.
pub fn time_left(clock: Clock) -> String {
    let seconds = clock.remaining.as_secs();
    let tenths = if seconds < 10 { format!(".{}", clock.remaining.subsec_millis() / 100) } else { String::new() };
    format!("{}:{:02}{tenths}", seconds / 60, seconds % 60)
}

/// The result of a game that is over, by the official score.
pub fn result(state: &State) -> String {
    if let Some(loser) = state.flagged() {
        return format!("Game over: {} wins on time.", !loser);
    }
    let position = state.position();
    let [black, white] = Color::ALL.map(|color| position.official_discs(color));
    let empties = if position.empties() > 0 { " (empty squares go to the winner)" } else { "" };
    match black.cmp(&white) {
        std::cmp::Ordering::Greater => format!("Game over: Black wins {black}-{white}{empties}."),
        std::cmp::Ordering::Less => format!("Game over: White wins {white}-{black}{empties}."),
        std::cmp::Ordering::Equal => format!("Game over: a draw, {black}-{white}."),
    }
}
