//! The drills, through the library and in the terminal.

#![cfg(feature = "gui")]

#[path = "support/records.rs"]
mod support;

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use outflank::book::{Book, Selection};
use outflank::drill::{Drills, Kind, Material, Picture, Topic};
use outflank::record::Record;
use outflank::rules::{Color, Move, Position};
use outflank::search::Searcher;
use support::{EARLY_PASS, game, outflank};
use tempfile::{TempDir, tempdir};

const CLUB_GAME: &str = "f5d6c4d3c3f4c5b3c2e3d2c6b4b5f2e2f3c1e1d1c7f1b6c8a5a4a3d7e6g1a6g5h5g6g4h6g3h4h3e7f6h2e8d8b8b7f8f7g8b2a2g2h1g7a7a8h7h8b1a1";
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 3600);

/// A player at their drills, with a clock of their own.
struct Pupil {
    folder: TempDir,
    drills: Drills,
    topic: Topic,
    material: Material,
    now: SystemTime,
}

impl Pupil {
    fn new(topic: Topic, material: Material) -> Self {
        let (folder, now) = (tempdir().unwrap(), SystemTime::UNIX_EPOCH + 20_000 * DAY);
        Self { drills: Drills::new(folder.path(), Searcher::default(), Some(1)), folder, topic, material, now }
    }

    fn of_endgames(empties: u32) -> Self {
        Self::new(Topic { kind: Kind::Endgames, empties, ..Topic::default() }, Material::default())
    }

    fn of_repertoire(side: Color, lines: &[&str]) -> Self {
        let (mut book, records) = (Book::new(1), Vec::from_iter(lines.iter().map(|line| Record::new(game(line)))));
        book.add_games(&records, &Selection { repertoire: Some(side), ..Selection::default() });
        let material = Material { book: Some(Arc::new(book)), database: None };
        Self::new(Topic { kind: Kind::Repertoire, side, ..Topic::default() }, material)
    }

    /// Comes back after a while, to a program that has been started anew.
    fn return_after(&mut self, time: Duration) {
        self.now += time;
        self.drills = Drills::new(self.folder.path(), Searcher::default(), Some(1));
    }

    fn deal(&mut self) -> Picture {
        self.now += Duration::from_secs(1);
        self.drills.deal(self.topic, &self.material, self.now).unwrap();
        self.drills.picture().unwrap()
    }

    fn play(&mut self, played: &str) -> Picture {
        self.drills.play(played.parse().unwrap(), self.now).unwrap();
        self.drills.picture().unwrap()
    }

    fn progress(&mut self) -> String {
        self.drills.summary(self.topic, &self.material, self.now).unwrap().in_words(self.topic.kind)
    }
}

/// Each move with its final margin, best first, by plain minimax.
fn minimax(position: &Position) -> Vec<(i32, Move)> {
    let worth = |next: Position| minimax(&next).first().map_or(next.final_margin(next.turn()), |best| best.0);
    let mut moves: Vec<_> =
        position.legal_moves().into_iter().map(|played| (-worth(position.play(played).unwrap()), played)).collect();
    moves.sort_by_key(|&(margin, _)| -margin);
    moves
}

fn last_move(picture: &Picture) -> String {
    picture.scene.last.unwrap().to_string()
}

#[test]
fn few_moves_save_an_endgame_and_every_move_is_graded_exactly() {
    for empties in 4..=8 {
        let mut pupil = Pupil::of_endgames(empties);
        for round in 0..2 {
            let mut picture = pupil.deal();
            let (start, side) = (minimax(&picture.scene.board), picture.side);
            let saving = start.iter().filter(|(margin, _)| margin.signum() == start[0].0.signum()).count();
            assert!(picture.scene.board.empties() == empties && start[0].0 >= 0 && 3 * saving <= start.len());
            let mut lost = 0;
            while !picture.is_finished {
                let moves = minimax(&picture.scene.board);
                let (margin, played) = if round == 0 { moves[0] } else { moves[moves.len() - 1] };
                picture = pupil.play(&played.to_string());
                assert_eq!(picture.latest.as_ref().unwrap().loss, f64::from(moves[0].0 - margin));
                assert!(picture.is_finished || picture.grades.iter().all(|grade| grade.better.is_none()));
                lost += moves[0].0 - margin;
            }
            // So the defence gave nothing away.
            assert_eq!(picture.scene.board.final_margin(side), start[0].0 - lost);
            assert_eq!(picture.grades.iter().any(|grade| grade.better.is_some()), round == 1);
        }
        assert_eq!(pupil.progress(), "1 of 2 perfect at the first try, 1 missed last time");
    }
}

#[test]
fn a_missed_endgame_comes_back_until_it_is_solved_and_taking_back_does_not_hide_the_miss() {
    let mut pupil = Pupil::of_endgames(6);
    let start = pupil.deal().scene.board;
    let solve = |pupil: &mut Pupil| {
        while let Some(&(_, best)) = minimax(&pupil.drills.picture().unwrap().scene.board).first() {
            pupil.play(&best.to_string());
        }
    };
    pupil.play(&minimax(&start).last().unwrap().1.to_string());
    pupil.drills.take_back().unwrap();
    assert!(pupil.drills.take_back().is_err() && pupil.drills.picture().unwrap().scene.board == start);
    solve(&mut pupil);
    assert!(pupil.drills.play(Move::Pass, pupil.now).is_err());
    assert_ne!(pupil.deal().scene.board, start, "not straight away");
    pupil.return_after(MINUTE);
    assert_eq!(pupil.deal().scene.board, start);
    solve(&mut pupil);
    pupil.return_after(400 * DAY);
    assert_ne!(pupil.deal().scene.board, start);
    assert_eq!(pupil.progress(), "0 of 1 perfect at the first try");
}

#[test]
fn a_missed_line_comes_back_sooner() {
    let mut pupil = Pupil::of_repertoire(Color::White, &["f5d6c3d3", "f5d6c4d3", "f5d6c5f4"]);
    // Gives Black's second move, having answered it rightly or after a slip.
    let answer = |pupil: &mut Pupil, slips: bool| {
        assert_eq!(last_move(&pupil.deal()), "f5");
        let asked = last_move(&pupil.play("d6"));
        if slips {
            pupil.drills.reveal(pupil.now).unwrap();
        }
        assert!(pupil.play(if asked == "c5" { "f4" } else { "d3" }).is_finished);
        asked
    };
    let first = [false, true, false].map(|slips| answer(&mut pupil, slips));
    assert!(first[0] != first[1] && first[1] != first[2] && first[0] != first[2]);
    assert_eq!(pupil.progress(), "1 of 4 due, 1 missed last time");
    assert_eq!(answer(&mut pupil, false), first[1]);
    assert_eq!(pupil.progress(), "4 of 4 known; the next is due in 20 hours");
    pupil.return_after(DAY);
    assert_eq!((pupil.progress(), answer(&mut pupil, false)), ("1 of 4 due".to_owned(), first[1].clone()));
    pupil.return_after(2 * DAY);
    assert_eq!(pupil.progress(), "3 of 4 due");
}

#[test]
fn a_quiz_follows_a_turned_board_a_pass_and_a_second_marked_move() {
    let mut pupil = Pupil::of_repertoire(Color::Black, &["f5d6c3d3c4"]);
    pupil.deal();
    assert_eq!(last_move(&pupil.play("e6")), "f4");
    assert_eq!(last_move(&pupil.play("c3")), "c4");
    assert!(pupil.play("d3").is_finished);

    let mut pupil = Pupil::of_repertoire(Color::Black, &["f5d6c3", "f5d6c5"]);
    let remarks = [0, 1].map(|_| {
        pupil.deal();
        pupil.play("f5");
        pupil.play("c3").remark
    });
    assert_eq!(remarks.iter().filter(|remark| remark.contains("in your repertoire too")).count(), 1, "{remarks:?}");
    assert_eq!(pupil.progress(), "1 of 3 due");

    let mut pupil = Pupil::of_repertoire(Color::White, &[&format!("{EARLY_PASS}e3")]);
    let mut picture = pupil.deal();
    while !picture.is_finished {
        pupil.drills.reveal(pupil.now).unwrap();
        let answer = pupil.drills.picture().unwrap().answer.unwrap();
        picture = pupil.play(&answer.to_string());
    }
    assert_eq!(picture.scene.board.canonical().0, game(&format!("{EARLY_PASS}e3")).position().canonical().0);
    assert_eq!(pupil.progress(), "5 of 5 due, 5 missed last time");
}

fn drill(folder: &TempDir, args: &[&str], typed: &str) -> support::Run {
    outflank(&[&["drill"], args, &["--data", folder.path().to_str().unwrap(), "--threads", "1"]].concat(), typed)
}

fn assert_says(run: &support::Run, phrases: &[&str]) {
    assert!(run.succeeded && phrases.iter().all(|phrase| run.output.contains(phrase)), "{}{}", run.output, run.errors);
}

#[test]
fn the_mistakes_of_a_game_are_retried_in_the_terminal_and_kept() {
    let folder = tempdir().unwrap();
    let (start, file) = (game(&CLUB_GAME[..86]), folder.path().join("club.pgn"));
    let mut ending = Record::new(outflank::rules::Game::new(*start.position()));
    ending.game.play_all(&outflank::rules::parse_moves(&CLUB_GAME[86..]).unwrap()).unwrap();
    ending.names = ["Ann Smith".into(), "Zoë \x1b[2J Brown".into()];
    fs::write(&file, ending.to_text(outflank::record::Format::Pgn)).unwrap();
    let review = ["mistakes", file.to_str().unwrap(), "--player", "zoe brown"];
    let run = drill(&folder, &review, "a1\nwhat\nd8\nshow\nf8\n");
    assert_says(
        &run,
        &["White played d8 here", "flips nothing", "is not a move", "Try again.", "Play f8.", "f8 is best."],
    );
    assert!(!run.output.contains('\x1b') && !run.output.contains("Black played"));
    let progress = drill(&folder, &["progress"], "").output;
    assert!(progress.contains("1 missed last time"), "{progress}");
    assert_says(&drill(&folder, &review, "f8\n"), &["f8 is best."]);
    let count = |text: &str| text.split(" of ").nth(1).unwrap().split(' ').next().unwrap().to_owned();
    assert_eq!(count(&drill(&folder, &["progress"], "").output), count(&progress), "each counts once");
    assert_says(&drill(&folder, &["mistakes", "--ahead"], &"drop\n".repeat(20)), &["Mistakes: none yet"]);
    assert!(drill(&folder, &["mistakes", "f5d6", "--player", "Jones"], "").errors.contains("no player"));
}

#[test]
fn the_terminal_takes_the_book_and_the_database_of_the_data_folder() {
    let folder = tempdir().unwrap();
    let [book, database] = ["book", "games.db"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    assert_says(&drill(&folder, &["repertoire", "black"], ""), &["none yet", "outflank book mark"]);
    outflank(&["book", "add", &book, "f5d6c3", "--repertoire", "black", "--depth", "1"], "");
    assert_says(&drill(&folder, &["repertoire", "black"], "F5\r\nc 3\n\n"), &["c3 is right.", "2 of 2 known"]);

    let from_database = ["endgames", "--empties", "8", "--from", "database"];
    assert!(drill(&folder, &from_database, "").errors.contains("outflank db import"));
    let played = drill(&folder, &["endgames", "--empties", "8", "--seed", "5"], "game\n").output;
    outflank(&["db", "import", &database, played.lines().find(|line| line.starts_with("(;")).unwrap()], "");
    assert_says(&drill(&folder, &from_database, "show\n"), &["From the database", "1 missed"]);
    assert!(drill(&folder, &from_database, "").errors.contains("no new endgame"));
}

#[test]
fn progress_that_cannot_be_read_is_left_as_it_is() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("drills.json");
    for (content, cause) in [("my notes", "it is not"), ("{\"version\":2}", "version 2"), ("{\"version\":1,", "EOF")] {
        fs::write(&file, content).unwrap();
        assert!(drill(&folder, &["endgames"], "show\n").errors.contains(cause), "{cause}");
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
}
