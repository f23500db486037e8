//! Playing from the player's own book, in every mode.

use std::collections::HashSet;

use outflank::clock::Limits;
use outflank::kernel::KernelChoice;
use outflank::rules::{Game, Position, Score};
use outflank::search::Certainty;
use outflank::session::{Go, Session, Setting};

use crate::Shelf;
use crate::engine_process::{DRAW, Engine, run};
use crate::support::{game, outflank};

/// A book whose only answer to f5 is f4, which no other would choose.
fn parallel_book() -> Shelf {
    let shelf = Shelf::with(&["f5f4"]);
    for reply in ["f5d6", "f5f6"] {
        shelf.run("remove", &[reply]);
    }
    shelf
}

fn ggf(transcript: &str) -> String {
    outflank(&["convert", transcript, "--to", "ggf"], "").output.trim().to_owned()
}

#[test]
fn every_mode_plays_from_it() {
    let shelf = parallel_book();
    let said = |args: &[&str], input: &str| run(&[args, &["--book", &shelf.book]].concat(), input).join("\n");
    assert!(said(&[], "play f5\ngo depth 1\n").contains("bestmove f4"));
    assert!(said(&[], "hello\n").contains(&format!("option name BookFile type string default {}", shelf.book)));
    assert!(said(&["gtp"], "play b f5\ngenmove w\n").to_lowercase().contains("= f4"));
    assert!(said(&["nboard"], "move F5\ngo\n").contains("=== F4"));
    assert!(said(&["play", "human", "custom"], "f5\n").contains("White plays f4"));
    assert!(said(&["play", "human", "human"], "f5\nhint\n").contains("Hint: f4"));
    assert!(!said(&["--no-book"], "play f5\ngo depth 4\n").contains("basis book"));
    assert!(said(&[], "play f5d6c3\ngo depth 1\n").contains("basis book"), "the built-in book answers elsewhere");
}

#[test]
fn the_option_takes_a_book_refuses_another_file_and_can_be_emptied() {
    let (shelf, mut engine) = (parallel_book(), Engine::start(&[]));
    let mut after = |value: &str| {
        engine.send(&format!("setoption name bookfile value {value}\nsetboard startpos moves f5\ngo depth 1"));
        engine.until("bestmove").join("\n")
    };
    assert!(after(&shelf.book).contains("bestmove f4"));
    let refused = after(&shelf.file("missing.book"));
    assert!(refused.starts_with("error cannot read") && refused.contains("bestmove f4"), "{refused}");
    assert!(!after("<empty>").contains("bestmove f4"));
}

#[test]
fn an_ending_is_played_from_it_only_where_it_is_solved() {
    let shelf = Shelf::with(&[DRAW]);
    let is_from_book = |moves: usize| {
        run(&["--book", &shelf.book], format!("play {}\ngo depth 1\n", &DRAW[..2 * moves]))
            .concat()
            .contains("basis book")
    };
    assert_eq!([32, 33].map(is_from_book), [true, false]);
    shelf.ok("deepen", &["--depth", "12", "--from", &DRAW[..96]]);
    assert!(is_from_book(48));
}

#[test]
fn nboard_learns_a_game_whatever_follows() {
    let shelf = Shelf::new();
    let input = format!("set depth 1\nset game {}\nlearn\nping 1\nhint 1\nquit\n", ggf("f5f4e3f6d3"));
    let said = run(&["nboard", "--book", &shelf.book], &input);
    assert!(said.contains(&"pong 1".to_owned()) && said.contains(&"learned".to_owned()), "{said:?}");
    let book = shelf.load();
    assert!(book.positions() == 6 && book.unscored().is_empty());
    let said = run(&["nboard"], &input);
    assert!(said[0] == "learned" && said[1].contains("--book FILE"), "{said:?}");
}

#[test]
fn contempt_gives_a_proven_draw_to_one_side() {
    let (shelf, late) = (Shelf::with(&[DRAW]), &DRAW[..DRAW.len() - 2]);
    shelf.ok("deepen", &["--depth", "8", "--from", late]);
    let mut engine = Engine::start(&["nboard", "--book", &shelf.book]);
    let mut score = |contempt: i32| {
        engine.send(&format!("set game {}\nset contempt {contempt}\nhint 1", ggf(late)));
        engine.until("book").pop().unwrap().split(' ').nth(2).unwrap().parse::<f64>().unwrap()
    };
    let for_mover = [1.0, -1.0][game(late).position().turn() as usize];
    assert_eq!([100, -100, 0].map(&mut score), [for_mover, -for_mover, 0.0]);
}

#[test]
fn games_from_the_built_in_book_vary_and_stay_level() {
    let mut session = Session::new(KernelChoice::best());
    session.set(Setting::Seed(Some(1))).unwrap();
    let mut opening = |_| {
        let mut game = Game::new(Position::default());
        while !session.book_lines(game.position()).is_empty() {
            let go = Go { position: Some(*game.position()), ..Go::play(Limits::depth(1)) };
            let line = session.think(go).unwrap().best().clone();
            assert!(line.certainty == Certainty::Book && line.score.max(-line.score) < Score::from_discs(2));
            game.play(line.moves[0]).unwrap();
        }
        game.transcript()
    };
    let different = (0..400).map(&mut opening).collect::<HashSet<_>>().len();
    assert!(different >= 300, "{different}");
}
