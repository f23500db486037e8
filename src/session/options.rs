//! The engine's options. One table gives each its name, range, parser and printer.

use std::fmt;
use std::time::Duration;

use super::Refusal;
use crate::rules::excerpt;
use crate::search::{DEFAULT_HASH_MIB, MAX_THREADS};
use crate::strategy::{Level, StrategyName};

/// The option that names the player's own book. Setting it reads a file, so the session keeps it apart from the table.
pub const BOOK_FILE_OPTION: &str = "BookFile";
/// UCI's way to write an empty text.
pub const NO_FILE: &str = "<empty>";

/// The value of every other option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Search threads.
    pub threads: usize,
    /// Size of the transposition table in MiB.
    pub hash: usize,
    /// How many of the best moves get a score and a line.
    pub multi_pv: usize,
    /// Whether to play from the opening book.
    pub own_book: bool,
    /// Who chooses the moves.
    pub strategy: StrategyName,
    /// How well `custom` plays.
    pub level: Level,
    /// Where the random numbers start; `None` for somewhere new each time.
    pub seed: Option<u64>,
    /// Time that each timed move loses outside the search.
    pub move_overhead: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash: DEFAULT_HASH_MIB,
            multi_pv: 1,
            own_book: true,
            strategy: StrategyName::default(),
            level: Level::default(),
            seed: None,
            move_overhead: Duration::from_millis(10),
        }
    }
}

impl Options {
    /// These options with one changed, if its value is in range.
    pub(super) fn with(mut self, setting: Setting) -> Result<Self, Refusal> {
        match setting {
            Setting::Threads(threads) => self.threads = threads,
            Setting::Hash(mib) => self.hash = mib,
            Setting::MultiPv(lines) => self.multi_pv = lines,
            Setting::OwnBook(used) => self.own_book = used,
            Setting::Strategy(strategy) => self.strategy = strategy,
            Setting::Level(level) => self.level = level,
            Setting::Seed(seed) => self.seed = seed,
            Setting::MoveOverhead(time) => self.move_overhead = time,
        }
        // A typed value meets the same ranges as one that came as text.
        OptionSpec::ALL.iter().try_for_each(|spec| spec.parse(&spec.value(&self)).map(drop))?;
        Ok(self)
    }
}

/// A new value for one field of [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// `Threads`.
    Threads(usize),
    /// `Hash`, in MiB.
    Hash(usize),
    /// `MultiPV`.
    MultiPv(usize),
    /// `OwnBook`.
    OwnBook(bool),
    /// `Strategy`.
    Strategy(StrategyName),
    /// `Level`.
    Level(Level),
    /// `Seed`. Setting it starts the random numbers anew; a new game does not.
    Seed(Option<u64>),
    /// `MoveOverhead`.
    MoveOverhead(Duration),
}

impl Setting {
    /// Reads an option's name and value, in any letter case.
    pub fn parse(name: &str, value: &str) -> Result<Self, Refusal> {
        let spec = OptionSpec::ALL.iter().find(|spec| spec.name.eq_ignore_ascii_case(name.trim()));
        let known = || format!("{}, {BOOK_FILE_OPTION}", OptionSpec::ALL.map(|spec| spec.name).join(", "));
        spec.ok_or_else(|| Refusal::UnknownOption { name: excerpt(name), known: known() })?.parse(value.trim())
    }
}

/// The values that an option takes, under UCI's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// A whole number in a range.
    Spin {
        /// The least value.
        min: u64,
        /// The greatest value.
        max: u64,
    },
    /// `true` or `false`.
    Check,
    /// One of these words.
    Combo(&'static [&'static str]),
    /// Text of the form described; UCI calls it `string`.
    Text(&'static str),
}

/// Completes "must be …".
impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spin { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Check => f.write_str("true or false"),
            Self::Combo(words) => write!(f, "one of {}", words.join(", ")),
            Self::Text(form) => f.write_str(form),
        }
    }
}

/// One row of the table of options.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    /// The name, as it is printed.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    read: fn(&str) -> Option<Setting>,
    show: fn(&Options) -> String,
}

impl OptionSpec {
    /// Every option.
    pub const ALL: [Self; 8] = [
        Self {
            name: "Threads",
            kind: OptionKind::Spin { min: 1, max: MAX_THREADS as u64 },
            read: |text| text.parse().ok().map(Setting::Threads),
            show: |options| options.threads.to_string(),
        },
        Self {
            name: "Hash",
            kind: OptionKind::Spin { min: 1, max: 1 << 20 },
            read: |text| text.parse().ok().map(Setting::Hash),
            show: |options| options.hash.to_string(),
        },
        Self {
            name: "MultiPV",
            kind: OptionKind::Spin { min: 1, max: 100 },
            read: |text| text.parse().ok().map(Setting::MultiPv),
            show: |options| options.multi_pv.to_string(),
        },
        Self {
            name: "OwnBook",
            kind: OptionKind::Check,
            read: |text| text.parse().ok().map(Setting::OwnBook),
            show: |options| options.own_book.to_string(),
        },
        Self {
            name: "Strategy",
            kind: OptionKind::Combo(&StrategyName::NAMES),
            read: |text| text.parse().ok().map(Setting::Strategy),
            show: |options| options.strategy.to_string(),
        },
        Self {
            name: "Level",
            kind: OptionKind::Spin { min: Level::MIN.get() as u64, max: Level::MAX.get() as u64 },
            read: |text| text.parse().ok().map(Setting::Level),
            show: |options| options.level.to_string(),
        },
        Self {
            name: "Seed",
            kind: OptionKind::Text("a whole number below 2^64, or random"),
            read: |text| if text == "random" { Some(None) } else { text.parse().ok().map(Some) }.map(Setting::Seed),
            show: |options| options.seed.map_or_else(|| "random".to_owned(), |seed| seed.to_string()),
        },
        Self {
            name: "MoveOverhead",
            kind: OptionKind::Spin { min: 0, max: 10_000 },
            read: |text| text.parse().ok().map(Duration::from_millis).map(Setting::MoveOverhead),
            show: |options| options.move_overhead.as_millis().to_string(),
        },
    ];

    /// This option's value, as text that [`Setting::parse`] reads back.
    pub fn value(&self, options: &Options) -> String {
        (self.show)(options)
    }

    fn parse(&self, value: &str) -> Result<Setting, Refusal> {
        let in_range = match self.kind {
            OptionKind::Spin { min, max } => value.parse().is_ok_and(|number| (min..=max).contains(&number)),
            _ => true,
        };
        (self.read)(&value.to_ascii_lowercase()).filter(|_| in_range).ok_or_else(|| Refusal::BadValue {
            name: self.name,
            expected: self.kind.to_string(),
            value: excerpt(value),
        })
    }
}
