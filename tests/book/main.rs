//! The opening book: growth, look-up, its file, and the balanced openings. The modules cover the player's own book.

#[path = "../support/engine_process.rs"]
mod engine_process;
mod exchange;
mod own;
mod playing;
#[path = "../support/records.rs"]
mod support;

use std::collections::HashSet;
use std::fs;

use outflank::book::{Book, BookError, Probe};
use outflank::clock::Limits;
use outflank::kernel::KernelChoice;
use outflank::rules::{Move, Position, Score, Size, Symmetry};
use outflank::search::{Batch, Control, Request, Searcher};
use support::{EARLY_PASS, WIPE_OUT, game, outflank};

fn grow(book: &mut Book, root: &Position, positions: usize) {
    let mut batch = Batch::new(KernelChoice::best(), 1, Some(1)).unwrap();
    while book.positions() < positions {
        Probe::run_all(&book.probes(root, 4), &mut batch, &Control::new(), |probe, report| book.add(probe, &report));
        book.back_up();
    }
}

/// A folder with the name of a book in it.
struct Shelf {
    folder: tempfile::TempDir,
    book: String,
}

impl Shelf {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { book: folder.path().join("my own.book").to_str().unwrap().to_owned(), folder }
    }

    /// A book of shallow searches with these lines.
    fn with(lines: &[&str]) -> Self {
        let shelf = Self::new();
        shelf.ok("add", &[lines, &["--depth", "2"]].concat());
        shelf
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn run(&self, command: &str, args: &[&str]) -> support::Run {
        outflank(&[&["book", command, &self.book], args].concat(), "")
    }

    fn ok(&self, command: &str, args: &[&str]) -> String {
        let run = self.run(command, args);
        assert!(run.succeeded && run.errors.is_empty(), "{command} {args:?}: {}", run.errors);
        run.output
    }

    fn list(&self, line: &str) -> String {
        outflank(&["book", "list", line, "--book", &self.book], "").output
    }

    fn load(&self) -> Book {
        Book::load(self.book.as_ref()).unwrap()
    }
}

fn released(name: &str) -> String {
    format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Checks that every move which stays in the book has the score of its sequel, and counts the passes met.
fn check_lines(book: &Book, position: &Position, seen: &mut HashSet<Position>) -> usize {
    let moves = if seen.insert(position.canonical().0) { book.moves(position) } else { Vec::new() };
    assert!(moves.is_sorted_by_key(|&(_, score)| -score));
    let follow = |(played, score): (Move, Score)| {
        let next = position.play(played).unwrap();
        assert!(book.moves(&next).first().is_none_or(|&(_, reply)| score == -reply), "{position} {played}");
        usize::from(played == Move::Pass) + check_lines(book, &next, seen)
    };
    moves.into_iter().map(follow).sum()
}

#[test]
fn values_are_backed_up_and_every_position_is_reachable() {
    let (mut book, mut seen) = (Book::new(2), HashSet::new());
    grow(&mut book, &Position::default(), 150);
    check_lines(&book, &Position::default(), &mut seen);
    assert_eq!(seen.iter().filter(|position| !book.moves(position).is_empty()).count(), book.positions());
    assert_eq!(book.moves(&Position::default()).len(), 4);
    assert_eq!(book.moves(&Position::start(Size::Six)), []);
}

#[test]
fn values_keep_their_sign_through_a_pass_and_at_the_end_of_a_game() {
    let mut book = Book::new(2);
    let [before_pass, at_pass] = [&EARLY_PASS[..14], EARLY_PASS].map(|moves| *game(moves).position());
    grow(&mut book, &at_pass, 10);
    grow(&mut book, &before_pass, 200);
    assert!(check_lines(&book, &before_pass, &mut HashSet::new()) > 0);
    assert_eq!(book.moves(&at_pass), [(Move::Pass, -book.moves(&at_pass.play(Move::Pass).unwrap())[0].1)]);

    let last_move = *game(&WIPE_OUT[..16]).position();
    grow(&mut book, &last_move, 210);
    assert_eq!(book.moves(&last_move)[0], ("c5".parse().unwrap(), Score::from_discs(64)));
}

#[test]
fn a_turned_or_mirrored_position_has_the_same_moves() {
    let (mut book, position) = (Book::new(2), *game("f5d6c3").position());
    grow(&mut book, &position, 20);
    for symmetry in Symmetry::ALL {
        let image =
            |(played, score): (Move, Score)| (symmetry.square(played.square().unwrap(), Size::Eight).into(), score);
        let expected: HashSet<_> = book.moves(&position).into_iter().map(image).collect();
        assert!(expected.len() >= 2);
        assert_eq!(HashSet::from_iter(book.moves(&position.transformed(symmetry))), expected);
    }
}

#[test]
fn the_best_line_is_extended_first() {
    let (mut book, root) = (Book::new(2), *game("f5d6c3d3c4").position());
    grow(&mut book, &root, 1);
    let moves = book.moves(&root);
    let next = book.probes(&root, 1)[0].position().board::<outflank::rules::Eight>();
    let leads_there = |&(played, _): &(Move, Score)| root.play(played).unwrap().canonical().0.board() == next;
    assert_eq!(moves.iter().copied().find(leads_there).unwrap().1, moves[0].1);
}

#[test]
fn a_file_reads_back_and_damage_is_refused() {
    let mut book = Book::new(3);
    grow(&mut book, &Position::default(), 30);
    let bytes = book.to_bytes().unwrap();
    assert_eq!(Book::from_bytes(&bytes).unwrap(), book);
    let with = |at: usize, byte: u8| Book::from_bytes(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert!(matches!(with(0, b'x'), Err(BookError::NotABook)));
    assert!(matches!(with(14, 3), Err(BookError::Version(3))));
    assert!(matches!(with(60, !bytes[60]), Err(BookError::Damaged)));
    assert!((14..bytes.len()).all(|length| Book::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn the_embedded_book_holds_together() {
    let mut seen = HashSet::new();
    check_lines(Book::embedded(), &Position::default(), &mut seen);
    assert!(seen.len() > Book::embedded().positions());
}

#[test]
fn the_command_grows_continues_and_lists() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["one", "three", "notes"].map(|name| folder.path().join(name));
    let [one, three, notes] = paths.each_ref().map(|path| path.to_str().unwrap());
    let grow = |file, flags: &[&str]| outflank(&[&["book", "grow", file, "--hash", "1"], flags].concat(), "");
    for (file, threads) in [(one, "1"), (three, "3")] {
        assert!(grow(file, &["--positions", "40", "--depth", "3", "--threads", threads]).succeeded);
    }
    assert_eq!(fs::read(one).unwrap(), fs::read(three).unwrap());
    assert_eq!(grow(one, &["--positions", "60"]).output, format!("{one}: 60 positions, depth 3\n"));
    assert!(grow(one, &["--depth", "4"]).errors.contains("has depth 3"));
    fs::write(notes, "precious").unwrap();
    assert!(grow(notes, &[]).errors.contains("not an Outflank book"));
    assert_eq!(fs::read_to_string(notes).unwrap(), "precious");

    let listing = outflank(&["book", "list", "f5", "--book", one], "").output;
    let (best, score) = Book::from_bytes(&fs::read(one).unwrap()).unwrap().moves(game("f5").position())[0];
    assert!(
        listing.starts_with(&format!("White to move (60 positions, depth 3)\n\n{best}   {score:>+7}  {best} ")),
        "{listing}"
    );
    assert!(outflank(&["book", "list", WIPE_OUT], "").output.starts_with("not in the book"));
}

#[cfg(unix)]
#[test]
fn a_growing_book_has_one_owner_and_is_kept_at_any_signal_to_end() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::HUP] {
        let shelf = Shelf::new();
        let args = ["book", "grow", &shelf.book, "--depth", "4", "--positions", "9999999", "--threads", "1"];
        let mut child = engine_process::command(&args).spawn().unwrap();
        while !fs::exists(&shelf.book).unwrap() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let rival = (signal == Signal::INT).then(|| shelf.run("grow", &["--positions", "10"]));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(rival.is_none_or(|rival| !rival.succeeded && rival.errors.contains("another run is writing it")));
        assert!(output.contains(&format!(" {} positions, depth 4; stopped", shelf.load().positions())), "{output}");
    }
}

#[test]
fn a_book_of_the_first_release_opens_whole_and_goes_on() {
    let shelf = Shelf::new();
    fs::copy(released("version-1.book"), &shelf.book).unwrap();
    // As that release printed it.
    let listing = "\
Black to move (60 positions, depth 4)

c3     +0.35  c3 d3 c4 f4 f6 f3 e6
c4     +0.35  c4 d3 c3 f4 f6 f3 e6
c5     -1.29  c5 f4 e3 c6 d3
c6     -2.45  c6 f4
c7     -5.76  c7
";
    assert_eq!(shelf.list("f5d6"), listing);
    let (before, mut seen) = (shelf.load(), HashSet::new());
    check_lines(&before, &Position::default(), &mut seen);
    assert_eq!(seen.iter().filter(|position| before.has(position)).count(), 60);
    assert_eq!(Book::from_bytes(&before.to_bytes().unwrap()).unwrap(), before);

    let grown = shelf.run("grow", &["--positions", "70"]);
    assert!(grown.output.ends_with(": 70 positions, depth 4\n") && grown.errors.contains("which weights"));
    let after = shelf.load();
    assert!(seen.iter().all(|position| after.moves(position).len() >= before.moves(position).len()));
}

#[test]
fn growth_does_not_go_on_under_other_weights_unless_told_to() {
    let shelf = Shelf::new();
    shelf.ok("grow", &["--positions", "5", "--depth", "1"]);
    // The body starts with the fingerprint of the weights.
    let bytes = fs::read(&shelf.book).unwrap();
    let mut body = miniz_oxide::inflate::decompress_to_vec_zlib(&bytes[16..]).unwrap();
    body[0] ^= 1;
    let foreign = [&bytes[..16], &miniz_oxide::deflate::compress_to_vec_zlib(&body, 1)].concat();
    fs::write(&shelf.book, &foreign).unwrap();
    assert!(shelf.run("grow", &["--positions", "9"]).errors.contains("under other weights"));
    assert_eq!(fs::read(&shelf.book).unwrap(), foreign);
    assert!(shelf.run("add", &["f5f4e3f6d3"]).errors.starts_with("warning"));
    fs::write(&shelf.book, &foreign).unwrap();
    shelf.ok("grow", &["--positions", "9", "--mix-weights"]);
    assert_eq!(shelf.load().has_these_weights(), Some(true));
}

#[test]
fn a_huge_file_is_refused_by_its_header_or_its_size() {
    let shelf = Shelf::new();
    for (start, cause) in [("", "not an Outflank book"), ("outflank book\n\x02\x01", "too large")] {
        fs::write(&shelf.book, start).unwrap();
        fs::File::options().write(true).open(&shelf.book).unwrap().set_len(600 << 20).unwrap();
        for command in [&["book", "list", "--book"][..], &["--book"], &["book", "grow"]] {
            assert!(outflank(&[command, &[&shelf.book]].concat(), "").errors.contains(cause), "{command:?}");
        }
    }
}

#[test]
fn openings_are_distinct_and_balanced() {
    let openings =
        |flags: &[&str]| outflank(&[&["book", "openings", "--depth", "2", "--hash", "1"], flags].concat(), "");
    let list = openings(&["--count", "50", "--threads", "2"]).output;
    let positions: HashSet<_> = list.lines().map(|line| game(line).position().canonical().0).collect();
    assert_eq!(positions.len(), 50);
    for line in list.lines() {
        let (mut searcher, request) = (Searcher::default(), Request::new(Limits::depth(2)));
        searcher.set_hash(1).unwrap();
        let score = searcher.search(game(line).position(), &request, &Control::new(), &mut |_| {}).best().score;
        assert!(line.starts_with("f5") && line.len() == 16 && score.discs().abs() <= 2.0);
    }
    assert_eq!(openings(&["--count", "50", "--threads", "1"]).output, list);
    assert!(openings(&["--moves", "2", "--margin", "64"]).errors.contains("found only 3 balanced openings"));
}
