//! The checks of each protocol, and how they are made.
//!
//! Every check starts the engine anew, so that one failure cannot cause the next. A check is required only if the
//! referee relies on it in an ordinary match.

use std::fmt;
use std::time::Duration;

use outflank::program::printable;
use outflank::rules::{Color, Game, Position, Size};

use crate::arbiter::{Answer, Arbiter};
use crate::fault::Fault;
use crate::player::{self, Failure, Player};
use crate::process::Launcher;
use crate::settings::{Control, Protocol};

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
    ("gives its name", false, Step::Reply("hello", "id name")),
    ("answers isready during a search", false, Step::Reply("go infinite\nisready", "readyok")),
    ("answers stop with a move", false, Step::Reply("go infinite\nstop", "bestmove")),
    (
        "passes when it must",
        false,
        Step::Reply("setboard startpos moves d3c3b3b2f5a3a1c1\ngo depth 1", "bestmove pass"),
    ),
    (
        "knows a finished game",
        false,
        Step::Reply("setboard startpos moves e6f4e3f6g5d6e7f5c5\ngo depth 1", "bestmove none"),
    ),
    ("refuses an illegal move", false, Step::Reply("setboard startpos moves a1", "error")),
    ("refuses an unknown command", false, Step::Reply("frobnicate", "error")),
    ("ponders", false, Step::Reply("setboard startpos moves f5\ngo ponder movetime 50\nponderhit", "bestmove")),
];
const GTP: [Check; 5] = [
    ("speaks version 2", false, Step::Reply("protocol_version", "= 2")),
    ("refuses an unknown command", true, Step::Reply("frobnicate", "?")),
    ("refuses an illegal move", false, Step::Reply("play black a1", "?")),
    ("takes a clock", false, Step::Reply("time_settings 60 0 0", "=")),
    ("lists Othello among its games, as Quarry needs", false, Step::Reply("list_games", "= Othello")),
];
const NBOARD: [Check; 2] = [
    ("answers ping", true, Step::Reply("ping 77", "pong 77")),
    ("ignores an unknown command", false, Step::Reply("frobnicate\nping 78", "pong 78")),
];

/// How one check went. It prints as whole lines.
pub struct Outcome {
    pub name: &'static str,
    required: bool,
    pub failure: Option<Failure>,
}

impl Outcome {
    pub const fn is_fatal(&self) -> bool {
        self.required && self.failure.is_some()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name;
        let Some(Failure { fault, last_lines }) = &self.failure else { return writeln!(f, "pass  {name}") };
        if !self.required {
            return writeln!(f, "no    {name}: it {}", printable(&fault.reason));
        }
        writeln!(f, "FAIL  {name}: it {}{}", printable(&fault.reason), fault.hint())?;
        last_lines.iter().try_for_each(|line| writeln!(f, "      | {}", printable(line)))
    }
}

/// Makes the checks one by one. An engine that does not start gets no others.
pub fn outcomes(launcher: Launcher) -> impl Iterator<Item = Outcome> {
    let checks = match launcher.engine.proto {
        Protocol::Native => [&PLAYING[..], &[SET_UP], &NATIVE, &LASTING].concat(),
        Protocol::Gtp => [&PLAYING[..], &GTP, &LASTING].concat(),
        Protocol::Nboard => [&PLAYING[..], &[SET_UP], &NBOARD, &LASTING].concat(),
        Protocol::Stdin => [&PLAYING[..], &[SET_UP]].concat(),
    };
    checks.into_iter().scan(true, move |starts, (name, required, step)| {
        starts.then(|| {
            let attempt = || player::start(&launcher)?.0.attempt(|player| take(player, &launcher.engine.control, step));
            let failure = attempt().err();
            *starts = failure.is_none() || !matches!(step, Step::Start);
            Outcome { name, required, failure }
        })
    })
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
        Step::Start => {
            let arbiter = Arbiter::new(&start, [control; 2]);
            let turn = arbiter.turn_of(Color::Black);
            player.new_game(&turn).and_then(|()| player.try_out(&turn))
        }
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
            process.expect(expected, |line| begins(line).then_some(Ok(())))
        }
        Step::Exit(line) => {
            let process = player.process().expect("the protocol keeps its engine running");
            match line {
                Some(line) => process.say(line),
                None => process.close_input(),
            }
            process.request(PROMPT)?;
            let _ = process.wait_for::<()>(|_| None);
            process.exit_status().map(drop).ok_or_else(|| Fault::crash("was still running"))
        }
    }
}

/// A game against an opponent that always takes its first legal square.
fn whole_game(player: &mut dyn Player, mut arbiter: Arbiter, side: Color) -> Result<(), Fault> {
    player.new_game(&arbiter.turn_of(side))?;
    while let Some(color) = arbiter.to_move() {
        let turn = arbiter.turn_of(color);
        let first = Answer::bare(turn.game.position().legal_moves()[0], Duration::ZERO);
        arbiter.rule(if color == side { player.think(&turn)? } else { first })?;
    }
    Ok(())
}
