//! GTP, spoken to the real program in the styles of the real controllers.

#[path = "support/engine_process.rs"]
mod engine_process;

use engine_process::{BEFORE_PASS, DRAW, Engine, WIPE_OUT, run};
use outflank::protocol::gtp::{Columns, ResponseReader};
use outflank::rules::{Color, Game, Move, Size};

struct Gtp(Engine);

impl Gtp {
    fn start(flags: &[&str]) -> Self {
        Self(Engine::start(&[&["gtp"], flags].concat()))
    }

    fn quick() -> Self {
        Self::start(&["--strategy", "minimax"])
    }

    fn ask(&mut self, command: &str) -> Result<String, String> {
        self.0.send(command);
        let mut reader = ResponseReader::default();
        std::iter::from_fn(|| self.0.next()).find_map(|line| reader.push(&line)).unwrap().result
    }

    #[track_caller]
    fn ok(&mut self, command: &str) -> String {
        self.ask(command).expect(command)
    }

    #[track_caller]
    fn fails(&mut self, command: &str, cause: &str) {
        let before = self.ok("showboard");
        let message = self.ask(command).expect_err(command);
        assert!(message.starts_with(cause), "{command}: {message}");
        assert_eq!(self.ok("showboard"), before);
    }

    fn play_through(&mut self, transcript: &str) {
        self.ok("clear_board");
        for (position, played) in Game::from_transcript(Size::Eight, transcript).unwrap().turns() {
            self.ok(&format!("play {} {played}", position.turn()));
        }
    }
}

#[test]
fn framing_keeps_ids_and_drops_comments() {
    let input = b"1 protocol_version\r\n\n# caf\xe9\n\t22\tNAME # who?\n3 fly\n4\nclear_board\n5 quit\nname\n";
    let expected = "=1 2\n\n=22 Outflank\n\n?3 unknown command\n\n?4 unknown command\n\n= \n\n=5 \n";
    assert_eq!(run(&["gtp"], input).join("\n"), expected);
}

#[test]
fn a_greeting_in_one_write_is_always_answered() {
    for _ in 0..200 {
        let lines = run(&["gtp"], "protocol_version\nname\nversion\nlist_commands\n");
        assert_eq!(lines.iter().filter(|line| line.starts_with("= ")).count(), 4);
    }
}

#[test]
fn every_listed_command_is_known() {
    let mut gtp = Gtp::quick();
    let listed = gtp.ok("list_commands");
    assert!(listed.lines().any(|name| name == "list_games"), "Quarry mirrors the rows without it");
    for name in listed.lines().filter(|&name| name != "quit") {
        assert_eq!(gtp.ok(&format!("known_command {name}")), "true");
        assert_ne!(gtp.ask(name), Err("unknown command".to_owned()));
    }
    assert_eq!(gtp.ok("known_command fly"), "false");
    assert_eq!(gtp.ok("list_games"), "Othello");
    assert_eq!(gtp.ok("set_game reversi"), "");
}

#[test]
fn a_failed_command_changes_nothing() {
    let mut gtp = Gtp::quick();
    gtp.fails("undo", "cannot undo");
    gtp.ok("play B F5");
    gtp.fails("play black d3", "illegal move: White is to move");
    gtp.fails("genmove black", "illegal move: White is to move");
    gtp.fails("play white a1", "illegal move: a1 flips nothing");
    gtp.fails("play white pass", "illegal move: White has a move");
    gtp.fails("play green d6", "syntax error");
    gtp.fails("time_left white nan 0", "syntax error");
    gtp.fails(&"x".repeat(70_000), "syntax error: the line is longer");
    gtp.fails("boardsize 19", "unacceptable size");
    gtp.fails("set_game Go", "unsupported game");
    gtp.fails("final_score", "cannot score");
    gtp.fails("loadsgf no such file.sgf", "cannot load file");
}

#[test]
fn a_pass_may_be_played_asked_for_or_left_out() {
    let mut gtp = Gtp::start(&[]);
    gtp.ok("time_settings 0 0.02 1");
    for pass in [None, Some(("play B PASS", "")), Some(("genmove b", "pass"))] {
        gtp.play_through(BEFORE_PASS);
        let before = gtp.ok("showboard");
        gtp.fails("play black e3", "illegal move");
        assert_eq!(gtp.ok("gogui-rules_legal_moves"), "pass");
        if let Some((command, answer)) = pass {
            assert_eq!(gtp.ok(command), answer);
            assert_eq!(gtp.ok("gogui-rules_side_to_move"), "white");
        }
        assert!(["e3", "f6"].contains(&gtp.ok("genmove white").as_str()));
        for _ in 0..=pass.iter().count() {
            gtp.ok("undo");
        }
        assert_eq!(gtp.ok("showboard"), before, "one undo for each move that the controller knows of");
    }
}

#[test]
fn a_finished_game_takes_passes_and_is_scored_officially() {
    let mut gtp = Gtp::quick();
    gtp.ok("komi 6.5");
    for (game, score, words) in [(WIPE_OUT, "B+64", "Black wins 64-0"), (DRAW, "0", "a draw, 32-32")] {
        gtp.play_through(game);
        assert_eq!(gtp.ok("genmove w"), "pass");
        gtp.ok("play B PASS");
        gtp.fails("play w a1", "illegal move: the game is over");
        assert_eq!(gtp.ok("gogui-rules_legal_moves"), "");
        assert!(gtp.ok("gogui-rules_final_result").contains(words));
        gtp.ok("undo");
        gtp.ok("undo");
        assert_eq!(gtp.ok("final_score"), score);
        gtp.ok("undo");
        assert_eq!(gtp.ok("gogui-rules_final_result"), "The game is not over.");
    }
}

#[test]
fn gogui_gets_the_board_from_the_bottom_row_up() {
    let mut gtp = Gtp::start(&["--size", "6"]);
    gtp.ok("play b e4");
    assert_eq!(gtp.ok("gogui-rules_board_size"), "6");
    assert_eq!(gtp.ok("gogui-rules_board"), "......\n......\n..XXX.\n..OX..\n......\n......");
    assert_eq!(gtp.ok("gogui-rules_legal_moves"), "E3 C5 E5");
}

#[test]
fn whole_games_on_every_size_use_the_controllers_column_letters() {
    let greetings = [("set_game Othello", Columns::Othello), ("name", Columns::Othello), ("komi 0", Columns::Go)];
    for (size, (greeting, columns)) in Size::ALL.into_iter().flat_map(|size| greetings.map(|greeting| (size, greeting)))
    {
        let mut players = [Gtp::start(&["--strategy", "random"]), Gtp::start(&["--strategy", "random"])];
        for command in [greeting, &format!("boardsize {size}"), "clear_board"] {
            players.iter_mut().for_each(|player| drop(player.ok(command)));
        }
        let mut game = Game::from_transcript(size, "").unwrap();
        while !game.position().is_over() {
            let turn = game.position().turn();
            let vertex = players[turn as usize].ok(&format!("genmove {turn}"));
            game.play(columns.read(&vertex).unwrap()).unwrap();
            players[!turn as usize].ok(&format!("play {turn} {vertex}"));
        }
        let margin = game.position().final_margin(Color::Black);
        let expected = if margin == 0 { "0".to_owned() } else { format!("B{margin:+}").replace("B-", "W+") };
        assert_eq!(players.map(|mut player| player.ok("final_score")), [expected.clone(), expected]);
    }
}

#[test]
fn every_clock_ends_a_search_and_reg_genmove_does_not_play() {
    let mut gtp = Gtp::start(&["--no-book"]);
    let start = gtp.ok("showboard");
    for clock in ["time_settings 0 0 0", "time_settings 1 0 0", "time_settings 0 1 20", "time_left b 0 0"] {
        gtp.ok(clock);
        let chosen: Move = gtp.ok("reg_genmove b").parse().unwrap();
        assert!(Game::default().play(chosen).is_ok());
        assert_eq!(gtp.ok("showboard"), start);
    }
}

#[test]
fn loadsgf_sets_up_a_game_or_a_part_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.sgf");
    std::fs::write(&path, "(;GM[2]FF[4]SZ[8];B[fe];W[df];B[cc])").unwrap();
    let mut gtp = Gtp::quick();
    for (number, moves) in [("", "f5d6c3"), ("3", "f5d6"), ("1", ""), ("99", "f5d6c3")] {
        gtp.play_through(moves);
        let expected = gtp.ok("showboard");
        gtp.play_through("e6");
        gtp.ok(&format!("loadsgf {} {number}", path.display()));
        assert_eq!(gtp.ok("showboard"), expected);
    }
    (0..3).for_each(|_| drop(gtp.ok("undo")));
    gtp.fails("undo", "cannot undo");
}
