//! The GTP commands. They print in the one style that every known engine takes: lower case, colours in full and
//! times in whole seconds, rounded down.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::combinator::peek;

use super::Columns;
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, decimal, field, message, seconds, text, unknown};
use crate::rules::{Color, Move};

/// One command, without its id.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `protocol_version`
    ProtocolVersion,
    /// `name`
    Name,
    /// `version`
    Version,
    /// `known_command NAME`
    KnownCommand(String),
    /// `list_commands`
    ListCommands,
    /// `quit`
    Quit,
    /// `list_games`, Quarry's extension.
    ListGames,
    /// `set_game NAME`, Quarry's extension.
    SetGame(String),
    /// `boardsize N`
    BoardSize(usize),
    /// `clear_board`
    ClearBoard,
    /// `komi N`
    Komi(f64),
    /// `play COLOR MOVE`
    Play(Color, Move),
    /// `genmove COLOR`: choose a move and play it.
    GenMove(Color),
    /// `reg_genmove COLOR`: choose a move only.
    RegGenMove(Color),
    /// `undo`
    Undo,
    /// `time_settings MAIN PERIOD STONES`
    TimeSettings {
        /// Time before overtime starts.
        main: Duration,
        /// The length of each overtime period.
        period: Duration,
        /// Moves to make in each period.
        stones: u32,
    },
    /// `time_left COLOR TIME STONES`
    TimeLeft {
        /// Whose clock.
        color: Color,
        /// Main time, or what is left of the period.
        time: Duration,
        /// Moves to make in this period; zero in main time.
        stones: u32,
    },
    /// `final_score`
    FinalScore,
    /// `showboard`
    ShowBoard,
    /// `loadsgf FILE [N]`
    LoadSgf {
        /// The file.
        path: String,
        /// The move, from one, before which to stop.
        before: Option<usize>,
    },
    /// `gogui-rules_game_id`
    RulesGameId,
    /// `gogui-rules_board_size`
    RulesBoardSize,
    /// `gogui-rules_board`
    RulesBoard,
    /// `gogui-rules_side_to_move`
    RulesSideToMove,
    /// `gogui-rules_legal_moves`
    RulesLegalMoves,
    /// `gogui-rules_final_result`
    RulesFinalResult,
}

/// The commands without arguments.
const PLAIN: [(&str, Command); 16] = [
    ("protocol_version", Command::ProtocolVersion),
    ("name", Command::Name),
    ("version", Command::Version),
    ("list_commands", Command::ListCommands),
    ("quit", Command::Quit),
    ("list_games", Command::ListGames),
    ("clear_board", Command::ClearBoard),
    ("undo", Command::Undo),
    ("final_score", Command::FinalScore),
    ("showboard", Command::ShowBoard),
    ("gogui-rules_game_id", Command::RulesGameId),
    ("gogui-rules_board_size", Command::RulesBoardSize),
    ("gogui-rules_board", Command::RulesBoard),
    ("gogui-rules_side_to_move", Command::RulesSideToMove),
    ("gogui-rules_legal_moves", Command::RulesLegalMoves),
    ("gogui-rules_final_result", Command::RulesFinalResult),
];

type Arguments = fn(&str, Columns) -> Parsed<'_, Command>;

/// The other commands, each with the parser of its arguments.
const WITH_ARGUMENTS: [(&str, Arguments); 10] = [
    ("known_command", |input, _| argument("a command").map(Command::KnownCommand).parse(input)),
    ("set_game", |input, _| text.map(Command::SetGame).parse(input)),
    ("boardsize", |input, _| argument("a board size").map(Command::BoardSize).parse(input)),
    ("komi", |input, _| field("a number", decimal).map(Command::Komi).parse(input)),
    ("play", |input, columns| {
        let vertex = field("a move", |word| columns.read(word));
        (color, vertex).map(|(color, played)| Command::Play(color, played)).parse(input)
    }),
    ("genmove", |input, _| color.map(Command::GenMove).parse(input)),
    ("reg_genmove", |input, _| color.map(Command::RegGenMove).parse(input)),
    ("time_settings", |input, _| {
        (time, time, stones).map(|(main, period, stones)| Command::TimeSettings { main, period, stones }).parse(input)
    }),
    ("time_left", |input, _| {
        (color, time, stones).map(|(color, time, stones)| Command::TimeLeft { color, time, stones }).parse(input)
    }),
    ("loadsgf", |input, _| load_sgf(input)),
];

impl Command {
    /// The name of every command.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PLAIN.map(|(name, _)| name).into_iter().chain(WITH_ARGUMENTS.map(|(name, _)| name))
    }

    /// Reads a command whose moves use these column letters.
    pub fn parse(line: &str, columns: Columns) -> Result<Self, SyntaxError> {
        message(line, |name, input| {
            if let Some((_, command)) = PLAIN.iter().find(|(known, _)| *known == name) {
                return Ok((input, command.clone()));
            }
            match WITH_ARGUMENTS.iter().find(|(known, _)| *known == name) {
                Some((_, arguments)) => arguments(input, columns),
                None => unknown(name),
            }
        })
    }
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        Self::parse(line, Columns::Othello)
    }
}

/// GTP has no quoting, so the file's name is everything before a closing number.
fn load_sgf(input: &str) -> Parsed<'_, Command> {
    let (_, (_, all)) = (peek(field("a file name", Some)), text).parse(input)?;
    let numbered = all.rsplit_once(char::is_whitespace).and_then(|(path, last)| Some((path, last.parse().ok()?)));
    let (path, before) = numbered.map_or((all.as_str(), None), |(path, number)| (path.trim_end(), Some(number)));
    Ok(("", Command::LoadSgf { path: path.to_owned(), before }))
}

fn color(input: &str) -> Parsed<'_, Color> {
    field("black or white", |word| match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Color::Black),
        "w" | "white" => Some(Color::White),
        _ => None,
    })(input)
}

fn time(input: &str) -> Parsed<'_, Duration> {
    field("a time in seconds", seconds)(input)
}

fn stones(input: &str) -> Parsed<'_, u32> {
    argument("a number of stones")(input)
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |color: &Color| color.to_string().to_ascii_lowercase();
        match self {
            Self::KnownCommand(name) => write!(f, "known_command {name}"),
            Self::SetGame(name) => write!(f, "set_game {name}"),
            Self::BoardSize(side) => write!(f, "boardsize {side}"),
            Self::Komi(komi) => write!(f, "komi {komi}"),
            Self::Play(color, played) => write!(f, "play {} {played}", side(color)),
            Self::GenMove(color) => write!(f, "genmove {}", side(color)),
            Self::RegGenMove(color) => write!(f, "reg_genmove {}", side(color)),
            Self::TimeSettings { main, period, stones } => {
                write!(f, "time_settings {} {} {stones}", main.as_secs(), period.as_secs())
            }
            Self::TimeLeft { color, time, stones } => {
                write!(f, "time_left {} {} {stones}", side(color), time.as_secs())
            }
            Self::LoadSgf { path, before: None } => write!(f, "loadsgf {path}"),
            Self::LoadSgf { path, before: Some(number) } => write!(f, "loadsgf {path} {number}"),
            plain => f.write_str(PLAIN.iter().find(|(_, command)| command == plain).ok_or(fmt::Error)?.0),
        }
    }
}
