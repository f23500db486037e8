//! Seeded floods of valid, random and mangled lines that race the search, in each dialect. `OUTFLANK_SOAK_LINES`
//! sets how many lines each dialect gets.

#[path = "support/engine_process.rs"]
mod engine_process;

use std::time::Duration;

use engine_process::{BEFORE_PASS, Engine, WIPE_OUT};
use outflank::protocol::{gtp, native, nboard};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Lines between two checks of the engine's answers.
const BURST: usize = 40;
/// Beyond `Hash`, which the lines keep small.
const MEMORY_KIB: u64 = 100 << 10;

const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn bursts() -> usize {
    std::env::var("OUTFLANK_SOAK_LINES").map_or(4_000, |lines| lines.parse().unwrap()) / BURST
}

struct Flood {
    dice: Xoshiro256PlusPlus,
    templates: Vec<String>,
}

impl Flood {
    /// `templates` are separated by `|`. In each, `@` stands for a random square and `%` for a small number.
    fn new(templates: &str) -> Self {
        let templates = templates.split('|').map(|template| template.trim().to_owned()).collect();
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(9), templates }
    }

    fn valid(&mut self) -> Vec<u8> {
        let dice = &mut self.dice;
        let square = format!("{}{}", dice.random_range('b'..='g'), dice.random_range(2..=7));
        let number = dice.random_range(1..=6).to_string();
        self.templates.choose(dice).unwrap().replace('@', &square).replace('%', &number).into_bytes()
    }

    fn line(&mut self) -> Vec<u8> {
        let (mut line, other) = (self.valid(), self.valid());
        let place = self.dice.random_range(0..line.len());
        match self.dice.random_range(0..14) {
            0 => line.truncate(place),
            1 => line[place] = self.dice.random(),
            2 => drop(line.splice(place..place, other)),
            3 => line.extend(
                [" -1", " 99999999999999999999", "18446744073709551615", " é", "\0"]
                    .choose(&mut self.dice)
                    .unwrap()
                    .bytes(),
            ),
            4 => line.fill_with(|| self.dice.random()),
            _ => {}
        }
        line.retain(|&byte| byte != b'\n');
        line
    }

    /// Sends one burst of the lines that `keep` accepts, and gives them back as text.
    fn pour(&mut self, engine: &mut Engine, keep: impl Fn(&str) -> bool) -> Vec<String> {
        let mut sent = Vec::new();
        while sent.len() < BURST {
            let mut line = self.line();
            let text = String::from_utf8_lossy(&line).into_owned();
            if keep(&text) {
                line.push(b'\n');
                engine.write(&line);
                sent.push(text);
                // Now and then the search gets under way before the next line arrives.
                if self.dice.random_ratio(1, 20) {
                    std::thread::sleep(Duration::from_micros(self.dice.random_range(0..1000)));
                }
            }
        }
        sent
    }
}

fn check_memory(dialect: &str, engine: &Engine, burst: usize) {
    if let Some(peak) = engine.peak_kib().filter(|_| (burst + 1).is_multiple_of(bursts().div_ceil(4))) {
        println!("{dialect}: peak memory {peak} KiB after {} lines", (burst + 1) * BURST);
        assert!(peak < MEMORY_KIB);
    }
}

fn native_flood() -> Flood {
    Flood::new(&format!(
        "go depth % | go nodes %00 | go movetime % | go btime %0 wtime %0 binc % | go infinite | go ponder movetime % | go
        | go solve | stop | stop | stop | ponderhit | isready | hello | board | undo | play @ | play @ | play pass | perft %
        | newgame | newgame size 6 | newgame size 10 | setboard startpos moves {BEFORE_PASS} | setboard {ENDGAME}
        | setboard startpos moves {WIPE_OUT} | setoption name Threads value % | setoption name Hash value %
        | setoption name MultiPV value % | setoption name Level value % | setoption name Level value 10
        | setoption name OwnBook value false | setoption name Seed value % | setoption name Strategy value custom
        | setoption name Strategy value custom | setoption name Strategy value mcts
        | setoption name Strategy value random | setoption name Strategy value minimax"
    ))
}

/// Leaves out what would end the engine or truly need much memory or time.
fn is_modest(line: &str) -> bool {
    match line.parse() {
        Ok(native::Command::SetOption { value, .. }) => !value.parse().is_ok_and(|number: u32| number > 10),
        Ok(native::Command::Perft(depth)) => depth < 7,
        other => other != Ok(native::Command::Quit),
    }
}

fn count(lines: &[String], wanted: impl Fn(&str) -> bool) -> usize {
    lines.iter().filter(|line| wanted(line)).count()
}

/// Every well-formed `go` is refused or gets one `bestmove`. The refusal during an open search does not say whether
/// it is for a `go`, so the books balance exactly only in bursts where `go` alone needs the search thread.
fn assert_each_go_is_answered(sent: &[String], replies: &[String]) {
    let gos = count(sent, |line| matches!(line.parse(), Ok(native::Command::Go(_))));
    let answers = count(replies, |line| line.starts_with("bestmove") || line.contains("no time is given"));
    let busy = count(replies, |line| line.starts_with("error a search is running"));
    let others_refused = (answers + busy).checked_sub(gos);
    assert!(
        answers <= gos && others_refused.is_some_and(|others| others <= count(sent, is_rival)),
        "{sent:#?} {replies:#?}"
    );
}

fn is_rival(line: &str) -> bool {
    ["perft", "hash"].iter().any(|word| line.to_ascii_lowercase().contains(word))
}

#[test]
fn every_accepted_go_gets_one_bestmove() {
    let mut flood = native_flood();
    let mut engine = Engine::start(&["--hash", "1"]);
    for burst in 0..bursts() {
        let sent = flood.pour(&mut engine, |line| is_modest(line) && (burst % 4 == 0 || !is_rival(line)));
        engine.send("stop\nend-of-burst");
        assert_each_go_is_answered(&sent, &engine.until("error unknown command \"end-of-burst\""));
        check_memory("native", &engine, burst);
    }
    assert_eq!(engine.close(), [""; 0]);
}

#[test]
fn quit_at_any_moment_leaves_no_go_unanswered() {
    let mut flood = native_flood();
    for _ in 0..bursts().div_ceil(10) {
        let mut engine = Engine::start(&["--hash", "1"]);
        let sent = flood.pour(&mut engine, |line| is_modest(line) && !is_rival(line));
        engine.send("quit");
        assert_each_go_is_answered(&sent, &engine.exit());
    }
}

#[test]
fn every_gtp_command_gets_one_response() {
    let mut flood = Flood::new(
        "play b @ | play w @ | % play B pass | genmove b | genmove w | genmove b | genmove w | reg_genmove b | undo
        | boardsize % | boardsize 8 | boardsize 10 | komi %.5 | final_score | showboard | time_left b 0.0% 0
        | time_left w 0.0% % | time_settings 0.0% 0.00% % | gogui-rules_legal_moves | gogui-rules_board | name # me",
    );
    let mut engine = Engine::start(&["gtp", "--hash", "1", "--level", "2"]);
    for burst in 0..bursts() {
        let sent = flood.pour(&mut engine, |_| true);
        engine.send("4242 name");
        let mut reader = gtp::ResponseReader::default();
        let responses = std::iter::from_fn(|| engine.next()).filter_map(|line| reader.push(&line));
        let answered = responses.take_while(|response| response.id != Some(4242)).count();
        assert_eq!(answered, count(&sent, |line| gtp::split_id(line).is_some()), "{sent:#?}");
        check_memory("gtp", &engine, burst);
    }
    assert_eq!(engine.close(), [""; 0]);
}

#[test]
fn nboard_can_read_every_reply_and_hears_nothing_after_pong() {
    let mut flood = Flood::new(&format!(
        "go | go | hint % | analyze | learn | ping % | move @ | move @/1.5/% | move PA | set depth % | set depth %0
        | set contempt % | nboard 2 | set game (;GM[Othello]TY[8]TI[%:00//2:00]B[F5//%]W[D6/-1/%];)
        | set game (;GM[Othello]TY[8]BO[8 {}];)",
        ENDGAME.replace('X', "*")
    ));
    let mut engine = Engine::start(&["nboard", "--hash", "1", "--threads", "3"]);
    for burst in 0..bursts() {
        flood.pour(&mut engine, |_| true);
        engine.send("ping -4242");
        let replies = engine.until("pong -4242");
        assert_eq!(count(&replies, |line| line.parse::<nboard::Reply>().is_err()), 0, "{replies:#?}");
        assert_eq!(count(&replies, |line| line.starts_with("===")), count(&replies, |line| line == "status Thinking"));
        engine.send("learn");
        assert_eq!(engine.next().unwrap(), "learned");
        check_memory("nboard", &engine, burst);
    }
    assert_eq!(engine.close(), [""; 0]);
}
