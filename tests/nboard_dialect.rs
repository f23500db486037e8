//! The NBoard protocol, spoken to the real program as the NBoard GUI speaks it.

#[path = "support/engine_process.rs"]
mod engine_process;

use std::collections::HashSet;

use engine_process::{BEFORE_PASS, DRAW, Engine, WIPE_OUT, run};
use outflank::protocol::nboard::{Hint, Played, Reply};
use outflank::rules::{Certainty, Color, Game, Move, Score, Size};

const START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";
/// Black's best move is g7, which wins by 32.
const ENDGAME: &str = "BO[8 --O*-OO---OOOO-*-OOOO-O*-OOOOO***OO**O**-OOOOOO**O**-O-*O--***** *]";

fn set_game(tags: &str, transcript: &str) -> String {
    let game = Game::from_transcript(Size::Eight, transcript).unwrap();
    let moves = game.turns().map(|(position, played)| {
        format!("{}[{}]", &position.turn().to_string()[..1], Played { played, score: None, time: None })
    });
    format!("set game (;GM[Othello]PC[NBoard]PB[me]PW[you]RE[?]TY[8]{tags}{};)", moves.collect::<String>())
}

/// Sends a request and reads the replies to it, up to `===` or the cleared status line.
fn ask(engine: &mut Engine, lines: &str) -> Vec<Reply> {
    engine.send(lines);
    let mut replies = Vec::new();
    loop {
        replies.push(engine.next().unwrap().parse().unwrap());
        match replies.last().unwrap() {
            Reply::Move(_) => return replies,
            Reply::Status(text) if text.is_empty() || text.starts_with("Error") => return replies,
            _ => {}
        }
    }
}

fn go(engine: &mut Engine, lines: &str) -> Played {
    match ask(engine, &format!("{lines}\ngo")).pop() {
        Some(Reply::Move(played)) => played,
        other => panic!("{other:?}"),
    }
}

fn hints(replies: Vec<Reply>) -> Vec<Hint> {
    replies.into_iter().filter_map(|reply| if let Reply::Hint(hint) = reply { Some(hint) } else { None }).collect()
}

#[test]
fn unknown_lines_are_ignored_and_the_rest_answered() {
    let input = "nboard 2\r\nset colour red\nfly\n\nset contempt -100\nlearn\nping 7\nquit\nping 8\n";
    assert_eq!(run(&["nboard"], input), ["set myname Outflank", "learned", "pong 7"]);
}

#[test]
fn go_does_not_play_and_finishes_at_the_end_of_input() {
    let mut engine = Engine::start(&["nboard"]);
    let first = go(&mut engine, &format!("set depth 4\n{}", set_game(START, "f5")));
    engine.send(&format!("move {first}\ngo"));
    let Ok(Reply::Move(second)) = engine.close().pop().unwrap().parse() else { panic!() };
    Game::from_transcript(Size::Eight, &format!("f5 {} {}", first.played, second.played)).unwrap();
}

#[test]
fn passes_are_answered_and_followed() {
    let mut engine = Engine::start(&["nboard"]);
    assert_eq!(go(&mut engine, &format!("set depth 3\n{}", set_game(START, BEFORE_PASS))).played, Move::Pass);
    assert_eq!(hints(ask(&mut engine, "hint 4")).pop().unwrap().pv[0], Move::Pass);
    assert!(["e3", "f6"].contains(&go(&mut engine, "move PA//2.7680000000000002").played.to_string().as_str()));
    let left_out = go(&mut engine, &format!("{}\nmove E3", set_game(START, BEFORE_PASS)));
    Game::from_transcript(Size::Eight, &format!("{BEFORE_PASS} e3 {}", left_out.played)).unwrap();
    assert_eq!(go(&mut engine, &set_game(START, WIPE_OUT)).played, Move::Pass);
    assert_eq!(hints(ask(&mut engine, "hint 1")), []);
}

#[test]
fn hints_cover_as_many_moves_as_asked_for_with_or_without_the_book() {
    for flags in [&["nboard"][..], &["nboard", "--no-book"]] {
        let mut engine = Engine::start(flags);
        engine.send(&format!("set depth 1\n{}", set_game(START, "f5d6")));
        for (asked, expected) in [(1, 1), (2, 2), (64, 5)] {
            let hints = hints(ask(&mut engine, &format!("hint {asked}")));
            assert_eq!(hints.iter().map(|hint| hint.pv[0]).collect::<HashSet<_>>().len(), expected);
            assert!(flags.len() == 1 || hints.iter().all(|hint| hint.certainty == Certainty::Estimate));
        }
    }
}

#[test]
fn an_ending_within_reach_is_solved() {
    let mut engine = Engine::start(&["nboard", "--level", "1"]);
    let best = hints(ask(&mut engine, &format!("set depth 9\n{}\nhint 1", set_game(ENDGAME, "")))).pop().unwrap();
    assert_eq!(
        (best.pv[0].to_string().as_str(), best.score, best.certainty),
        ("g7", Score::from_discs(32), Certainty::Exact)
    );
}

#[test]
fn the_clock_in_the_record_ends_a_search_too_deep_to_finish() {
    let mut engine = Engine::start(&["nboard", "--no-book"]);
    // Had the times of the moves not been charged, each of these would think for hours.
    let spent = "B[F5//3599999.5]W[D6//1]";
    go(&mut engine, &format!("set depth 60\n{}", set_game(&format!("TI[1000:00:00]{START}{spent}"), "")));
    go(&mut engine, "move C3/0.5/0.1\nmove D3//3599998.5\nmove C4");
    go(&mut engine, &set_game(&format!("TB[1000:00:00]TW[0:01]{START}"), "f5"));
}

#[test]
fn new_input_ends_a_search_and_pong_is_the_last_word() {
    let mut engine = Engine::start(&["nboard", "--no-book", "--threads", "2"]);
    engine.send(&format!("set depth 60\n{}", set_game(START, "f5d6c3")));
    for (number, request) in ["hint 4", "go", "analyze"].into_iter().cycle().take(12).enumerate() {
        engine.send(request);
        engine.until(if request == "analyze" { "status" } else { "search" });
        engine.send(&format!("ping {number}"));
        let before = engine.until("pong");
        assert!(!before.iter().any(|line| line.starts_with("analysis")), "an unfinished score: {before:?}");
        engine.send("learn");
        assert_eq!(engine.next().unwrap(), "learned");
    }
    engine.send("hint 1\nquit");
    engine.exit();
}

#[test]
fn analysis_runs_backwards_and_scores_for_black_across_passes() {
    let mut engine = Engine::start(&["nboard"]);
    for transcript in ["", DRAW, WIPE_OUT, &format!("{BEFORE_PASS}e3")] {
        let game = Game::from_transcript(Size::Eight, transcript).unwrap();
        let replies = ask(&mut engine, &format!("set depth 4\n{}\nanalyze", set_game(START, transcript)));
        let scored = replies.into_iter().rev().filter_map(|reply| match reply {
            Reply::Analysis { moves_made, score } => Some((moves_made, score)),
            _ => None,
        });
        let (numbers, scores): (Vec<_>, Vec<_>) = scored.unzip();
        assert_eq!(numbers, Vec::from_iter(0..=game.moves().len()));
        if game.position().is_over() {
            assert_eq!(scores.last(), Some(&Score::from_discs(game.position().final_margin(Color::Black))));
        }
        for ((position, played), pair) in game.turns().zip(scores.windows(2)) {
            let gain = if position.turn() == Color::Black { pair[1] - pair[0] } else { pair[0] - pair[1] };
            assert!(played != Move::Pass || gain == Score::ZERO);
            assert!(position.empties() > 8 || gain <= Score::ZERO, "no move beats perfect play");
        }
    }
}

#[test]
fn a_game_that_cannot_be_read_gets_no_answers_about_the_one_before() {
    let mut engine = Engine::start(&["nboard"]);
    let mut fails = |line: &str, cause: &str| match &ask(&mut engine, line)[..] {
        [Reply::Status(text)] => assert!(text.starts_with("Error") && text.contains(cause), "{text}"),
        other => panic!("{line}: {other:?}"),
    };
    fails("move A1", "flips nothing");
    fails("set depth deep", "\"deep\"");
    fails(&"x".repeat(70_000), "longer than");
    for line in [&set_game(&format!("{START}B[A1]"), ""), "go", "hint 1", "analyze", "move F5"] {
        fails(line, "cannot use this game");
    }
    engine.write(&[b"set game (;GM[Othello]PB[Ren\xe9]TY[8]", START.as_bytes(), b";)\n"].concat());
    go(&mut engine, "set depth 1");
}

#[test]
fn a_decimal_comma_or_an_unreadable_score_costs_no_game() {
    let mut engine = Engine::start(&["nboard", "--no-book"]);
    engine.send(&set_game(&format!("TI[1000:00:00]{START}"), "f5d6"));
    // Had the time been dropped for its comma, this would think for hours.
    let played = go(&mut engine, "set depth 60\nmove C3/-0,16/3599999,5\nmove D3/?/1.0E-4").played;
    Game::from_transcript(Size::Eight, &format!("f5d6c3d3{played}")).unwrap();
    let played =
        go(&mut engine, &format!("set depth 1\n{}", set_game(&format!("{START}B[F5//2.5]W[D6/-0,16/0.001]"), "")))
            .played;
    Game::from_transcript(Size::Eight, &format!("f5d6{played}")).unwrap();
}
