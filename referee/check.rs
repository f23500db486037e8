//! The `check` command: takes one engine through its protocol and lists what passes and what fails.
//!
//! Every check starts the engine anew, so that one failure cannot cause the next. A check is required if the
//! referee relies on it in an ordinary match, or if the native protocol's specification demands it.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use outflank::program::printable;
use outflank::rules::{Color, Game, Move, Position, Size};

use crate::arbiter::{Answer, Arbiter};
use crate::fault::Fault;
use crate::player::{self, Failure, Player};
use crate::process::{Launcher, Supervisor};

use crate::settings::{Control, Engine, Protocol, sets_a_limit};
use crate::tournament::INTERRUPTED;

/// Take an engine through its protocol and list what passes and what fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank-referee check cmd=outflank
  outflank-referee check 'cmd=gtp-rhino -l 2' proto=gtp")]
pub struct Args {
    /// The words of --engine [default limits: tc=5+0.1 depth=4]
    #[arg(value_name = "KEY=VALUE", required = true)]
    words: Vec<String>,
    /// Append all traffic with the engine to a file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<std::path::PathBuf>,
}

/// How long an engine may take to answer a line that needs no thought.
const PROMPT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
enum Step {
    Start,
    /// One move after these moves, on a board of this size.
    Move(Size, &'static str),
    /// One move on this board.
    SetUp(&'static str),
    /// A whole game with each colour, in one process.
    Games,
    /// These lines must bring a line that begins so, in any letter case.
    Reply(&'static str, &'static str),
    /// The engine must exit after this line, or at the end of its input.
    Exit(Option<&'static str>),
}

/// What is checked, whether it is required, and how.
type Check = (&'static str, bool, Step);

const PLAYING: [Check; 5] = [
    ("starts", true, Step::Start),
    ("plays Black's first move", true, Step::Move(Size::Eight, "")),
    ("plays White after an opening", true, Step::Move(Size::Eight, "f5d6c3d3c4")),
    ("moves after its opponent's forced pass", true, Step::Move(Size::Eight, "d3c3b3b2f5a3a1c1")),
    ("plays a whole game with each colour within its limits", true, Step::Games),
];
const SET_UP: Check = (
    "plays from a set-up board",
    false,
    Step::SetUp("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"),
);
const LASTING: [Check; 4] = [
    ("plays on 6x6", false, Step::Move(Size::Six, "c2")),
    ("plays on 10x10", false, Step::Move(Size::Ten, "e4")),
    ("exits on quit", true, Step::Exit(Some("quit"))),
    ("exits at the end of its input", false, Step::Exit(None)),
];
const NATIVE: [Check; 8] = [
    ("gives its name", true, Step::Reply("hello", "id name")),
    ("answers isready during a search", true, Step::Reply("go infinite\nisready", "readyok")),
    ("answers stop with a move", true, Step::Reply("go infinite\nstop", "bestmove")),
    ("passes when it must", true, Step::Reply("setboard startpos moves d3c3b3b2f5a3a1c1\ngo depth 1", "bestmove pass")),
    (
        "knows a finished game",
        true,
        Step::Reply("setboard startpos moves e6f4e3f6g5d6e7f5c5\ngo depth 1", "bestmove none"),
    ),
    ("refuses an illegal move", true, Step::Reply("setboard startpos moves a1", "error")),
    ("refuses an unknown command", true, Step::Reply("frobnicate", "error")),
    ("ponders", false, Step::Reply("setboard startpos moves f5\ngo ponder movetime 50\nponderhit", "bestmove")),
];
const GTP: [Check; 5] = [
    ("speaks version 2", true, Step::Reply("protocol_version", "= 2")),
    ("refuses an unknown command", true, Step::Reply("frobnicate", "?")),
    ("refuses an illegal move", false, Step::Reply("play black a1", "?")),
    ("takes a clock", false, Step::Reply("time_settings 60 0 0", "=")),
    ("lists Othello among its games, as Quarry needs", false, Step::Reply("list_games", "= Othello")),
];
const NBOARD: [Check; 2] = [
    ("answers ping", true, Step::Reply("ping 77", "pong 77")),
    ("ignores an unknown command", true, Step::Reply("frobnicate\nping 78", "pong 78")),
];

pub fn run(args: &Args) -> Result<ExitCode> {
    let defaults = if sets_a_limit(&args.words) { Vec::new() } else { vec!["tc=5+0.1".into(), "depth=4".into()] };
    let engine = Engine::from_words(&args.words, &defaults)?;
    let supervisor = Supervisor::install(args.log.as_deref())?;
    let launcher = Launcher { engine: &engine, supervisor: &supervisor, label: engine.program_name() };
    let checks = match engine.proto {
        Protocol::Native => [&PLAYING[..], &[SET_UP], &NATIVE, &LASTING].concat(),
        Protocol::Gtp => [&PLAYING[..], &GTP, &LASTING].concat(),
        Protocol::Nboard => [&PLAYING[..], &[SET_UP], &NBOARD, &LASTING].concat(),
        Protocol::Stdin => [&PLAYING[..], &[SET_UP]].concat(),
    };
    let mut out = io::stdout().lock();
    let (mut passed, mut failed, mut absent) = (0, 0, 0);
    for (name, required, step) in checks {
        let outcome = attempt(&launcher, step);
        if supervisor.is_halted() {
            return Ok(INTERRUPTED.into());
        }
        let Err(Failure { fault, last_lines }) = outcome else {
            passed += 1;
            writeln!(out, "pass  {name}")?;
            continue;
        };
        *(if required { &mut failed } else { &mut absent }) += 1;
        writeln!(out, "{}  {name}: it {}", if required { "FAIL" } else { "no  " }, printable(&fault.reason))?;
        if required {
            last_lines.iter().try_for_each(|line| writeln!(out, "      | {}", printable(line)))?;
        }
        if matches!(step, Step::Start) {
            break;
        }
    }
    supervisor.check_log()?;
    writeln!(out, "\n{passed} passed, {failed} failed, {absent} optional not supported")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn attempt(launcher: &Launcher, step: Step) -> Result<(), Failure> {
    let mut player = player::start(launcher)?;
    let outcome = take(&mut *player, &launcher.engine.control, step);
    outcome.map_err(|fault| Failure { fault, last_lines: player.last_words() })
}

fn take(player: &mut dyn Player, control: &Control, step: Step) -> Result<(), Fault> {
    let start = Game::new(Position::default());
    let mut one_move = |game: Game| {
        let mut arbiter = Arbiter::new(&game, [control; 2]);
        let color = arbiter.to_move().expect("the game is not over");
        player.new_game(&arbiter.turn_of(color))?;
        arbiter.rule(player.think(&arbiter.turn_of(color))?)
    };
    match step {
        Step::Start => player.try_out(&Arbiter::new(&start, [control; 2]).turn_of(Color::Black)),
        Step::Move(size, moves) => one_move(Game::from_transcript(size, moves).expect("the moves are legal")),
        Step::SetUp(board) => one_move(Game::new(board.parse().expect("the board is valid"))),
        Step::Games => {
            Color::ALL.into_iter().try_for_each(|side| whole_game(player, Arbiter::new(&start, [control; 2]), side))
        }
        Step::Reply(lines, expected) => {
            let process = player.process().expect("the protocol keeps its engine running");
            process.say(lines);
            process.request(PROMPT)?;
            let begins = |line: &str| line.to_ascii_lowercase().starts_with(&expected.to_ascii_lowercase());
            let replied = process.wait_for(|line| begins(line).then_some(Ok(())));
            replied.map_err(|fault| Fault { reason: format!("{fault} when {expected:?} was due"), ..fault })
        }
        Step::Exit(line) => {
            let process = player.process().expect("the protocol keeps its engine running");
            match line {
                Some(line) => process.say(line),
                None => process.close_input(),
            }
            process.request(PROMPT)?;
            let _ = process.wait_for::<()>(|_| None);
            process.exit_status().map(drop).ok_or_else(|| Fault::time("was still running"))
        }
    }
}

/// A game against an opponent that always takes its first legal square.
fn whole_game(player: &mut dyn Player, mut arbiter: Arbiter, side: Color) -> Result<(), Fault> {
    player.new_game(&arbiter.turn_of(side))?;
    while let Some(color) = arbiter.to_move() {
        let turn = arbiter.turn_of(color);
        let played: Move = turn.game.position().legal_moves()[0];
        let first = Answer { played, spent: Duration::ZERO, score: None, depth: None };
        arbiter.rule(if color == side { player.think(&turn)? } else { first })?;
    }
    Ok(())
}
