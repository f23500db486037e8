//! Games that the browser board's server reads, writes and follows in a results folder.
#![cfg(feature = "gui")]

#[path = "support/gui_client.rs"]
mod client;

use std::fs;

use client::{Gui, Reply};
use outflank::rules::{Position, Size};
use serde_json::{Value, json};

fn upload(gui: &Gui, size: &str, files: &[(&str, &[u8])]) -> Reply {
    let entries: Vec<_> = files.iter().map(|(name, bytes)| json!({"name": name, "length": bytes.len()})).collect();
    let mut body = format!("{}\n", json!({"size": size, "files": entries})).into_bytes();
    files.iter().for_each(|(_, bytes)| body.extend(*bytes));
    gui.post_bytes("read", &body)
}

fn results_line(game: u32, moves: &str, termination: &str) -> String {
    let line = json!({"game": game, "black": "new", "white": "old", "moves": moves, "black_discs": 0, "white_discs": 64,
        "termination": termination, "reason": "why", "opening": 8, "plies": [{"ms": 5, "score": 1.5, "depth": 3}]});
    format!("{line}\n")
}

#[test]
fn a_game_survives_each_format() {
    let gui = Gui::start(&[]);
    let clock = json!({"remaining": 300_000, "increment": 2000});
    let game = json!({
        "start": Position::default().to_string(),
        "moves": "d3 c3 b3 b2 f5 a3 a1 c1 pass e3",
        "heading": {"names": ["Zoë", "<b>"], "event": "Club", "date": "", "clocks": [clock, clock]},
        "plies": [{"ms": 1500.0, "score": -0.5, "depth": null}],
        "result": {"sign": -1, "discs": [0, 64], "ending": "time", "reason": null},
    });
    let through = |format: &str| {
        let text = gui.post("write", &json!({"game": game, "format": format})).json();
        upload(&gui, "8", &[("game", text.as_str().unwrap().as_bytes())]).json()["games"][0].take()
    };
    let formats = gui.post("setup", &json!({})).json()["formats"].take();
    assert_eq!(formats[0], json!({"name": "transcript", "extension": "txt"}));
    for format in ["transcript", "ggf", "sgf", "pgn"] {
        assert_eq!(through(format)["moves"], game["moves"], "{format}");
    }
    let ggf = through("ggf");
    for part in ["heading", "plies", "result"] {
        assert_eq!(ggf[part], game[part], "{part}");
    }
    assert_eq!(through("obf")["start"], gui.post("replay", &game).json()[9]["board"]);
    gui.post("write", &json!({"game": game, "format": "doc"})).text(400);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let gui = Gui::start(&[]);
    let line = results_line(7, "f5", "resign");
    let read =
        upload(&gui, "8", &[("a.txt", b"f5d6\n\nf5a1\n\nc4"), ("games.jsonl", line.trim_end().as_bytes())]).json();
    let games: Vec<_> =
        read["games"].as_array().unwrap().iter().map(|game| json!([game["number"], game["moves"]])).collect();
    assert_eq!(json!(games), json!([[1, "f5 d6"], [3, "c4"], [7, "f5"]]));
    assert_eq!(read["problems"], json!(["a.txt, line 3, game 2: move 2 (a1) is illegal: a1 flips nothing"]));

    let cut = br#"{"size": "8", "files": [{"name": "a", "length": 9}]}"#;
    assert_eq!(gui.post_bytes("read", cut).text(400), "the upload is cut short");
    assert!(upload(&gui, "8", &[("many", "f5\n\n".repeat(50_001).as_bytes())]).text(413).contains("50000"));
}

#[test]
fn the_name_of_a_file_is_never_opened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    fs::write(&path, "f5d6").unwrap();
    let (gui, path) = (Gui::start(&[]), path.to_str().unwrap());
    assert_eq!(upload(&gui, "8", &[(path, b""), ("Pasted text", path.as_bytes())]).json()["games"], json!([]));
    gui.post("results", &json!({"folder": folder.path(), "from": 0})).text(400);
    gui.post("results", &json!({"folder": 0, "from": 0})).text(404);
}

#[test]
fn a_transcript_fits_the_board_on_show_or_the_standard_one() {
    let gui = Gui::start(&[]);
    let start = |moves: &str| upload(&gui, "6", &[("text", moves.as_bytes())]).json()["games"][0]["start"].clone();
    assert_eq!(start("c2b2"), Position::start(Size::Six).to_string());
    assert_eq!(start("f5d6"), Position::start(Size::Eight).to_string());
    assert_eq!(start("a1"), Value::Null);
}

#[test]
fn wthor_games_take_their_names_from_files_sent_with_them() {
    let padded = |bytes: &[u8], length| [bytes, &vec![0; length - bytes.len()]].concat();
    let header = padded(&[20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0xe8, 0x07, 8], 16);
    let games = [header, padded(&[0, 0, 1, 0, 0, 0, 40, 40, 56, 64], 68)].concat();
    let players = [vec![0; 16], padded(b"Second", 20), padded(b"First", 20)].concat();
    let events = [vec![0; 16], padded(b"Open", 26)].concat();
    let read = upload(&Gui::start(&[]), "8", &[("WTH.JOU", &players), ("a.wtb", &games), ("WTH.TRN", &events)]).json();
    let game = &read["games"][0];
    assert_eq!(
        json!([game["moves"], game["heading"]["names"], game["heading"]["event"], read["problems"]]),
        json!(["f5 d6", ["First", "Second"], "Open", []])
    );
}

#[test]
fn a_results_folder_is_followed_as_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let gui = Gui::start(&["--watch", folder.path().to_str().unwrap()]);
    let read = |text: &str, from: usize| {
        fs::write(folder.path().join("games.jsonl"), text).unwrap();
        gui.post("results", &json!({"folder": 0, "from": from})).json()
    };
    let empty = json!({"games": [], "problems": [], "next": 0, "anew": false, "more": false});
    assert_eq!(gui.post("results", &json!({"folder": 0, "from": 0})).json(), empty);

    let (first, second) = (results_line(1, "d3c3b3b2f5a3a1c1e3", "crash"), results_line(2, "f5", "time"));
    let batch = read(&format!("{first}{}", &second[..20]), 0);
    assert_eq!(batch["next"], first.len());
    let game = &batch["games"][0];
    assert_eq!(game["result"], json!({"sign": -1, "discs": [0, 64], "ending": "forfeit", "reason": "why"}));
    assert_eq!(
        game["plies"][9],
        json!({"ms": 5.0, "score": 1.5, "depth": 3}),
        "the note skips the opening and the pass"
    );

    let batch = read(&format!("{first}{second}nonsense\n{}", results_line(3, "a1", "normal")), first.len());
    assert_eq!(json!([batch["games"][0]["number"], batch["games"][1], batch["anew"]]), json!([2, null, false]));
    assert!(batch["problems"][0].as_str().unwrap().starts_with("a line is not a game"));
    assert_eq!(batch["problems"][1], "game 3: move 1 (a1) is illegal: a1 flips nothing");

    let batch = read(&second.repeat(2001), first.len());
    assert_eq!(json!([batch["next"], batch["anew"], batch["more"]]), json!([2000 * second.len(), true, true]));
}
