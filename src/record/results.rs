//! The `games.jsonl` file of a referee's results folder: one JSON object a line, one line a finished game.
//!
//! A line counts once its line break is written. The reader therefore leaves out a last line that has none, so a
//! folder can be read while the referee is writing to it, or after the referee was killed.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Ending, Outcome};
use crate::rules::{BoardError, Color, Game, MovesError, Position, Size, parse_moves};

/// The name of the file in a results folder.
pub const GAMES_FILE: &str = "games.jsonl";

/// The hidden folder in which the referee publishes for spectators.
pub const LIVE_FOLDER: &str = ".live";
/// Its file of the games in progress, which is there only while the referee runs.
pub const LIVE_GAMES: &str = "games.json";
/// How often that file is written even if nothing moves, so that one left by a killed referee shows its age.
pub const LIVE_HEARTBEAT: Duration = Duration::from_secs(1);
/// Its file of the standings.
pub const LIVE_STANDINGS: &str = "standings.json";

/// The longest line that is read, in bytes. The referee's own are far shorter.
const MAX_LINE: u64 = 1 << 20;

/// What is known of one move that an engine chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ply {
    /// Milliseconds charged to the mover.
    pub ms: f64,
    /// The mover's own score in discs, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The depth of its search, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The nodes that it visited, if it said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

/// One finished game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameLine {
    /// Its place in the schedule, from one.
    pub game: u64,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The moves from the start position, opening included, run together, passes left out.
    pub moves: String,
    /// Black's official score. The two scores add up to the board's area, unless both engines were absent.
    pub black_discs: u32,
    /// White's official score.
    pub white_discs: u32,
    /// How it ended. Anything but `Normal` is a forfeit by a side with no discs in the score.
    pub termination: Ending,
    /// The board that the game began from, when that is not the usual start or the scores do not give its size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// How many of the moves were the opening, which no engine chose.
    #[serde(default)]
    pub opening: usize,
    /// One entry for each of the moves after the opening.
    #[serde(default)]
    pub plies: Vec<Ply>,
    /// What the loser of a forfeit did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The last lines that the loser of a forfeit printed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_lines: Vec<String>,
}

/// Why a line does not describe a game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum ReplayError {
    /// The scores fit no board.
    #[error("the two scores must add up to 36, 64 or 100")]
    Discs,
    /// The start is not a position.
    #[error(transparent)]
    Start(#[from] BoardError),
    /// The moves cannot be played.
    #[error(transparent)]
    Moves(#[from] MovesError),
}

impl GameLine {
    /// A side's name.
    pub fn name(&self, color: Color) -> &str {
        [&self.black, &self.white][color as usize]
    }

    /// A side's official discs.
    pub const fn discs(&self, color: Color) -> u32 {
        [self.black_discs, self.white_discs][color as usize]
    }

    /// A side's official discs minus its opponent's.
    pub fn margin(&self, color: Color) -> i64 {
        i64::from(self.discs(color)) - i64::from(self.discs(!color))
    }

    /// Whether both sides forfeited.
    pub const fn is_void(&self) -> bool {
        self.black_discs == 0 && self.white_discs == 0
    }

    /// A side's points, in halves.
    pub fn half_points(&self, color: Color) -> usize {
        if self.is_void() { 0 } else { (self.margin(color).signum() + 1) as usize }
    }

    /// The result as records state it. They have none in which both sides lose.
    pub fn outcome(&self) -> Option<Outcome> {
        (!self.is_void()).then(|| Outcome::from_margin(self.margin(Color::Black) as i32, self.termination))
    }

    /// The game itself, with its passes written out.
    pub fn replay(&self) -> Result<Game, ReplayError> {
        let area = self.black_discs.saturating_add(self.white_discs);
        let size = Size::ALL.into_iter().find(|size| size.area() == area);
        let size = size.or(self.is_void().then(Size::default)).ok_or(ReplayError::Discs)?;
        let mut game = Game::new(self.start.as_deref().map_or(Ok(Position::start(size)), str::parse)?);
        game.play_all(&parse_moves(&self.moves).map_err(MovesError::from)?)?;
        Ok(game)
    }
}

/// Why a results file cannot be read.
#[derive(Debug, Error)]
pub enum ResultsError {
    /// The file itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A complete line is not a game.
    #[error("line {line} is not a game: {cause}")]
    Line {
        /// Its number, from one.
        line: u64,
        /// What is wrong with it.
        cause: serde_json::Error,
    },
    /// A line is too long to be a game.
    #[error("line {0} is longer than {MAX_LINE} bytes")]
    TooLong(u64),
}

/// Reads games one at a time, in the order in which they ended.
#[derive(Debug)]
pub struct GameLines<R> {
    input: R,
    buffer: Vec<u8>,
    line: u64,
    consumed: u64,
}

impl<R: BufRead> GameLines<R> {
    /// A reader of `input` from where it stands.
    pub const fn new(input: R) -> Self {
        Self { input, buffer: Vec::new(), line: 0, consumed: 0 }
    }

    /// The bytes of the complete lines read so far: the place from which to read on once the file has grown.
    pub const fn consumed(&self) -> u64 {
        self.consumed
    }

    fn read(&mut self) -> Result<Option<GameLine>, ResultsError> {
        loop {
            self.buffer.clear();
            self.line += 1;
            let length = self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.buffer)? as u64;
            if self.buffer.last() != Some(&b'\n') {
                return if length == MAX_LINE { Err(ResultsError::TooLong(self.line)) } else { Ok(None) };
            }
            self.consumed += length;
            let text = self.buffer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.buffer).trim_ascii();
            if !text.is_empty() {
                return serde_json::from_slice(text)
                    .map(Some)
                    .map_err(|cause| ResultsError::Line { line: self.line, cause });
            }
        }
    }
}

impl<R: BufRead> Iterator for GameLines<R> {
    type Item = Result<GameLine, ResultsError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIPE_OUT: &str = r#"{"game": 1, "black": "a", "white": "b", "moves": "e6f4e3f6g5d6e7f5c5", "black_discs": 64, "white_discs": 0, "termination": "normal"}"#;

    #[test]
    fn a_line_counts_only_once_it_is_complete() {
        let whole = format!("{WIPE_OUT}\r\n\n");
        for cut in 0..=WIPE_OUT.len() {
            let text = format!("{whole}{}", &WIPE_OUT[..cut]);
            let mut lines = GameLines::new(text.as_bytes());
            assert_eq!(lines.by_ref().map(Result::unwrap).count(), 1);
            assert_eq!(lines.consumed(), whole.len() as u64);
        }
    }

    #[test]
    fn a_damaged_line_is_named() {
        let text = format!("{WIPE_OUT}\n{{\"game\": 2\n");
        let error = GameLines::new(text.as_bytes()).find_map(Result::err).unwrap();
        assert!(error.to_string().starts_with("line 2 is not a game"), "{error}");
        let endless = io::BufReader::new(io::repeat(b'x'));
        assert!(matches!(GameLines::new(endless).next(), Some(Err(ResultsError::TooLong(1)))));
    }

    #[test]
    fn the_scores_give_the_size_of_the_board() {
        let mut line: GameLine = serde_json::from_str(WIPE_OUT).unwrap();
        assert!(line.replay().unwrap().position().is_over());
        assert_eq!((line.margin(Color::White), line.name(Color::White)), (-64, "b"));
        (line.moves, line.black_discs) = ("c2".into(), 36);
        assert_eq!(line.replay().unwrap().start().size(), Size::Six);
        line.black_discs = 5;
        assert_eq!(line.replay(), Err(ReplayError::Discs));
    }
}
