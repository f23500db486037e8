//! The values in `KEY=VALUE` words. Times are read as seconds and returned as whole milliseconds.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use nom::character::complete::{char, u32 as whole};
use nom::combinator::{all_consuming, opt, verify};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

/// The longest time that can be set: far enough from any overflow.
const MAX_SECONDS: f64 = 1e6;

pub fn key_value(word: &str) -> Result<(&str, &str)> {
    word.split_once('=').context("write KEY=VALUE, and quote a value that has blanks: 'cmd=edax -gtp'")
}

/// `SECONDS[+INCREMENT]`, with minutes as `M:SS`.
pub fn time_control(text: &str) -> Result<(u64, u64)> {
    let parsed = all_consuming((time, opt(preceded(char('+'), time)))).parse(text);
    let (_, (game, increment)) = parsed.map_err(|_| anyhow!("write SECONDS[+INCREMENT], such as 10+0.1 or 1:30"))?;
    ensure!(game > 0, "a clock must start with at least 0.001 s");
    Ok((game, increment.unwrap_or(0)))
}

pub fn seconds(text: &str) -> Result<u64> {
    match all_consuming(time).parse(text) {
        Ok((_, time)) if time > 0 => Ok(time),
        _ => bail!("write a number of seconds from 0.001 to {MAX_SECONDS}"),
    }
}

pub fn milliseconds(text: &str) -> Result<u64> {
    text.parse::<u32>().map(u64::from).map_err(|_| anyhow!("write a whole number of milliseconds"))
}

pub fn positive<T: FromStr + Default + Ord>(text: &str) -> Result<T> {
    text.parse().ok().filter(|number| *number > T::default()).context("write a whole number, 1 or more")
}

pub fn switch(text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => bail!("write true or false"),
    }
}

fn time(input: &str) -> IResult<&str, u64> {
    let seconds = (opt(terminated(whole, char(':'))), verify(double, |seconds| *seconds >= 0.0))
        .map(|(minutes, seconds)| f64::from(minutes.unwrap_or(0)) * 60.0 + seconds);
    verify(seconds, |seconds| *seconds <= MAX_SECONDS).map(|seconds| (seconds * 1e3).round() as u64).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls() {
        for (text, expected) in [("10", (10_000, 0)), ("0.2+0.002", (200, 2)), ("2:05.5+1", (125_500, 1000))] {
            assert_eq!(time_control(text).unwrap(), expected);
        }
        for text in ["", "0", "-1", "1+", "1+-1", "40/60", "inf", "nan", "1e30", "1:-5", "10s"] {
            assert!(time_control(text).is_err(), "{text}");
        }
    }
}
