//! What an engine says about itself before it plays: its name, and in the native protocol its options.

use std::ops::RangeInclusive;

use outflank::program::printable;

use crate::fault::{Fault, excerpt};
use crate::settings::words::switch;

#[derive(Clone, Debug, Default)]
pub struct Greeting {
    pub id: Option<String>,
    pub options: Vec<Declared>,
}

/// An option that an engine has.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub domain: Domain,
}

#[derive(Clone, Debug)]
pub enum Domain {
    Spin {
        default: Option<i64>,
        range: RangeInclusive<i64>,
    },
    Check,
    Combo(Vec<String>),
    /// Any text, and whatever is not understood.
    Open,
}

impl Domain {
    /// Reads what follows `type`.
    fn new(text: &str) -> Self {
        let text = text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let number = |key: &str| words.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        match words.first() {
            Some(&"spin") => {
                let range = number("min").unwrap_or(i64::MIN)..=number("max").unwrap_or(i64::MAX);
                Self::Spin { default: number("default"), range }
            }
            Some(&"check") => Self::Check,
            Some(&"combo") if words.contains(&"var") => {
                Self::Combo(words.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect())
            }
            _ => Self::Open,
        }
    }

    /// What a value should have been, if it is outside the domain.
    fn objection(&self, value: &str) -> Option<String> {
        match self {
            Self::Spin { range, .. } if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                Some(format!("a whole number from {} to {}", range.start(), range.end()))
            }
            Self::Check if switch(value).is_err() => Some("true or false".into()),
            Self::Combo(choices) if !choices.contains(&value.to_lowercase()) => {
                Some(format!("one of {}", choices.join(", ")))
            }
            _ => None,
        }
    }
}

impl Greeting {
    pub fn name(&mut self, id: &str) {
        self.id = Some(printable(excerpt(id.trim()))).filter(|id| !id.is_empty());
    }

    pub fn declare(&mut self, name: String, domain: &str) {
        self.options.push(Declared { name, domain: Domain::new(domain) });
    }

    /// Fails if the engine has declared its options, and this is not one of them or cannot have the value. Many
    /// engines would ignore it, and a match would then test nothing.
    pub fn admit(&self, name: &str, value: &str) -> Result<(), Fault> {
        let objection = match self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name)) {
            Some(option) => {
                option.domain.objection(value).map(|wanted| format!("takes {wanted} for {name}, not {value}"))
            }
            None if self.options.is_empty() => None,
            None => {
                let names: Vec<_> = self.options.iter().map(|option| option.name.as_str()).collect();
                Some(format!("has no option {name}, only {}", names.join(", ")))
            }
        };
        objection.map_or(Ok(()), |objection| Err(Fault::crash(excerpt(&objection))))
    }
}
