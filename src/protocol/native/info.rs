//! The `info` line: keywords with a value each, the flag `exact`, and `pv` last. Reading one never fails, since
//! progress is no reason to stop a game: what is unknown or garbled is left out.

use std::fmt;
use std::time::Duration;

use crate::protocol::words::{Parsed, decimal, word, write_list, write_pair};
use crate::rules::{Certainty, Move, Score, parse_moves};

/// The progress of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Plies searched.
    pub depth: Option<u32>,
    /// The rank of this line, from one.
    pub multi_pv: Option<usize>,
    /// For the side to move.
    pub score: Option<Score>,
    /// What the score rests on.
    pub certainty: Certainty,
    /// Nodes visited.
    pub nodes: Option<u64>,
    /// Nodes a second.
    pub nps: Option<u64>,
    /// Time since the search began.
    pub time: Option<Duration>,
    /// The expected play, passes included.
    pub pv: Vec<Move>,
}

impl Info {
    pub(super) fn parse(mut input: &str) -> Parsed<'_, Self> {
        let mut info = Self::default();
        loop {
            let (after_name, name) = word(input)?;
            let (after_value, value) = word(after_name)?;
            input = after_value;
            match name.to_ascii_lowercase().as_str() {
                "" | "string" => return Ok(("", info)),
                "pv" => return Ok(("", Self { pv: parse_moves(after_name).unwrap_or_default(), ..info })),
                "depth" => info.depth = value.parse().ok(),
                "multipv" => info.multi_pv = value.parse().ok(),
                "score" => info.score = decimal(value).map(Score::from_f64),
                "exact" => (info.certainty, input) = (Certainty::Exact, after_name),
                "confidence" => info.certainty = value.parse().map_or(info.certainty, Certainty::Probable),
                "basis" if value == "book" => info.certainty = Certainty::Book,
                "basis" if value == "outcome" => info.certainty = Certainty::Outcome,
                "nodes" => info.nodes = value.parse().ok(),
                "nps" => info.nps = value.parse().ok(),
                "time" => info.time = value.parse().ok().map(Duration::from_millis),
                // One word at a time, so that an unknown flag cannot swallow a known keyword.
                _ => input = after_name,
            }
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_pair(f, "depth", self.depth)?;
        write_pair(f, "multipv", self.multi_pv)?;
        write_pair(f, "score", self.score)?;
        match self.certainty {
            Certainty::Estimate => {}
            Certainty::Book => f.write_str(" basis book")?,
            Certainty::Probable(percent) => write!(f, " confidence {percent}")?,
            Certainty::Outcome => f.write_str(" basis outcome")?,
            Certainty::Exact => f.write_str(" exact")?,
        }
        write_pair(f, "nodes", self.nodes)?;
        write_pair(f, "nps", self.nps)?;
        write_pair(f, "time", self.time.map(|time| time.as_millis()))?;
        write_list(f, " pv", &self.pv)
    }
}
