//! `--shard I/N`: the part of a job that one of several machines does.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

/// Part `index` of `count`, counted from one. The parts take the job's items in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index)
    }

    /// Whether an item, counted from zero, is in this part.
    pub fn has(self, item: u64) -> bool {
        item % u64::from(self.count) == self.item(0)
    }

    /// This part's `nth` item.
    pub fn item(self, nth: u64) -> u64 {
        nth * u64::from(self.count) + u64::from(self.index - 1)
    }

    /// How many of the first `items` are in this part.
    pub fn share(self, items: u64) -> u64 {
        items.saturating_sub(self.item(0)).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard.filter(|shard| shard.is_valid()).context("write I/N with I from 1 to N, such as 1/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_knows_its_items() {
        for shard in ["1/1", "1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap()) {
            for items in 0..20 {
                assert!(
                    (0..items).filter(|&item| shard.has(item)).eq((0..shard.share(items)).map(|nth| shard.item(nth)))
                );
            }
        }
        for text in ["0/2", "3/2", "1/0", "1", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
