//! GTP, for Quarry, GoGui and match runners. Commands are answered one at a time, in order.
//!
//! Controllers disagree about passes, so both styles work: a side with no move may be skipped, or may pass. A pass
//! by a side with no move is accepted even out of turn and after the end of the game, where it changes nothing.

mod gogui;
mod timer;

use std::io::{self, BufReader, Read, Write};
use std::time::{Duration, Instant};

use thiserror::Error;

use super::diagram::Diagram;
use super::{NAME, VERSION, casual_limits};
use crate::clock::{GameClock, Limits};
use crate::protocol::gtp::{Columns, Command, Response, split_id};
use crate::protocol::{LineError, Lines, SyntaxError};
use crate::record::{ReadError, Reader};
use crate::rules::{Color, IllegalMove, Move, Position, Size};
use crate::session::{Go, Refusal, Session};

/// Answers the commands in `input`.
pub fn serve(session: Session, input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut engine = Gtp { session, clock: GameClock::default(), history: Vec::new(), columns: None };
    for line in Lines::new(BufReader::new(input)) {
        log::debug!("received {line:?}");
        let (id, command) = match line {
            // A comment in another encoding does no harm, and anywhere else the replacement character is refused.
            Ok(line) | Err(LineError::NotUtf8(line)) => match split_id(&line) {
                Some((id, text)) => (id, Command::parse(&text, engine.columns()).map_err(Failure::from)),
                None => continue,
            },
            Err(cause) => (None, Err(Failure::Line(cause))),
        };
        let quits = matches!(command, Ok(Command::Quit));
        let result = command.and_then(|command| engine.execute(command)).map_err(|cause| cause.to_string());
        writeln!(output, "{}", Response { id, result })?;
        output.flush()?;
        if quits {
            break;
        }
    }
    Ok(())
}

/// Why a command fails. Each message starts with the words that the specification gives it.
#[derive(Debug, Error)]
enum Failure {
    #[error("unknown command")]
    Unknown,
    #[error("syntax error: {0}")]
    Syntax(SyntaxError),
    #[error("syntax error: {0}")]
    Line(LineError),
    #[error("unsupported game: the only one is Othello, or Reversi")]
    Game,
    #[error("unacceptable size: use 6, 8 or 10")]
    Size,
    #[error("illegal move: {0}")]
    Illegal(#[from] IllegalMove),
    #[error("illegal move: {0} is to move")]
    OutOfTurn(Color),
    #[error("cannot undo")]
    Undo,
    #[error("cannot score: the game is not over")]
    Score,
    #[error("cannot load file: {0}")]
    Load(#[from] ReadError),
    #[error(transparent)]
    Refusal(#[from] Refusal),
}

impl From<SyntaxError> for Failure {
    fn from(cause: SyntaxError) -> Self {
        if matches!(cause, SyntaxError::Unknown(_)) { Self::Unknown } else { Self::Syntax(cause) }
    }
}

struct Gtp {
    session: Session,
    /// It gains a turn with each entry of `history`.
    clock: GameClock,
    /// For each move that the controller knows of, the moves it added to the game: two with a skipped pass, none for
    /// a pass that changed nothing. `undo` takes back as many.
    history: Vec<u8>,
    /// The controller's column letters, once it has shown which game it was made for.
    columns: Option<Columns>,
}

impl Gtp {
    fn columns(&self) -> Columns {
        self.columns.unwrap_or_default()
    }

    fn execute(&mut self, command: Command) -> Result<String, Failure> {
        self.columns = match command {
            Command::SetGame(_) => Some(Columns::Othello),
            Command::Komi(_) | Command::RulesGameId | Command::RulesBoardSize | Command::RulesLegalMoves => {
                self.columns.or(Some(Columns::Go))
            }
            _ => self.columns,
        };
        let position = *self.session.position();
        Ok(match command {
            Command::ProtocolVersion => "2".to_owned(),
            Command::Name => NAME.to_owned(),
            Command::Version => VERSION.to_owned(),
            Command::KnownCommand(name) => Command::names().any(|known| known.eq_ignore_ascii_case(&name)).to_string(),
            Command::ListCommands => Command::names().collect::<Vec<_>>().join("\n"),
            Command::ListGames | Command::RulesGameId => "Othello".to_owned(),
            Command::GenMove(color) => {
                let started = Instant::now();
                let chosen = self.choose(color)?;
                self.play(color, chosen, Some(started.elapsed() + self.session.options().move_overhead))?;
                self.columns().write(chosen)
            }
            Command::RegGenMove(color) => self.columns().write(self.choose(color)?),
            Command::FinalScore => final_score(&position)?,
            Command::ShowBoard => format!("\n{}", Diagram(&position)),
            Command::RulesBoardSize => position.size().to_string(),
            Command::RulesBoard => gogui::board(&position),
            Command::RulesSideToMove => position.turn().to_string().to_ascii_lowercase(),
            Command::RulesLegalMoves => gogui::legal_moves(&position, self.columns()),
            Command::RulesFinalResult => gogui::final_result(&position),
            silent => self.apply(silent).map(|()| String::new())?,
        })
    }

    /// Carries out a command whose response has no text.
    fn apply(&mut self, command: Command) -> Result<(), Failure> {
        match command {
            Command::SetGame(name) if !["othello", "reversi"].contains(&name.to_ascii_lowercase().as_str()) => {
                return Err(Failure::Game);
            }
            Command::BoardSize(side) => self.new_game(Size::from_side(side).ok_or(Failure::Size)?),
            Command::ClearBoard => self.new_game(self.session.position().size()),
            Command::Play(color, played) => self.play(color, played, None)?,
            Command::Undo => {
                let moves = self.history.pop().ok_or(Failure::Undo)?;
                (0..moves).try_for_each(|_| self.session.undo().map(drop))?;
                self.clock.undo();
            }
            Command::TimeSettings { main, period, stones } => {
                self.clock = timer::time_settings(main, period, stones);
                // GTP has no `isready`, and this is the last word before a clock runs.
                self.session.ready();
            }
            Command::TimeLeft { color, time, stones } => timer::time_left(&mut self.clock, color, time, stones),
            Command::LoadSgf { path, before } => self.load(&path, before)?,
            _ => {}
        }
        Ok(())
    }

    fn new_game(&mut self, size: Size) {
        self.session.new_game(size);
        self.history.clear();
        self.clock = GameClock::new(self.clock.controls());
    }

    /// Move numbers count discs placed, as Othello players count them.
    fn load(&mut self, path: &str, before: Option<usize>) -> Result<(), Failure> {
        let mut game = Reader::from_path(path).first()?.game;
        let kept = before.map_or(usize::MAX, |number| number.saturating_sub(1));
        while (game.start().empties() - game.position().empties()) as usize > kept {
            game.undo();
        }
        self.history = vec![1; game.moves().len()];
        self.session.set_game(game);
        Ok(())
    }

    /// The position with `color` to move, or `None` if all that it can do is pass.
    fn turn_of(&self, color: Color) -> Result<Option<Position>, Failure> {
        let position = self.session.position();
        let own = position.with_turn(color);
        if !own.can_place() {
            Ok(None)
        } else if position.turn() == color || position.must_pass() {
            Ok(Some(own))
        } else {
            Err(Failure::OutOfTurn(position.turn()))
        }
    }

    fn play(&mut self, color: Color, played: Move, time: Option<Duration>) -> Result<(), Failure> {
        let position = *self.session.position();
        let length = self.session.game().moves().len();
        let is_idle_pass = self.turn_of(color)?.is_none() && played == Move::Pass;
        if !is_idle_pass || (position.must_pass() && position.turn() == color) {
            // Checked for this colour first: the game would give the square to the other side after a forced pass.
            position.with_turn(color).play(played)?;
            self.session.play(&[played])?;
        }
        self.history.push((self.session.game().moves().len() - length) as u8);
        self.clock.charge(color, played, time);
        Ok(())
    }

    fn choose(&mut self, color: Color) -> Result<Move, Failure> {
        let Some(position) = self.turn_of(color)? else { return Ok(Move::Pass) };
        let limits = Some(self.clock.limits(color)).filter(Limits::is_timed);
        let limits = limits.unwrap_or_else(|| casual_limits(self.session.options().strategy));
        let report = self.session.think(Go { position: Some(position), ..Go::play(limits) })?;
        Ok(report.best_move().unwrap_or(Move::Pass))
    }
}

fn final_score(position: &Position) -> Result<String, Failure> {
    match position.final_margin(Color::Black) {
        _ if !position.is_over() => Err(Failure::Score),
        0 => Ok("0".to_owned()),
        margin @ 1.. => Ok(format!("B+{margin}")),
        margin => Ok(format!("W+{}", -margin)),
    }
}
