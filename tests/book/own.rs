//! Adding, deepening, removing, commenting and marking.

use std::collections::{HashMap, HashSet};
use std::fs;

use outflank::book::{Book, BookFile, Job, Scorer, Selection};
use outflank::kernel::KernelChoice;
use outflank::record::Record;
use outflank::rules::{Color, Move, Position, Score};
use outflank::search::Batch;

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

#[test]
fn what_was_removed_can_be_brought_back() {
    let shelf = Shelf::with(&["f5d6c3d3c4f4", "f5d6c4d3c3", "f5d6c3f4"]);
    shelf.ok("comment", &["f5d6c3f4", "kept"]);
    shelf.ok("mark", &["f5d6c3"]);
    let (before, mut book) = (shelf.load(), shelf.load());
    let removed = book.remove(&game("f5d6c3")).unwrap();
    assert!(!book.has(&at("f5d6c3f4")));
    book.merge(removed);
    book.back_up();
    assert_eq!((book.positions(), book.comment(&at("f5d6c3f4"))), (before.positions(), "kept"));
    assert_eq!(book.listing(&at("f5d6"), None), before.listing(&at("f5d6"), None));
}

#[test]
fn jobs_on_a_shared_book_run_in_turn_and_can_be_stopped() {
    let shelf = Shelf::with(&["f5d6"]);
    let (file, mut scorer) = (BookFile::open(shelf.book.as_ref()).unwrap(), Scorer::default());
    file.edit(|book| Ok(book.set_repertoire(&game("f5f6e6"), true)?)).unwrap();
    let start =
        |scorer: &mut Scorer, job| scorer.start(&file, job, Batch::new(KernelChoice::best(), 1, Some(1)).unwrap());
    start(&mut scorer, Job::Deepen { root: at("f5d6"), depth: 60 }).unwrap();
    scorer.stop();
    assert!(!scorer.is_busy() && scorer.left() == 0);
    for job in [Job::Unscored, Job::Deepen { root: at("f5f6e6"), depth: 4 }] {
        start(&mut scorer, job).unwrap();
    }
    assert!(scorer.outcomes().iter().take(3).all(|outcome| outcome.is_ok()));
    assert_eq!(["f5d6", "f5f6", "f5f6e6"].map(|line| shelf.load().depth_at(&at(line))), [2, 2, 4]);
}

#[test]
fn each_marked_move_has_a_line_that_keeps_to_the_repertoire_where_it_can() {
    let mut book = Book::new(1);
    book.add_line(&game("f5d6c4d3c3"));
    // The last mark is in a position that the unmarked c4 leads to as well.
    for line in ["e6", "f5d6c3", "f5d6c3d3c4", "f5d6c3d3c4f4f6", "f5f4", &format!("{EARLY_PASS}e3")] {
        book.set_repertoire(&game(line), true).unwrap();
    }
    let lines = |side| book.repertoire(side).iter().map(|line| line.position().canonical().0).collect::<Vec<_>>();
    let through_pass = format!("{EARLY_PASS}e3");
    assert_eq!(lines(Color::White), ["f5f4", &through_pass].map(|line| at(line).canonical().0));
    let black: Vec<_> = book.repertoire(Color::Black).iter().map(|line| line.transcript()).collect();
    assert_eq!(black, ["f5", "f5d6c3", "f5d6c3d3c4", "f5d6c3d3c4f4f6"]);
}
