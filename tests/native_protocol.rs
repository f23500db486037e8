//! The native protocol, spoken to the real program.

#[path = "support/engine_process.rs"]
mod engine_process;

use std::io::Write;

use engine_process::{BEFORE_PASS, Engine, command, run};
use outflank::protocol::MAX_LINE_BYTES;
use outflank::protocol::native::{Info, Reply};
use outflank::rules::{Certainty, Game, Position};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Whether `line` is `pattern` with any text in place of each `…`.
fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern == line,
        Some((head, tail)) => {
            line.strip_prefix(head).is_some_and(|rest| (0..=rest.len()).any(|skip| fits(tail, &rest[skip..])))
        }
    }
}

fn without_info(mut lines: Vec<String>) -> Vec<String> {
    lines.retain(|line| !line.starts_with("info"));
    lines
}

fn first_words(lines: Vec<String>) -> Vec<String> {
    without_info(lines).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

fn infos(lines: &[String]) -> Vec<Info> {
    lines.iter().filter_map(|line| if let Ok(Reply::Info(info)) = line.parse() { Some(info) } else { None }).collect()
}

#[test]
fn the_examples_in_the_specification_are_true() {
    let examples: Vec<_> = include_str!("../protocol.md").split("```session").skip(1).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let mut engine = Engine::start(&[]);
        for line in example.lines().skip(1).take_while(|&line| line != "```") {
            match line.split_at(2) {
                ("> ", command) => engine.send(command),
                (_, expected) => loop {
                    let found = engine.next().expect(expected);
                    if fits(expected, &found) {
                        break;
                    }
                    assert!(found.starts_with("info"), "expected {expected:?}, found {found:?}");
                },
            }
        }
        assert_eq!(engine.close(), [""; 0]);
    }
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let too_long = "play ".repeat(MAX_LINE_BYTES);
    let cases: &[(&[u8], &str)] = &[
        (b"\x1b[2Jwhat", r#"unknown command "\u{1b}[2jwhat""#),
        (b"play d6 c3 h8", "move 3 (h8)"),
        (b"play z9", "\"z9\" is not a move"),
        (b"play", "expected a move"),
        (b"undo 2", "unexpected \"2\""),
        (b"setboard", "startpos or a board"),
        (b"setboard startpos f5", "unexpected \"f5\""),
        (b"setboard startpos moves f5 f5", "occupied"),
        (b"newgame size 7", "\"7\""),
        (b"setoption name Threads value 0", "Threads must be"),
        (b"setoption name Hash value 1048576", "Hash is too large"),
        (b"setoption name Colour value red", "unknown option \"Colour\""),
        (b"setoption name Level", "\"value\""),
        (b"setoption Level 3", "\"name\""),
        (b"go depth 0", "\"0\""),
        (b"go movetime -5", "\"-5\""),
        (b"go depth 1 depth 2", "depth is given twice"),
        (b"go btime 1000", "no time is given for White"),
        (b"go fast", "\"fast\""),
        (b"perft", "expected a depth"),
        (b"play d6\xff", "not UTF-8"),
        (too_long.as_bytes(), "longer than 65536 bytes"),
    ];
    let mut engine = Engine::start(&[]);
    engine.send("play f5\nboard\nhello");
    let state = engine.until("hellook");
    for (line, cause) in cases {
        engine.write(line);
        engine.send("\nboard\nhello");
        let replies = engine.until("hellook");
        assert!(replies[0].starts_with("error ") && replies[0].contains(cause), "{cause}: {}", replies[0]);
        assert_eq!(replies[1..], state);
    }
}

#[test]
fn input_as_people_type_and_paste_it_reads_like_clean_input() {
    let clean = run(&[], "setboard startpos moves f5 d6\nboard\n");
    let rows = "........ ........ ........ ...w*... ...w**.. ...o.... ........ ........";
    for input in [
        "\u{feff}\r\n  SetBoard\tSTARTPOS Moves F5D6 \r\n\r\nboard".to_owned(),
        format!("setboard {rows} b\nboard\n"),
        format!("setboard BO[8 {rows} *]\nboard\n"),
    ] {
        assert_eq!(run(&[], &input), clean, "{input}");
    }
}

#[test]
fn the_engine_moves_after_the_other_side_has_passed() {
    let answer = without_info(run(&[], format!("play {BEFORE_PASS} pass\ngo depth 3\n")));
    assert!(fits("bestmove e3…", &answer[0]) || fits("bestmove f6…", &answer[0]), "{answer:?}");
    let after = |moves| run(&[], format!("play {BEFORE_PASS} {moves}\nboard\nundo\nundo\nboard\n"));
    assert_eq!(after("e3"), after("pass e3"));
    assert!(after("e3").iter().any(|line| line.ends_with("Black must pass.")));
}

#[test]
fn a_new_game_keeps_neither_the_side_nor_the_size() {
    let input = "setboard --------------OX----XO-------------- O\nnewgame\nboard\n";
    assert_eq!(run(&[], input).last(), Some(&Position::default().to_string()));
    let ten = run(&[], "newgame size 10\nsetboard startpos moves g6\nperft 1\nboard\n");
    assert!(fits("perft 1 nodes 3 time …", &ten[0]));
    assert_eq!(ten.last().unwrap().len(), 102);
}

#[test]
fn flags_set_the_starting_options() {
    let flags = ["--threads", "3", "--hash", "2", "--level", "4", "--strategy", "mcts", "--no-book"];
    let hello = run(&flags, "hello\n").join("\n");
    for option in ["Threads…default 3 ", "Hash…default 2 ", "OwnBook…false", "Level…default 4 ", "default mcts "]
    {
        assert!(hello.lines().any(|line| fits(&format!("…{option}…"), line)), "{option}");
    }
    let refused = command(&["--hash", "1048576"]).output().unwrap();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("Hash is too large"));
}

#[test]
fn piped_searches_run_one_after_another_to_their_limits() {
    let searches = "go depth 5\nsetoption name Hash value 1\nplay f5\ngo depth 4\nnonsense\nperft 2\ngo infinite\n";
    let lines = run(&["--no-book"], searches);
    let depths = lines.split(|line| line.starts_with("bestmove")).map(|search| infos(search).pop()?.depth);
    assert_eq!(depths.take(2).collect::<Vec<_>>(), [Some(5), Some(4)]);
    let mut words = first_words(lines);
    // The error may come during the second search or after it.
    words[1..3].sort();
    assert_eq!(words, ["bestmove", "bestmove", "error", "perft", "bestmove"]);
}

#[test]
fn more_searches_than_the_backlog_holds_are_all_answered() {
    let lines = run(&["--no-book"], format!("go movetime 200\n{}", "go depth 1\n".repeat(1500)));
    assert_eq!(first_words(lines), ["bestmove"; 1501]);
}

#[test]
fn isready_stop_and_quit_overtake_waiting_commands() {
    let mut engine = Engine::start(&["--no-book"]);
    engine.send("go solve\ngo solve\nperft 40\nisready");
    assert_eq!(first_words(engine.until("readyok")), ["readyok"]);
    engine.send("stop\nisready");
    assert_eq!(first_words(engine.until("readyok")), ["bestmove", "bestmove", "error", "readyok"]);
    engine.send("perft 3\ngo solve\ngo depth 50\nquit");
    assert_eq!(first_words(engine.exit()), ["perft", "bestmove", "bestmove"]);
}

#[test]
fn infinite_and_ponder_hold_even_a_forced_move_back() {
    for (go, release) in [("infinite", "stop"), ("ponder movetime 1", "ponderhit")] {
        let mut engine = Engine::start(&[]);
        engine.send(&format!("play {BEFORE_PASS}\ngo depth 1 {go}"));
        engine.until("info");
        engine.send("isready");
        assert_eq!(first_words(engine.until("readyok")), ["readyok"]);
        engine.send(release);
        assert!(fits("bestmove pass…", engine.until("bestmove").last().unwrap()));
    }
}

#[test]
fn a_closed_output_ends_every_dialect_quietly() {
    for (args, input) in [(&[][..], "go infinite\nhello\n"), (&["gtp"], "name\n"), (&["nboard"], "ping 1\n")] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(args).stdout(writer).spawn().unwrap();
        let mut open_input = child.stdin.take().unwrap();
        // Another test's child may hold the reading end for an instant, between its fork and its exec.
        while open_input.write_all(input.as_bytes()).is_ok() {}
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[test]
fn lines_are_legal_and_exact_scores_owe_nothing_to_earlier_searches() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut engine = Engine::start(&["--hash", "1", "--threads", "2"]);
    let mut proofs = 0;
    for _ in 0..2 {
        let mut position = Position::default();
        while let Some(&next) = position.legal_moves().choose(&mut dice) {
            let gos = ["go depth 1", "go depth 4", "go nodes 2000", "go infinite\nstop"];
            let go = if position.empties() <= 10 { "go solve" } else { gos.choose(&mut dice).unwrap() };
            let lines = dice.random_range(1..4);
            engine.send(&format!("setboard {position}\nsetoption name MultiPV value {lines}\n{go}"));
            let replies = engine.until("bestmove");
            let Ok(Reply::BestMove { best: Some(best), .. }) = replies.last().unwrap().parse() else { panic!() };
            assert!(position.play(best).is_ok());
            let mut infos = infos(&replies);
            for info in &infos {
                let mut game = Game::new(position);
                game.play_all(&info.pv).unwrap();
                assert_eq!(game.moves(), info.pv, "passes are written out");
                assert_eq!(info.multi_pv.is_some(), lines > 1);
            }
            infos.retain(|info| info.multi_pv.unwrap_or(1) == 1);
            assert!(infos.last().is_none_or(|info| info.pv[0] == best));
            if let Some(proof) = infos.iter().rfind(|info| info.certainty == Certainty::Exact) {
                let fresh = self::infos(&run(&["--hash", "1"], format!("setboard {position}\ngo solve\n")));
                assert_eq!(proof.score, fresh.last().unwrap().score, "{position}");
                proofs += 1;
            }
            position = position.play(next).unwrap();
        }
    }
    assert!(proofs >= 15);
}

#[test]
fn only_play_skips_the_search_of_a_forced_move() {
    let board = "setboard OOOXXXX-XOOOXX--XXXXOX--OXXOOXXXOOXXOXX-OOOOXX-X-OOOXX--OOOX---- X";
    let said = |go| run(&[], format!("{board}\n{go}\n")).join("\n");
    assert!(said("go solve movetime 50000").contains(" score -28 exact "));
    assert!(!said("go movetime 50000").contains("exact"));
}

#[test]
fn setboard_takes_each_line_that_convert_prints() {
    let board_after = |line: &str| run(&[], format!("setboard {line}\nboard\n"));
    let expected = board_after("startpos moves f5d6c3");
    for format in ["obf", "ggf", "transcript"] {
        let printed = run(&["convert", "f5d6", "--to", format], "").join(" ");
        assert_eq!(board_after(&format!("{printed} moves c3")), expected, "{printed}");
    }
    let position = expected.last().unwrap();
    for scores in [";", " ;", "; D3:+0; f4:-2;"] {
        assert_eq!(board_after(&format!("{position}{scores}")), expected, "{scores}");
    }
    assert!(board_after(&format!("{};", &position[1..]))[0].starts_with("error"));
}
