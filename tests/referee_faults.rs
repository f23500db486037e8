//! Engines that misbehave: each fault costs one game, for the right reason, and `check` finds it.

#[path = "support/referee_run.rs"]
mod referee_run;

use outflank::record::Ending::{self, Crash, Illegal, Normal, Resignation, Time};
use referee_run::{Folder, mock, two_mocks};

const PROTOCOLS: [&str; 4] = ["native", "gtp", "nboard", "stdin"];

/// Plays a pair of games against a sound engine, asserts that both are forfeited, and returns the last lines.
fn assert_forfeits(proto: &str, arguments: &str, limit: &str, termination: Ending, reason: &str) -> Vec<String> {
    let folder = Folder::new();
    let output = folder.run(&format!(
        "{} {limit} {} depth=1 --games 2",
        mock("bad", proto, arguments),
        mock("good", "native", "")
    ));
    assert!(output.contains(&format!("Forfeits by bad: 2 {termination}")), "{proto} {arguments}\n{output}");
    let games = folder.games("results");
    assert_eq!(games.iter().map(|line| (line.black_discs, line.white_discs)).collect::<Vec<_>>(), [(0, 64), (64, 0)]);
    for line in &games {
        assert!(line.termination == termination && line.reason.as_ref().unwrap().contains(reason), "{proto}: {line:?}");
    }
    games[1].last_lines.clone()
}

#[test]
fn an_engine_that_exits_is_restarted_and_its_last_words_are_kept() {
    for proto in &PROTOCOLS[..3] {
        let last_lines = assert_forfeits(proto, "--fault exit --after 3", "depth=1", Crash, "exited");
        assert_eq!(last_lines.last().unwrap(), "mock: giving up");
    }
    let folder = Folder::new();
    folder.run(&format!(
        "{} {} --each depth=1 --games 3",
        mock("bad", "native", "--fault exit --after 40"),
        mock("good", "gtp", "")
    ));
    assert_eq!(
        folder.games("results").iter().map(|line| line.termination).collect::<Vec<_>>(),
        [Normal, Crash, Normal]
    );
}

#[cfg(unix)]
#[test]
fn a_death_is_noticed_though_a_child_holds_the_pipe_open() {
    assert_forfeits("native", "--fault orphan", "depth=1", Crash, "exit status: 3");
}

#[test]
fn silence_loses_on_time_at_the_deadline() {
    for (proto, limit) in PROTOCOLS.into_iter().zip(["tc=0.02", "st=0.02", "depth=1 timeout=0.03", "st=0.02"]) {
        assert_forfeits(
            proto,
            "--fault silence",
            &format!("{limit} timemargin=10"),
            Time,
            "did not answer within 30.000ms",
        );
    }
}

#[test]
fn a_slow_engine_cannot_live_on_the_margin() {
    assert_forfeits("native", "--delay 40", "tc=0.05 timemargin=80", Time, "did not answer");
}

#[test]
fn floods_and_endless_lines_are_cut_off() {
    for proto in PROTOCOLS {
        assert_forfeits(proto, "--fault flood", "depth=1", Crash, "flooded");
        let last_lines = assert_forfeits(proto, "--fault endless-line", "depth=1", Crash, "line longer than 64 KiB");
        assert_eq!(last_lines.last().unwrap().len(), 300);
    }
}

#[test]
fn anything_but_a_legal_move_is_illegal() {
    for proto in PROTOCOLS {
        assert_forfeits(proto, "--fault illegal", "depth=1", Illegal, "d4 is occupied");
        assert_forfeits(proto, "--fault pass", "depth=1", Illegal, "has a move and cannot pass");
        assert_forfeits(proto, "--fault garbage", "depth=1", Illegal, "banana");
    }
    assert_forfeits("gtp", "--fault resign", "depth=1", Resignation, "resigned");
}

#[test]
fn noise_is_no_fault() {
    let folder = Folder::new();
    let engines = PROTOCOLS.map(|proto| mock(proto, proto, "--fault noise")).join(" ");
    assert!(folder.run(&format!("{engines} --each depth=1 --games 1 --tournament gauntlet")).contains("3 normal"));
}

#[cfg(unix)]
#[test]
fn an_engine_that_cannot_start_stops_the_run_before_any_game() {
    let folder = Folder::new();
    let two = two_mocks();
    for (engine, cause) in [
        ("cmd=./missing", "\"missing\" cannot start: it could not be run as ./missing"),
        ("cmd=no-such-engine proto=stdin", "could not be run as no-such-engine"),
        ("cmd=sh dir=nowhere", "could not be run as sh in nowhere"),
        (
            "'cmd=sh -c \"echo no weights >&2; exit 2\"'",
            "exited (exit status: 2) when \"hellook\" was due\n  | no weights",
        ),
        ("'cmd=sh missing.sh' proto=stdin", "missing.sh"),
        ("cmd=cat proto=gtp startup=0.05", "speak the protocol"),
    ] {
        folder.refuses(&format!("{two} --engine {engine}"), cause);
    }
    folder.refuses(&format!("{two} option.Typo=1"), "no option Typo");
    folder.refuses(&format!("{two} {} option.set_level=1", mock("g", "gtp", "")), "refused a command: set_level");
    assert!(!folder.path("results").exists());
}

#[test]
fn an_option_that_the_engine_would_ignore_is_refused() {
    let folder = Folder::new();
    let engines = format!("{} {} --each depth=1 --games 1", mock("b", "native", ""), mock("a", "native", "--tunable"));
    let with = |words| engines.replace(" --each", &format!(" {words} --each"));
    for (word, cause) in [
        ("option.Alfa=20", "has no option Alfa, only Hash, Alpha, Beta"),
        ("option.Alpha=101", "a whole number from 0 to 100 for Alpha, not 101"),
        ("option.Alpha=2.5", "a whole number"),
        ("option.Style=wild", "one of calm, very wild"),
        ("option.Book=maybe", "true or false"),
    ] {
        folder.refuses(&with(word), cause);
    }
    assert!(!folder.path("results").exists());
    folder.run(&with("option.alpha=100 'option.Style=Very Wild' option.Book=true"));
}

#[cfg(unix)]
#[test]
fn a_coursework_program_that_crashes_later_forfeits() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("student")).unwrap();
    folder.write("student/player.sh", "test -e ran && exit 7; touch ran; echo move a 1");
    folder.run(&format!("--engine 'cmd=sh player.sh' dir=student proto=stdin {} --games 1", mock("b", "native", "")));
    assert_eq!(folder.games("results")[0].reason.as_deref(), Some("exited (exit status: 7)"));
}

#[test]
fn check_passes_sound_engines_and_names_the_faults_of_others() {
    let folder = Folder::new();
    let check = |proto, arguments| format!("{} depth=1", mock("x", proto, arguments).replace("--engine", "check"));
    for proto in PROTOCOLS {
        assert!(folder.run(&check(proto, "")).contains(" passed, 0 failed"));
        let output = folder.command(&check(proto, "--fault pass")).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.starts_with("pass  starts\nFAIL  plays Black's first move: it played pass"), "{text}");
        assert_eq!(output.status.code(), Some(1));
    }
    assert!(folder.run(&check("gtp", "")).contains("no    lists Othello among its games"));
    let output = folder.command("check cmd=./missing").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("0 passed, 1 failed, 0 optional not supported\n"));
}

#[test]
fn outflank_passes_the_check_in_every_protocol() {
    let folder = Folder::new();
    for (mode, proto) in [
        ("--hash 1", "native"),
        ("gtp --hash 1 --level 1", "gtp"),
        ("nboard --hash 1", "nboard"),
        ("move --depth 1", "stdin"),
    ] {
        let command = format!("cmd={} {mode}", shell_words::quote(env!("CARGO_BIN_EXE_outflank")));
        let output = folder.run(&format!("check {} proto={proto} depth=1", shell_words::quote(&command)));
        assert!(output.ends_with("0 failed, 0 optional not supported\n"), "{output}");
    }
}
