//! The values in `KEY=VALUE` words. Times are read as seconds and returned as whole milliseconds.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use outflank::clock::{Clock, parse_seconds};

/// A command, split as a shell would split it. On Windows a backslash parts folders, and escapes nothing.
pub fn command(text: &str, windows: bool) -> Result<Vec<String>> {
    // No argument can hold a NUL, so it can stand in.
    let words = shell_words::split(&if windows { text.replace('\\', "\0") } else { text.into() })?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

pub fn key_value(word: &str) -> Result<(&str, &str)> {
    word.split_once('=').context("write KEY=VALUE, and quote a value that has blanks: 'cmd=edax -gtp'")
}

/// `SECONDS[+INCREMENT]`, with minutes as `M:SS`.
pub fn time_control(text: &str) -> Result<(u64, u64)> {
    let Clock { remaining, increment } = text.parse()?;
    Ok((remaining.as_millis() as u64, increment.as_millis() as u64))
}

pub fn seconds(text: &str) -> Result<u64> {
    Ok(parse_seconds(text)?.as_millis() as u64)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = command(r#"C:\engines\edax.exe "D:\my data\" 'a\b'"#, true).unwrap();
        assert_eq!(words, [r"C:\engines\edax.exe", r"D:\my data\", r"a\b"]);
        assert_eq!(command(r"my\ engine -l 3", false).unwrap(), ["my engine", "-l", "3"]);
    }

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
