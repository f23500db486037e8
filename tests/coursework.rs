//! `outflank move`, against a plain minimax over the disc count.

#[path = "support/positions.rs"]
mod positions;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use outflank::protocol::coursework::{Answer, Question};
use outflank::rules::{Color, Game, Move, Position, Size};
use positions::random_game;

fn run(args: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.arg("move").args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refused argument ends the program before it reads.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap()
}

fn line(args: &[&str], position: &Position) -> String {
    let output = run(args, &Question(*position).to_string());
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn minimax(position: &Position, depth: u32) -> i32 {
    let lead = position.count(Color::Black) as i32 - position.count(Color::White) as i32;
    if position.is_over() {
        return 100 * lead.signum();
    }
    if depth == 0 {
        return lead;
    }
    let value = |played| minimax(&position.play(played).unwrap(), depth - u32::from(played != Move::Pass));
    let values = position.legal_moves().into_iter().map(value);
    if position.turn() == Color::Black { values.max() } else { values.min() }.unwrap()
}

/// Checks that the value and the move are those of minimax at the depth given, and returns that depth.
fn checked_depth(args: &[&str], position: &Position) -> u32 {
    let answer: Answer = line(args, position).trim_end().parse().unwrap();
    let after = position.play(answer.square.unwrap().into()).unwrap();
    let values = [minimax(position, answer.depth), minimax(&after, answer.depth - 1)];
    assert!(values == [answer.minimax; 2] && answer.nodes > 0, "{answer} in {position}, against {values:?}");
    answer.depth
}

#[test]
fn the_value_is_minimax_from_blacks_side() {
    for position in random_game(Size::Eight, 1).iter().step_by(3).filter(|position| position.can_place()) {
        assert_eq!(checked_depth(&["--depth", "4"], position), position.empties().min(4));
    }
}

#[test]
fn a_forced_move_is_still_searched() {
    let positions = (0..).flat_map(|seed| random_game(Size::Eight, seed));
    let mut forced = positions.filter(|position| position.legal_squares().count() == 1 && position.empties() > 10);
    assert_eq!(checked_depth(&["--depth", "5"], &forced.next().unwrap()), 5);
}

#[test]
fn it_stops_once_the_tree_is_exhausted() {
    for seed in 0..6 {
        let position =
            random_game(Size::Eight, seed).into_iter().find(|at| at.empties() <= 7 && at.can_place()).unwrap();
        let depth = checked_depth(&[], &position);
        assert!(depth <= 7 && minimax(&position, depth) == minimax(&position, 7));
    }
}

#[test]
fn it_stops_on_time_with_a_legal_move() {
    let answer: Answer = line(&["--time", "0.1"], &Position::default()).trim_end().parse().unwrap();
    assert!(answer.depth >= 1 && Position::default().play(answer.square.unwrap().into()).is_ok());
}

#[test]
fn with_no_legal_move_the_line_is_fixed() {
    for moves in ["d3c3b3b2f5a3a1c1", "e6f4e3f6g5d6e7f5c5"] {
        let game = Game::from_transcript(Size::Eight, moves).unwrap();
        assert_eq!(line(&[], game.position()), "move a -1 nodes 0 depth 0 minimax 0\n");
    }
}

#[test]
fn any_line_ends_will_do() {
    let start = Question(Position::default()).to_string();
    for end in ["\r\n", "\r", " \n\n"] {
        assert_eq!(Question::read(start.replace('\n', end).as_bytes()), Ok(Question(Position::default())));
    }
}

#[test]
fn bad_input_fails_with_its_cause() {
    let start = Question(Position::default()).to_string();
    let cases =
        [(run(&[], &start.replace("...+-...", "...+-..")), "row 5"), (run(&["--time", "0"], &start), "seconds")];
    for (output, cause) in cases {
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
