//! The search's constants as options, in a build with the feature `tune`.

use std::sync::atomic::Ordering::Relaxed;

use super::Refusal;
use crate::rules::excerpt;
use crate::search::tuning::PARAMETERS;

/// Each constant's name, and its domain in UCI's words.
pub fn tunable_options() -> impl Iterator<Item = (&'static str, String)> {
    PARAMETERS.iter().map(|parameter| {
        let (value, min, max) = (parameter.value.load(Relaxed), parameter.range.start(), parameter.range.end());
        (parameter.name, format!("spin default {value} min {min} max {max}"))
    })
}

/// Sets a constant for the whole process, if one has this name.
pub fn set(name: &str, value: &str) -> Option<Result<(), Refusal>> {
    let parameter = PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name.trim()))?;
    let number = value.trim().parse().ok().filter(|number| parameter.range.contains(number));
    Some(number.map(|number| parameter.value.store(number, Relaxed)).ok_or_else(|| Refusal::BadValue {
        name: parameter.name,
        expected: format!("a whole number from {} to {}", parameter.range.start(), parameter.range.end()),
        value: excerpt(value),
    }))
}
