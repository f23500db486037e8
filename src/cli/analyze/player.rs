//! One player's games among the input, and the printed forms of their summary.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::cli::inputs::{listed, one_player};
use crate::opening;
use crate::program::printable;
use crate::record::{Name, Origin, Record};
use crate::review::{Account, Recurring, SquareKind, Summary};
use crate::rules::Color;

/// The recurring mistakes that the text lists. JSON has them all.
const ROWS: usize = 10;

type Found = Result<(Origin, Record)>;

/// A player, by every spelling that the input has for the name.
pub struct Player {
    names: BTreeSet<String>,
    /// Whether a game's number is enough to find it.
    is_one_input: bool,
}

impl Player {
    /// The player whose name is most like the one that is sought, and that player's games among the input's faults.
    pub fn find(sought: &str, input: impl Iterator<Item = Found>) -> Result<(Self, Vec<Found>)> {
        let name = Name::player(sought);
        let is_like = |spelling: &String| Name::player(spelling).likeness(&name).is_some();
        let has = |found: &Found, test: &dyn Fn(&String) -> bool| {
            found.as_ref().map_or(true, |it| it.1.names.iter().any(test))
        };
        let mut games: Vec<_> = input.filter(|found| has(found, &is_like)).collect();
        let all: BTreeSet<_> = games.iter().flatten().flat_map(|(_, record)| record.names.clone()).collect();
        let selected = name.select(all.iter().map(|spelling| Name::player(spelling)));
        let names: Vec<_> = all.into_iter().zip(selected).filter_map(|(name, is)| is.then_some(name)).collect();
        if names.is_empty() {
            games.into_iter().try_for_each(|found| found.map(drop))?;
            bail!("no player in these games has a name like {sought:?}");
        }
        one_player(&names, sought)?;
        games.retain(|found| has(found, &|spelling| names.contains(spelling)));
        let is_one_input = games.iter().flatten().map(|(origin, _)| &origin.source).collect::<BTreeSet<_>>().len() == 1;
        Ok((Self { names: names.into_iter().collect(), is_one_input }, games))
    }

    pub fn colors(&self, record: &Record) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.names.contains(&record.names[color as usize]))
    }

    pub fn text(&self, summary: &Summary) -> String {
        let mut text = self.names.iter().cloned().collect::<Vec<_>>().join(", ") + "\n";
        for (color, results) in Color::ALL.into_iter().zip(summary.results).filter(|(_, results)| results.games > 0) {
            let _infallible = writeln!(text, "  As {color}, {results}");
        }
        let row = |(name, Account { moves, mistakes, loss }): (&str, Account)| {
            let [a_game, a_move] = [summary.games(), moves].map(|count| loss.discs() / f64::from(count.max(1)));
            format!("{name:<12}{moves:>7}{mistakes:>10}{:>12.1}{a_game:>8.1}{a_move:>8.2}\n", loss.discs())
        };
        let columns = "  moves  mistakes  discs lost  a game  a move";
        let _infallible = writeln!(text, "\nphase       {columns}");
        text.extend(phases(summary).map(row));
        let _infallible = writeln!(text, "\nsquare      {columns}");
        text.extend(squares(summary).map(row));
        let recurring = summary.recurring();
        text += if recurring.is_empty() { "\nNo mistake recurs.\n" } else { "\nMistakes that recur\n" };
        text.extend(recurring.into_iter().take(ROWS).map(|recurring| sentence(recurring, self.is_one_input)));
        text.trim_end().to_owned()
    }

    pub fn json(&self, summary: &Summary) -> Value {
        let account = |(name, Account { moves, mistakes, loss }): (&str, Account)| {
            (name.to_owned(), json!({"moves": moves, "mistakes": mistakes, "loss": loss.discs()}))
        };
        let recurring = |Recurring { line, played, best, games, loss }: &Recurring| {
            json!({
                "position": line.position().to_string(),
                "line": line.transcript(),
                "opening": opening::of(line),
                "move": played.to_string(),
                "best": best.to_string(),
                "games": games.iter().map(|game| json!({"input": game.source, "game": game.number})).collect::<Value>(),
                "loss": loss.discs(),
            })
        };
        json!({
            "names": self.names,
            "games": summary.games(),
            "black": summary.results[0],
            "white": summary.results[1],
            "phases": phases(summary).map(account).collect::<Value>(),
            "squares": squares(summary).map(account).collect::<Value>(),
            "recurring": summary.recurring().into_iter().map(recurring).collect::<Value>(),
        })
    }
}

fn phases(summary: &Summary) -> impl Iterator<Item = (&'static str, Account)> {
    Summary::PHASES.into_iter().zip(summary.phases)
}

fn squares(summary: &Summary) -> impl Iterator<Item = (&'static str, Account)> {
    SquareKind::ALL.into_iter().map(SquareKind::name).zip(summary.squares)
}

fn sentence(Recurring { line, played, best, games, loss }: &Recurring, is_one_input: bool) -> String {
    let name = opening::of(line).map(|name| format!(" ({name})")).unwrap_or_default();
    let place = |game: &Origin| match game.source.as_str() {
        _ if is_one_input => game.number.to_string(),
        input => format!("{} of {}", game.number, printable(input)),
    };
    let numbers: Vec<_> = games.iter().map(place).collect();
    let each = loss.discs() / games.len() as f64;
    format!(
        "  {played} after {}{name}\n    loses {each:.1}; {best} was best. Games {}\n",
        line.transcript(),
        listed(&numbers)
    )
}
