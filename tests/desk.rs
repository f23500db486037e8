//! The model behind the browser board, driven as the page drives it, with the time in the test's hands.
#![cfg(feature = "gui")]

use std::time::Duration;

use outflank::desk::{Desk, Settings, View};
use outflank::review::Verdict;
use outflank::rules::{Color, Score};
use proptest::prelude::*;
use serde_json::{Value, from_value, json, to_value};

struct Table {
    desk: Desk,
    now: Duration,
}

impl Table {
    fn new_game(choices: Value) -> Self {
        let settings: Settings = from_value(json!({"newGame": choices})).unwrap();
        Self { desk: Desk::new(settings).new_game(None), now: Duration::ZERO }
    }

    fn opened(text: &str, view: View) -> Self {
        Self { desk: Desk::new(Settings::default()).opened(text.parse().unwrap(), view), now: Duration::ZERO }
    }

    fn picture(&self) -> Value {
        to_value(self.desk.picture()).unwrap()
    }

    fn act(&mut self, action: Value) -> Result<(), String> {
        self.desk.apply(from_value(action).unwrap(), self.now).map_err(|refusal| refusal.to_string())
    }

    /// Words: a square, a step, an action without details, or seconds to wait.
    #[track_caller]
    fn run(&mut self, words: &str) -> Value {
        for word in words.split(' ') {
            self.now += Duration::from_secs(word.parse().unwrap_or(0));
            let action = match word {
                _ if word.parse::<u64>().is_ok() => json!({"do": "tick"}),
                _ if word.len() == 2 => json!({"do": "select", "square": word}),
                "first" | "back" | "forward" | "last" => json!({"do": "step", "step": word}),
                _ => json!({"do": word}),
            };
            self.act(action).unwrap();
        }
        self.picture()
    }

    fn reply(&mut self, square: &str, ms: u64) {
        let board = self.picture()["board"].take();
        self.act(json!({"do": "reply", "board": board, "square": square, "ms": ms})).unwrap();
    }

    fn reload(&mut self) {
        let stored = from_value(to_value(self.desk.stored()).unwrap()).unwrap();
        self.desk = Desk::load(stored, self.desk.settings.clone()).unwrap();
    }

    fn transcript(&self) -> String {
        self.desk.record().game.transcript()
    }
}

fn timed() -> Table {
    Table::new_game(json!({"opponent": "Human", "minutes": 1, "increment": 2}))
}

#[test]
fn clocks_follow_the_moves_through_undo_and_redo() {
    let mut table = timed();
    assert_eq!(table.run("9 f5 5 d6 3")["clocks"], json!([59_000, 57_000]), "the first move is free");
    assert_eq!(table.run("undo")["clocks"], json!([62_000, 60_000]));
    assert_eq!(table.run("redo")["clocks"], json!([62_000, 57_000]));
    assert_eq!(table.run("1 pause 100 resume 1")["clocks"], json!([60_000, 57_000]));
}

#[test]
fn a_pass_earns_no_increment() {
    assert_eq!(timed().run("d3 c3 b3 b2 f5 a3 a1 c1")["clocks"], json!([68_000, 68_000]));
}

#[test]
fn no_time_passes_for_a_stored_desk_and_none_is_given_back() {
    let mut table = timed();
    table.run("f5 10");
    table.reload();
    assert_eq!(table.run("1000 1")["clocks"], json!([62_000, 49_000]));
}

#[test]
fn playing_on_from_an_earlier_move_changes_neither_clocks_nor_result() {
    let mut table = timed();
    assert_eq!(table.run("f5 30 d6 5 back f6 9")["clocks"], json!([57_000, 32_000]));
    assert_eq!(table.run("pause resume 57")["notice"], "Game over. White wins on time.");
    assert_eq!(table.act(json!({"do": "select", "square": "c3"})), Err("the game is over".into()));
    let picture = table.run("back f4 e3 resume 9");
    assert_eq!((&picture["clocks"], table.transcript()), (&json!([0, 32_000]), "f5d6".into()));
    assert_eq!(table.run("promote f6 9")["isTicking"], false);
    assert_eq!(table.desk.record().result.unwrap().winner, Some(Color::White));
}

#[test]
fn a_busy_machine_cannot_flag_the_computer() {
    let mut table = Table::new_game(json!({"minutes": 0.25}));
    table.run("f5 100");
    table.reply("d6", 100_000);
    assert_eq!(table.run("0")["clocks"], json!([15_000, 7500]));
}

#[test]
fn undo_takes_the_computers_answer_with_it_and_a_late_answer_is_ignored() {
    let mut table = Table::new_game(json!({}));
    assert_eq!(table.run("f5")["turn"]["player"], "Outflank level 3");
    assert_eq!(table.act(json!({"do": "select", "square": "d6"})), Err("it is the computer's turn".into()));
    table.reply("d6", 1);
    table.run("undo");
    table.reply("c4", 1);
    assert_eq!(table.transcript(), "");
    table.run("redo");
    assert_eq!(table.transcript(), "f5d6");
}

#[test]
fn moves_tried_after_the_end_are_no_part_of_a_game_unless_it_is_being_entered() {
    let mut opened = Table::opened("f5d6", View::Analyse);
    assert_eq!(opened.run("c3")["status"], "Side line. White to move.");
    opened.reload();
    assert_eq!(opened.transcript(), "f5d6");

    let mut entered = Table::new_game(json!({}));
    entered.act(json!({"do": "show", "view": "analyse"})).unwrap();
    entered.run("f5 d6");
    assert_eq!(entered.transcript(), "f5d6");
}

#[test]
fn a_resignation_outlives_the_last_move() {
    let mut table = Table::opened("(;GM[2]SZ[8]RE[B+R];B[f5];W[d6])", View::Analyse);
    assert_eq!(table.run("delete")["notice"], "Game over. Black wins by resignation.");
}

#[test]
fn an_opening_that_was_given_is_not_named_after_its_first_moves() {
    let name = |moves: &str| {
        let desk = Table::opened(moves, View::Play).desk;
        let mut table = Table { desk, now: Duration::ZERO };
        table.act(json!({"do": "choose", "settings": {"newGame": {"opening": "here"}}})).unwrap();
        let played = table.picture()["opening"].take();
        table.desk = table.desk.new_game(None);
        json!([played, table.picture()["opening"]])
    };
    assert_eq!(name("f5d6c3d3c4"), json!(["Tiger", "Tiger"]));
    assert_eq!(name("f5d6c7f3"), json!(["Perpendicular", "Given opening"]));
}

#[test]
fn an_ending_accounts_for_the_empty_squares() {
    let notice = |first: &str| {
        let board = format!("{first}{}XX----XX{} X", "-".repeat(8), "-".repeat(14));
        Table::opened(&board, View::Analyse).picture()["notice"].take()
    };
    let expected = "Game over. Black wins 36–0. White has no discs left, and the winner gets the 32 empty squares.";
    assert_eq!(notice("------"), expected);
    assert_eq!(notice("OOOO--"), "Game over. Drawn 18–18. Neither side can move, and they share the 28 empty squares.");
}

#[test]
fn the_better_move_replaces_the_mistake_and_marks_start_at_the_loss_shown() {
    for (best, mark) in [(390, json!(null)), (400, json!("mistake")), (1000, json!("blunder"))] {
        // Black could play f4 after the mistake, and White in its place.
        let mut table = Table::opened("f5d6c3d3c4b3", View::Review);
        let order = table.desk.review_order().unwrap();
        let verdict = Verdict {
            index: 5,
            number: 6,
            mover: Color::White,
            played: "b3".parse().unwrap(),
            score: Score::ZERO,
            best: "f4".parse().unwrap(),
            best_score: Score::from_hundredths(best),
            line: Default::default(),
            proven: false,
            given: false,
        };
        table.desk.learn(&order, verdict);
        table.reload();
        let entry = table.run("f4")["moves"][5].take();
        assert_eq!(json!([entry["mark"], entry["variations"][0][0]["side"]]), json!([mark, "O"]));
    }
}

/// An action of any kind, given what is on show.
fn any_action(picture: &Value, kind: usize, pick: usize) -> Value {
    let choices: Vec<_> = picture["choices"].as_object().unwrap().keys().collect();
    let choose = |words: &[&str]| json!(words[pick % words.len()]);
    match kind {
        0..8 => {
            json!({"do": "select", "square": choices.get(pick % choices.len().max(1)).map_or("a1", |square| square)})
        }
        8..11 => json!({"do": "step", "step": choose(&["first", "back", "back", "forward", "last", "down"])}),
        11 => json!({"do": "show", "view": choose(&["play", "play", "analyse", "review"])}),
        12 => json!({"do": "draw", "stroke": "paint", "squares": [pick], "brush": "O"}),
        13 => json!({"do": choose(&["undo", "redo"])}),
        _ => json!({"do": choose(&["promote", "delete", "pause", "resume"])}),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn a_reload_changes_nothing_and_every_edit_can_be_undone_and_redone(
        minutes in 0..2,
        deeds in prop::collection::vec((0..16_usize, 0..36_usize, 0..12_u64), 0..90),
    ) {
        let new = || Table::new_game(json!({"size": "6", "opponent": "Human", "minutes": minutes}));
        let (mut table, mut reloaded) = (new(), new());
        let blank = table.desk.work();
        for (kind, pick, seconds) in deeds {
            let action = any_action(&table.picture(), kind, pick);
            reloaded.reload();
            for table in [&mut table, &mut reloaded] {
                table.run(&format!("0 {seconds}"));
                table.act(action.clone()).ok();
            }
            let facts = |table: &Table| {
                let picture = table.picture();
                (table.desk.record(), ["board", "clocks", "can", "status", "notice"].map(|key| picture[key].clone()))
            };
            prop_assert_eq!(facts(&table), facts(&reloaded));
        }
        let (last, mut steps) = (table.desk.work(), 0);
        while table.picture()["can"][0] == "undo" {
            table.run("undo");
            steps += 1;
        }
        prop_assert_eq!(table.desk.work(), blank);
        (0..steps).for_each(|_| drop(table.run("redo")));
        prop_assert_eq!(table.desk.work(), last);
    }
}
