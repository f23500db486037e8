//! The referee in a teacher's hands: engines from folders, entries that are broken or greedy, and fair tables.

#![cfg(unix)]

#[path = "support/referee_run.rs"]
mod referee_run;

use std::collections::{HashMap, HashSet};
use std::fs;

use outflank::record::Ending;
use outflank::rules::Color;
use referee_run::{Folder, mock, row, two_mocks};

const CLASS: &str = "--engines 'submissions/*' 'cmd=sh run.sh' --each depth=1";

/// A folder with a submission for each name, whose `run.sh` holds the script.
fn class<'a>(entries: impl IntoIterator<Item = (String, &'a str)>) -> Folder {
    let folder = Folder::new();
    for (name, script) in entries {
        fs::create_dir_all(folder.path(&format!("submissions/{name}"))).unwrap();
        folder.write(&format!("submissions/{name}/run.sh"), script);
    }
    fs::create_dir(folder.path("submissions/.git")).unwrap();
    folder.write("submissions/README", "");
    folder
}

fn sound(count: usize) -> impl Iterator<Item = (String, &'static str)> {
    (1..=count).map(|number| (format!("s{number:02}"), r#"exec mock-engine --seed "${PWD##*/s}""#))
}

#[test]
fn a_class_of_thirty_with_broken_entries_runs_from_one_command_to_a_report() {
    let broken = [
        ("typo", "echo SyntaxError >&2; exit 1"),
        ("empty", "exec ./missing"),
        ("cheat", "exec mock-engine --fault illegal"),
        ("quits", "exec mock-engine --fault exit --after 2"),
    ];
    let folder = class(sound(26).chain(broken.map(|(name, script)| (name.into(), script))));
    let refusal = folder.command(CLASS).output().unwrap();
    let message = String::from_utf8(refusal.stderr).unwrap();
    for part in
        ["\"empty\" cannot start", "\"typo\" cannot start", "\"hellook\" was due\n  | SyntaxError", "other 28 play"]
    {
        assert!(message.contains(part), "{message}");
    }
    assert!(refusal.status.code() == Some(1) && !folder.path("results").exists());

    let output = folder.run(&format!("{CLASS} --games 1 --forfeit-absent --concurrency 2 --report"));
    let games = folder.games("results");
    assert_eq!(games.len(), 30 * 29 / 2);
    for round in games.chunks(15) {
        assert_eq!(round.iter().flat_map(|line| [&line.black, &line.white]).collect::<HashSet<_>>().len(), 30);
    }
    for absent in ["typo", "empty"] {
        assert_eq!(row(&output, absent)[2..7], ["29", "0", "0", "29", "0"]);
        assert_eq!(row(&output, absent).len(), row(&output, "s01").len() - 2, "it has no rating: {output}");
        assert!(output.contains(&format!("Forfeits by {absent}: 29 crash")), "{output}");
    }
    assert!(output.contains("Forfeits by cheat: 27 illegal") && output.contains("325 normal"), "{output}");
    assert!(folder.read("results/report.html").contains("Round robin of 30 engines"));

    fs::rename(folder.path("submissions/s01"), folder.path("s01")).unwrap();
    folder.refuses(&format!("{CLASS} --resume"), "\"s01\" is left out");
}

#[test]
fn a_submission_without_its_program_does_not_play_with_the_teachers() {
    let folder = class(sound(2));
    let program = referee_run::mock_file();
    std::os::unix::fs::symlink(&program, folder.path("engine")).unwrap();
    let flags = "--engines 'submissions/*' cmd=./engine depth=1 --games 1";
    folder.run(flags);
    std::os::unix::fs::symlink(&program, folder.path("submissions/s01/engine")).unwrap();
    folder.refuses(flags, "\"s02\" cannot start: it could not be run as ./engine in submissions/s02");
}

#[test]
fn an_engine_that_does_not_flush_is_told_so() {
    let folder = class(sound(1).chain([("shy".into(), "mock-engine | tail")]));
    let flags = format!("--engine 'cmd=sh run.sh' dir=submissions/shy startup=0.1 {}", mock("b", "native", ""));
    folder.refuses(&flags, "when \"hellook\" was due (does it flush its output");
}

#[test]
fn check_tables_a_class_and_passes_an_engine_that_does_the_least() {
    let least = r#"while read -r line; do case $line in
        hello) echo hellook;; isready) echo readyok;; quit) exit;; newgame*) game=$line;; setboard*) board=$line;;
        go*) printf '%s\n' "${game:-newgame}" "${board:-newgame}" go | mock-engine | tail -n 1;;
        *) exit 1;;
    esac; done"#;
    let broken = [("cheat".into(), "exec mock-engine --fault pass"), ("typo".into(), "echo Oops >&2; exit 1")];
    let folder = class(sound(1).chain([("least".into(), least)]).chain(broken));
    let checked = folder.command(&format!("check {CLASS} --concurrency 4")).output().unwrap();
    let text = String::from_utf8(checked.stdout).unwrap();
    assert_eq!(["s01", "least", "cheat", "typo"].map(|name| row(&text, name)[2]), ["pass", "pass", "FAIL", "FAIL"]);
    assert!(
        text.contains("| Oops") && text.ends_with("2 of 4 engines can play\n") && !checked.status.success(),
        "{text}"
    );
}

#[test]
fn memory_counts_an_engines_children_and_spares_the_modest() {
    let greedy = [
        ("itself", "exec mock-engine --fault greed"),
        ("child", "mock-engine --fault greed; exit"),
        ("orphan", "(echo go | mock-engine --fault greed &); exec mock-engine --fault silence"),
    ];
    let folder = class(greedy.map(|(name, script)| (name.into(), script)));
    let modest = mock("modest", "native", "");
    folder.run(&format!("{modest} {CLASS} memory=100 timeout=40 --tournament gauntlet --games 1 --forfeit-absent"));
    for line in folder.games("results") {
        let winner = if line.black == "modest" { Color::Black } else { Color::White };
        assert!(line.discs(winner) == 64 && line.reason.as_ref().unwrap().contains("with a limit of 100"), "{line:?}");
        // The orphan's greed may show before the first game.
        assert!(line.termination == Ending::Memory || line.name(!winner) == "orphan", "{line:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn affinity_gives_each_game_its_own_cores() {
    let script = "grep Cpus_allowed: /proc/self/status >&2; exec mock-engine --delay 1";
    let folder = class(["a", "b"].map(|name| (name.into(), script)));
    let tables = std::thread::available_parallelism().unwrap().get().min(2);
    folder.run(&format!("{CLASS} --games 8 --affinity --concurrency {tables} --log log"));
    let log = folder.read("log");
    let cores = |label: String| {
        let mask = log.lines().find_map(|line| line.split_once(&format!("{label} ! Cpus_allowed:\\t"))).unwrap().1;
        mask.chars().filter_map(|digit| digit.to_digit(16)).collect::<Vec<_>>()
    };
    assert_eq!(cores("a(1)".into()), cores("b(1)".into()));
    let overlap = cores("a(1)".into()).iter().zip(cores(format!("a({tables})"))).any(|(one, other)| one & other != 0);
    assert_eq!(overlap, tables == 1);
    folder.refuses(&format!("{CLASS} --affinity --concurrency 1024"), "needs a core for each");
}

#[test]
fn a_swiss_table_shows_byes_and_the_next_bye_goes_to_its_last() {
    let folder = class(sound(5));
    folder.run(&format!("{CLASS} --tournament swiss --rounds 1 --report"));
    for round in 2..=3 {
        let mut file = csv::Reader::from_path(folder.path("results/standings.csv")).unwrap();
        let table: Vec<HashMap<String, String>> = file.deserialize().map(Result::unwrap).collect();
        let key =
            |row: &HashMap<String, String>| ["Points", "Brightwell"].map(|title| row[title].parse::<f64>().unwrap());
        assert!(table.is_sorted_by(|upper, lower| key(upper) >= key(lower)), "{table:?}");
        assert_eq!(table.iter().filter(|row| row["Byes"] == "1").count(), round - 1);
        let due = &table.iter().rfind(|row| row["Byes"] == "0").unwrap()["Engine"];
        let output = folder.run(&format!("--out results --resume --rounds {round}"));
        assert!(output.contains(&format!("{due} in round {round}\n")), "{output}");
    }
    folder.refuses(&format!("--out results --resume {}", two_mocks()), "only be given more --rounds");
}
