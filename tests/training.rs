//! `outflank train` and `outflank bench`, end to end on tiny runs.
#![cfg(feature = "train")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

const HEADER: usize = 32;
const GAME: usize = 180;

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.current_dir(folder).args(line.split(' '));
    command
}

/// Standard output on success, standard error otherwise.
fn run(folder: &Path, line: &str) -> Result<String, String> {
    let output = command(folder, line).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn generate(folder: &Path, file: &str, more: &str) -> Vec<u8> {
    run(folder, &format!("train generate {file} --depth 1 --exact 6 {more}")).unwrap();
    fs::read(folder.join(file)).unwrap()
}

#[test]
fn threads_shards_and_restarts_give_the_same_games() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let whole = generate(folder, "whole", "--games 150 --threads 1");
    assert_eq!(whole.len(), HEADER + 150 * GAME);
    fs::write(folder.join("torn"), &whole[..HEADER + 7 * GAME + 33]).unwrap();
    assert_eq!(generate(folder, "torn", "--games 150 --threads 3"), whole);
    let second_of_four: Vec<u8> = whole[HEADER..].chunks(GAME).skip(1).step_by(4).flatten().copied().collect();
    assert_eq!(generate(folder, "shard", "--games 150 --shard 2/4")[HEADER..], second_of_four);

    assert!(run(folder, "train generate whole --seed 2").unwrap_err().contains("other settings"));
    assert_eq!(fs::read(folder.join("whole")).unwrap(), whole);
    fs::write(folder.join("notes"), "not games").unwrap();
    assert!(run(folder, "train generate notes").unwrap_err().contains("not an Outflank training file"));
    assert!(run(folder, "train generate x --shard 3/2").unwrap_err().contains("from 1 to N"));
}

#[test]
fn a_fit_learns_survives_a_kill_and_gives_weights_that_search() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    generate(folder, "games", "--games 1200 --handmade");
    let fit = |out| format!("train fit games --fresh --epochs 4 --rate 300 --out {out}");
    let log = run(folder, &fit("whole")).unwrap();
    let middle_error = |line: &str| line.split_whitespace().nth(7).unwrap().parse::<f64>().unwrap();
    let errors: Vec<f64> = log.lines().skip(1).map(middle_error).collect();
    assert!(errors[3] < errors[0].min(8.0), "{log}");

    let mut killed = command(folder, &fit("resumed")).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(killed.stdout.as_mut().unwrap()).lines().find(|line| line.as_ref().unwrap().starts_with("epoch  2"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(run(folder, &(fit("resumed") + " --seed 9")).unwrap_err().contains("other data or settings"));
    assert!(!run(folder, &fit("resumed")).unwrap().contains("epoch  1"));
    assert!(fs::read(folder.join("resumed")).unwrap() == fs::read(folder.join("whole")).unwrap());

    let spreads = run(folder, "train probcut games --weights whole --out measured --positions 20 --depth 3").unwrap();
    assert!(spreads.contains("30 empty") && !spreads.contains("NaN"), "{spreads}");
    let bench = |weights| run(folder, &format!("bench --threads 1 --perft 6 --depth 4 --empties 8{weights}")).unwrap();
    let midgame_nodes = |output: &str| output.lines().nth(2).unwrap().split_whitespace().nth(2).unwrap().to_owned();
    assert!(bench("").contains(" 8200 nodes"));
    assert_ne!(midgame_nodes(&bench(" --weights measured")), midgame_nodes(&bench("")));
}

#[test]
fn going_on_from_the_built_in_weights_keeps_what_they_know() {
    let folder = tempdir().unwrap();
    generate(folder.path(), "games", "--games 300");
    let late_error = |more| {
        let log = run(folder.path(), &format!("train fit games --epochs 1 --rate 1 --out next{more}")).unwrap();
        log.lines().nth(1).unwrap().split_whitespace().nth(3).unwrap().parse::<f64>().unwrap()
    };
    assert!(late_error("") < 0.75 * late_error(" --fresh"));
}

#[test]
fn the_ordering_model_learns_that_replies_cost_nodes() {
    let folder = tempdir().unwrap();
    generate(folder.path(), "games", "--games 50");
    let table = run(folder.path(), "train order games --walks 60").unwrap();
    let row: Vec<i32> = serde_json::from_str(table.lines().nth(3).unwrap().trim_end_matches(',')).unwrap();
    assert!(row[0] > 0, "{table}");
}

#[test]
fn damaged_weights_are_refused_by_cause() {
    let folder = tempdir().unwrap();
    let good = include_bytes!("../src/eval/weights.bin");
    for (bytes, cause) in [
        (&b"hello"[..], "not an Outflank weights file"),
        (b"OUTFLNKW\x09", "version 9"),
        (&good[..good.len() - 9], "damaged"),
    ] {
        fs::write(folder.path().join("weights"), bytes).unwrap();
        assert!(run(folder.path(), "--weights weights").unwrap_err().contains(cause));
    }
}
