//! `outflank train` and `outflank bench`, end to end on tiny runs.
#![cfg(feature = "train")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

const HEADER: usize = 64;
const GAME: usize = 196;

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
    for other in [fit("resumed") + " --seed 9", fit("resumed").replace(" --fresh", "")] {
        assert!(run(folder, &other).unwrap_err().contains("other data, weights or settings"));
    }
    assert!(!run(folder, &(fit("resumed") + " --threads 3")).unwrap().contains("epoch  1"));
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
    generate(folder.path(), "games", "--games 1000");
    let midgame_error = |more| {
        let log = run(folder.path(), &format!("train fit games --epochs 1 --rate 1 --out {more}")).unwrap();
        log.lines().nth(1).unwrap().split_whitespace().nth(9).unwrap().parse::<f64>().unwrap()
    };
    assert!(midgame_error("warm") < 0.75 * midgame_error("cold --fresh"));
}

#[test]
fn the_ordering_model_learns_that_replies_cost_nodes() {
    let folder = tempdir().unwrap();
    generate(folder.path(), "games", "--games 50");
    let table = run(folder.path(), "train order games --walks 60").unwrap();
    let row: Vec<i32> = serde_json::from_str(table.lines().nth(3).unwrap().trim_end_matches(',')).unwrap();
    assert!(row[0] > 0, "{table}");
}

fn with_released_files() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.games"), include_bytes!("released/version-1.games")).unwrap();
    fs::write(folder.path().join("old.weights"), include_bytes!("released/version-2.weights")).unwrap();
    folder
}

/// The scores that 213df23 gives with `version-2.weights`.
fn assert_scores_as_released(folder: &Path, weights: &str) {
    let mut engine = command(folder, &format!("--no-book --weights {weights}"));
    let mut engine = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = "setboard startpos moves f5d6c3d3c4f4\ngo depth 1\n";
    engine.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.starts_with("info depth 1 score 2.80 ") && output.ends_with("bestmove e3\n"), "{output}");
}

#[test]
fn released_games_and_weights_open_whole() {
    let folder = with_released_files();
    assert_scores_as_released(folder.path(), "old.weights");
    let log = run(folder.path(), "train fit old.games --weights old.weights --epochs 1 --out new").unwrap();
    assert!(log.starts_with("12 games"), "{log}");
    assert!(run(folder.path(), "train generate old.games").unwrap_err().contains("by an earlier release"));
    assert_eq!(fs::read(folder.path().join("old.games")).unwrap(), include_bytes!("released/version-1.games"));
}

#[test]
fn probcut_measures_the_network_that_its_file_holds() {
    let folder = with_released_files();
    run(folder.path(), "train probcut old.games --out old.weights --positions 10 --depth 3").unwrap();
    assert_ne!(fs::read(folder.path().join("old.weights")).unwrap(), include_bytes!("released/version-2.weights"));
    assert_scores_as_released(folder.path(), "old.weights");
}

#[test]
fn no_step_replaces_a_file_that_is_not_its_own() {
    let folder = with_released_files();
    let folder = folder.path();
    fs::write(folder.join("notes.txt"), "mine").unwrap();
    fs::write(folder.join("built-in"), include_bytes!("../src/eval/weights.bin")).unwrap();
    for step in ["fit", "probcut"] {
        for (out, cause) in [
            ("old.games", "not an Outflank weights file"),
            ("notes.txt", "not an Outflank weights file"),
            ("old.weights", "holds other weights"),
        ] {
            let before = fs::read(folder.join(out)).unwrap();
            let error = run(folder, &format!("train {step} old.games --weights built-in --out {out}")).unwrap_err();
            assert!(error.contains(cause) && fs::read(folder.join(out)).unwrap() == before, "{step} {out}: {error}");
        }
    }
}

#[test]
fn games_go_on_only_under_the_weights_that_began_them() {
    let folder = with_released_files();
    generate(folder.path(), "games", "--games 3");
    for other in ["--weights old.weights", "--handmade"] {
        let error = run(folder.path(), &format!("train generate games --depth 1 --exact 6 {other}")).unwrap_err();
        assert!(error.contains("other weights"), "{error}");
    }
}

#[test]
fn a_huge_file_is_judged_by_its_header_and_size() {
    let folder = tempdir().unwrap();
    for (header, line, cause) in [
        ("OUTFLNKW", "--weights huge", "too large"),
        ("", "--weights huge", "not an Outflank weights file"),
        ("", "train fit huge --out new", "not an Outflank training file"),
        ("", "train probcut huge --out new", "not an Outflank training file"),
        ("", "train order huge", "not an Outflank training file"),
    ] {
        // Sparse, and far more than could be read.
        let mut file = fs::File::create(folder.path().join("huge")).unwrap();
        file.write_all(header.as_bytes()).and_then(|()| file.set_len(1 << 36)).unwrap();
        assert!(run(folder.path(), line).unwrap_err().contains(cause), "{line}");
    }
}

#[test]
fn mined_positions_start_new_games() {
    let folder = with_released_files();
    let folder = folder.path();
    fs::write(folder.join("open.obf"), "--XXXX--OOOOXX--OXXXXXO-OXXXXXO-OXOXXXO-OOXOXXOOO-XXXX----X--X-- X").unwrap();
    // So poor a network does not see what a corner is worth.
    let spots = run(folder, "train mine open.obf --weights old.weights --nodes 5000").unwrap();
    assert!(spots.starts_with("% a1 was missed"), "{spots}");
    let first: outflank::rules::Position = spots.lines().nth(1).unwrap().trim_end_matches(';').parse().unwrap();
    fs::write(folder.join("spot.obf"), spots.lines().take(2).collect::<Vec<_>>().join("\n")).unwrap();
    let games = generate(folder, "games", "--games 1 --openings spot.obf --openings-share 100");
    assert_eq!(games[HEADER..][..8], first.board::<outflank::rules::Eight>().own.to_le_bytes());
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
