//! GGF, SGF and PGN as their standards and their programs have them, trees, and the files of the first release.

#[path = "support/records.rs"]
mod support;

use std::time::Duration;

use outflank::clock::{Clock, Overtime};
use outflank::record::{Detail, Ending, Format, Mark, NodeId, Note, Outcome, Reader, Record, Tree};
use outflank::rules::{Color, Position, Score, Size, parse_moves};
use support::{EARLY_PASS, WIPE_OUT, game};

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn node(tree: &Tree, moves: &str) -> NodeId {
    tree.find(&parse_moves(moves).unwrap()).unwrap_or_else(|| panic!("no {moves}"))
}

fn movetext(record: &Record) -> String {
    record.to_text(Format::Pgn).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn note(score: Option<f64>, millis: Option<u64>, depth: Option<u32>) -> Note {
    Note { score: score.map(Score::from_f64), time: millis.map(Duration::from_millis), depth }
}

fn clock(remaining: u64, increment: u64) -> Option<Clock> {
    Some(Clock { remaining: Duration::from_millis(remaining), increment: Duration::from_millis(increment) })
}

#[test]
fn edits_keep_addresses_and_results() {
    let mut record = read("[Termination \"resignation\"]\n1. f5 d6 (1... f6 2. e6) (1... f4) 2. c3 1-0");
    let (mut tree, resigned) = (record.tree(), record.result);
    let [played, f6, f4] = ["f5d6c3", "f5f6", "f5f4"].map(|moves| node(&tree, moves));
    let tried = tree.play(played, "d3".parse().unwrap()).unwrap();
    assert!(tree.end() == played && !tree.is_main(tried) && tree.play(f4, "a1".parse().unwrap()).is_err());

    tree.promote(f6);
    assert_eq!((tree.game(tree.end()).transcript().as_str(), tree.result()), ("f5f6e6", resigned));
    tree.reorder(f4, 0);
    record.set_tree(tree.clone());
    assert_eq!(movetext(&record), "1. f5 f6 (1... f4) (1... d6 2. c3 {[%result 1-0 resignation]} d3) 2. e6 1-0");

    tree.promote(node(&tree, "f5d6"));
    assert_eq!((tree.end(), tree.remove(f6), tree.get(f6).is_some()), (played, Some(node(&tree, "f5")), false));
    assert_ne!(tree.play(node(&tree, "f5"), "f6".parse().unwrap()), Ok(f6));
    record.set_tree(tree);
    assert_eq!(movetext(&record), "1. f5 d6 (1... f4) (1... f6) 2. c3 (2. c3 d3) 1-0");
}

#[test]
fn the_main_line_can_still_be_changed_through_the_fields() {
    let mut record = read("1. f5 {first} d6 (1... f6)");
    record.play("c3".parse().unwrap(), note(Some(1.0), None, None)).unwrap();
    assert_eq!(movetext(&record), "1. f5 {first} d6 (1... f6) 2. c3 {+1.00} *");
}

#[test]
fn a_huge_tree_with_a_fork_at_every_move_survives() {
    let mut tree = Tree::new(Position::start(Size::Ten));
    for seed in 0..300 {
        let mut id = NodeId::START;
        for (position, played) in support::random_game(Position::start(Size::Ten), 0, seed).turns() {
            // The long line comes second, so that each of its moves opens a variation.
            tree.play(id, position.legal_moves()[0]).unwrap();
            id = tree.play(id, played).unwrap();
        }
    }
    let mut record = Record::default();
    record.set_tree(tree);
    assert!(record.tree().nodes().count() > 40_000);
    for format in [Format::Pgn, Format::Sgf] {
        assert!(read(&record.to_text(format)) == record, "{format}");
    }
}

#[test]
fn pgn_keeps_what_annotators_write() {
    let record = read(
        "[Event \"?\"]\n[Round \"2\"]\n[Date \"2024.??.??\"]\n[WhiteElo \"1314\"]\n\n{Intro}\n\
         1. f5!? $14 { [%clk 0:01:00]\nfast } ({or} 1. d3 a1 2. c4) 1... d6?? {-1,5/8 0,25s} ; slow\n*",
    );
    let tree = record.tree();
    let [f5, d6] = ["f5", "f5d6"].map(|moves| &tree[node(&tree, moves)]);
    assert_eq!((f5.mark, f5.comment.as_str()), (Some(Mark::Interesting), "[%clk 0:01:00]\nfast"));
    assert_eq!(
        (d6.mark, d6.note, d6.comment.as_str()),
        (Some(Mark::Blunder), note(Some(-1.5), Some(250), Some(8)), "slow")
    );
    assert_eq!(record.warnings, ["the rest of a variation is left out: move 2 (a1) is illegal: a1 flips nothing"]);
    assert_eq!((record.date.as_str(), record.tag("WhiteElo")), ("2024", Some("1314")));
    assert!(movetext(&record).starts_with("{Intro} 1. f5 $5 $14 {[%clk 0:01:00] fast} (1. d3 {or}) 1... d6 $4"));
}

#[test]
fn pgn_has_the_standard_tags() {
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Black \"?\"]\n[White \"?\"]\n[Result \"*\"]\n";
    assert_eq!(read("f5").to_text(Format::Pgn), format!("{roster}\n1. f5 *\n"));
    let set_up = Record::new(outflank::rules::Game::new(*game("f5").position())).to_text(Format::Pgn);
    assert!(set_up.starts_with(&format!("{roster}[SetUp \"1\"]\n[FEN ")), "{set_up}");
    for (date, standard) in
        [("1977", "1977.??.??"), ("2027-1-2", "2027.01.02"), ("2003.12.15_12:33", "2003.12.15"), ("May", "????.??.??")]
    {
        let text = Record { date: date.into(), ..Record::default() }.to_text(Format::Pgn);
        assert!(text.contains(&format!("[Date \"{standard}\"]")) && read(&text).date == date, "{text}");
    }
}

#[test]
fn sgf_properties_stand_in_any_order_and_spelling() {
    let expected = read("(;GM[2]TM[60]PB[a];B[fe]BL[58]V[1.5]C[x]TE[1];W[df])");
    assert_eq!((expected.game.clone(), expected.note(0)), (game("f5d6"), note(Some(1.5), Some(2000), None)));
    for text in [
        "(;PB[a]TM[60]GM[2];TE[1]C[x]V[1,5]BL[58]B[fe];W[df])",
        "(;GaMe[2]SiZe[8]TiMe[60]PlayerBlack[a];Black[fe]BlackLeft[58]Value[1.5]Comment[x]TEsuji[1];White[df])",
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
    assert_eq!(read("(;GM[2]W[df]AB[fe][ee]PL[W])").game.position(), game("f5d6").position());
    let gogui = read("(;FF[4]AP[GoGui:1.6];B[fd]TR[fd]LB[aa:fd])").to_text(Format::Sgf);
    assert!(gogui.contains("AP[GoGui:1.6]\n;B[fe]TR[fe]LB[ah:fd]"), "{gogui}");
}

#[test]
fn ggf_drops_an_unreadable_score_or_time_and_not_the_game() {
    let record = read("(;GM[Othello]B[F5/NaN/soon]W[D6/-0,16/0.001]B[C3/−2/1.0E-3]W[D3/x/2/3];)");
    let expected = [
        Note::default(),
        note(Some(-0.16), Some(1), None),
        note(Some(-2.0), Some(1), None),
        note(None, Some(2000), None),
    ];
    assert_eq!((record.game, record.notes), (game("f5d6c3d3"), expected.to_vec()));
}

#[test]
fn ggf_clocks_have_days_and_grace_and_are_written_in_whole_seconds() {
    let of = |text: &str| read(&format!("(;GM[Othello]TI[{text}];)"));
    assert_eq!(of("1.02:00:00").clocks[0], clock(26 * 3_600_000, 0));
    assert_eq!(of("15:00,30/5,N1").clocks[0], clock(900_000, 5000));
    assert_eq!(
        (of("05:00").overtime[1], of("05:00//02:00").overtime[1]),
        (Overtime::None, Overtime::Grace(Duration::from_secs(120)))
    );
    assert!(of("05:00//02:00").to_text(Format::Ggf).contains("TI[05:00//02:00]"));
    for (fractions, whole) in [("00:10.099/00:00.100", "TI[00:10]"), ("0.5/1.5", "TI[00:01/00:01]")] {
        assert!(of(fractions).to_text(Format::Ggf).contains(whole), "{fractions}");
        assert_eq!(of(fractions).left_out(Format::Ggf), [Detail::ClockFractions]);
    }
}

#[test]
fn ggf_has_no_escapes() {
    let record = read(r"(;GM[Othello]PC[C:\games\]PB[a\b]RB[2196.37]RW[0.0]B[F5];)");
    assert_eq!((record.event.as_str(), record.names[0].as_str(), record.tags.len()), (r"C:\games\", r"a\b", 1));
    assert_eq!(read(&record.to_text(Format::Ggf)), record);
}

#[test]
fn games_saved_by_the_first_release_open_whole() {
    let saved = |extension| -> Vec<Record> {
        let path = format!("{}/tests/released/games/saved.{extension}", env!("CARGO_MANIFEST_DIR"));
        Reader::from_path(path).map(Result::unwrap).collect()
    };
    let timed =
        [note(Some(1.5), Some(300), Some(12)), note(Some(-2.0), Some(1250), Some(9)), note(None, Some(2000), None)];
    let none = Note::default();
    let first = Record {
        names: ["Zoë \"Z\"".into(), "Kōji".into()],
        event: r"Club [open] \ night".into(),
        date: "2027-01-02".into(),
        result: Some(Outcome::from_margin(-64, Ending::Time)),
        clocks: [clock(10_099, 100); 2],
        notes: [&[none; 2][..], &timed, &[none; 4], &[note(Some(4.0), None, None)]].concat(),
        given: 2,
        ..Record::new(game(&format!("{EARLY_PASS}e3")))
    };
    let second = Record {
        result: Some(Outcome::from_margin(64, Ending::Normal)),
        clocks: [clock(3_600_000, 0), clock(90_500, 2000)],
        ..Record::new(game(WIPE_OUT))
    };
    let third = read("------ ------ --OX-- --XXX- ------ ------ O e3");
    assert_eq!(saved("pgn"), [first.clone(), second.clone(), third.clone()]);

    // What follows is all that the release itself left out.
    let first = Record { notes: first.notes.iter().map(|&note| Note { depth: None, ..note }).collect(), ..first };
    let in_ggf = Record { event: "Club (open) / night".into(), ..first.clone() };
    assert_eq!(saved("ggf"), [in_ggf, second.clone(), third.clone()]);
    let in_sgf = Record {
        result: Some(Outcome { winner: Some(Color::White), lead: None, ending: Ending::Time }),
        ..first.clone()
    };
    assert_eq!(saved("sgf"), [in_sgf, Record { clocks: [None; 2], ..second.clone() }, third.clone()]);
    let games = [first, second, third].map(|record| record.game);
    assert_eq!(saved("txt"), games.clone().map(Record::new));
    let boards = saved("obf");
    assert!(games.iter().map(|game| game.position()).eq(boards[..3].iter().map(|board| board.game.start())));
    assert_eq!(
        boards[3].move_scores,
        [("f5".parse().unwrap(), Score::ZERO), ("d3".parse().unwrap(), Score::from_discs(-2))]
    );
}
