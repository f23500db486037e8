//! Which options a tuning varies, and over what ranges: what the engine declares, with what the user changes.

use anyhow::{Context, Result, bail, ensure};

use super::flags::{Flag, Occurrences};
use crate::player::{Declared, Domain, Greeting};
use crate::settings::words::key_value;
use crate::settings::{Engine, Settings};
use crate::stats::{Parameter, Tuning};

/// Options that give an engine more to play with, or less. They are tuned only on request.
const RESOURCES: [&str; 6] = ["Threads", "Hash", "MultiPV", "Level", "Seed", "MoveOverhead"];
/// The steps that a parameter's range has, unless it is given a step.
const STEPS: f64 = 20.0;

#[derive(Clone, Debug, Default)]
struct Param;

impl Flag for Param {
    const NAME: &str = "param";
    const VALUES: &str = "NAME KEY=VALUE";
    const HELP: &str = "An option to tune, or a pattern for several, with any of start=, min=, max= and step= \
                        [default: all numeric options but resources such as Threads, and those set by option.NAME]";
}

/// What the user said about the tuning.
#[derive(Debug, clap::Args)]
pub struct TuningRequest {
    #[command(flatten)]
    params: Occurrences<Param>,
    /// How fast the values move [default: 1]
    #[arg(long, value_name = "FACTOR")]
    rate: Option<f64>,
}

impl TuningRequest {
    /// Gives a new match its tuning, or makes sure that a resumed one has this one.
    pub fn apply(&self, settings: &mut Settings, greeting: &Greeting) -> Result<()> {
        let parameters = || self.parameters(&settings.engines[0], greeting);
        match &settings.tuning {
            Some(begun) => {
                let same_rate = self.rate.is_none_or(|rate| rate == begun.rate);
                let same = same_rate && (self.params.0.is_empty() || parameters()? == begun.parameters);
                ensure!(same, "the tuning began with another --param or --rate: leave them out to go on with it");
            }
            None => {
                let (pairs, rate) = (settings.games / 2, self.rate.unwrap_or(1.0));
                settings.tuning = Some(Tuning { parameters: parameters()?, pairs, rate });
            }
        }
        Ok(())
    }

    fn parameters(&self, engine: &Engine, greeting: &Greeting) -> Result<Vec<Parameter>> {
        let numeric = || greeting.options.iter().filter(|option| matches!(option.domain, Domain::Spin { .. }));
        let mut parameters: Vec<Parameter> = Vec::new();
        if self.params.0.is_empty() {
            let fixed = || RESOURCES.into_iter().chain(engine.options.keys().map(String::as_str));
            let free = numeric().filter(|option| !fixed().any(|name| name.eq_ignore_ascii_case(&option.name)));
            parameters = free.map(|option| parameter(option, &[], engine)).collect::<Result<_>>()?;
        }
        for (pattern, words) in self.params.0.iter().filter_map(|words| words.split_first()) {
            let (glob, any_case) = (glob::Pattern::new(pattern)?, glob::MatchOptions::default());
            let mut options: Vec<_> =
                numeric().filter(|option| glob.matches_with(&option.name, any_case)).cloned().collect();
            if greeting.options.is_empty() {
                options.push(Declared { name: pattern.clone(), domain: Domain::Open });
            }
            ensure!(!options.is_empty(), "the engine has no numeric option {pattern}");
            for option in options {
                parameters.retain(|earlier| earlier.name != option.name);
                parameters.push(parameter(&option, words, engine)?);
            }
        }
        ensure!(!parameters.is_empty(), "the engine declares no numeric option to tune: name one with --param");
        Ok(parameters)
    }
}

/// An option as the engine declares it, with what the words change.
fn parameter(option: &Declared, words: &[String], engine: &Engine) -> Result<Parameter> {
    let name = option.name.clone();
    let (default, range) = match &option.domain {
        Domain::Spin { default, range } => (*default, range.clone()),
        _ => (None, i64::MIN..=i64::MAX),
    };
    let set = engine.options.iter().find(|(set, _)| set.eq_ignore_ascii_case(&name));
    let mut start = set.and_then(|(_, value)| value.parse().ok()).or(default);
    let (mut min, mut max, mut step) = (*range.start(), *range.end(), None);
    for word in words {
        let (key, value) = key_value(word).with_context(|| format!("give each option a --param of its own: {word}"))?;
        let whole = || value.parse::<i64>().with_context(|| format!("{word:?} needs a whole number"));
        match key {
            "start" => start = Some(whole()?),
            "min" => min = whole()?,
            "max" => max = whole()?,
            "step" => step = Some(value.parse().with_context(|| format!("{word:?} needs a number"))?),
            _ => bail!("{key:?} is not one of start, min, max and step"),
        }
    }
    ensure!(
        min > i64::MIN && max < i64::MAX,
        "the engine declares no range for {name}: give --param {name} min=A max=B"
    );
    ensure!(range.contains(&min) && range.contains(&max), "{name} must stay from {} to {}", range.start(), range.end());
    let (min, max) = (min as f64, max as f64);
    let start = start.map_or(min.midpoint(max), |start| start as f64);
    Ok(Parameter { name, start, min, max, step: step.unwrap_or(((max - min) / STEPS).max(0.5)) })
}
