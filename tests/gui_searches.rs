//! The rules and the searches that the browser board's server offers its page.
#![cfg(feature = "gui")]

#[path = "support/gui_client.rs"]
mod client;

use std::thread::sleep;
use std::time::{Duration, Instant};

use client::{Gui, Reply};
use outflank::rules::{Game, Position, Size};
use serde_json::{Value, json};

/// Black wins by 32 with g7.
const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn after(transcript: &str) -> String {
    Game::from_transcript(Size::Eight, transcript).unwrap().position().to_string()
}

fn analyse(gui: &Gui, board: &str, tab: &str, serial: u64) -> Reply {
    gui.post("analyse", &json!({"board": board, "ticket": {"tab": tab, "serial": serial}}))
}

fn is_legal(position: &Position, report: &Value) -> bool {
    position.play(report["lines"][0]["moves"][0].as_str().unwrap().parse().unwrap()).is_ok()
}

#[test]
fn choices_are_the_legal_moves_a_pass_or_the_result() {
    let gui = Gui::start(&[]);
    let choices = |transcript| gui.post("choices", &json!({"board": after(transcript)})).json();
    let steps = ["d3", "c4", "f5", "e6"].map(|played| json!({"move": played, "board": after(played)}));
    assert_eq!(choices(""), json!({"steps": steps, "result": null}));
    assert_eq!(choices(BEFORE_PASS)["steps"][0]["move"], "pass");
    let result = json!({"sign": 1, "discs": [64, 0], "ending": "normal", "reason": null});
    assert_eq!(choices(WIPE_OUT), json!({"steps": [], "result": result}));

    let replay = |moves| gui.post("replay", &json!({"start": after(""), "moves": moves}));
    let steps = replay(format!("{BEFORE_PASS}e3")).json();
    assert_eq!((&steps[8]["move"], &steps[9]["board"]), (&json!("pass"), &json!(after("d3c3b3b2f5a3a1c1e3"))));
    assert_eq!(replay("f5a1".into()).text(400), "move 2 (a1) is illegal: a1 flips nothing");
}

#[test]
fn every_player_moves_on_every_board() {
    let gui = Gui::start(&[]);
    let setup = gui.post("setup", &json!({})).json();
    assert_eq!((setup["strategies"].as_array().unwrap().len(), &setup["levels"]), (5, &json!(10)));
    let mut serial = 0;
    for position in Size::ALL.map(Position::start) {
        for strategy in setup["strategies"].as_array().unwrap() {
            for (level, clock) in [("1", json!(null)), ("10", json!({"remaining": 200, "increment": 0}))] {
                serial += 1;
                let turn = json!({"board": position.to_string(), "strategy": strategy, "level": level, "clock": clock,
                    "time": 20, "ticket": {"tab": "a", "serial": serial}});
                let reports: Vec<_> = gui.post("play", &turn).messages().collect();
                assert!(matches!(&reports[..], [report] if report["done"] == true && is_legal(&position, report)));
            }
        }
    }
    let hint = json!({"board": after(BEFORE_PASS), "ticket": {"tab": "b", "serial": 1}});
    assert_eq!(gui.post("hint", &hint).messages().last().unwrap()["lines"][0]["moves"][0], "pass");
}

#[test]
fn analysis_scores_every_move_and_ends_with_the_proof() {
    let gui = Gui::start(&[]);
    let reports: Vec<_> = analyse(&gui, ENDGAME, "a", 1).messages().collect();
    let moves = ENDGAME.parse::<Position>().unwrap().legal_moves().len();
    assert!(reports.iter().all(|report| report["lines"].as_array().unwrap().len() == moves));
    let (last, earlier) = reports.split_last().unwrap();
    assert!(last["done"] == true && earlier.iter().all(|report| report["done"] == false));
    let best = &last["lines"][0];
    assert_eq!(json!([best["moves"][0], best["score"], best["certainty"]]), json!(["g7", 32.0, "exact"]));
}

#[test]
fn a_tab_stops_its_own_older_search_and_no_other() {
    let gui = Gui::start(&[]);
    let mut endless = analyse(&gui, &after("f5"), "a", 2).messages();
    assert!(endless.next().is_some());
    assert_eq!(analyse(&gui, &after(WIPE_OUT), "b", 9).messages().last().unwrap()["done"], true);
    assert_eq!(analyse(&gui, &after(WIPE_OUT), "a", 3).messages().last().unwrap()["done"], true);
    assert!(endless.all(|report| report["done"] == false));
    assert_eq!(analyse(&gui, &after(WIPE_OUT), "a", 1).messages().count(), 0, "an overtaken request is dropped");
}

#[test]
fn a_closed_tab_frees_its_engine() {
    let gui = Gui::start(&[]);
    let open_tab = |tab: usize| {
        let mut reports = analyse(&gui, &after("f5"), &tab.to_string(), 1).messages();
        assert!(reports.next().is_some());
        reports
    };
    let tabs: Vec<_> = (0..8).map(open_tab).collect();
    let one_more = || analyse(&gui, &after(WIPE_OUT), "late", 1);
    assert_eq!(one_more().text(503), "8 tabs are searching already: close one");
    drop(tabs);
    let closed = Instant::now();
    while one_more().status != 200 {
        assert!(closed.elapsed() < Duration::from_secs(60), "the searches go on");
        sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_balanced_opening_is_given_legal_and_new_each_time() {
    let gui = Gui::start(&[]);
    let start =
        |size: Size, balanced| gui.post("start", &json!({"size": size.to_string(), "balanced": balanced})).json();
    for size in Size::ALL {
        assert_eq!(start(size, false)["moves"], "");
        let sheet = start(size, true);
        let game = Game::from_transcript(size, sheet["moves"].as_str().unwrap()).unwrap();
        assert_eq!(sheet["opening"], game.start().empties() - game.position().empties());
        assert!(game.moves().len() == usize::from(size.side()) && !game.position().is_over());
    }
    let first = start(Size::Six, true);
    assert!((0..9).any(|_| start(Size::Six, true) != first));
}

#[test]
fn a_review_blames_the_move_that_threw_the_game_away() {
    let gui = Gui::start(&[]);
    let game = json!({"start": ENDGAME, "moves": "a1"});
    let review =
        |game| gui.post("review", &json!({"game": game, "effort": "quick", "ticket": {"tab": "a", "serial": 1}}));
    assert!(review(game).text(400).contains("a1 flips nothing"));

    let exact = analyse(&gui, ENDGAME, "b", 1).messages().last().unwrap();
    let worst = exact["lines"].as_array().unwrap().last().unwrap();
    let messages: Vec<_> = review(json!({"start": ENDGAME, "moves": worst["moves"][0]})).messages().collect();
    let score = worst["score"].as_f64().unwrap();
    let accounts = json!([{"loss": 32.0 - score, "worst": [0]}, {"loss": 0.0, "worst": []}]);
    let judged = json!({"index": 0, "blackScore": score, "best": "g7", "bestScore": 32.0, "loss": 32.0 - score,
        "exact": true, "accounts": accounts});
    assert_eq!(messages, [judged]);
}
