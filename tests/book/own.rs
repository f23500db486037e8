//! Adding, deepening, removing, commenting and marking.

use std::collections::{HashMap, HashSet};
use std::fs;

use outflank::book::{Book, BookFile, Selection};
use outflank::record::Record;
use outflank::rules::{Move, Position, Score};

use crate::support::{EARLY_PASS, WIPE_OUT, game, random_game};
use crate::{Shelf, check_lines};

fn at(line: &str) -> Position {
    *game(line).position()
}

/// The moves after which the book goes on, with a star for the repertoire.
fn lines_from(book: &Book, line: &str) -> Vec<String> {
    let listed = book.listing(&at(line), None).into_iter().filter(|listed| listed.goes_on);
    let mut names: Vec<_> =
        listed.map(|listed| format!("{}{}", listed.played, ["", "*"][usize::from(listed.is_repertoire)])).collect();
    names.sort();
    names
}

#[test]
fn added_lines_are_scored_to_their_ends_and_count_once() {
    let through_pass = format!("{EARLY_PASS}e3");
    let shelf = Shelf::with(&[WIPE_OUT, &through_pass]);
    let book = shelf.load();
    assert!(check_lines(&book, &Position::default(), &mut HashSet::new()) > 0 && book.unscored().is_empty());
    assert_eq!(book.moves(&at(&WIPE_OUT[..16]))[0], ("c5".parse().unwrap(), Score::from_discs(64)));
    for line in [WIPE_OUT, &through_pass] {
        assert!(
            game(line).turns().all(|(position, played)| book.moves(&position).iter().any(|listed| listed.0 == played))
        );
    }
    shelf.ok("add", &[WIPE_OUT, &EARLY_PASS[..6]]);
    assert_eq!(shelf.load(), book);
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_added() {
    let shelf = Shelf::new();
    assert!(!shelf.run("add", &["f5a1d6"]).succeeded && !fs::exists(&shelf.book).unwrap());
    assert!(shelf.run("add", &["e4e3c2", "--size", "6"]).errors.contains("only 8x8"));
    let run = shelf.run("add", &["f5a1d6", "f5d6c3", "--depth", "1", "--moves", "2"]);
    assert!(!run.succeeded && run.errors.contains("a1") && run.output.ends_with(": 3 positions, depth 1\n"));
    assert!(Shelf::new().run("deepen", &[]).errors.contains("there is no book"));
}

#[test]
fn exactly_the_positions_that_enough_games_reach_are_added() {
    let records: Vec<_> = (0..300).map(|seed| Record::new(random_game(Position::default(), 52, seed))).collect();
    let mut counts = HashMap::<_, u32>::new();
    for game in records.iter().map(|record| &record.game) {
        for position in game.turns().map(|(position, _)| position).chain([*game.position()]) {
            *counts.entry(position.canonical().0).or_default() += 1;
        }
    }
    let mut book = Book::new(1);
    book.add_games(&records, &Selection { min_games: 3, ..Selection::default() });
    assert!(book.positions() > 50 && counts.iter().all(|(position, &count)| book.has(position) == (count >= 3)));
    assert_eq!(Book::from_bytes(&book.to_bytes().unwrap()).unwrap(), book);
}

#[test]
fn deepening_keeps_the_lines_and_may_be_kept_to_one_of_them() {
    let shelf = Shelf::with(&["f5d6c3d3c4b3", "f5f4e3"]);
    let depths = || ["f5", "f5f4e3", "f5d6", "f5d6c3d3c4b3"].map(|line| shelf.load().depth_at(&at(line)));
    assert!(shelf.ok("deepen", &["--depth", "5", "--from", "f5d6"]).ends_with("9 positions, depth 2\n"));
    assert_eq!(depths(), [2, 2, 5, 5]);
    assert!(shelf.ok("deepen", &["--depth", "4"]).ends_with("9 positions, depth 4\n"));
    assert_eq!((depths(), lines_from(&shelf.load(), "f5")), ([4, 4, 5, 5], vec!["d6".into(), "f4".into()]));
    assert!(shelf.run("deepen", &["--from", "f5f6"]).errors.contains("does not have that position"));
}

#[test]
fn removing_a_move_spares_what_another_line_leads_to() {
    // Both orders reach the same position.
    let shelf = Shelf::with(&["f5d6c3d3c4f4", "f5d6c4d3c3"]);
    shelf.ok("comment", &["f5d6c3", "gone with its line"]);
    assert!(shelf.ok("remove", &["f5d6c3"]).ends_with("; 2 removed\n"));
    let book = shelf.load();
    assert!(book.has(&at("f5d6c3d3c4f4")) && !book.has(&at("f5d6c3")) && book.comment(&at("f5d6c3")).is_empty());
    assert!(book.moves(&at("f5d6")).iter().all(|(played, _)| played.to_string() != "c3"));
    assert!(shelf.run("remove", &["f5d6c3"]).errors.contains("does not have c3"));
    assert!(shelf.run("remove", &[&at("f5d6").to_string()]).errors.contains("give the moves"));
    assert!(shelf.ok("remove", &["e6"]).ends_with("1 positions, depth 2; 6 removed\n"));
}

#[test]
fn comments_and_marks_hold_however_the_board_is_turned() {
    let shelf = Shelf::new();
    shelf.ok("add", &["f5d6c3d3c4", "--repertoire", "White", "--depth", "1"]);
    shelf.ok("comment", &["f5f6", "Diagonal\n\x1b[2J"]);
    shelf.ok("mark", &["f5f4"]);
    assert_eq!(lines_from(&shelf.load(), "e6"), ["d6*", "f4*", "f6"]);
    assert_eq!(lines_from(&shelf.load(), "f5d6"), ["c3"]);
    let listing = shelf.list("c4");
    assert!(listing.contains("e3 *") && listing.contains("  Diagonal\n") && !listing.contains('\x1b'), "{listing}");
    shelf.ok("mark", &["c4c5", "--clear"]);
    shelf.ok("comment", &["d3c3", ""]);
    assert_eq!(lines_from(&shelf.load(), "f5"), ["d6*", "f4", "f6"]);
    assert!(!shelf.list("f5").contains("Diagonal"));
}

#[test]
fn a_shared_book_keeps_the_edits_of_other_programs() {
    let shelf = Shelf::new();
    let file = BookFile::open_or_new(shelf.book.as_ref()).unwrap();
    let add = |line| file.edit(|book| Ok(book.set_repertoire(&game(line), true)?)).unwrap();
    add("f5d6");
    assert!(!file.book().is_trusted(&at("f5")) && shelf.list("f5").contains("d6 *       ?  d6"));
    shelf.ok("add", &["f5f6e6"]);
    add("f5f4");
    assert_eq!(lines_from(&file.clone().book(), "f5"), ["d6*", "f4*", "f6"]);
    shelf.ok("remove", &["f5f6"]);
    file.refresh();
    assert!(file.book().moves(&at("f5")).iter().all(|&(played, _)| played != "f6".parse::<Move>().unwrap()));
}
