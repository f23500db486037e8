//! Games that the browser board's server reads, writes and follows in a results folder.
#![cfg(feature = "gui")]

#[path = "support/gui_client.rs"]
mod client;

use std::fs;

use client::{Gui, Reply};
use outflank::record::Record;
use outflank::rules::Size;
use serde_json::json;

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
    let text = "(;GM[2]SZ[8]PB[Zoë]PW[<b>]TM[300]RE[W+T];B[f5]C[Usual](;W[d6])(;W[f6]))";
    let game = upload(&gui, "8", &[("game", text.as_bytes())]).json()["games"][0].take();
    assert_eq!(json!([game["names"], game["result"]]), json!([["Zoë", "<b>"], "0–1 time"]));
    gui.desk("a", "open", json!({"text": game["text"], "view": "analyse"}));
    let through = |format: &str| {
        let written = gui.desk("a", "write", json!({"extent": "game", "format": format}));
        let read = upload(&gui, "8", &[("game", written["text"].as_str().unwrap().as_bytes())]);
        (read.json()["games"][0].take(), written["leftOut"].as_str().unwrap().to_owned())
    };
    let formats = gui.post("setup", &json!({})).json()["formats"].take();
    assert_eq!(formats[0], json!({"name": "transcript", "extension": "txt"}));
    for format in ["sgf", "pgn"] {
        assert_eq!(through(format), (game.clone(), String::new()), "{format}");
    }
    for format in ["transcript", "ggf"] {
        let (read, left_out) = through(format);
        assert!(read["moves"] == "f5d6" && left_out.starts_with("variations"), "{format}");
    }
    gui.post("write", &json!({"tab": "a", "extent": "game", "format": "doc"})).text(400);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let gui = Gui::start(&[]);
    let line = results_line(7, "f5", "resign");
    let read =
        upload(&gui, "8", &[("a.txt", b"f5d6\n\nf5a1\n\nc4"), ("games.jsonl", line.trim_end().as_bytes())]).json();
    let games: Vec<_> =
        read["games"].as_array().unwrap().iter().map(|game| json!([game["number"], game["moves"]])).collect();
    assert_eq!(json!(games), json!([[1, "f5d6"], [3, "c4"], [7, "f5"]]));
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
fn a_stored_file_that_is_newer_or_damaged_is_named_and_left_alone() {
    let gui = Gui::start(&[]);
    let path = |name: &str| gui.data.path().join("board").join(name);
    let files = [("1.game", "outflank board game 2\n"), ("2.game", "outflank board game 1\n{"), ("settings", "mine")];
    files.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
    for game in [1, 2] {
        let shown = gui.desk(&game.to_string(), "act", json!({"game": game, "do": "select", "square": "f5"}));
        assert!(shown["game"] != game && shown["trouble"].is_null(), "{shown}");
    }
    let shown = gui.desk("1", "act", json!({"do": "choose", "settings": {"engineOn": false}}));
    assert!(shown["trouble"].as_str().unwrap().contains("settings"));
    let recent = gui.post("recent", &json!({})).json();
    assert_eq!(["games", "problems"].map(|list| recent[list].as_array().unwrap().len()), [2, 2]);
    assert!(files.iter().all(|(name, text)| fs::read_to_string(path(name)).unwrap() == *text));
    gui.post("recall", &json!({"tab": "1", "id": "../settings"})).text(400);
}

#[test]
fn a_game_that_cannot_be_kept_stays_on_the_board() {
    let gui = Gui::start(&[]);
    let folder = gui.data.path().join("board");
    fs::remove_dir(&folder).and_then(|()| fs::write(&folder, "in the way")).unwrap();
    assert!(gui.desk("a", "act", json!({"do": "select", "square": "f5"}))["trouble"].is_string());
    assert!(gui.post("new", &json!({"tab": "a"})).text(500).starts_with("the game stays on the board"));
    fs::remove_file(&folder).unwrap();
    assert_eq!(gui.desk("a", "new", json!({}))["moves"], json!([]));
    assert_eq!(gui.post("recent", &json!({})).json()["games"][0]["moves"], "f5");
}

#[test]
fn a_transcript_fits_the_board_on_show_or_the_standard_one() {
    let gui = Gui::start(&[]);
    let squares = |moves: &str| {
        let text = upload(&gui, "6", &[("text", moves.as_bytes())]).json()["games"][0]["text"].clone();
        text.as_str().map(|text| text.parse::<Record>().unwrap().game.start().size())
    };
    assert_eq!(["c2b2", "f5d6", "a1"].map(squares), [Some(Size::Six), Some(Size::Eight), None]);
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
        json!([game["moves"], game["names"], game["event"], read["problems"]]),
        json!(["f5d6", ["First", "Second"], "Open", []])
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
    let shown = gui.desk("a", "open", json!({"text": game["text"], "view": "games"}));
    assert_eq!(json!([shown["notice"], shown["comment"]]), json!(["Game over. White wins by forfeit.", "why"]));
    let entry = &shown["moves"][9];
    let note = json!([entry["ms"], entry["score"], entry["depth"]]);
    assert_eq!(note, json!([5.0, 1.5, 3]), "the note skips the opening and the pass");

    let batch = read(&format!("{first}{second}nonsense\n{}", results_line(3, "a1", "normal")), first.len());
    assert_eq!(json!([batch["games"][0]["number"], batch["games"][1], batch["anew"]]), json!([2, null, false]));
    assert!(batch["problems"][0].as_str().unwrap().starts_with("a line is not a game"));
    assert_eq!(batch["problems"][1], "game 3: move 1 (a1) is illegal: a1 flips nothing");

    let batch = read(&second.repeat(2001), first.len());
    assert_eq!(json!([batch["next"], batch["anew"], batch["more"]]), json!([2000 * second.len(), true, true]));
}
