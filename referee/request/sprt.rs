//! The words of `--sprt`.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::settings::words::key_value;
use crate::stats::{Model, Sprt};

pub fn from_words(words: &[String]) -> Result<Sprt> {
    let (mut elo, mut discs, mut rates, mut model) = ([None; 2], [None; 2], [0.05; 2], None);
    for word in words {
        let (key, value) = key_value(word)?;
        let number = || value.parse().ok().with_context(|| format!("{word:?} needs a number"));
        match key {
            "elo0" | "elo1" => elo[usize::from(key == "elo1")] = Some(number()?),
            "discs0" | "discs1" => discs[usize::from(key == "discs1")] = Some(number()?),
            "alpha" | "beta" => rates[usize::from(key == "beta")] = number()?,
            "model" => {
                model = Some(Model::from_str(value, true).ok().context("the models are logistic and normalized")?)
            }
            _ => bail!("{key:?} is not one of elo0, elo1, discs0, discs1, alpha, beta and model"),
        }
    }
    let (unit, model, bounds) = match discs {
        [None, None] => ("elo", model.unwrap_or(Model::Logistic), elo),
        _ if elo == [None, None] && model.is_none() => ("discs", Model::Discs, discs),
        _ => bail!("discs0 and discs1 take the place of elo0, elo1 and model"),
    };
    let ([h0, h1], [alpha, beta], limit) = (bounds.map(|bound| bound.unwrap_or(f64::NAN)), rates, model.limit());
    let in_order = -limit <= h0 && h0 < h1 && h1 <= limit;
    ensure!(in_order, "give {unit}0=A {unit}1=B with A below B, both from -{limit} to {limit}");
    ensure!(rates.iter().all(|&rate| 0.0 < rate && rate < 0.5), "alpha and beta lie between 0 and 0.5");
    Ok(Sprt { h0, h1, alpha, beta, model })
}
