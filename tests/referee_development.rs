//! The referee in an engine author's hands: resuming and extending, discs, pooled ratings and tuning.

#[path = "support/referee_run.rs"]
mod referee_run;

use std::fs;

use outflank::record::results::GameLine;
use outflank::rules::Color;
use referee_run::{Folder, eventually, mock, row, two_mocks};

/// The games without their numbers, in an order that does not depend on the schedule.
fn unnumbered(folder: &Folder, results: &str) -> Vec<String> {
    let describe = |line: GameLine| format!("{:?}", GameLine { game: 0, ..line });
    let mut games: Vec<_> = folder.untimed_games(results).into_iter().map(describe).collect();
    games.sort();
    games
}

/// A mock that plays the worse the further `alpha` is from 60.
fn graded(name: &str, alpha: u32) -> String {
    format!("{} option.Alpha={alpha} option.Beta=30", mock(name, "native", "--tunable"))
}

#[test]
fn a_folder_resumes_by_itself_and_grows_without_replaying_a_game() {
    let folder = Folder::new();
    let (third, rest) = (mock("c", "native", "--seed 3"), "--each depth=1 option.Hash=2 --seed 7 --openings set.txt");
    folder.write("set.txt", "f5d6\nf5f6\nf5f4\nd3c3\n");
    folder.run(&format!("{} {third} {rest} --games 6 --out whole", two_mocks()));
    folder.run(&format!("{} {rest} --games 1", two_mocks()));
    fs::remove_file(folder.path("set.txt")).unwrap();
    let mut before = folder.read("results/games.jsonl");
    for (flags, games) in [("", 1), ("--games 3", 3), (&third, 9), ("--games 6", 18), ("", 18)] {
        let output = folder.run(&format!("--out results --resume {flags}"));
        let now = folder.read("results/games.jsonl");
        assert!(now.starts_with(&before) && now.lines().count() == games, "{output}");
        before = now;
    }
    assert_eq!(unnumbered(&folder, "results"), unnumbered(&folder, "whole"));
    let [grown, whole] = ["results", "whole"].map(|results| folder.run(&format!("rate {results}")));
    assert_eq!(grown, whole);
    folder.refuses("--out results --resume --seed 8", "seed was 7 and is now 8");
    folder.refuses("--out results --resume --each depth=2", "depth was 1 and is now 2");
    folder.refuses("--out results --resume --plies 1", "the openings or their order differ");
    folder.refuses(&format!("--out results --resume {}", two_mocks()), "\"c\" is left out");
}

#[test]
fn engines_without_names_are_told_apart_and_recognised() {
    let folder = Folder::new();
    let engine = |hash| format!("--engine cmd=mock-engine option.Hash={hash}");
    let two = format!("{} {} --games 2 --out results --resume", engine(1), engine(2));
    assert!(folder.run(&format!("{two} --each depth=1")).starts_with("mock-engine Hash=1 against mock-engine Hash=2"));
    folder.refuses(&format!("{two} --each depth=2"), "engine 1 depth was 1 and is now 2");
    folder.run(&format!("{two} {} --each depth=1 --report", engine(3)));
    assert!(folder.games("results")[5].black == "mock-engine Hash=3" && folder.games("results").len() == 6);
    folder.run("--out results --resume --games 4");
    let page = folder.read("results/report.html");
    assert!(page.contains("<td>mock</td><td>mock-engine</td><td>depth=1</td><td>option.Hash=3</td>"));
    assert!(page.contains("Begun on 20") && page.contains("3 engines: 12 games"));
}

#[cfg(unix)]
#[test]
fn an_engine_that_changes_between_runs_is_pointed_out() {
    let folder = Folder::new();
    folder.write("engine.sh", "exec mock-engine --id v1");
    folder.run("--engine 'cmd=sh engine.sh' --engine cmd=mock-engine --each depth=1 --games 1 --report");
    folder.write("engine.sh", "exec mock-engine --id v2");
    let resumed = folder.command("--out results --resume --games 2").output().unwrap();
    assert!(String::from_utf8(resumed.stderr).unwrap().contains("was \"v1\", and now calls itself \"v2\""));
    assert!(folder.read("results/report.html").contains("<td>v1, then v2</td>"));
}

#[cfg(unix)]
#[test]
fn relative_paths_hold_when_a_tournament_is_resumed_from_elsewhere() {
    let folder = Folder::new();
    folder.write("engine.sh", "exec mock-engine");
    folder.run("--engine 'cmd=sh engine.sh' --engine cmd=mock-engine --each depth=1 --games 1");
    let resumed = folder.command("--out . --resume --games 2").current_dir(folder.path("results")).output().unwrap();
    assert!(String::from_utf8(resumed.stdout).unwrap().contains("2 normal"));
}

#[test]
fn folders_of_the_first_release_resume_in_their_own_order_and_report() {
    let engine = |seed| format!("--engine 'cmd=mock-engine --proto gtp --seed {seed}' ");
    let command = format!("{} --each proto=gtp tc=600 --games 2 --resume", (1..=4).map(engine).collect::<String>());
    // The last letters of Black's and White's names, as that release went on.
    for (released, flags, expected) in [
        ("results-round-robin", command.as_str(), "e2 2e e3 3e e4 4e 23 32 24 42 34 43"),
        ("results-round-robin", "--out results --resume", "e2 2e e3 3e e4 4e 23 32 24 42 34 43"),
        ("results-swiss", "--out results --resume", "e2 2e 34 43 e4 4e 52 25"),
    ] {
        let folder = Folder::with_released(released);
        let before = folder.read("results/games.jsonl");
        assert!(folder.run("report results").contains("Incomplete: 5 of 12 games"));
        assert!(folder.run(flags).contains("12 normal") && folder.read("results/games.jsonl").starts_with(&before));
        let games = folder.games("results");
        let players =
            |line: &GameLine| Color::ALL.map(|color| line.name(color).chars().last().unwrap()).iter().collect();
        assert!(games.iter().map(players).collect::<Vec<String>>().join(" ").starts_with(expected), "{games:?}");
        assert_eq!(games[4].moves[..16], games[5].moves[..16]);
        assert!(folder.read("results/tournament.json").contains(&games[5].moves[..16]));
        assert!(folder.run(flags).contains("after 12 games") && !folder.run("report results").contains("Incomplete"));
    }
}

#[test]
fn pairs_are_scored_by_their_discs_and_a_test_of_the_margin_decides() {
    let folder = Folder::new();
    let (strong, weak) = (graded("strong", 60), graded("weak", 25));
    for (engines, verdict) in [(format!("{strong} {weak}"), "H1"), (format!("{weak} {strong}"), "H0")] {
        let output = folder.run(&format!("{engines} --each depth=1 --sprt discs0=0 discs1=8 --out {verdict}"));
        assert!(output.contains("SPRT [0, 8] discs") && output.contains(&format!("{verdict} accepted")), "{output}");
        let games = folder.games(verdict);
        let pairs: Vec<_> =
            games.chunks(2).map(|pair| pair[0].margin(Color::Black) + pair[1].margin(Color::White)).collect();
        let [won, drawn, lost] = [1, 0, -1].map(|sign| pairs.iter().filter(|sum| sum.signum() == sign).count());
        assert!(output.contains(&format!("Pairs by their discs: {won} won, {drawn} drawn, {lost} lost")), "{output}");
        let shown = output.rsplit_once("Discs a game: ").unwrap().1.split(' ').next().unwrap();
        assert!((shown.parse::<f64>().unwrap() - pairs.iter().sum::<i64>() as f64 / games.len() as f64).abs() < 0.006);
    }
}

#[test]
fn rate_joins_tournaments_through_their_common_engines() {
    let folder = Folder::new();
    let play = |out: &str, first: String, second: String| {
        let output = folder.run(&format!("{first} {second} --each depth=1 --games 60 --out {out}"));
        output.rsplit_once("Elo of ").unwrap().1.split(' ').nth(3).unwrap().parse::<f64>().unwrap()
    };
    let upper = play("upper", graded("top", 60), graded("middle", 30));
    let lower = play("lower", graded("middle", 30), graded("bottom", 10));
    let list = folder.run("rate upper lower --anchor middle=1500");
    let elo = |name| row(&list, name)[2].parse::<f64>().unwrap();
    assert!((elo("top") - 1500.0 - upper).abs() < 3.0 && (elo("bottom") - 1500.0 + lower).abs() < 3.0, "{list}");
    assert_eq!(row(&list, "middle")[2..5], ["+1500", "0", "120"]);

    // The same games again are no new evidence.
    play("again", graded("top", 60), graded("middle", 30));
    assert_eq!(
        row(&folder.run("rate upper lower again upper --anchor middle=1500"), "top")[2..4],
        row(&list, "top")[2..4]
    );
    play("changed", graded("top", 50), graded("other", 30));
    assert!(folder.run("rate upper changed").contains("do not compare:\n#  Engine  "));
    assert_eq!(folder.run("rate upper changed --by-name --csv").lines().count(), 4);
    folder.refuses("rate upper --anchor nobody=0", "no engine named \"nobody\"");
}

#[test]
fn tune_finds_the_optimum_of_the_mock_though_it_is_killed_halfway() {
    let folder = Folder::new();
    let mut referee =
        folder.spawn("tune 'cmd=mock-engine --tunable' depth=1 --param '*a' step=10 --games 2000 --out t");
    eventually("some games", || folder.games("t").len() > 100);
    referee.kill().and_then(|()| referee.wait()).unwrap();
    folder.refuses("tune --out t --resume --param Alpha", "another --param");
    let output = folder.run("tune --out t --resume");
    let [alpha, beta] = ["Alpha", "Beta"].map(|name| row(&output, name)[2].parse::<f64>().unwrap());
    println!("from 35 and 55 to {alpha} and {beta}; the best are 60 and 30");
    assert!((alpha - 60.0).abs() < 9.0 && (beta - 30.0).abs() < 9.0, "{output}");
    assert!(output.contains("Tuned: option.Alpha=") && folder.games("t").len() == 2000);
    assert_eq!(row(&folder.run("report t"), "Alpha"), row(&output, "Alpha"));
    let page = folder.read("t/report.html");
    assert!(page.contains("\"title\":\"Beta, by games played\"") && page.matches("\"number\":").count() == 1000);
}

#[test]
fn tune_chooses_its_options_and_refuses_what_it_cannot_tune() {
    let folder = Folder::new();
    let tune = "tune 'cmd=mock-engine --tunable' depth=1";
    let output = folder.run(&format!("{tune} option.Beta=30 --games 2 --out t"));
    assert!(row(&output, "Alpha")[3] == "35" && output.contains("Tuned: option.Alpha="), "{output}");
    assert!(!output.split_once("Steps moved").unwrap().1.contains("Beta") && !output.contains("Hash"), "{output}");
    for (flags, cause) in [
        ("--param Gamma", "no numeric option Gamma"),
        ("--param Alpha max=200", "from 0 to 100"),
        ("--param Alpha min=50", "start between them"),
        ("--param Alpha Beta", "a --param of its own"),
        ("--sprt elo0=0 elo1=5", "no --tournament, --sprt or --shard"),
    ] {
        folder.refuses(&format!("{tune} {flags}"), cause);
    }
    folder.refuses("tune cmd=mock-engine", "declares no numeric option");
    folder.refuses("tune cmd=mock-engine --param Hash", "give --param Hash min=A max=B");
    folder.refuses("rate t", "is a tuning");
    assert!(!folder.path("results").exists());
}
