//! The state of a running tournament as spectators are told it. The live view only draws what is computed here.

use std::collections::VecDeque;

use anyhow::Result;
use outflank::record::results::GameLine;
use serde_json::{Value, json};

use super::history::{Chart, History};
use super::{findings, tables};
use crate::replay::Replay;
use crate::settings::Settings;
use crate::standings::Standings;

/// The most engines whose latest forfeit is told.
const FORFEITS: usize = 50;

pub struct Bulletin<'a> {
    pub standings: Standings<'a>,
    history: Option<History>,
    /// Each offender's place with its latest forfeit, newest first.
    forfeits: VecDeque<(usize, Value)>,
}

impl<'a> Bulletin<'a> {
    /// Only a match gets charts: rating a whole field anew for each point would hold the games up.
    pub fn new(settings: &'a Settings) -> Self {
        let history = (settings.engines.len() == 2).then(|| History::new(0));
        Self { standings: Standings::new(settings), history, forfeits: VecDeque::new() }
    }

    /// With charts, of so many games.
    pub fn with_history(settings: &'a Settings, games: u64) -> Self {
        Self { history: Some(History::new(games)), ..Self::new(settings) }
    }

    pub fn add(&mut self, line: &GameLine) -> Result<()> {
        self.add_replay(&Replay::new(line)?)
    }

    pub fn add_replay(&mut self, replay: &Replay) -> Result<()> {
        let line = replay.line;
        self.standings.add(line, replay.time_used())?;
        if let Some(history) = &mut self.history {
            history.follow(&self.standings);
        }
        if let Some(text) = findings::forfeit(line) {
            let loser = self.standings.players(line)?[usize::from(line.black_discs > 0)];
            self.forfeits.retain(|&(offender, _)| offender != loser);
            self.forfeits.push_front((loser, json!({ "game": line.game, "ending": line.termination, "text": text })));
            self.forfeits.truncate(FORFEITS);
        }
        Ok(())
    }

    pub fn charts(&self) -> Vec<Chart> {
        self.history.as_ref().map_or(Vec::new(), |history| history.charts(&self.standings))
    }

    /// As the `Standings` type of `watch-standings.js`.
    pub fn issue(&self) -> Value {
        let standings = &self.standings;
        json!({
            "title": findings::title(standings.settings),
            "played": standings.games(),
            "total": standings.settings.own_games(),
            "finished": findings::shortfall(standings).is_none(),
            "round": standings.rounds.iter().position(|round| round.missing > 0).map(|index| index + 1),
            "table": tables::brief(standings),
            "crosstable": tables::crosstable(standings),
            "findings": findings::of_match(standings),
            "forfeits": self.forfeits.iter().map(|(_, forfeit)| forfeit).collect::<Vec<_>>(),
            "charts": self.charts(),
        })
    }
}
