//! `outflank solve` as a user runs it.

#[path = "support/records.rs"]
mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use outflank::rules::{Move, Position};
use support::{WIPE_OUT, minimax, outflank, random_game};

/// Black wins by 32 with g7.
const PROBLEM: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn endgames(count: u64) -> Vec<Position> {
    (0..count).map(|seed| *random_game(Position::default(), 7, seed).position()).collect()
}

/// Every move with its true score, best first.
fn scored(position: &Position) -> Vec<(Move, i32)> {
    let moves = position.legal_moves().into_iter();
    let mut scores: Vec<_> = moves.map(|played| (played, -minimax(&position.play(played).unwrap()))).collect();
    scores.sort_by_key(|&(_, score)| -score);
    scores
}

fn obf(position: &Position, scores: &[(Move, i32)]) -> String {
    format!("{position};{}\n", scores.iter().map(|(played, score)| format!(" {played}:{score:+};")).collect::<String>())
}

#[test]
fn a_pasted_board_gets_a_row_and_a_total() {
    let run = outflank(&["solve", PROBLEM, "--hash", "1"], "");
    let rows: Vec<Vec<_>> = run.output.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(run.succeeded, "{}", run.errors);
    assert_eq!(rows[0], ["#", "move", "score", "empties", "nodes", "time", "check", "line"]);
    assert_eq!((&rows[1][..4], rows[1][7]), (&["1", "g7", "+32", "15"][..], "g7"));
    assert_eq!(rows[2][..5], ["total:", "1", "solved,", rows[1][4], "nodes,"]);
}

#[test]
fn many_positions_come_out_right_and_in_order_on_several_threads() {
    let positions = endgames(60);
    let file: String = positions.iter().map(|position| obf(position, &scored(position))).collect();
    let run = outflank(&["solve", "--json", "--all", "--threads", "3", "--hash", "3"], &file);
    assert!(run.succeeded && run.errors.contains("60 solved"), "{}", run.errors);
    assert_eq!(run.json().len(), positions.len());
    for (position, row) in positions.iter().zip(run.json()) {
        assert_eq!((&row["board"], &row["check"]), (&position.to_string().into(), &"ok".into()));
        assert_eq!(row["score"], minimax(position));
        let scores: Vec<_> = row["moves"].as_array().unwrap().iter().map(|line| line["score"].clone()).collect();
        assert_eq!(scores, scored(position).iter().map(|&(_, score)| score).collect::<Vec<_>>());
    }
}

#[test]
fn a_big_position_keeps_its_place_between_small_ones() {
    let big = *random_game(Position::start(outflank::rules::Size::Six), 21, 1).position();
    let run = outflank(&["solve", "--json", "--wdl", "--hash", "8"], &format!("{WIPE_OUT}\n{big}\n{PROBLEM}\n"));
    let rows = run.json();
    assert_eq!(rows.iter().map(|row| row["empties"].clone()).collect::<Vec<_>>(), [51, 21, 15]);
    assert_eq!((&rows[0]["move"], &rows[0]["outcome"]), (&"none".into(), &"loss".into()));
    assert_eq!((&rows[2]["score"], &rows[2]["outcome"]), (&serde_json::Value::Null, &"win".into()));
}

#[test]
fn wrong_scores_in_the_file_are_caught() {
    let distinct = |position: &Position| matches!(scored(position)[..], [(_, a), (_, b), ..] if a > b && b > 0);
    let position = endgames(60).into_iter().find(distinct).unwrap();
    let [(best, score), (second, second_score), ..] = scored(&position)[..] else { unreachable!() };
    let check = |flags: &[&str], scores: &[(Move, i32)]| {
        let run = outflank(&[&["solve", "--hash", "1"], flags].concat(), &obf(&position, scores));
        assert_eq!(run.succeeded, !run.output.contains("WRONG"));
        run.errors
    };
    let complaint = |text: String| format!("error: standard input, line 1, game 1: the file gives {text}\n");
    assert_eq!(check(&[], &[(best, score + 2)]), complaint(format!("{best} +{}, but it is +{score}", score + 2)));
    assert_eq!(check(&[], &[(second, score)]), complaint(format!("{second} +{score}, but it is +{second_score}")));
    assert!(check(&[], &[(second, second_score)]).contains("the position"));
    assert!(check(&["--all"], &[(best, score), (second, -2)]).contains(&format!("{second} -2")));
    assert_eq!(check(&["--wdl"], &[(best, score + 2)]), "");
    assert!(check(&["--wdl"], &[(best, -2)]).contains("but it is win"));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_are_solved() {
    let run = outflank(&["solve", "--hash", "1"], &format!("{PROBLEM}\n{}\n{PROBLEM}\n", &PROBLEM[3..]));
    assert!(!run.succeeded && run.errors.contains("line 2, game 2: a board has 36, 64 or 100 squares, not 61"));
    assert!(
        run.output.contains("     3  g7") && run.output.contains("2 solved") && run.output.contains("1 unreadable")
    );
}

#[test]
fn a_row_is_printed_before_the_input_ends_and_a_closed_pipe_ends_the_run_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.args(["solve", "--json", "--hash", "1"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{PROBLEM}").unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(row.contains(r#""score":32"#));
    // A process that another test is starting may hold the pipe open for a moment.
    while writeln!(input, "{WIPE_OUT}").is_ok() {}
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}
