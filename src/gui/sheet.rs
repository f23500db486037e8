//! Games and moves as the page holds them. A board or a move travels as its usual text.

use std::cmp::Ordering;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::http::Failure;
use crate::clock::Clock;
use crate::record::results::{GameLine, ReplayError};
use crate::record::{Ending, Note, Outcome, Record};
use crate::rules::{Color, Game, Move, Position, Score, Size, parse_moves};

/// Reads a JSON string with the type's own parser.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(text: D) -> Result<T, D::Error> {
    String::deserialize(text)?.parse().map_err(de::Error::custom)
}

/// A move and the board that it leads to.
#[derive(Serialize)]
pub struct Step {
    r#move: String,
    board: String,
}

impl Step {
    fn new((before, played): (Position, Move)) -> Self {
        Self { r#move: played.to_string(), board: before.play(played).expect("the move is legal").to_string() }
    }
}

/// Every legal move with its board, so that the page can draw a click without asking; or the result.
#[derive(Serialize)]
pub struct Choices {
    steps: Vec<Step>,
    result: Option<Finish>,
}

impl Choices {
    pub fn new(position: &Position) -> Self {
        Self {
            steps: position.legal_moves().into_iter().map(|played| Step::new((*position, played))).collect(),
            result: Outcome::on_board(position).map(|outcome| Finish::new(outcome, position.size())),
        }
    }
}

/// The games of a file, and why any others in it could not be read.
#[derive(Default, Serialize)]
pub struct Collection {
    pub games: Vec<Sheet>,
    pub problems: Vec<String>,
}

impl Collection {
    pub fn add(&mut self, game: Result<Sheet, String>) {
        match game {
            Ok(sheet) => self.games.push(sheet),
            Err(problem) => self.problems.push(problem),
        }
    }

    pub fn count(&self) -> usize {
        self.games.len() + self.problems.len()
    }
}

/// A [`Record`] in JSON. Times are in milliseconds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    /// Its place in its file or tournament.
    number: u64,
    start: String,
    moves: String,
    /// How many moves were given to the players, passes not counted.
    opening: usize,
    /// One for each move, passes included; the list may stop short.
    plies: Vec<Ply>,
    result: Option<Finish>,
    heading: Heading,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Heading {
    names: [String; 2],
    event: String,
    date: String,
    clocks: [Option<TimeLeft>; 2],
}

/// A [`Clock`] in milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeLeft {
    remaining: u64,
    increment: u64,
}

#[derive(Serialize, Deserialize)]
struct Ply {
    ms: Option<f64>,
    score: Option<f64>,
    depth: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Finish {
    /// 1 if Black won, -1 if White did, 0 for a draw.
    sign: i8,
    discs: Option<[u32; 2]>,
    #[serde(with = "EndingName")]
    ending: Ending,
    /// The referee's account of a forfeit.
    reason: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ending", rename_all = "lowercase")]
enum EndingName {
    Normal,
    Resignation,
    Time,
    Forfeit,
    Illegal,
    Crash,
    Memory,
}

impl From<TimeLeft> for Clock {
    fn from(TimeLeft { remaining, increment }: TimeLeft) -> Self {
        Self { remaining: Duration::from_millis(remaining), increment: Duration::from_millis(increment) }
    }
}

impl From<Clock> for TimeLeft {
    fn from(clock: Clock) -> Self {
        Self { remaining: clock.remaining.as_millis() as u64, increment: clock.increment.as_millis() as u64 }
    }
}

impl Ply {
    fn new(Note { score, time, depth }: Note) -> Self {
        Self { ms: time.map(|time| time.as_secs_f64() * 1e3), score: score.map(Score::discs), depth }
    }

    fn note(&self) -> Note {
        let time = self.ms.and_then(|ms| Duration::try_from_secs_f64(ms / 1e3).ok());
        Note { score: self.score.map(Score::from_f64), time, depth: self.depth }
    }
}

impl Finish {
    fn new(outcome: Outcome, size: Size) -> Self {
        let sign = outcome.winner.map_or(0, |winner| if winner == Color::Black { 1 } else { -1 });
        Self { sign, discs: outcome.discs(size), ending: outcome.ending, reason: None }
    }

    fn outcome(&self) -> Outcome {
        let winner = match self.sign.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Equal => None,
            Ordering::Less => Some(Color::White),
        };
        Outcome { winner, lead: self.discs.map(|[black, white]| black.abs_diff(white)), ending: self.ending }
    }
}

impl Sheet {
    pub fn new(number: u64, Record { game, names, event, date, result, clocks, notes, given, .. }: Record) -> Self {
        Self {
            number,
            start: game.start().to_string(),
            moves: game.moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" "),
            opening: given,
            plies: notes.into_iter().map(Ply::new).collect(),
            result: result.map(|outcome| Finish::new(outcome, game.start().size())),
            heading: Heading { names, event, date, clocks: clocks.map(|clock| clock.map(TimeLeft::from)) },
        }
    }

    /// A game from a referee's results.
    pub fn from_results(line: &GameLine) -> Result<Self, ReplayError> {
        let game = line.replay()?;
        let chosen = line.plies.iter().map(|ply| Ply { ms: Some(ply.ms), score: ply.score, depth: ply.depth }.note());
        let mut placed = std::iter::repeat_n(Note::default(), line.opening).chain(chosen);
        let notes = game.moves().iter().map(|played| played.square().and_then(|_| placed.next()).unwrap_or_default());
        let record = Record {
            names: Color::ALL.map(|color| line.name(color).to_owned()),
            result: line.outcome(),
            notes: notes.collect(),
            given: line.opening,
            ..Record::new(game)
        };
        let sheet = Self::new(line.game, record);
        Ok(Self { result: sheet.result.map(|finish| Finish { reason: line.reason.clone(), ..finish }), ..sheet })
    }

    /// The record, if its board and moves are legal.
    pub fn record(self) -> Result<Record, Failure> {
        let mut game = Game::new(self.start.parse()?);
        game.play_all(&parse_moves(&self.moves)?)?;
        let Heading { names, event, date, clocks } = self.heading;
        Ok(Record {
            names,
            event,
            date,
            result: self.result.map(|finish| finish.outcome()),
            clocks: clocks.map(|clock| clock.map(Clock::from)),
            notes: self.plies.iter().map(Ply::note).collect(),
            given: self.opening,
            ..Record::new(game)
        })
    }

    /// Each move with its board, passes written out.
    pub fn steps(self) -> Result<Vec<Step>, Failure> {
        Ok(self.record()?.game.turns().map(Step::new).collect())
    }
}
