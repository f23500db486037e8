//! Serde for a type that has a usual text, such as a board or a move: `#[serde(with = "text")]`.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::Color;

/// Writes the value as it prints.
pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

/// Reads a string with the type's own parser.
pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(de::Error::custom)
}

/// A colour as a board writes it: `#[serde(with = "Side")]`.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Color")]
pub(crate) enum Side {
    #[serde(rename = "X")]
    Black,
    #[serde(rename = "O")]
    White,
}
