//! Edax's format, and lines as game trees.

use std::collections::HashSet;
use std::fs;

use outflank::book::{Book, Selection};
use outflank::record::{Format, MAX_GAME_BYTES, Reader};
use outflank::rules::{Board, Move, Position, Score};

use crate::Shelf;
use crate::support::{EARLY_PASS, WIPE_OUT, game, random_game};

/// Lines through a pass, to the end of a game and from a set-up board, with a comment and a mark.
fn varied_book() -> Shelf {
    let island = random_game(Position::default(), 40, 1).position().to_string();
    let shelf = Shelf::with(&[&format!("{EARLY_PASS}e3"), WIPE_OUT, "f5d6c3d3c4f4", "f5d6c4d3c3"]);
    shelf.ok("add", &[&island]);
    shelf.ok("grow", &["--positions", "60"]);
    shelf.ok("comment", &["f5d6c3", "Tiger {or so} [1]\nSuède"]);
    shelf.ok("mark", &["f5d6c3"]);
    shelf
}

/// Every position that the book's lines reach from the start.
fn reached(book: &Book) -> HashSet<Position> {
    let (mut seen, mut waiting) = (HashSet::new(), vec![Position::default()]);
    while let Some(position) = waiting.pop() {
        if book.has(&position) && seen.insert(position.canonical().0) {
            waiting.extend(book.listing(&position, None).iter().map(|listed| position.play(listed.played).unwrap()));
        }
    }
    seen
}

#[test]
fn trees_carry_the_lines_comments_and_marks() {
    let shelf = varied_book();
    let book = shelf.load();
    for format in ["pgn", "sgf"] {
        let (copy, file) = (Shelf::with(&["f5"]), shelf.file(format));
        shelf.ok("export", &["--to", format, "--out", &file]);
        assert_eq!(shelf.ok("export", &["--to", format]), fs::read_to_string(&file).unwrap());
        assert!(shelf.run("export", &["--to", format, "--out", &file]).errors.contains("it exists"));
        assert_eq!(Reader::from_path(&file).first().unwrap().game.moves()[0].to_string(), "f5");
        copy.ok("import", &[&file]);
        let copy = copy.load();
        assert!(copy.positions() == book.positions() && reached(&copy) == reached(&book), "{format}");
        assert_eq!(copy.comment(game("f5d6c3").position()), "Tiger {or so} [1]\nSuède");
        let marked = copy.listing(game("f5d6").position(), None).into_iter().filter(|listed| listed.is_repertoire);
        assert!(marked.map(|listed| listed.played.to_string()).eq(["c3"]));
    }
}

#[test]
fn a_tree_too_large_for_one_record_comes_in_several() {
    let (mut book, mut copy, mut records) = (Book::new(1), Book::new(1), Vec::new());
    let essay = format!("{}\n", "many words ".repeat(100).trim()).repeat(MAX_GAME_BYTES / 1100 / 50);
    for seed in 0..30 {
        book.set_comment(&random_game(Position::default(), 50, seed), &essay);
    }
    book.trees(|record| record.to_text(Format::Sgf).parse().map(|record| records.push(record))).unwrap();
    copy.add_games(&records, &Selection::default());
    assert!(records.len() > 1 && copy.positions() == book.positions());
    assert!(reached(&book).iter().all(|position| copy.comment(position) == book.comment(position)));
}

/// A position of an Edax book: its board, its links and its leaf, each a score and a square.
type EdaxPosition = (Board, Vec<[u8; 2]>, [u8; 2]);

fn edax_positions(bytes: &[u8]) -> Vec<EdaxPosition> {
    let (mut rest, mut positions) = (&bytes[42..], Vec::new());
    while !rest.is_empty() {
        let [own, other] = [0, 8].map(|at| u64::from_le_bytes(rest[at..at + 8].try_into().unwrap()));
        let (pairs, after) = rest[40..].split_at(2 * usize::from(rest[38]) + 2);
        let (leaf, links) = pairs.as_chunks().0.split_last().unwrap();
        positions.push((Board { own, other }, links.to_vec(), *leaf));
        rest = after;
    }
    assert_eq!(bytes[38..42], (positions.len() as u32).to_le_bytes());
    positions
}

#[test]
fn an_exported_book_keeps_edaxs_rules_and_comes_back() {
    let (shelf, copy) = (varied_book(), Shelf::new());
    let (book, file) = (shelf.load(), shelf.file("book.dat"));
    shelf.ok("export", &["--to", "edax", "--out", &file]);
    let positions = edax_positions(&fs::read(&file).unwrap());
    let canonical = |board: Board| Position::from_board(board, outflank::rules::Color::Black).canonical().0.board();
    let boards: HashSet<_> = positions.iter().map(|position| position.0).collect();
    for (board, links, [_, leaf]) in &positions {
        let after = |square: u8| if square == 64 { board.pass() } else { board.play(square.into()) };
        assert!(*board == canonical(*board) && links.iter().all(|link| boards.contains(&canonical(after(link[1])))));
        assert_eq!(*leaf == 65, links.len() >= board.moves().count_ones() as usize);
    }
    assert!(positions.iter().any(|(_, links, _)| links.iter().any(|link| link[1] == 64)), "a pass");

    assert!(copy.ok("import", &[&file]).ends_with(&format!("{} positions, depth 2\n", book.positions())));
    let (copy, rounded) = (copy.load(), |score: Score| Score::from_f64(score.discs().round()));
    assert_eq!(copy.moves(game(&WIPE_OUT[..16]).position())[0].1, Score::from_discs(64));
    assert_eq!(
        copy.moves(game(EARLY_PASS).position()),
        [(Move::Pass, rounded(book.moves(game(EARLY_PASS).position())[0].1))]
    );
    assert!(reached(&copy).is_superset(&reached(&book)));
}

#[test]
fn a_damaged_edax_book_is_refused_and_a_sound_one_is_not_played_from_directly() {
    let (shelf, copy) = (Shelf::with(&["f5d6"]), Shelf::new());
    let file = shelf.file("book.dat");
    shelf.ok("export", &["--to", "edax", "--out", &file]);
    assert!(crate::outflank(&["--book", &file], "").errors.contains("outflank book import"));
    let bytes = fs::read(&file).unwrap();
    let illegal = [&bytes[..83], &[0], &bytes[84..]].concat();
    for (damaged, cause) in
        [(&bytes[..bytes.len() - 1], "cut short"), (&bytes[..42], "cut short"), (&illegal, "illegal move")]
    {
        fs::write(&file, damaged).unwrap();
        assert!(copy.run("import", &[&file]).errors.contains(cause) && !fs::exists(&copy.book).unwrap(), "{cause}");
    }
}

#[test]
fn importing_keeps_the_lines_of_both_books_and_the_deeper_scores() {
    let (shelf, deeper) = (Shelf::with(&["f5f4e3"]), Shelf::new());
    deeper.ok("add", &["f5d6c3", "--depth", "4"]);
    for (book, text) in [(&shelf, "mine"), (&deeper, "theirs")] {
        book.ok("comment", &["f5", text]);
    }
    for _twice in 0..2 {
        assert!(shelf.ok("import", &[&deeper.book]).ends_with("6 positions, depth 2\n"));
    }
    let (book, after_f5) = (shelf.load(), *game("f5").position());
    assert_eq!((book.depth_at(&after_f5), book.comment(&after_f5), reached(&book).len()), (4, "mine\ntheirs", 6));
}

#[test]
fn a_book_that_edax_made_has_the_scores_that_it_shows() {
    // Edax 4.5 made it with `book new 2 12` and `book add` of three lines, and printed these at `book show`.
    let shelf = Shelf::new();
    let file = format!("{}/tests/book/made-by-edax.dat", env!("CARGO_MANIFEST_DIR"));
    assert!(shelf.ok("import", &[&file]).ends_with("20 positions, depth 2\n"));
    let moves = |line: &str| {
        let moves = shelf.load().moves(game(line).position());
        moves.iter().map(|(played, score)| format!("{played}:{score:+}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(moves("f5"), "d6:+1 f4:+0 f6:+0");
    assert_eq!(moves(&format!("{EARLY_PASS} pass")), "e3:-15 f6:-18");
}
