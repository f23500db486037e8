//! The arguments of `go`: keywords in any order, each at most once.

use std::fmt;
use std::num::NonZero;
use std::time::Duration;

use nom::Parser;

use crate::clock::{Clock, Limits};
use crate::protocol::SyntaxError;
use crate::protocol::words::{Parsed, argument, excerpt, failure, word, write_pair};
use crate::rules::Color;

/// A request to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// `btime` and `wtime`, indexed by `color as usize`.
    pub time: [Option<Duration>; 2],
    /// `binc` and `winc`.
    pub increment: [Option<Duration>; 2],
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// Plies to look ahead, at least one.
    pub depth: Option<u32>,
    /// Nodes to visit, at least one.
    pub nodes: Option<u64>,
    /// `bestmove` waits for `stop`.
    pub infinite: bool,
    /// `bestmove` waits for `stop` or `ponderhit`, and the clock for `ponderhit`.
    pub ponder: bool,
    /// The search goes on until the score is proven.
    pub solve: bool,
}

impl Go {
    /// The limits that bind the side to move.
    pub fn limits(&self, turn: Color) -> Limits {
        let increment = self.increment[turn as usize].unwrap_or_default();
        let clock = self.time[turn as usize].map(|remaining| Clock { remaining, increment });
        Limits { clock, move_time: self.move_time, depth: self.depth, nodes: self.nodes }
    }

    pub(super) fn parse(mut input: &str) -> Parsed<'_, Self> {
        let mut go = Self::default();
        loop {
            let (rest, name) = word(input)?;
            let repeated;
            (input, repeated) = match name.to_ascii_lowercase().as_str() {
                "" => return Ok((rest, go)),
                "btime" => fill(&mut go.time[0], milliseconds(rest)?),
                "wtime" => fill(&mut go.time[1], milliseconds(rest)?),
                "binc" => fill(&mut go.increment[0], milliseconds(rest)?),
                "winc" => fill(&mut go.increment[1], milliseconds(rest)?),
                "movetime" => fill(&mut go.move_time, milliseconds(rest)?),
                "depth" => fill(&mut go.depth, argument("a depth of 1 or more").map(NonZero::<u32>::get).parse(rest)?),
                "nodes" => fill(&mut go.nodes, argument("1 or more nodes").map(NonZero::<u64>::get).parse(rest)?),
                "infinite" => (rest, std::mem::replace(&mut go.infinite, true)),
                "ponder" => (rest, std::mem::replace(&mut go.ponder, true)),
                "solve" => (rest, std::mem::replace(&mut go.solve, true)),
                _ => return Err(failure(SyntaxError::Expected(KEYWORDS, excerpt(name)))),
            };
            if repeated {
                return Err(failure(SyntaxError::Repeated(name.to_owned())));
            }
        }
    }
}

const KEYWORDS: &str = "btime, wtime, binc, winc, movetime, depth, nodes, infinite, ponder or solve";

/// Stores a parsed value, and tells whether the slot held one already.
fn fill<'a, T>(slot: &mut Option<T>, (rest, value): (&'a str, T)) -> (&'a str, bool) {
    (rest, slot.replace(value).is_some())
}

pub(super) fn milliseconds(input: &str) -> Parsed<'_, Duration> {
    argument("a time in whole milliseconds").map(Duration::from_millis).parse(input)
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        let ([btime, wtime], [binc, winc]) = (self.time, self.increment);
        for (name, time) in
            [("btime", btime), ("wtime", wtime), ("binc", binc), ("winc", winc), ("movetime", self.move_time)]
        {
            write_pair(f, name, time.map(|time| time.as_millis()))?;
        }
        write_pair(f, "depth", self.depth)?;
        write_pair(f, "nodes", self.nodes)?;
        let flags = [(" infinite", self.infinite), (" ponder", self.ponder), (" solve", self.solve)];
        flags.into_iter().filter(|&(_, set)| set).try_for_each(|(name, _)| f.write_str(name))
    }
}
