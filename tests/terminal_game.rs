//! `outflank play`, with the keyboard and the screen as pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use outflank::record::Record;
use outflank::rules::{Color, Size};
use tempfile::tempdir;

const WIPE_OUT: &str = "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5\n";

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.arg("play").args(args.split(' ')).args(["--threads", "1", "--hash", "1"]).current_dir(folder);
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn screen_of(child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn play_in(folder: &Path, args: &str, typed: &str) -> String {
    let mut child = command(folder, args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    screen_of(child)
}

fn play(args: &str, typed: &str) -> String {
    play_in(tempdir().unwrap().path(), args, typed)
}

fn moves(screen: &str) -> &str {
    screen.lines().last().unwrap().strip_prefix("Moves: ").unwrap_or_default()
}

fn assert_says(screen: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(screen.contains(phrase), "no {phrase:?} in:\n{screen}");
    }
}

#[test]
fn the_board_marks_the_legal_moves_and_the_last_one() {
    let board = "
     a  b  c  d  e  f
  1  .  .  .  .  .  .
  2  .  .  .  .  .  .     X  Black   4  human
  3  .  .  O  X  *  .     O  White   1  human
  4  .  .  X  X (X) .
  5  .  .  *  .  *  .
  6  .  .  .  .  .  .
";
    assert_says(&play("human human --size 6", "E4\r\n"), &[board, "Black plays e4.", "White to move"]);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let folder = tempdir().unwrap();
    let coloured = screen_of(command(folder.path(), "human human").env("CLICOLOR_FORCE", "1").spawn().unwrap());
    assert!(coloured.contains("\x1b[48;5;") && coloured.matches('•').count() == 4);
    assert!(play("human human", "").is_ascii());
}

#[test]
fn a_mistake_is_explained_and_the_same_side_asked_again() {
    let screen =
        play("human human", "a1\nd4\nj9\npass\nfive\n\x1b[2J\n\nundo\nsave\nload -\nhelp\nboard\nf 5\nquit\nd6\n");
    let causes = ["a1 flips nothing; Black can play d3, c4, f5, e6", "d4 is occupied", "j9 is off the board"];
    assert_says(&screen, &causes);
    assert_says(&screen, &["cannot pass", "\"five\" is not a move", "no move to take back", "name a file", "draw the"]);
    assert!(moves(&screen) == "f5" && !screen.contains('\x1b'));
}

#[test]
fn a_pass_is_announced_and_undone_with_the_move_before_it() {
    let start = "human human --load d3c3b3b2f5a3a1";
    let screen = play(start, "c1\ne3\n");
    assert_says(&screen, &["Black has no move and passes.", "White plays e3."]);
    assert_eq!(moves(&play(start, "c1\nundo\n")), "d3c3b3b2f5a3a1");
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let screen = play("human minimax:1", "f5\nundo\nd3\n");
    assert!(moves(&screen).starts_with("d3") && moves(&screen).len() == 4 && screen.contains("Took back f5."));
}

#[test]
fn the_result_is_official_and_the_last_move_can_still_be_taken_back() {
    let screen = play("human human", &format!("{WIPE_OUT}a1\nundo\nc5\n\nundo\n"));
    assert_says(&screen, &["Black wins 64-0", "the game is over"]);
    assert_eq!((screen.matches("Game over").count(), moves(&screen)), (2, WIPE_OUT.replace('\n', "").as_str()));
}

#[test]
fn a_hint_is_the_full_engines_move_and_is_not_played() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("end.obf"), "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXOO-OX-XXXX X;")
        .unwrap();
    let screen = play_in(folder.path(), "human random --level 1 --load end.obf", "hint\n");
    assert!(screen.contains("Hint: a8, the only move.") && !screen.contains("plays"), "{screen}");
    assert_says(&play("human human", "hint\n"), &["discs to Black"]);
}

#[test]
fn computers_play_to_the_end_on_every_size_and_a_seed_repeats_it() {
    let games = ["mcts:20 custom:2 --size 6", "random expectimax:1 --size 8", "custom random --depth 1 --size 10"];
    for (args, size) in games.into_iter().zip(Size::ALL) {
        let folder = tempdir().unwrap();
        let screen = play_in(folder.path(), &format!("{args} --seed 5 --save game.ggf"), "");
        let record: Record = fs::read_to_string(folder.path().join("game.ggf")).unwrap().parse().unwrap();
        let end = record.game.position();
        let [black, white] = Color::ALL.map(|color| end.official_discs(color));
        assert!(end.is_over() && end.size() == size && record.names[0] == args.split(' ').next().unwrap());
        assert_says(&screen, &[&format!("{}-{}", black.max(white), black.min(white))]);
        assert_eq!(screen.contains("Black wins"), black > white);
        assert_eq!(screen, play(&format!("{args} --seed 5"), ""));
    }
}

#[test]
fn a_game_survives_saving_and_loading_in_every_format() {
    let folder = tempdir().unwrap();
    for (name, start) in [("a.ggf", "(;GM"), ("b.SGF", "(;"), ("c.pgn", "["), ("d.txt", "f5d6"), ("my game", "(;GM")] {
        play_in(folder.path(), "human human", &format!("f5\nsave '{name}'\nd6\nsave {name}\n"));
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
        assert_eq!(moves(&play_in(folder.path(), "human human", &format!("d3\nload {name}\nc3\n"))), "f5d6c3");
    }
}

#[test]
fn no_file_and_no_game_is_lost_to_a_slip() {
    let folder = tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "my notes").unwrap();
    let screen = play_in(folder.path(), "human human", "f5\nsave notes.txt\nno\nload notes.txt\nsave no/dir.ggf\n");
    assert_says(&screen, &["Replace it?", "not saved", "cannot write no/dir.ggf"]);
    assert!(!command(folder.path(), "random random --save notes.txt").output().unwrap().status.success());
    assert_eq!((fs::read_to_string(&notes).unwrap().as_str(), moves(&screen)), ("my notes", "f5"));
    play_in(folder.path(), "human human", "f5\nsave notes.txt\nyes\n");
    assert_eq!(fs::read_to_string(&notes).unwrap(), "f5\n");
}

/// A game between people, once `typed` has been obeyed and the program has said `said`.
fn waiting(folder: &Path, args: &str, typed: &str, said: &str) -> Child {
    let mut child = command(folder, &format!("human human {args}")).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(typed.as_bytes()).unwrap();
    let screen = BufReader::new(child.stdout.as_mut().unwrap());
    assert!(screen.lines().any(|line| line.unwrap().contains(said)));
    child
}

/// Each file in the folder, as `name: content`.
fn files_in(folder: &Path) -> Vec<String> {
    let show =
        |file: fs::DirEntry| format!("{}: {}", file.file_name().display(), fs::read_to_string(file.path()).unwrap());
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|file| show(file.unwrap()).trim().to_owned()).collect();
    files.sort();
    files
}

#[cfg(unix)]
#[test]
fn the_game_is_saved_at_any_signal_to_end() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = tempdir().unwrap();
        let mut child = waiting(folder.path(), "--save g.txt", "f5\nd6\n", "plays d6");
        // The screen has gone, as it has at a real hang-up, while the keyboard stays open.
        let _keyboard = (child.stdin.take(), drop(child.stdout.take()));
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        assert_eq!(files_in(folder.path()), ["g.txt: f5d6"]);
    }
}

#[test]
fn the_game_goes_beside_a_file_that_appeared_or_was_changed() {
    for typed in ["f5\nd6\n", "f5\nsave g.txt\nd6\n"] {
        let folder = tempdir().unwrap();
        let child = waiting(folder.path(), "--save g.txt", typed, "plays d6");
        assert!(!command(folder.path(), "random random --save ./g.txt").output().unwrap().status.success());
        fs::write(folder.path().join("g.txt"), "theirs").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("saved to g-2.txt"));
        assert_eq!(files_in(folder.path()), ["g-2.txt: f5d6", "g.txt: theirs"]);
    }
}

#[test]
fn leaving_replaces_a_save_only_with_more_of_the_same_game() {
    let cases: [(_, &[_]); 4] = [
        ("f5\nsave ./g.txt\nd6\n", &["g.txt: f5d6"]),
        ("f5\nd6\nsave g.txt\nundo\nf6\n", &["g-2.txt: f5f6", "g.txt: f5d6"]),
        ("f5\nsave g.txt\nload d3c3\n", &["g-2.txt: d3c3", "g.txt: f5"]),
        ("f5\nsave g.txt\nload d3c3\nsave g.txt\nyes\nc4\n", &["g.txt: d3c3c4"]),
    ];
    for (typed, files) in cases {
        let folder = tempdir().unwrap();
        play_in(folder.path(), "human human --save g.txt", typed);
        assert_eq!(files_in(folder.path()), files, "{typed}");
    }
}

#[test]
fn a_save_says_what_its_format_leaves_out() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes.pgn"), "[Black \"A\"]\n\n1. f5 {mine} d6 (1... f6) *").unwrap();
    let said = |name| {
        let output = command(folder.path(), &format!("human human --load notes.pgn --save {name}")).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(said("g.ggf").contains("leaves out variations and comments"));
    assert_eq!(said("g.pgn"), "");
}

#[test]
fn a_game_saved_by_the_first_release_goes_on_with_its_clocks() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let screen = play_in(&released, "human human --clock 1:40.5+0.25 --load terminal-game.ggf", "");
    assert_says(&screen, &["Black   6     1:41", "White   7     1:39"]);
    assert_eq!(moves(&screen), "d3c3b3b2f5a3a1c1e3");
}

#[test]
fn a_silent_player_loses_on_time() {
    let folder = tempdir().unwrap();
    let mut child = command(folder.path(), "human random --clock 0:00.05+1").spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert_eq!(screen.find(|line| line.starts_with("Game over")).unwrap(), "Game over: White wins on time.");
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_arguments_name_what_is_right() {
    let cases = [
        ("human greedy", "the players are human, random, minimax, expectimax, mcts, custom"),
        ("human custom:11", "from 1 to 10"),
        ("minimax:0 human", "the depth"),
        ("human:2 human", "no strength"),
        ("human human --size 7", "6, 8 or 10"),
        ("human human --clock 0", "SECONDS[+INCREMENT]"),
        ("human human --load missing.ggf", "missing.ggf"),
        ("human human --save no/dir.ggf", "cannot write"),
    ];
    for (args, cause) in cases {
        let output = command(tempdir().unwrap().path(), args).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
