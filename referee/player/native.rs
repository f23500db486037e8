//! A player that speaks the native protocol. Each request carries the whole game, so no state can drift.

use std::fmt::Write;

use outflank::protocol::native::{Command, Go, Reply};
use outflank::rules::{Game, Move, Position};

use super::{Greeting, Player, begins_with, patience};
use crate::arbiter::{Answer, Turn};
use crate::fault::Fault;
use crate::process::Process;
use crate::settings::Engine;

pub struct Native<'a> {
    process: Process,
    engine: &'a Engine,
    /// The reply that the engine expects to its last move.
    expected: Option<Move>,
    /// The position that it is pondering on.
    pondering: Option<Position>,
    board: BoardLine,
}

/// The last `setboard` line. The next one usually only adds a move or two, and printing the whole game anew would
/// cost more than the rest of the exchange.
#[derive(Default)]
struct BoardLine {
    start: Position,
    moves: Vec<Move>,
    text: String,
}

impl BoardLine {
    fn update(&mut self, game: &Game) -> &str {
        let goes_on = !self.moves.is_empty() && self.start == *game.start();
        if let Some(added) = game.moves().strip_prefix(&self.moves[..]).filter(|_| goes_on) {
            added.iter().try_for_each(|played| write!(self.text, " {played}")).expect("a string takes any text");
        } else {
            self.start = *game.start();
            let start = Some(self.start).filter(|start| *start != Position::start(start.size()));
            self.text = Command::SetBoard { start, moves: game.moves().to_vec() }.to_string();
        }
        game.moves().clone_into(&mut self.moves);
        &self.text
    }
}

impl<'a> Native<'a> {
    pub fn new(process: Process, engine: &'a Engine) -> Self {
        Self { process, engine, expected: None, pondering: None, board: BoardLine::default() }
    }

    fn synchronise(&mut self) -> Result<(), Fault> {
        self.process.say(Command::IsReady);
        self.exchange("readyok", |reply| reply == Reply::ReadyOk)
    }

    /// Sends what has been said, off the clock, and reads replies until one `is_last`, which is `awaited`.
    fn exchange(&mut self, awaited: &str, mut is_last: impl FnMut(Reply) -> bool) -> Result<(), Fault> {
        self.process.request(patience(self.engine))?;
        self.process.expect(awaited, |line| match line.parse().ok()? {
            Reply::Error(cause) => Some(Err(Fault::refusal(&cause))),
            reply => is_last(reply).then_some(Ok(())),
        })
    }

    fn say_go(&mut self, game: &Game, turn: &Turn, ponder: bool) {
        self.process.say(self.board.update(game));
        let limits = turn.limits;
        // An engine without a clock is not told of its opponent's, which it might take for a limit.
        let mut clocks = [limits.clock, limits.clock.and(turn.opponent_clock)];
        clocks.rotate_left(game.position().turn() as usize);
        self.process.say(Go {
            time: clocks.map(|clock| Some(clock?.remaining)),
            increment: clocks.map(|clock| Some(clock?.increment).filter(|increment| !increment.is_zero())),
            move_time: limits.move_time,
            depth: limits.depth,
            nodes: limits.nodes,
            ponder,
            ..Go::default()
        });
    }
}

impl Player for Native<'_> {
    fn greet(&mut self) -> Result<Greeting, Fault> {
        let mut greeting = Greeting::default();
        self.process.say(Command::Hello);
        self.exchange("hellook", |reply| {
            match &reply {
                Reply::Id { key, value } if key.eq_ignore_ascii_case("name") => greeting.name(value),
                Reply::Option { name, domain } => greeting.declare(name.clone(), domain),
                _ => {}
            }
            reply == Reply::HelloOk
        })?;
        Ok(greeting)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        for (name, value) in options.iter().cloned() {
            self.process.say(Command::SetOption { name, value });
        }
        if options.is_empty() { Ok(()) } else { self.synchronise() }
    }

    fn new_game(&mut self, turn: &Turn) -> Result<(), Fault> {
        self.process.say(Command::NewGame(turn.game.start().size()));
        self.synchronise()
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Fault> {
        let pondered = self.pondering.take();
        let stale = pondered.is_some_and(|position| position != *turn.game.position());
        if stale {
            self.process.say(Command::Stop);
        } else if pondered.is_some() {
            self.process.say(Command::PonderHit);
        } else {
            self.say_go(turn.game, turn, false);
        }
        self.process.request(turn.allowed)?;
        // Stopping a wrong guess is on the engine's clock, and the next search waits until it has stopped.
        if stale {
            self.process.wait_for(|line| begins_with(line, "bestmove").then_some(Ok(())))?;
            self.say_go(turn.game, turn, false);
            self.process.send()?;
        }
        let (mut score, mut depth, mut nodes) = (None, None, None);
        let (played, expected) = self.process.wait_for(|line| match line.parse() {
            Ok(Reply::Info(info)) if info.multi_pv.is_none_or(|rank| rank == 1) => {
                (score, depth, nodes) = (info.score.or(score), info.depth.or(depth), info.nodes.or(nodes));
                None
            }
            Ok(Reply::BestMove { best: Some(best), ponder }) => Some(Ok((best, ponder))),
            Ok(Reply::Error(cause)) => Some(Err(Fault::refusal(&cause))),
            _ => begins_with(line, "bestmove").then(|| Err(Fault::not_a_move(line))),
        })?;
        self.expected = expected;
        Ok(Answer { played, spent: self.process.spent(), score, depth, nodes })
    }

    fn ponder(&mut self, turn: &Turn) -> Result<(), Fault> {
        let Some(expected) = self.expected.take().filter(|_| self.engine.ponder) else { return Ok(()) };
        let mut game = turn.game.clone();
        if game.play(expected).is_err() || !game.position().can_place() {
            return Ok(());
        }
        self.say_go(&game, turn, true);
        self.pondering = Some(*game.position());
        self.process.send()
    }

    fn rest(&mut self) -> Result<(), Fault> {
        if self.pondering.take().is_none() {
            return Ok(());
        }
        self.process.say(Command::Stop);
        self.exchange("bestmove", |reply| matches!(reply, Reply::BestMove { .. }))
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }
}
