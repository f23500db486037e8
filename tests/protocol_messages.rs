//! The protocols' parsers and printers: each undoes the other, and replies read as real engines write them.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use outflank::protocol::coursework::{Answer, Question};
use outflank::protocol::gtp::{self, Choice, Columns, ResponseReader};
use outflank::protocol::{MAX_LINE_BYTES, SyntaxError, native, nboard};
use outflank::rules::{Certainty, Color, Move, Position, Score, Size};

/// Each line prints as itself, or as what follows ` => `.
#[track_caller]
fn assert_prints<T: FromStr<Err: Debug> + Display>(cases: &str) {
    for case in cases.lines().map(str::trim) {
        let (line, printed) = case.split_once(" => ").unwrap_or((case, case));
        assert_eq!(line.parse::<T>().expect(line).to_string(), printed);
    }
}

#[test]
fn native_commands_round_trip() {
    assert_prints::<native::Command>(
        "hello\nisready\nundo\nstop\nponderhit\nboard\nquit\nperft 9\nnewgame\nnewgame size 10\ngo
        setoption name Book File value a  b.txt
        setboard startpos
        SETBOARD startpos moves F5d6 PA => setboard startpos moves f5 d6 pass
        setboard --------------OX----XO-------------- O moves e3
        play j10a1 => play j10 a1
        go btime 1 wtime 2 binc 3 winc 4 movetime 5 depth 6 nodes 7 infinite ponder solve
        go solve Depth 3 => go depth 3 solve",
    );
}

#[test]
fn a_go_binds_each_side_by_its_own_clock() {
    let Ok(native::Command::Go(go)) = "go btime 1 wtime 2 winc 4".parse() else { panic!() };
    let clocks = Color::ALL.map(|color| go.limits(color).clock.unwrap());
    assert_eq!(clocks.map(|clock| (clock.remaining.as_millis(), clock.increment.as_millis())), [(1, 0), (2, 4)]);
}

#[test]
fn native_replies_round_trip_and_bear_with_strangers() {
    assert_prints::<native::Reply>(
        "id name Some Engine 1.0\nhellook\nreadyok\nerror no such thing\nperft 3 nodes 56 time 0
        option name Book File type string default none
        bestmove f5 ponder d6\nbestmove pass\nbestmove none
        bestmove F5 ponder (none) => bestmove f5
        info depth 9 multipv 2 score -1.25 nodes 10 nps 20 time 500 pv f5 pass d6
        info depth 20 score 4 exact nodes 1\ninfo score 4 confidence 95\ninfo basis book\ninfo basis outcome
        info hashfull 3 lowerbound score +2.5 depth deep pv ? => info score 2.50
        info string depth 3 is exact => info",
    );
    assert!(matches!("Welcome!".parse::<native::Reply>(), Err(SyntaxError::Unknown(_))));
    assert!(matches!("bestmove z0".parse::<native::Reply>(), Err(SyntaxError::Expected(..))));
}

#[test]
fn gtp_commands_print_in_the_style_that_every_engine_takes() {
    assert_prints::<gtp::Command>(
        "name\nclear_board\ngogui-rules_board\nknown_command undo\nset_game Othello\nboardsize 8\nkomi 6.5
        PLAY W PASS => play white pass
        genmove b => genmove black
        reg_genmove White => reg_genmove white
        time_settings 60.9 5 1 => time_settings 60 5 1
        time_left b -0.2 0 => time_left black 0 0
        loadsgf a.sgf\nloadsgf my game.sgf 12",
    );
    assert_prints::<Choice>("F6 => f6\nPASS => pass\nResign => resign");
    assert!("".parse::<Choice>().is_err() && "maybe".parse::<Choice>().is_err());
}

#[test]
fn go_programs_have_no_column_i() {
    for (othello, go) in [("h1", "h1"), ("i1", "j1"), ("j10", "k10"), ("pass", "pass")] {
        let played: Move = othello.parse().unwrap();
        assert_eq!(Columns::Go.write(played), go);
        assert_eq!(Columns::Go.read(&go.to_uppercase()), Some(played));
    }
    assert_eq!(Columns::Go.read("i1"), None);
}

#[test]
fn gtp_responses_are_found_among_banners_and_stay_bounded() {
    let mut reader = ResponseReader::default();
    let lines = ["Banner", "", "=", "", "=7 one", "two ", "\r", "? wrong color", ""];
    let found: Vec<_> =
        lines.iter().filter_map(|line| reader.push(line)).map(|found| (found.id, found.result)).collect();
    assert_eq!(found, [(None, Ok(String::new())), (Some(7), Ok("one\ntwo".into())), (None, Err("wrong color".into()))]);
    assert!((0..MAX_LINE_BYTES).all(|_| reader.push("= flood").is_none()));
    assert!(reader.push("").unwrap().result.unwrap().len() < 2 * MAX_LINE_BYTES);
}

#[test]
fn nboard_commands_round_trip() {
    assert_prints::<nboard::Command>(
        "nboard 2\nset depth 6\nset game (;GM[Othello] PB[a b];)\nset contempt -100\nhint 4\ngo\nping 1\nlearn\nanalyze\nquit
        move F5\nmove D6/0.00\nmove PA//2.449
        move f3//2.7680000000000002 => move F3//2.768",
    );
}

#[test]
fn nboard_replies_read_as_edax_and_ntest_write_them() {
    assert_prints::<nboard::Reply>(
        "pong 3\nstatus\nstatus Edax is waiting\nlearned\nset myname Ntest16\nnodestats 35805 0.250\nanalysis 7 -2.00
        === F5/1.50/0.300\n=== H4//2.190
        === f6 0.00 0.0 => === F6/0.00/0.000
        === pa -inf 1 and more => === PA//1.000
        search F5-D6 -0.25 0 12\nsearch G7 32.00 0 100%\nsearch G7 1.00 0 100%W\nsearch G7 30.00 0 95%
        book F5d6C3 1,-3 120 22s text => book F5-D6-C3 -1.00 0 22",
    );
    let Ok(nboard::Reply::Move(played)) = "=== D6/-1.5/2".parse() else { panic!() };
    assert_eq!((played.score, played.time), (Some(Score::from_hundredths(-150)), Some(Duration::from_secs(2))));
    let likely =
        nboard::Hint { pv: vec![Move::Pass], score: Score::ZERO, depth: 20, certainty: Certainty::Probable(100) };
    assert_eq!(likely.to_string(), "search PA 0.00 0 99%", "only a proof says 100%");
    assert!("===".parse::<nboard::Reply>().is_err());
}

const START: &str = "........\n........\n........\n...-+...\n...+-...\n........\n........\n........\n+";

#[test]
fn a_coursework_board_reads_however_it_was_saved() {
    let start = Question(Position::start(Size::Eight));
    assert_eq!(start.to_string(), START);
    let utf16 = format!("\u{feff}{START}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = format!("\u{feff}\r\n{}\r\n", START.replace('\n', " \r\n\r\n\t").replace('.', ". "));
    for input in [START.into(), spaced.into_bytes(), utf16] {
        assert_eq!(Question::read(&input[..]), Ok(start));
    }
    assert_eq!(Question::read(START.replace("\n+", "\n-").as_bytes()).unwrap().0.turn(), Color::White);
}

#[test]
fn a_malformed_coursework_board_names_its_row() {
    for (input, cause) in [
        (START.replace("...+-...", "...+-.."), "row 5 has 7 squares"),
        (START.replace("...-+...", "...-X..."), "row 4 holds 'X'"),
        (START[..18].to_owned(), "row 3 is missing"),
        (START.replace("\n+", ""), "the side to move is missing"),
        (START.replace("\n+", "\n."), "after row 8, found \".\""),
        (START.replace("-+", ".+"), "d4 is empty"),
        (".".repeat(70_000), "row 1: the line is longer"),
    ] {
        let message = Question::read(input.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn coursework_answers_round_trip() {
    assert_prints::<Answer>(
        "move c 4 nodes 123345 depth 12 minimax -27\nmove a -1 nodes 0 depth 0 minimax 0
        Move C4 => move c 4 nodes 0 depth 0 minimax 0
        move h 8 nodes 5 depth 1 minimax 2.0 (done) => move h 8 nodes 5 depth 1 minimax 2",
    );
    assert_eq!("move a -1 nodes 0 depth 0 minimax 0".parse(), Ok(Answer::default()));
    assert!(["move z 1", "move a 0", "move", "thinking"].iter().all(|line| line.parse::<Answer>().is_err()));
}
