//! How two tournaments differ, in words.

use serde_json::{Value, json};

use super::Settings;

/// The first setting in which they differ. Where and when they were played is no setting.
pub fn difference(before: &Settings, now: &Settings) -> Option<String> {
    first("", &json!(before), &json!(now))
}

fn first(path: &str, before: &Value, now: &Value) -> Option<String> {
    match (before, now) {
        _ if before == now || path.ends_with("provenance") => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| first(format!("{path} {key}").trim(), &before[key], &now[key]))
        }
        (Value::Array(old), Value::Array(new)) if path == "engines" && old.len() == new.len() => {
            (1..).zip(old.iter().zip(new)).find_map(|(number, (old, new))| first(&format!("engine {number}"), old, new))
        }
        _ if path == "engines" => Some("the number of engines differs".into()),
        _ if path == "openings" => Some(OTHER_OPENINGS.into()),
        _ => Some(format!("{path} was {before} and is now {now}")),
    }
}

pub const OTHER_OPENINGS: &str =
    "the openings or their order differ (--openings, --plies, --start-discs, --seed, --size)";
