//! An engine for testing the referee. It speaks all four protocols, answers at once with an arbitrary legal move
//! that depends only on the position and the seed, and misbehaves on request.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, Write};
use std::process::{Command, exit};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use outflank::protocol::{coursework, gtp, native, nboard};
use outflank::record::Record;
use outflank::rules::{Color, Game, Move, Position, Score, Size, parse_moves};

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Native,
    Gtp,
    Nboard,
    Stdin,
}

/// What to do instead of moving.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Fault {
    /// Complain on standard error and exit
    Exit,
    /// Exit, leaving a child that holds the output open
    Orphan,
    /// Neither answer nor read
    Silence,
    /// Print lines for ever
    Flood,
    /// Print one line for ever
    EndlessLine,
    /// Play on an occupied square
    Illegal,
    /// Pass with a move available
    Pass,
    /// Answer with a word that is no move
    Garbage,
    /// Resign, in GTP
    Resign,
    /// Move after all, but first fill standard error and print stray lines that are not UTF-8
    Noise,
    /// Fill 200 MiB, and then neither answer nor read
    Greed,
}

#[derive(Parser)]
struct Mock {
    #[arg(long, default_value = "native")]
    proto: Protocol,
    /// What it calls itself
    #[arg(long, default_value = "mock")]
    id: String,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Change the seed with each move, so that a repeated opening gives a new game
    #[arg(long)]
    vary: bool,
    /// Milliseconds to spend on each move
    #[arg(long, default_value_t = 0)]
    delay: u64,
    #[arg(long)]
    fault: Option<Fault>,
    /// Moves that this process makes properly before its fault
    #[arg(long, default_value_t = 0)]
    after: u32,
    /// Declare the options Alpha and Beta, and play the better the nearer they are to 60 and 30
    #[arg(long)]
    tunable: bool,
    #[arg(skip = [35, 55])]
    alpha_beta: [i64; 2],
    /// Whether NBoard's `set depth` has come. NTest does not move before.
    #[arg(skip)]
    has_depth: bool,
    #[arg(skip)]
    game: Game,
    /// The `setboard` line that led to the game.
    #[arg(skip)]
    board_line: String,
    /// Whether a search waits for `stop` or `ponderhit`.
    #[arg(skip)]
    waiting: bool,
}

const FOR_EVER: Duration = Duration::from_secs(120);

const TUNABLE: &str = "option name Hash type spin default 1 min 1 max 64
option name Alpha type spin default 35 min 0 max 100
option name Beta type spin default 55 min 0 max 100
option name Style type combo default calm var calm var very wild
option name Book type check default false
";

/// The move that takes a corner, or else leaves the fewest replies.
fn good_move(position: &Position) -> Option<Move> {
    let is_edge = |line: u8| line == 0 || line + 1 == position.size().side();
    let best = position.legal_squares().min_by_key(|&square| {
        let replies = position.play(Move::Place(square)).map_or(0, |next| next.legal_squares().count());
        (!(is_edge(square.column()) && is_edge(square.row())), replies)
    });
    best.map(Move::Place)
}

impl Mock {
    fn pick(&self, position: &Position) -> Option<Move> {
        let mut hasher = DefaultHasher::new();
        (self.seed, position).hash(&mut hasher);
        let [alpha, beta] = self.alpha_beta;
        let lapses = (alpha - 60).pow(2) + (beta - 30).pow(2);
        if self.tunable && (hasher.finish() >> 32) % 2500 >= lapses as u64 {
            return good_move(position).or(position.must_pass().then_some(Move::Pass));
        }
        let moves = position.legal_moves();
        moves.get((hasher.finish() as usize).checked_rem(moves.len())?).copied()
    }

    /// A move, or a word to put in its place.
    fn choose(&mut self) -> Result<Result<Option<Move>, &'static str>> {
        if self.delay > 0 {
            sleep(Duration::from_millis(self.delay));
        }
        self.seed += u64::from(self.vary);
        let fault = self.fault.filter(|_| self.after == 0);
        self.after = self.after.saturating_sub(1);
        match fault {
            None => {}
            Some(Fault::Exit) => {
                eprintln!("mock: giving up");
                exit(3)
            }
            Some(Fault::Orphan) => {
                Command::new("sleep").arg(FOR_EVER.as_secs().to_string()).spawn()?;
                exit(3)
            }
            Some(Fault::Greed) => {
                let _hoard = std::hint::black_box(vec![1_u8; 200 << 20]);
                sleep(FOR_EVER);
            }
            Some(Fault::Silence) => sleep(FOR_EVER),
            Some(fault @ (Fault::Flood | Fault::EndlessLine)) => {
                let text = format!("{}{}", "x".repeat(4000), if fault == Fault::Flood { "\n" } else { "" });
                loop {
                    io::stdout().write_all(text.as_bytes())?;
                }
            }
            Some(Fault::Illegal) => return Ok(Ok(Some("d4".parse()?))),
            Some(Fault::Pass) => return Ok(Ok(Some(Move::Pass))),
            Some(Fault::Garbage) => return Ok(Err("banana")),
            Some(Fault::Resign) => return Ok(Err("resign")),
            Some(Fault::Noise) => {
                io::stderr().write_all(&[b'e'; 70_000])?;
                io::stdout().write_all(b"debug \xff\xfe\r\n\r\n")?;
            }
        }
        Ok(Ok(self.pick(self.game.position())))
    }

    fn best_move(&mut self) -> Result<String> {
        Ok(match self.choose()? {
            Ok(best) => {
                let next = best.and_then(|best| self.game.position().play(best).ok());
                let reply = native::Reply::BestMove { best, ponder: next.and_then(|next| self.pick(&next)) };
                format!("info depth 3 score 1.5 nodes 77\n{reply}\n")
            }
            Err(word) => format!("bestmove {word}\n"),
        })
    }

    fn native(&mut self, line: &str) -> Result<String> {
        use native::Command::*;
        // Replaying the whole game for each move would hide the referee's own cost from a benchmark.
        if let Some(added) = line.strip_prefix(&self.board_line).filter(|_| self.board_line.contains("moves")) {
            self.game.play_all(&parse_moves(added)?)?;
            line.clone_into(&mut self.board_line);
            return Ok(String::new());
        }
        match line.parse()? {
            Hello => return Ok(format!("id name {}\n{}hellook\n", self.id, if self.tunable { TUNABLE } else { "" })),
            IsReady => return Ok("readyok\n".into()),
            SetOption { name, value } if self.tunable => {
                if let Some(index) = ["Alpha", "Beta"].iter().position(|known| *known == name) {
                    self.alpha_beta[index] = value.parse()?;
                }
            }
            SetOption { name, .. } => anyhow::ensure!(name == "Hash", "no option {name}"),
            NewGame(size) => (self.game, self.board_line) = (Game::new(Position::start(size)), String::new()),
            SetBoard { start, moves } => {
                self.game = Game::new(start.unwrap_or(Position::start(self.game.start().size())));
                self.game.play_all(&moves)?;
                line.clone_into(&mut self.board_line);
            }
            Go(go) if go.infinite || go.ponder => self.waiting = true,
            Go(_) => return self.best_move(),
            Stop | PonderHit if std::mem::take(&mut self.waiting) => return self.best_move(),
            _ => {}
        }
        Ok(String::new())
    }

    fn gtp(&mut self, line: &str) -> Result<String> {
        use gtp::Command::*;
        let mut text = String::new();
        match line.parse()? {
            ProtocolVersion => text = "2".into(),
            Name => text.clone_from(&self.id),
            Version => text = "1".into(),
            ListCommands => text = "final_score".into(),
            FinalScore => {
                let margin = self.game.position().final_margin(Color::Black);
                text = format!("{}+{}", if margin < 0 { 'W' } else { 'B' }, margin.abs());
            }
            BoardSize(side) => self.game = Game::new(Position::start(side.to_string().parse::<Size>()?)),
            ClearBoard => self.game = Game::new(*self.game.start()),
            Komi(_) | TimeSettings { .. } | TimeLeft { .. } | Play(_, Move::Pass) => {}
            Play(_, played) => self.game.play(played)?,
            GenMove(color) if !self.game.position().with_turn(color).can_place() => text = "PASS".into(),
            GenMove(color) => {
                if color != self.game.position().turn() {
                    self.game.play(Move::Pass)?;
                }
                let choice = self.choose()?.map(|played| played.unwrap_or(Move::Pass));
                let _ = choice.map(|played| self.game.play(played));
                text = choice.map_or_else(String::from, |played| played.to_string().to_uppercase());
            }
            _ => anyhow::bail!("unknown command"),
        }
        Ok(format!("= {text}\n\n"))
    }

    fn nboard(&mut self, line: &str) -> Result<String> {
        use nboard::Command::*;
        match line.parse()? {
            SetGame(ggf) => self.game = ggf.parse::<Record>()?.game,
            Move(played) => self.game.play(played.played)?,
            Ping(number) => return Ok(format!("pong {number}\n")),
            SetDepth(_) => self.has_depth = true,
            Go if self.has_depth => {
                let Ok(Some(played)) = self.choose()? else { return Ok("=== banana\n".into()) };
                let reply = nboard::Played { played, score: Some(Score::from_f64(1.5)), time: None };
                return Ok(format!("search {played} 1.5 0 3\n=== {reply}\n"));
            }
            _ => {}
        }
        Ok(String::new())
    }

    /// The answer has no line break, as students' often have not.
    fn coursework(&mut self) -> Result<()> {
        self.game = Game::new(coursework::Question::read(io::stdin())?.0);
        match self.choose()? {
            Ok(played) => {
                print!(
                    "{}",
                    coursework::Answer { square: played.and_then(Move::square), nodes: 1, depth: 3, minimax: 2 }
                );
            }
            Err(word) => print!("{word}"),
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut mock = Mock::parse();
    if matches!(mock.proto, Protocol::Stdin) {
        return mock.coursework();
    }
    for line in io::stdin().lock().lines() {
        let reply = match (mock.proto, line?.as_str()) {
            (Protocol::Gtp, "quit") => return Ok(io::stdout().write_all(b"= \n\n")?),
            (_, "quit") => break,
            (Protocol::Gtp, line) => mock.gtp(line).unwrap_or_else(|cause| format!("? {cause}\n\n")),
            (Protocol::Nboard, line) => mock.nboard(line).unwrap_or_default(),
            (_, line) => mock.native(line).unwrap_or_else(|cause| format!("error {cause}\n")),
        };
        io::stdout().write_all(reply.as_bytes())?;
    }
    Ok(())
}
