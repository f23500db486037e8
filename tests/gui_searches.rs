//! The searches that the browser board's server offers its page.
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
    gui.post("analyse", &json!({"board": board, "tab": tab, "serial": serial}))
}

fn is_legal(position: &Position, report: &Value) -> bool {
    position.play(report["lines"][0]["moves"][0].as_str().unwrap().parse().unwrap()).is_ok()
}

#[test]
fn every_player_moves_on_every_board() {
    let gui = Gui::start(&[]);
    let setup = gui.post("setup", &json!({})).json();
    let players = setup["players"].as_array().unwrap();
    assert_eq!((players.len(), &players[0]), (15, &json!("Human")));
    let mut serial = 0;
    for position in Size::ALL.map(Position::start) {
        for player in &players[1..] {
            for clock in [json!(null), json!([200, 0])] {
                serial += 1;
                let turn = json!({"board": position.to_string(), "player": player, "clock": clock, "time": 20,
                    "tab": "a", "serial": serial});
                let reports: Vec<_> = gui.post("play", &turn).messages().collect();
                assert!(matches!(&reports[..], [report] if report["done"] == true && is_legal(&position, report)));
            }
        }
    }
    let hint = json!({"board": after(BEFORE_PASS), "tab": "b", "serial": 1});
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
    let start = |size: Size| {
        let settings = json!({"newGame": {"size": size.to_string(), "opening": "balanced"}});
        gui.desk("a", "act", json!({"do": "choose", "settings": settings}));
        gui.desk("a", "new", json!({}))["moves"].take()
    };
    for size in Size::ALL {
        let moves = start(size);
        assert_eq!(moves.as_array().unwrap().len(), usize::from(size.side()));
        assert!(moves.as_array().unwrap().iter().all(|entry| entry["given"] == true));
    }
    let first = start(Size::Six);
    assert!((0..9).any(|_| start(Size::Six) != first));
}

#[test]
fn moves_that_are_equal_by_symmetry_score_the_same() {
    // Symmetric about one diagonal, and out of the book.
    let board = format!("X{}", &Position::default().to_string()[1..]);
    for report in analyse(&Gui::start(&[]), &board, "a", 1).messages().take(8) {
        let score = |played| {
            report["lines"].as_array().unwrap().iter().find(|line| line["moves"][0] == played).unwrap()["score"].clone()
        };
        assert_eq!([score("d3"), score("f5")], [score("c4"), score("e6")]);
    }
}

#[test]
fn a_review_blames_the_move_that_threw_the_game_away() {
    let gui = Gui::start(&[]);
    let exact = analyse(&gui, ENDGAME, "b", 1).messages().last().unwrap();
    let worst = exact["lines"].as_array().unwrap().last().unwrap();
    let text = format!("{ENDGAME} {}", worst["moves"][0].as_str().unwrap());
    let id = gui.desk("a", "open", json!({"text": text, "view": "review"}))["at"].take();
    let messages: Vec<_> = gui.post("review", &json!({"tab": "a", "serial": 1})).messages().collect();
    assert_eq!(messages, [json!({"done": true})]);

    let score = worst["score"].as_f64().unwrap();
    let accounts = json!([{"loss": 32.0 - score, "worst": [id]}, {"loss": 0.0, "worst": []}]);
    let judged =
        json!({"id": id, "blackScore": score, "best": "g7", "bestScore": 32.0, "loss": 32.0 - score, "exact": true});
    let review = gui.desk("a", "act", json!({"do": "tick"}))["review"].take();
    assert_eq!(review, json!({"wanted": null, "judgements": [judged], "accounts": accounts, "opening": null}));
}
