//! Records as programs write them and as people save and paste them, and the refusal of what cannot be read.

#[path = "support/records.rs"]
mod support;

use std::fs;
use std::io::{self, Cursor};
use std::time::Duration;

use outflank::clock::Clock;
use outflank::record::{Ending, Fault, Format, MAX_NESTING, Note, Outcome, Reader, Record};
use outflank::rules::{Color, Game, Position, Score, Size};
use support::{EARLY_PASS, WIPE_OUT, game, outflank};

const START: &str = "---------------------------OX------XO--------------------------- X";
const GGF_START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// Each record's transcript, or its error.
fn summary(reader: Reader) -> Vec<String> {
    reader.map(|found| found.map_or_else(|error| error.to_string(), |it| it.to_text(Format::Transcript))).collect()
}

fn of_bytes(bytes: impl Into<Vec<u8>>) -> Reader {
    Reader::new("file", Cursor::new(bytes.into()))
}

#[test]
fn every_spelling_of_a_game_with_a_pass_is_the_same_game() {
    let spellings = [
        "D3C3B3B2F5A3A1C1E3",
        "d3c3b3b2f5a3a1c1PAe3",
        "  d3, c3, b3, b2, f5, a3, a1, c1, pass, e3.",
        "d3-c3-b3-b2-f5-a3-a1-c1-e3 +12",
        "d3; c3; b3; b2; f5; a3; a1; c1; e3 # unfinished",
        "Club final 2024\r\n---------------\r\n\r\n1. d3 c3\r\n2. b3 b2\r\n\r\n3. f5 a3\r\n4. a1 c1\r\n5. -- e3\r\n",
        "Title\n--------\n1) d3\n2) c3\n3) b3\n4) b2\n5) f5\n6) a3\n7) a1\n8) c1\n9) e3",
        "\u{feff}d3c3b3b2\rf5a3a1c1\re3\r",
        "Round 2: d3\tc3\u{a0}b3 b2 f5 a3 a1 c1 e3",
        "[Event \"?\"]\n1. D3 C3 {a long\n\ncomment} 2. B3! (2. c4 (2. e6) e3) B2 $1\n3. F5 A3 4. A1 C1 5. E3 *",
        &format!("1 (;GM[othello]{GGF_START}B[d3]W[C3/1/2]B[b3//1]W[b2]B[f5]W[a3]B[a1]W[c1]B[pass]W[e3];)"),
        "(;GM[2]FF[4];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa];W[ca];W[ec])",
        "(;FF[4]SZ[8]C[a \\] (smile];B[df];W[cf];B[bf];W[bg];B[fd];W[af];B[ah];W[ch];B[];W[ef])",
        "(\n;GM[2]AB[e4][d5]AW[d4][e5]PL[B]B[d3];W[c3](;B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3])(;B[c4]))",
        &format!("{START};D3C3B3B2F5A3A1C1E3"),
        "[Event \"?\"]\n[Date \"2027.??.??\"]\n[Date \"0.0.0\"]\n\n 1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3\n{? wins} *",
        &format!("{START} moves d3 c3 b3 b2 f5 a3 a1 c1 e3"),
    ];
    for text in spellings {
        assert_eq!(read(text).game, game(&format!("{EARLY_PASS}e3")), "{text:?}");
    }
}

#[test]
fn every_spelling_of_a_board_is_the_same_board() {
    let position = *game("f5d6c3").position();
    let squares = &position.to_string()[..64];
    let rows: Vec<_> = (0..8).map(|row| &squares[8 * row..][..8]).collect();
    let spaced = |row: &str| row.chars().map(|square| format!("{square} ")).collect::<String>();
    let diagram: String = (1..).zip(&rows).map(|(number, row)| format!("{number} {}{number}\n", spaced(row))).collect();
    let spellings = [
        format!("{squares} O"),
        format!("{squares}o;"),
        format!("% a comment\n{} w; --:-127;", squares.replace('X', "b").replace('O', "w").replace('-', ".")),
        format!("{squares}\nWhite"),
        format!("Puzzle 3\n\n{}\n\nO\n", rows.join("\r\n")),
        format!("  a b c d e f g h\n{diagram}  a b c d e f g h\nWhite to move"),
        format!(
            "{}Black (X) 5, White (O) 2. White to move.",
            diagram.replace("4 - - - X X - - -", "4 - - - X X * - -")
        ),
        format!("[8 {} O]", rows.join(" ").replace('X', "*")),
        format!("BO[8 {} O]", squares.replace('X', "*")),
        "[FEN \"8/8/3P4/3Ppp2/3pp3/2p5/8/8 w - - 0 1\"]".to_owned(),
        "(;GM[2]AB[cc][dd:ed][ee:fe]AW[de][df]PL[W])".to_owned(),
    ];
    for text in spellings {
        assert_eq!(read(&text).game, Game::new(position), "{text:?}");
    }
}

#[test]
fn lines_are_games_or_parts_of_one_as_the_rules_decide() {
    let slip = "line 3, game 3: move 1 (a1) is illegal: a1 flips nothing";
    assert_eq!(summary(Reader::from_text("f5d6\nf5f6\na1\nd3")), ["f5d6", "f5f6", slip, "d3"]);
    assert_eq!(summary(Reader::from_text("f5\nd6\nc3\nd3\nc4")), ["f5d6c3d3c4"]);
    assert_eq!(summary(Reader::from_text("Game 1\nf5 d6\nGame 2\nc4 c3")), ["f5d6", "c4c3"]);
    assert_eq!(summary(Reader::from_text("f5 d6 c3\n\nd3 c5\n1. c4")), ["f5d6c3", "d3c5", "c4"]);
    assert!(summary(Reader::from_text("f5 d6\nc4 {or a new game}"))[0].contains("may continue the line above"));
    let wrapped_with_a_slip = "f5 d6\nc3 d3\na8 f4\nf6 f3\nf5f6";
    assert_eq!(
        summary(Reader::from_text(wrapped_with_a_slip)),
        ["line 1, game 1: move 5 (a8) is illegal: a8 flips nothing", "f5f6"]
    );
    for second_line in ["a1 f4 f6", "f5 f4 f6", "a1f4f6", "a1 f4\nf6 f3"] {
        let found = summary(Reader::from_text(&format!("f5 d6 c3 d3\n{second_line}\nf5f6")));
        assert!(found[0].starts_with("line 1, game 1: move 5 (") && found[1..] == ["f5f6"], "{found:?}");
    }
    assert_eq!(
        summary(Reader::from_text("f5 d6 c3 d3\nz9 f4 f6")),
        ["line 1, game 1: expected a move, found \"z9 f4 f6\""]
    );
    assert_eq!(summary(Reader::from_text("f5 d6 a1 d3\nc4 f4 f6 f3\nf5f6")).len(), 2);
    assert_eq!(Reader::from_text("e4").with_size(Size::Six).only().unwrap().game.start().size(), Size::Six);
}

#[test]
fn headers_are_read() {
    let ggf = read(&format!(
        "(;GM[Othello]PC[GGS/os]PB[Zoë\x1b]PW[b]TB[1:00:00/5/02:00]TW[15:00//02:00]TY[8k]KM[-3.13]RE[-22.87:t]{GGF_START}\
         B[F5/-1.5/2.7680000000000002]W[d6];)"
    ));
    let seconds = Duration::from_secs;
    assert_eq!((ggf.names[0].as_str(), ggf.event.as_str()), ("Zoë", "GGS/os"));
    assert_eq!(ggf.result, Some(Outcome::from_margin(-26, Ending::Time)));
    assert_eq!(
        ggf.notes,
        [Note { score: Some(Score::from_f64(-1.5)), time: Some(Duration::from_millis(2768)), depth: None }]
    );
    assert_eq!(ggf.clock_left(Color::Black).unwrap().remaining, Duration::from_millis(3_602_232));
    assert_eq!(ggf.clock_left(Color::White), Some(Clock { remaining: seconds(900), increment: seconds(0) }));

    assert_eq!(read("(;GM[othello]RE[-127.000]B[F5];)").result, None);

    let pgn = read("[White \"O\"Hara\"]\n[Result \"0-1\"]\n[Variant \"xot\"]\n\n1. f5 0-1");
    assert_eq!((pgn.names[1].as_str(), pgn.given), ("O\"Hara", 8));
    assert_eq!(pgn.result, Some(Outcome { winner: Some(Color::White), lead: None, ending: Ending::Normal }));
}

#[test]
fn a_result_that_ignores_empty_squares_becomes_official() {
    let nodes: String =
        game(WIPE_OUT).turns().map(|(at, played)| format!(";{}[{played}]", ["B", "W"][at.turn() as usize])).collect();
    for text in
        [format!("(;RE[B+13]{nodes};W[];B[])"), format!("{WIPE_OUT} 13-0"), format!("[Result \"1-0\"]\n{WIPE_OUT}")]
    {
        assert_eq!(read(&text).result.unwrap().discs(Size::Eight), Some([64, 0]), "{text}");
    }
}

#[test]
fn a_bad_record_is_named_and_the_next_is_still_read() {
    let cases = [
        ("f5d6c3c3", "move 4 (c3) is illegal: c3 is occupied"),
        ("f5 d6 c3 z9", "expected a move, found \"z9\""),
        ("f5 pass", "move 2 (pass) is illegal: White has a move and cannot pass"),
        ("(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *];)", "a 4x4 board is not supported"),
        ("(;GM[Othello]TY[s8a];)", "anti-Othello is not supported"),
        ("[Variant \"Anti\"]\n1. f5 *", "anti-Othello is not supported"),
        ("(;GM[Amazons]TY[10];)", "the game \"Amazons\" is not supported"),
        ("(;GM[Othello]B[f5]B[d6];)", "move 2 (d6) is given to Black, but it is White's turn"),
        ("(;GM[Othello]B[f5", "the record is cut short"),
        ("(;GM[Othello]B f5;)", "expected NAME[value], found \"B f5;)\""),
        ("(;GM[1]SZ[19])", "SGF game type \"1\" (Othello is 2) is not supported"),
        ("(;GM[2];B[zz])", "expected a square, found \"zz\""),
        ("(;GM[2];B[fe];AB[aa])", "changing the board after the first move is not supported"),
        ("[FEN \"?\"]\n*", "expected a FEN board, found \"?\""),
        (&START[1..], "a board has 36, 64 or 100 squares, not 63"),
        (&START[2..], "a board has 36, 64 or 100 squares, not 62"),
        (&START.replace("OX", "0X"), "'0' is not a square of a board: use X for Black, O for White and - for empty"),
        (&START.replace("OX", "QX"), "'Q' is not a square of a board: use X for Black, O for White and - for empty"),
        (&START.replace("OX", "-X"), "impossible board: the centre square d4 is empty"),
        (&format!("{START}; A1:+2;"), "move 1 (a1) is illegal: a1 flips nothing"),
        (&format!("{START}; F5:lots;"), "expected move:score, found \"F5:lots\""),
        ("oops\x1b[2J", "expected a game or a board, found \"oops\\u{1b}[2J\""),
    ];
    for (text, cause) in cases {
        let found = summary(of_bytes(format!("{WIPE_OUT}\n{text}\n(;GM[Othello]B[c4];)")));
        assert_eq!(found, [WIPE_OUT, &format!("file, line 2, game 2: {cause}"), "c4"], "{text}");
    }
}

#[test]
fn input_past_a_limit_is_refused_without_reading_on() {
    let fault = |reader: Reader| {
        let mut found: Vec<_> = reader.collect();
        assert_eq!(found.len(), 1);
        found.remove(0).unwrap_err().fault
    };
    let endless = |start: &'static str, byte| Reader::new("", io::Read::chain(start.as_bytes(), io::repeat(byte)));
    assert!(matches!(fault(endless("", b'a')), Fault::TooLong));
    assert!(matches!(fault(of_bytes(format!("(;C[{}", format!("{:9999}\n", "a").repeat(2000)))), Fault::TooLong));
    assert!(matches!(fault(endless("", 0)), Fault::Binary));
    assert!(matches!(fault(of_bytes("(;".repeat(MAX_NESTING + 1))), Fault::TooDeep));
    assert!(matches!(fault(of_bytes(format!("f5 {}", "(".repeat(MAX_NESTING + 1)))), Fault::TooDeep));
    assert!(matches!(fault(of_bytes("prose\n".repeat(2000))), Fault::NoRecord));
    assert!(matches!(fault(of_bytes("")), Fault::NoRecord));
    assert!(matches!("f5\nf5".parse::<Record>().unwrap_err().fault, Fault::Several));
}

#[test]
fn a_damaged_first_line_is_no_title() {
    let firsts = ["--XXXXX--OOO X;", "z9y8x7", "f5d6c3zz", "GM[Othello]PB[a]B[f5];)", "[Event Open\"]", "OOOOXXXX"];
    for first in firsts {
        let found: Vec<_> = Reader::from_text(&format!("{first}\n{START}")).collect();
        assert!(matches!(&found[..], [Err(error), Ok(_)] if error.origin.line == 1), "{first}: {found:?}");
    }
    let titled = read(&format!("Club problems\n{START}"));
    assert_eq!(titled.warnings, ["line 1 is no game or board, and is taken for a title: \"Club problems\""]);
}

#[test]
fn text_in_other_encodings_keeps_its_letters() {
    let name =
        |bytes: &[u8]| of_bytes(bytes).only().map(|record| (record.names[0].clone(), record.warnings.len())).unwrap();
    assert_eq!(name(b"[Black \"Andr\xe9\"]\n1. f5"), ("André".to_owned(), 1));
    assert_eq!(name(b"(;GM[2]CA[ISO-8859-2]PB[\xa3ukasz];B[fe])"), ("Łukasz".to_owned(), 0));
    // The second byte of this name is a backslash, and the encoding is named only on the next line.
    assert_eq!(name(b"(;GM[2]PB[\x95\x5c]\nCA[Shift_JIS];B[fe])"), ("表".to_owned(), 0));
    let text = "\u{feff}[Black \"Kōji\"]\r\n1. f5";
    let record = of_bytes(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).only().unwrap();
    assert_eq!((record.names[0].as_str(), record.game), ("Kōji", game("f5")));
}

/// A WTHOR file whose games are all between players 1 and 0 and scored 40-24.
fn wthor(games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 24, 1, 1, games.len() as u8, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 24, 0];
    for moves in games {
        bytes.extend([0, 0, 1, 0, 0, 0, 40, 40].iter().chain(*moves).chain(&[0; 60][moves.len()..]));
    }
    bytes
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let header = [20, 24, 1, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0];
    let players = [&header[..], b"Second\0\0\0\0\0\0\0\0\0\0\0\0\0\0Andr\xe9\0"].concat();
    fs::write(folder.path().join("Wthor.jou"), &players).unwrap();
    fs::write(folder.path().join("WTH.TRN"), [&header[..], b"Open\0"].concat()).unwrap();
    fs::write(folder.path().join("games.WTB"), wthor(&[&[56, 64]])).unwrap();
    let record = Reader::open(folder.path().join("games.WTB")).only().unwrap();
    let expected = Record {
        names: ["André".into(), "Second".into()],
        event: "Open".into(),
        date: "2024".into(),
        result: Some(Outcome::from_margin(16, Ending::Normal)),
        ..Record::new(game("f5d6"))
    };
    assert_eq!(record, expected);
    assert_eq!(of_bytes(wthor(&[&[56]])).with_wthor_names(players, Vec::new()).only().unwrap().names, expected.names);
    assert!(matches!(Reader::open(folder.path().join("WTH.TRN")).only().unwrap_err().fault, Fault::NamesOnly));
}

#[test]
fn damaged_wthor_games_are_named() {
    let mut bytes = wthor(&[&[56, 11], &[200], &[34], &[56]]);
    bytes.pop();
    let expected = [
        "file, game 1: move 2 (a1) is illegal: a1 flips nothing",
        "file, game 2: expected the code of a square, found \"200\"",
        "d3",
        "file, game 4: the record is cut short",
    ];
    assert_eq!(summary(of_bytes(bytes.clone())), expected);
    bytes[12] = 10;
    assert_eq!(summary(of_bytes(bytes)), ["file: a WTHOR file of 10x10 games is not supported"]);
}

#[test]
fn convert_takes_files_pasted_text_and_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    fs::write(&path, "F5 D6\n\nf5f5\nc4\n").unwrap();
    let run = outflank(&["convert", path.to_str().unwrap(), "d3c3", "-", "f5d6.ggf", "--to", "transcript"], "e6");
    assert_eq!((run.succeeded, run.output.as_str()), (false, "f5d6\nc4\nd3c3\ne6\n"));
    assert!(run.errors.contains("games.txt, line 3, game 2: move 2 (f5) is illegal"), "{}", run.errors);
    assert!(run.errors.contains("error: f5d6.ggf: ") && run.errors.contains("os error"), "{}", run.errors);

    let unquoted = outflank(&["convert", &START[..64], "X", "--to", "OBF"], "");
    assert_eq!((unquoted.succeeded, unquoted.output), (true, format!("{};\n", Position::default())));
}

#[test]
fn convert_gives_the_result_of_the_moves_and_says_what_it_leaves_out() {
    let finished = outflank(&["convert", WIPE_OUT, "--to", "pgn"], "");
    assert!(finished.output.contains("[Result \"64-0\"]") && finished.errors.is_empty(), "{}", finished.output);

    let contradicted = outflank(&["convert", &format!("{WIPE_OUT} 0-64"), "--to", "pgn"], "");
    assert!(contradicted.output.contains("[Result \"64-0\"]\n[RecordedResult \"0-64\"]"), "{}", contradicted.output);
    assert!(contradicted.errors.contains("the recorded result is 0-64, but the moves give 64-0"));
    let flagged = read(&format!("[Termination \"time forfeit\"]\n{WIPE_OUT} 0-1"));
    assert_eq!((flagged.result.unwrap().winner, flagged.warnings.len()), (Some(Color::White), 0));

    let lossy = outflank(&["convert", "--to", "ggf"], "1. f5! {best} (1. d3) d6\n\nc4 {deep}");
    assert_eq!(
        (lossy.succeeded, lossy.errors.as_str()),
        (true, "warning: GGF leaves out variations, comments and marks\n")
    );
}

#[test]
fn an_unknown_option_is_not_taken_for_a_file() {
    for command in [&["solve"][..], &["analyze"], &["convert", "--to", "pgn"]] {
        for option in ["--deep", "--deep=6", "-d"] {
            let run = outflank(&[command, &[option, "6", "games.txt"]].concat(), "");
            let name = option.split('=').next().unwrap();
            assert!(!run.succeeded && run.errors.contains(&format!("unexpected argument '{name}'")), "{}", run.errors);
        }
    }
    let board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    assert_eq!(outflank(&["convert", board, "--to", "obf"], "").output, format!("{board};\n"));
}
