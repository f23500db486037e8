//! The results folder: nothing is lost or overwritten, no engine is left behind, and reports say what happened.

#[path = "support/referee_run.rs"]
mod referee_run;

use std::fs;
use std::process::{Command, Stdio};

use outflank::record::Reader;
use outflank::rules::Color;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use referee_run::{Folder, eventually, mock, two_mocks};

fn three_mocks() -> String {
    format!("{} {} --each depth=1", two_mocks(), mock("c", "gtp", "--seed 3"))
}

#[test]
fn kills_at_random_moments_lose_and_repeat_nothing() {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    for format in ["--games 60", "--tournament swiss --games 10 --rounds 18"] {
        let folder = Folder::new();
        let tournament = format!("{} {format} --concurrency 2", three_mocks());
        folder.run(&format!("{tournament} --out whole"));
        let mut kept = Vec::new();
        for _ in 0..8 {
            let mut referee = folder.spawn(&format!("{tournament} --out killed --resume"));
            let target = kept.len() + generator.random_range(0..8);
            eventually("more games", || folder.games("killed").len() >= target.min(180));
            referee.kill().unwrap();
            referee.wait().unwrap();
            let games = folder.games("killed");
            assert!(kept.iter().all(|line| games.contains(line)));
            kept = games;
        }
        folder.run(&format!("{tournament} --out killed --resume"));
        assert_eq!(folder.untimed_games("killed"), folder.untimed_games("whole"));
    }
}

#[test]
fn a_half_written_line_is_played_again_and_a_damaged_one_is_an_error() {
    let folder = Folder::new();
    let tournament = format!("{} --each depth=1 --games 4", two_mocks());
    folder.run(&tournament);
    let (whole, text) = (folder.untimed_games("results"), folder.read("results/games.jsonl"));
    for cut in [1, 100] {
        folder.write("results/games.jsonl", &text[..text.len() - cut]);
        assert!(folder.run("report results").contains("Incomplete: 3 of 4 games"));
        assert!(folder.run(&format!("{tournament} --resume")).contains("after 3 games"));
        assert_eq!(folder.untimed_games("results"), whole);
    }
    let damaged = text.replacen("\n{", "\n", 1);
    folder.write("results/games.jsonl", &damaged);
    folder.refuses(&format!("{tournament} --resume"), "line 2 is not a game");
    assert_eq!(folder.read("results/games.jsonl"), damaged);
}

#[test]
fn results_are_never_overwritten_or_mixed() {
    let folder = Folder::new();
    folder.write("openings.txt", "f5d6");
    let tournament = format!("{} --openings openings.txt --each depth=1", two_mocks());
    folder.run(&format!("{tournament} --games 2"));
    let before = folder.read("results/games.jsonl");
    assert!(folder.run(&format!("{tournament} --games 4")).contains("The games are in results-2"));
    folder.refuses(&format!("{tournament} --games 2 --out results"), "already holds results");
    let resume = "--out results --resume";
    folder.refuses(&format!("{tournament} --games 1 {resume}"), "games was 2 and is now 1");
    folder.refuses(&format!("{tournament} depth=2 --games 2 {resume}"), "engine 1 depth was 1 and is now 2");
    folder.refuses("report results results-2", "are not one tournament");
    folder.refuses("report results-2 --out results", "holds other results");
    folder.write("openings.txt", "f5f6");
    folder.refuses(&format!("{tournament} --games 2 {resume}"), "the openings or their order differ");
    folder.write(
        "results/tournament.json",
        folder.read("results/tournament.json").replace("\"version\": 2", "\"version\": 3"),
    );
    folder.refuses("report results", "version 3");
    assert_eq!(folder.read("results/games.jsonl"), before);
}

#[test]
fn a_file_that_the_user_made_or_annotated_is_never_replaced() {
    let folder = Folder::new();
    folder.run(&format!("{} --each depth=1 --games 2", two_mocks()));
    let annotated = folder.read("results/games.pgn") + "{ A fine game. }\n";
    folder.write("results/games.pgn", &annotated);
    folder.run("--out results --resume --games 4");
    fs::create_dir(folder.path("club")).unwrap();
    for file in ["games.pgn", "report.html", "standings.csv"] {
        folder.write(&format!("club/{file}"), "mine");
    }
    for _ in 0..2 {
        assert!(folder.run("report results --out club").contains("report-2.html, with standings-2.csv, games.csv"));
    }
    assert_eq!([folder.read("results/games.pgn"), folder.read("club/games.pgn")], [&annotated, "mine"]);
    for file in ["results/games-2.pgn", "results/games.ggf", "club/games-2.pgn"] {
        assert_eq!(Reader::from_path(folder.path(file)).count(), 4, "{file}");
    }
}

#[test]
fn referees_started_together_take_a_folder_each() {
    let folder = Folder::new();
    let referees = [(); 4].map(|()| folder.spawn(&format!("{} --each depth=1 --games 2", two_mocks())));
    assert!(referees.map(|mut referee| referee.wait().unwrap().success()) == [true; 4]);
    assert_eq!(["results", "results-2", "results-3", "results-4"].map(|name| folder.games(name).len()), [2; 4]);
}

#[test]
fn shards_merge_into_the_whole_tournament() {
    let folder = Folder::new();
    let tournament = format!("{} --games 5", three_mocks());
    folder.run(&format!("{tournament} --out whole"));
    for (shard, out) in [("1/3", "s1"), ("2/3", "s2"), ("3/3", "s3"), ("1/3", "again")] {
        folder.run(&format!("{tournament} --shard {shard} --out {out}"));
    }
    folder.run("report whole");
    assert!(!folder.run("report s3 s1 s2 s1").contains("Incomplete"));
    let without_times = |file: &str| -> Vec<Vec<String>> {
        let mut reader = csv::Reader::from_path(folder.path(file)).unwrap();
        let timed: Vec<_> = reader.headers().unwrap().iter().map(|name| name.contains("econds")).collect();
        let untimed =
            |row: csv::StringRecord| row.iter().zip(&timed).filter(|cell| !cell.1).map(|cell| cell.0.into()).collect();
        reader.records().map(|row| untimed(row.unwrap())).collect()
    };
    assert_eq!(without_times("report/games.csv").len(), 15);
    for file in ["games.csv", "standings.csv"] {
        assert_eq!(without_times(&format!("report/{file}")), without_times(&format!("whole/{file}")));
    }
    assert!(folder.run("report s1 s2").contains("Incomplete: 11 of 15 games"));
    folder.refuses("report s1 again", "game 1 was played again");
}

#[test]
fn the_ggf_and_pgn_files_hold_the_same_games() {
    let folder = Folder::new();
    folder.run(&format!(
        "{} {} --each tc=600.5+0.1 --games 4",
        mock("a", "native", ""),
        mock("b", "native", "--fault pass --after 40")
    ));
    // NBoard takes a point in a clock to part days from hours.
    let ggf = folder.read("results/games.ggf");
    assert!(!ggf.split_once("TI[").unwrap().1.split_once(']').unwrap().0.contains('.'), "{ggf}");
    for file in ["results/games.ggf", "results/games.pgn"] {
        let records: Vec<_> = Reader::from_path(folder.path(file)).map(Result::unwrap).collect();
        assert_eq!(records.len(), 4);
        for (record, line) in records.iter().zip(folder.games("results")) {
            assert_eq!(
                (&record.game, &record.names),
                (&line.replay().unwrap(), &[line.black.clone(), line.white.clone()])
            );
            assert_eq!(record.result.unwrap().black_margin().map(i64::from), Some(line.margin(Color::Black)));
            assert_eq!((record.note(line.opening - 1).score, record.note(line.opening).score.is_some()), (None, true));
        }
    }
}

#[test]
fn names_stay_text_in_the_terminal_the_page_and_the_spreadsheet() {
    let folder = Folder::new();
    let (markup, formula) = ("</script><b>&\u{1b}[2J", "=SUM(1,\"2\")");
    let engines = format!("{} {}", mock(markup, "native", ""), mock(formula, "native", "--seed 1"));
    let output = folder.run(&format!("{engines} --each depth=1 --games 4 --sprt elo0=0 elo1=5 --log log"))
        + &folder.run("report results");
    assert!(!(output + &folder.read("log")).contains('\u{1b}'));
    let page = folder.read("results/report.html");
    assert!(!page.contains("<b>") && page.contains("&lt;/script&gt;&lt;b&gt;&amp;"));
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["names"], serde_json::json!(["</script><b>&\\u{1b}[2J", formula]));
    assert_eq!(data["charts"][0]["curves"][0]["points"].as_array().unwrap().len(), 2);

    // The page replays a game by setting the squares that each move changes.
    let mut squares = data["games"][0]["start"].as_str().unwrap().as_bytes().to_vec();
    for turn in data["games"][0]["turns"].as_array().unwrap() {
        let disc = b"XO"[turn[0].as_u64().unwrap() as usize];
        turn[1].as_array().unwrap().iter().for_each(|square| squares[square.as_u64().unwrap() as usize] = disc);
    }
    assert!(folder.games("results")[0].replay().unwrap().position().to_string().as_bytes().starts_with(&squares));
    for file in ["results/standings.csv", "results/games.csv"] {
        assert!(!folder.read(file).contains('\u{1b}'));
        assert!(folder.read(file).contains(",\"'=SUM(1,\"\"2\"\")\","), "{}", folder.read(file));
    }
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    let folder = Folder::new();
    for arguments in [&*format!("{} --games 100000", two_mocks()), "man", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    folder.run("man --out pages");
    assert!(folder.read("pages/outflank-referee-report.1").contains("\\-\\-out"));
    assert!(folder.run("man").contains("\\-\\-engine") && folder.run("completions bash").contains("--engine"));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_is_a_clear_error_and_resumable() {
    let folder = Folder::new();
    let tournament = format!("{} --each depth=1 --games 80 --concurrency 2", two_mocks());
    let limited = format!("trap '' XFSZ; ulimit -f 120; exec \"$0\" {tournament}");
    let mut command = Command::new("sh");
    command.args(["-c", &limited, referee_run::REFEREE]).current_dir(folder.path("")).stdout(Stdio::null());
    let output = command.output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write results/games.jsonl"));
    assert!(output.status.code() == Some(1) && (1..80).contains(&folder.games("results").len()));
    folder.run(&format!("{tournament} --resume"));
    assert_eq!(folder.games("results").len(), 80);
}

#[cfg(unix)]
#[test]
fn no_engine_outlives_the_referee_even_behind_a_wrapper() {
    use std::io::Read;

    use rustix::process::{Pid, Signal, kill_process};

    for (signal, status) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
        let folder = Folder::new();
        // Every process of the engine holds the named pipe open, so it ends when the last of them has died.
        assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
        let flags = rustix::fs::OFlags::RDONLY | rustix::fs::OFlags::NONBLOCK | rustix::fs::OFlags::CLOEXEC;
        let mut alive =
            fs::File::from(rustix::fs::open(folder.path("alive"), flags, rustix::fs::Mode::empty()).unwrap());
        let mock_path = referee_run::mock_path();
        folder.write("wrapper.sh", format!("exec 3>alive; sleep 120 & {mock_path} --fault silence --after 40; true"));
        let tournament =
            format!("--engine 'cmd=sh wrapper.sh' {} --each st=100 --out results", mock("b", "native", ""));
        let mut referee = folder.spawn(&tournament);
        eventually("the first game", || folder.games("results").len() == 1);
        folder.refuses(&format!("{tournament} --resume"), "another referee is using results");
        assert!(alive.read(&mut [0]).is_err());

        kill_process(Pid::from_child(&referee), signal).unwrap();
        eventually("the referee's exit", || referee.try_wait().unwrap().is_some());
        assert_eq!(referee.wait().unwrap().code(), status);
        eventually("the engine's death", || matches!(alive.read(&mut [0]), Ok(0)));
        assert_eq!(folder.games("results").len(), 1);
    }
}
