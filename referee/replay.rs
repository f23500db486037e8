//! A finished game played through, for its times and as one of the library's records.

use std::time::Duration;

use anyhow::{Context, Result};
use outflank::record::results::{GameLine, Ply};
use outflank::record::{Note, Record};
use outflank::rules::{Color, Game, Move, Score};

use crate::settings::Settings;

/// A game line whose moves have been played through.
pub struct Replay<'a> {
    pub line: &'a GameLine,
    pub game: Game,
}

impl<'a> Replay<'a> {
    pub fn new(line: &'a GameLine) -> Result<Self> {
        Ok(Self { line, game: line.replay().with_context(|| format!("game {} cannot be replayed", line.game))? })
    }

    /// Each move with the side that made it, and what is known of it if an engine chose it.
    pub fn turns(&self) -> impl Iterator<Item = (Color, Move, Option<&'a Ply>)> {
        let first = self.game.start().turn();
        let mut plies = std::iter::repeat_n(None, self.line.opening).chain(self.line.plies.iter().map(Some));
        let turns = [first, !first].into_iter().cycle().zip(self.game.moves());
        turns.map(move |(mover, &played)| (mover, played, played.square().and_then(|_| plies.next()?)))
    }

    /// The milliseconds that Black and White were charged for their moves.
    pub fn time_used(&self) -> [f64; 2] {
        let mut used = [0.0; 2];
        self.turns().for_each(|(mover, _, ply)| used[mover as usize] += ply.map_or(0.0, |ply| ply.ms));
        used
    }

    pub fn into_record(self, settings: &Settings) -> Record {
        let line = self.line;
        let note = |ply: &Ply| Note {
            score: ply.score.map(Score::from_f64),
            time: Duration::try_from_secs_f64(ply.ms / 1e3).ok(),
            depth: ply.depth,
        };
        let clock = |name| settings.engines.iter().find(|engine| engine.name == name)?.control.limits().clock;
        Record {
            names: Color::ALL.map(|color| line.name(color).into()),
            event: format!("Game {}", line.game),
            date: settings.provenance.started.as_deref().unwrap_or_default().replace('-', "."),
            result: line.outcome(),
            clocks: Color::ALL.map(|color| clock(line.name(color))),
            notes: self.turns().map(|(.., ply)| ply.map(note).unwrap_or_default()).collect(),
            given: line.opening,
            ..Record::new(self.game)
        }
    }
}
