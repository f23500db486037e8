//! Flags that take several words and may be given many times, as `--engine` is.
//!
//! Their words must stay grouped by occurrence, which clap's derive cannot express. In a TOML file each is an array
//! of tables, whose keys become the same `KEY=VALUE` words, so both are checked by the same code.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde::{Deserialize, Deserializer};

/// How such a flag is spelled and explained.
pub trait Flag {
    const NAME: &str;
    const VALUES: &str;
    const HELP: &str;
}

/// The words of each occurrence of the flag `F`.
#[derive(Clone, Debug, Default)]
pub struct Occurrences<F>(pub Vec<Vec<String>>, PhantomData<F>);

impl<F> Occurrences<F> {
    /// These, and then `later`.
    pub fn and(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }
}

impl<F: Flag> clap::FromArgMatches for Occurrences<F> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let occurrences = matches.get_occurrences::<String>(F::NAME).into_iter().flatten();
        Ok(Self(occurrences.map(|words| words.cloned().collect()).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl<F: Flag> clap::Args for Occurrences<F> {
    fn augment_args(command: Command) -> Command {
        let flag = Arg::new(F::NAME).long(F::NAME).value_name(F::VALUES).help(F::HELP);
        command.arg(flag.num_args(1..).action(ArgAction::Append).display_order(0))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<'de, F> Deserialize<'de> for Occurrences<F> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(Vec::<toml::Table>::deserialize(input)?.iter().map(words).collect(), PhantomData))
    }
}

/// Reads one table as words.
pub fn table_words<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(words(&toml::Table::deserialize(input)?))
}

/// A nested table gives dotted keys.
fn words(table: &toml::Table) -> Vec<String> {
    let entry = |(key, value): (&String, &toml::Value)| match value {
        toml::Value::Table(inner) => words(inner).iter().map(|word| format!("{key}.{word}")).collect(),
        toml::Value::String(text) => vec![format!("{key}={text}")],
        other => vec![format!("{key}={other}")],
    };
    table.iter().flat_map(entry).collect()
}
