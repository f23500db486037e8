//! What a record says about the whole game, as named tags. PGN's names and spellings are the common ground: every
//! other format translates its own to and from them.

use std::time::Duration;

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0, u32 as count};
use nom::combinator::opt;
use nom::sequence::{preceded, separated_pair, terminated};

use super::values::{in_seconds, seconds, whole};
use super::{Ending, Fault, Outcome, Record};
use crate::clock::{Clock, Overtime};

/// A name and a value.
pub type Tag = (String, String);

/// Keeps a recorded result that could not be used.
pub const RECORDED_RESULT: &str = "RecordedResult";
/// The moves that every XOT game is given.
const XOT_MOVES: usize = 8;
/// The tags of the main time and of overtime: for both sides, for Black and for White.
pub const CLOCK: [&str; 3] = ["TimeControl", "BlackTimeControl", "WhiteTimeControl"];
pub const OVERTIME: [&str; 3] = ["Overtime", "BlackOvertime", "WhiteOvertime"];

/// Tags that wait to be understood.
pub struct Tags(pub Vec<Tag>);

impl Tags {
    /// Takes out every tag of a name, and gives the first one's value.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.take_as(name, |value| Some(value.to_owned()))
    }

    /// The same for a value that must be understood. If it is not, the tag stays.
    pub fn take_as<T>(&mut self, name: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(&self.0.iter().find(|(found, _)| found.eq_ignore_ascii_case(name))?.1)?;
        self.0.retain(|(found, _)| !found.eq_ignore_ascii_case(name));
        Some(value)
    }

    fn take_sides<T: Copy>(&mut self, [both, black, white]: [&str; 3], read: fn(&str) -> Option<T>) -> [Option<T>; 2] {
        let both = self.take_as(both, read);
        [black, white].map(|own| self.take_as(own, read).or(both))
    }

    /// Refuses a game of other rules. This comes before its moves, which may well be legal.
    pub fn check_rules(&self) -> Result<(), Fault> {
        if is_variant(&self.0, "anti") { Err(Fault::Unsupported("anti-Othello".to_owned())) } else { Ok(()) }
    }

    /// Fills in the fields of a record that these tags stand for, and keeps the other tags in it.
    pub fn apply(mut self, record: &mut Record) {
        let [black, white] = &mut record.names;
        for (name, field) in
            [("Black", black), ("White", white), ("Event", &mut record.event), ("Date", &mut record.date)]
        {
            self.take(name).into_iter().filter(|value| value != "?").for_each(|value| *field = value);
        }
        record.result = self.take_as("Result", |text| whole(Outcome::parse, text)).or(record.result);
        if let Some(unread) = self.take("Result").filter(|text| !["", "*", "?"].contains(&text.as_str())) {
            self.0.push((RECORDED_RESULT.to_owned(), unread));
        }
        if let Some(result) = &mut record.result {
            result.ending = self.take_as("Termination", Ending::from_termination).unwrap_or(result.ending);
        }
        let clocks = self.take_sides(CLOCK, read_clock);
        record.clocks = [0, 1].map(|side| clocks[side].or(record.clocks[side]));
        let overtime = self.take_sides(OVERTIME, read_overtime);
        record.overtime = [0, 1].map(|side| overtime[side].unwrap_or(record.overtime[side]));
        let given = self.take_as("GivenMoves", |count| count.parse().ok());
        record.given = given.unwrap_or(record.given.max(implied_given(&self.0)));
        record.tags.append(&mut self.0);
    }
}

/// The tags of the fields that are set.
pub fn of(record: &Record) -> Vec<Tag> {
    let result = record.outcome();
    let texts =
        [("Event", &record.event), ("Date", &record.date), ("Black", &record.names[0]), ("White", &record.names[1])];
    let others = [
        ("Result", result.map(|result| result.text(record.game.start().size()))),
        ("Termination", result.and_then(|result| result.ending.termination()).map(str::to_owned)),
        ("GivenMoves", (record.given != implied_given(&record.tags)).then(|| record.given.to_string())),
    ];
    let by_side = |[both, for_black, for_white]: [&'static str; 3], [black, white]: [Option<String>; 2]| {
        if black == white { [(both, black), (both, None)] } else { [(for_black, black), (for_white, white)] }
    };
    let all = (texts.map(|(name, text)| (name, Some(text.clone()))).into_iter().chain(others))
        .chain(by_side(CLOCK, record.clocks.map(|clock| clock.map(clock_text))))
        .chain(by_side(OVERTIME, record.overtime.map(overtime_text)));
    all.filter_map(|(name, value)| Some((name.to_owned(), value.filter(|value| !value.is_empty())?))).collect()
}

/// A record's other tags, but for any that would contradict one of `own`.
pub fn others(record: &Record, own: &[Tag]) -> Vec<Tag> {
    let tags = record.tags.iter().map(|(name, value)| (tag_name(name), value.clone()));
    tags.filter(|(name, _)| !name.is_empty() && !own.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))).collect()
}

/// A name with only the characters that every format allows in one.
pub fn tag_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "")
}

fn is_variant(tags: &[Tag], word: &str) -> bool {
    tags.iter().any(|(name, value)| name.eq_ignore_ascii_case("Variant") && value.to_lowercase().contains(word))
}

fn implied_given(tags: &[Tag]) -> usize {
    if is_variant(tags, "xot") { XOT_MOVES } else { 0 }
}

fn read_clock(text: &str) -> Option<Clock> {
    let (remaining, increment) = whole((seconds, opt(preceded(char('+'), seconds))), text)?;
    Some(Clock { remaining, increment: increment.unwrap_or_default() })
}

fn clock_text(clock: Clock) -> String {
    let increment = if clock.increment.is_zero() { String::new() } else { format!("+{}", in_seconds(clock.increment)) };
    format!("{}{increment}", in_seconds(clock.remaining))
}

/// Seconds followed by the name of a method, as in `5 fischer`.
pub fn seconds_of(method: &str, text: &str) -> Option<Duration> {
    whole(terminated(seconds, (space0, tag_no_case(method))), text)
}

/// `120 grace`, or `25/600 Canadian` and `none` as Quarry has them.
fn read_overtime(text: &str) -> Option<Overtime> {
    let periods = terminated(separated_pair(count, char('/'), seconds), (space0, tag_no_case("Canadian")));
    (whole(periods.map(|(moves, time)| Overtime::Periods { time, moves }), text))
        .or_else(|| seconds_of("grace", text).map(Overtime::Grace))
        .or_else(|| text.eq_ignore_ascii_case("none").then_some(Overtime::None))
}

fn overtime_text(overtime: Overtime) -> Option<String> {
    match overtime {
        Overtime::None => None,
        Overtime::Grace(time) => Some(format!("{} grace", in_seconds(time))),
        Overtime::Periods { time, moves } => Some(format!("{moves}/{} Canadian", in_seconds(time))),
    }
}
