//! What players paste: diagrams, grids of numbers, links, labels, names and other programs' JSON.

#[path = "support/records.rs"]
mod support;

use std::fs;
use std::path::Path;

use outflank::record::{Ending, Format, NodeId, Reader, Record};
use outflank::rules::{Color, Game, Position, Size, Square};
use support::{game, random_game};

const MOVES: &str = "f5d6c7f3c5e6g2b6b4g5e7";

/// Each record's transcript, or its error.
fn summary(reader: Reader) -> Vec<String> {
    reader
        .map(|found| found.map_or_else(|error| error.fault.to_string(), |it| it.to_text(Format::Transcript)))
        .collect()
}

/// Checks every case, so that one run shows all that fail.
fn assert_all<A: AsRef<str>, B: AsRef<str>>(cases: impl IntoIterator<Item = (A, B)>) {
    let failure = |(text, expected): (A, B)| {
        let found = summary(Reader::from_text(text.as_ref())).join(" | ");
        (found != expected.as_ref()).then(|| format!("{}\n=> {found}\nnot {}\n\n", text.as_ref(), expected.as_ref()))
    };
    let failures: String = cases.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

fn form(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/forms").join(name)).unwrap()
}

/// A position's rows, each as `row` draws it from its number and its squares. The symbols are Black's, White's, empty.
fn draw(position: &Position, symbols: [&str; 3], gap: &str, row: impl Fn(usize, &str) -> String) -> String {
    let cells: Vec<_> =
        position.size().squares().map(|at| symbols[position.disc(at).map_or(2, |it| it as usize)]).collect();
    (1..)
        .zip(cells.chunks(position.size().side().into()))
        .map(|(number, cells)| row(number, &cells.join(gap)) + "\n")
        .collect()
}

/// One board in the styles of many programs, with no word of whose turn it is.
fn diagrams(position: &Position) -> Vec<String> {
    let side = usize::from(position.size().side());
    let letters = |gap: &str| ('a'..).take(side).map(String::from).collect::<Vec<_>>().join(gap);
    let rule = |joint: &str, stroke: &str| format!("   {joint}{}", format!("{stroke}{joint}").repeat(side));
    let mirrored = |at: Square| position.disc(Square::new(at.row(), at.column()).unwrap());
    let transposed =
        Position::from_squares(&position.size().squares().map(mirrored).collect::<Vec<_>>(), Color::Black).unwrap();
    let plain = ["X", "O", "-"];
    let of = |symbols, gap, row: &dyn Fn(usize, &str) -> String| draw(position, symbols, gap, row);
    let upside_down = of(plain, " ", &|n, row| format!("{n} {row}")).lines().rev().collect::<Vec<_>>().join("\n");
    vec![
        of(plain, "", &|_, row| row.into()),
        of(["x", "o", "."], " ", &|_, row| format!("\t\t{row}  ")),
        of(["B", "W", "_"], " ", &|_, row| format!("> {row}")),
        of(["B", "W", "."], " ", &|_, row| format!("{row}\n")),
        of(["*", "O", "-"], " ", &|n, row| format!("{n:2} {row} {n}")),
        of(["@", "O", "+"], " ", &|n, row| format!("{n}. {row}")),
        of(plain, "", &|n, row| format!("{n}|{row}|")),
        of(plain, " ", &|n, row| format!("Row {}: {row}", n - 1)),
        of(["⚫\u{fe0f}", "⚪\u{fe0f}", "🟩"], "", &|_, row| row.into()),
        of(["●", "○", "・"], "", &|n, row| {
            format!("{}{row}", if n < 10 { char::from_u32(0xff10 + n as u32).unwrap().into() } else { n.to_string() })
        }),
        of(["'X'", "'O'", "' '"], ", ", &|n, row| format!("{}[{row}],", if n == 1 { '[' } else { ' ' })),
        of(["X", "O", ""], ",", &|n, row| format!("{n},{row}")),
        of(["X", "O", ""], "\t", &|n, row| format!("{n}\t{row}")),
        of(plain, " ", &|n, row| format!("{row}     {}", ["Black: 11 discs", "X 12", "- 3 -", "1. f5 d6"][n % 4])),
        format!("{upside_down}\n  {}\n", letters(" ")),
        format!("```\n   {}\n{}```\n", letters(" "), of(plain, " ", &|n, row| format!("{n:2} {row}"))),
        format!(
            "   {}\n\n{}",
            letters(" "),
            of(["*", "O", " "], " ", &|n, row| format!("{n:2} {row}      00:10   2. c7  f3"))
        ),
        format!(
            "     {}\n{}\n{}",
            letters("   "),
            rule("+", "---"),
            of(["X", "O", " "], " | ", &|n, row| format!("{n:2} | {row} |\n{}", rule("+", "---")))
        ),
        format!(
            "{}\n{}",
            rule("┬", "───"),
            of(["●", "○", " "], " │ ", &|_, row| format!("   │ {row} │\n{}", rule("┼", "───")))
        ),
        format!(
            "|   | {} |\n|---{}\n{}",
            letters(" | "),
            rule("|", "---").trim(),
            of(["X", "O", " "], " | ", &|n, row| format!("| {n} | {row} |"))
        ),
        format!("+{0}+\n{1}+{0}+\n", "-".repeat(side), of(plain, "", &|_, row| format!("|{row}|"))),
        ('A'..)
            .zip(draw(&transposed, plain, " ", |_, row| row.into()).lines())
            .fold("  1 2 3 4 5 6 7 8 9 0"[..2 * side + 1].to_owned(), |text, (letter, row)| {
                format!("{text}\n{letter} {row}")
            })
            + "\n",
        of(["[X]", "[O]", "[ ]"], "", &|n, row| format!("{n} {row}")),
        of(["#", "O", "."], " ", &|_, row| row.into()),
        of(plain, " ", &|n, row| format!("[2024-05-01 12:30:01.250] {n} {row}")),
        of(["##", "()", "  "], "|", &|n, row| format!("{n:2} |{row}| {n}")),
    ]
}

#[test]
fn the_forms_of_other_programs_give_their_games() {
    let table = form("expected.tsv");
    let cases: Vec<_> = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()).collect();
    assert_eq!(cases.len(), 16);
    let refusal = "a board in hexadecimal numbers is not supported";
    assert_all(cases.iter().map(|case| (form(case[0]), case[1].replace("error", refusal))));
}

#[test]
fn any_diagram_of_a_board_is_that_board() {
    let mut cases = Vec::new();
    for (size, empties) in [(Size::Eight, 60), (Size::Eight, 49), (Size::Eight, 6), (Size::Six, 20), (Size::Ten, 50)] {
        let position = random_game(Position::start(size), empties, 3).position().with_turn(Color::White);
        for diagram in diagrams(&position) {
            cases.push((diagram.clone(), position.with_turn(Color::Black).to_string()));
            cases.push((format!("Puzzle 3\nWhite to play\n\n{diagram}"), position.to_string()));
            cases.push((format!("{diagram}\nTurn: White\nLegal moves: d3, c4\n"), position.to_string()));
        }
    }
    assert_all(cases);
}

#[test]
fn the_side_to_move_may_be_stated_anywhere_near() {
    let position = *game(MOVES).position();
    let rows = |panel: &str| {
        draw(&position, ["X", "O", "-"], " ", |n, row| format!("{n} {row}   {}", if n == 3 { panel } else { "" }))
    };
    let squares = &position.to_string()[..64];
    let captions = [
        "White to move",
        "WHITE TO PLAY AND WIN",
        "O to move",
        "White's turn (O)",
        "White (O) to move",
        "To move: White",
        "Side to move: O",
        "Current player: White",
        "Black: 11 White: 4 Turn: White",
        "next = white",
        "It is White's move.",
        "Last move: Black. White is to move",
        "White: 4 (to move)",
        "White on move",
        "stm: O",
        "次は白",
        "白番",
        "手番：白",
        "○ to move",
        "Trait aux blancs",
        "(White to move)",
    ];
    let placed = |caption: &str| {
        let (diagram, line) = (rows(""), format!("{squares}\n"));
        [
            rows(caption),
            format!("{caption}\n{diagram}"),
            format!("{diagram}{caption}"),
            format!("{diagram}\n{caption}"),
            format!("# {caption}\n{line}"),
            format!("{line}{caption}"),
            format!("{squares} {caption}"),
        ]
    };
    let others = [
        rows("(O)   4 discs"),
        format!("{}O", rows("")),
        format!("White to move: {squares}"),
        format!("Puzzle 3 - {squares} O"),
        format!("O {squares}"),
        format!("{}White to move", rows("")).lines().map(|line| format!("// {line}\n")).collect(),
        format!("{}\nWhite to move", form("edax-fen.txt").split(' ').next().unwrap()),
    ];
    assert_all(captions.into_iter().flat_map(placed).chain(others).map(|text| (text, position.to_string())));

    let both = format!("{position} | {}", position.with_turn(Color::Black));
    let lists = [
        format!("White to move\n{0}Black to move\n{0}", rows("")),
        format!("1: White to move\n\n{0}\n2: Black to move\n\n{0}", rows("")),
        format!("{0}White to move\n{0}Black to move", rows("")),
        format!("{0}\nWhite to move\n\n{0}\nBlack to move", rows("")),
        format!("{squares}\nWhite to move\n{squares}\n"),
        format!("{}{}", rows("White to move"), rows("")),
    ];
    assert_all(lists.map(|text| (text, &both)));
}

#[test]
fn a_grid_of_numbers_is_a_game() {
    let grid = |game: &Game, from: usize, blank: &str, gap: &str, labelled: bool| {
        let (moves, start) = (game.transcript(), game.turns().nth(from).unwrap().0);
        let cell = |square: Square| match (start.disc(square), moves.find(&square.to_string())) {
            (Some(disc), _) => format!("{:>2}", disc.symbol()),
            (None, Some(at)) => format!("{:2}", at / 2 + 1),
            (None, None) => format!("{blank:>2}"),
        };
        let cells: Vec<_> = Size::Eight.squares().map(cell).collect();
        let row = |(n, row): (usize, &[String])| {
            format!("{}{}\n", if labelled { format!("{n}{gap}") } else { String::new() }, row.join(gap))
        };
        (1..).zip(cells.chunks(8)).map(row).collect::<String>()
    };
    let (short, whole) = (game(MOVES), random_game(Position::default(), 0, 1));
    let rest = format!("{} {}", short.turns().nth(5).unwrap().0, &MOVES[10..]);
    assert_all([
        (grid(&whole, 0, "", " ", false), whole.transcript()),
        (grid(&whole, 0, "", "\t", true), whole.transcript()),
        (grid(&whole, 0, "", " ", true).replace(['X', 'O'], "0"), whole.transcript()),
        (grid(&short, 0, "..", " ", false).replace(" X", "BB").replace(" O", "WW"), MOVES.into()),
        (grid(&short, 0, ".", " ", false), MOVES.into()),
        (grid(&short, 0, "", "|", true), MOVES.into()),
        (format!("   a  b  c  d  e  f  g  h\n{}", grid(&short, 0, "", " ", true)), MOVES.into()),
        (grid(&short, 5, "-", " ", true), rest),
        (
            grid(&short, 0, ".", " ", false).replace(" 7", " ."),
            "move 7 is missing from the grid of move numbers".into(),
        ),
    ]);
}

#[test]
fn moves_are_found_among_other_words() {
    let lines = [
        "Tiger: f5d6c3",
        "Moves: F5 D6 C3",
        "Tiger f5d6c3",
        "Tiger = f5 d6 c3",
        "Game 12 1. f5 d6 2. c3",
        "Table B2: f5d6c3",
        "12:30 Alice v Bob: f5d6c3",
        "2024-11-12 f5d6c3",
        "棋譜：Ｆ５Ｄ６Ｃ３",
        "ｆ５　ｄ６　ｃ３",
        "f5d6c3虎定石",
        "Alice,Bob,f5d6c3,33-31",
        "\"Tiger\",\"f5d6c3\"",
        "[\"f5\", \"d6\", \"c3\"]",
        "setboard startpos moves f5d6c3",
        "Tiger (f5d6c3)",
        "f5 → d6 → c3",
        "1. Black f5\n2. White d6\n3. Black c3",
        "黒f5 白d6 黒c3",
        "Move 1: f5\nMove 2: d6\nMove 3: c3",
        "f5d6c3 Ox",
        "\x1b[32mf5d6c3\x1b[0m",
        "f5d6c3\nTable: A1\nPlayer 1: R2D2",
        "f5d6c3\nBlack (X): Ann\nDate: 2024-05-01 12:30\nBest move: d3\nOpening: Tiger (f5d6c3d3c4)",
        "{\"game\": {\"moves\": \"f5d6c3\"}}",
        "f5d6c3 Tiger",
        "F5d6c3\tParallel opening",
        "f5 d6 c3 (Tiger)",
        "f5 d6 c3 - No-Kung, main line",
        "f5d6c3 X-square opening",
        "f5d6c3   Tiger, b3 line",
        "f5d6c3 \"Rose\"",
        "f5d6c3\nWhite resigns",
        "https://example.org/a1/view?id=77&moves=f5d6c3#move=2",
        "See https://example.org/game/F5D6C3 for more",
        "example.org/?s=f5%20d6%20c3&name=Bob",
        "{\"moves\": [\"f5\", \"d6\", \"c3\"]}",
        "{\"transcript\": \"f5d6c3\"}",
    ];
    assert_all(lines.map(|line| (line, "f5d6c3")));
    let after_f5 = *game("f5").position();
    let (squares, expected) = (&after_f5.to_string()[..64], format!("{after_f5} d6"));
    let boards = [
        format!("https://example.org/?start_board={squares}&start_color=white&kifu=d6"),
        format!("{}\n{} O d6 Perpendicular", &squares[..32], &squares[32..]),
        "fen 8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1 moves d6".to_owned(),
    ];
    assert_all(boards.map(|text| (text, &expected)));
}

#[test]
fn a_slip_is_never_taken_for_a_label_or_a_name() {
    let diagram = draw(game(MOVES).position(), ["X", "O", "-"], " ", |n, row| format!("{n} {row}"));
    let hexadecimal = "a board in hexadecimal numbers is not supported";
    assert_all([
        ("f5 d6 oops d3", "expected a move, found \"oops d3\""),
        ("f5d6 oops c3d3", "expected a move, found \"oops c3d3\""),
        ("f5 d6 cc3", "expected a move, found \"cc3\""),
        (
            &format!("{} 1", &Position::default().to_string()[..64]),
            "the board must be followed by the side to move, X or O",
        ),
        (
            "8/8/8/3OX3/3XO3/8/8/8 X",
            "FEN in other letters than Edax's p and P, whose order of rows is unknown, is not supported",
        ),
        ("f5d6c", "expected a move, found \"c\""),
        ("f5 d6 c03", "expected a move, found \"c03\""),
        ("ff5 d6 c3", "expected a move, found \"ff5 d6 c3\""),
        ("0x0000000810000000 0x0000001008000000", hexadecimal),
        ("0000000810000000 0000001008000000 X", hexadecimal),
        ("8/8/8/3pP3/3Pp2/8/8/8 b", "row 4 of the board has 7 squares, not 8"),
        ("{\"name\": 1}", "this JSON holds no game: it has no \"moves\", and is not Othello Quest's or Egaroucid's"),
        ("{\"moves\": [\n\"f5\",", "the record is cut short"),
        (&diagram.replace("3 - -", "3 -"), "row 3 of the board has 7 squares, not 8"),
        (&format!("  a b c d e f g h\n{}", diagram.replace("3 - -", "3 -")), "row 3 of the board has 7 squares, not 8"),
        (&diagram.replace("3 - -", "3 - - -"), "row 3 of the board has 9 squares, not 8"),
        (&diagram.replace("3 - - - - - X - -\n", ""), "a board has 6, 8 or 10 rows, not 7"),
    ]);
}

#[test]
fn what_is_said_about_a_game_is_kept() {
    let read = |text: &str| text.parse::<Record>().unwrap();
    let sensei = read(&form("sensei.txt").replace("Notes: ", "Notes: f5 was best\nor so"));
    assert_eq!(
        (sensei.names.concat(), sensei.event.as_str(), sensei.tag("Round")),
        ("Player APlayer B".into(), "Club Night", Some("3"))
    );
    assert_eq!((sensei.date.as_str(), sensei.result.unwrap().discs(Size::Eight)), ("2024", Some([37, 27])));
    assert_eq!(sensei.tree()[NodeId::START].comment, "f5 was best\nor so");

    for text in [
        "Black: a\nMoves: f5d6\nBlack: b\nMoves: f5f6",
        "f5d6\nBlack: a\nf5f6\nBlack: b",
        "f5d6\n\nBlack: a\n\nf5f6\n\nBlack: b",
    ] {
        assert_eq!(
            Reader::from_text(text).map(|found| found.unwrap().names[0].clone()).collect::<String>(),
            "ab",
            "{text}"
        );
    }
    let named = read("f5d6c3 Tiger").tree();
    assert_eq!(named[named.end()].comment, "Tiger");
    let scored = read(&form("obf-no-semicolons.obf"));
    assert_eq!((scored.move_scores.len(), &read(&form("obf-no-semicolons.obf").replace(':', " "))), (3, &scored));

    let quest = r#"{"players":[{"name":"a"},{"name":"b"}],"position":{"startPos":"f5d6","moves":[{"m":"c3","t":900},{"s":"LOSE:TIMEUP"}]}}"#;
    let list: Vec<_> = Reader::from_text(&format!("[{quest},\n{quest}]")).map(Result::unwrap).collect();
    let result = list[1].result.unwrap();
    assert_eq!((&list[1].game, list[1].given, list[1].names[1].as_str()), (&game("f5d6c3"), 2, "b"));
    assert_eq!(
        (result.winner, result.ending, list[1].note(2).time.unwrap().as_millis()),
        (Some(Color::Black), Ending::Time, 900)
    );
}
