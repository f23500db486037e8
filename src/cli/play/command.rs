//! What a person may type at the prompt.

use std::path::PathBuf;
use std::str::FromStr;

use crate::rules::Move;

pub const HELP: &str = "\
Type a move as its column and row, such as f5; the marked squares are legal. Or type:
  hint       the engine's choice of move
  undo       take back your last move
  save FILE  save the game; the extension gives the format (.ggf, .sgf, .pgn, .txt)
  load FILE  go on from the game or position in a file
  board      draw the board again
  quit       leave the game";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    Hint,
    Undo,
    Save(PathBuf),
    Load(PathBuf),
    Board,
    Help,
    Quit,
}

impl FromStr for Command {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // Terminals put quotes round the name of a file that is dropped on them.
        let path = rest.trim().trim_matches(['"', '\'']);
        Ok(match (word.to_ascii_lowercase().as_str(), path) {
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("board", "") => Self::Board,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            (verb @ ("save" | "load"), "") => anyhow::bail!("name a file, as in: {verb} game.ggf"),
            ("save", _) => Self::Save(path.into()),
            ("load", _) => Self::Load(path.into()),
            // A blank may stand between the column and the row.
            _ => Self::Play(line.split_whitespace().collect::<String>().parse().or_else(|_| line.parse())?),
        })
    }
}
