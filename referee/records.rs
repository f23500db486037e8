//! The referee's games as the library's records, and the text of its own files.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;
use outflank::clock::Clock;
use outflank::program::FileKind;
use outflank::record::results::{GameLine, Ply};
use outflank::record::{Format, Note, Record};
use outflank::rules::{Color, Game, Move, Score};

use crate::settings::Settings;

/// The text of a file that a person may have saved.
pub fn read_text(path: &Path, kind: &FileKind) -> Result<String> {
    let text = io::read_to_string(DecodeReaderBytes::new(&kind.read(path)?[..]));
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// A game in progress as an NBoard engine is sent it, with the time that the side to move has left.
///
/// A GGF clock has whole seconds, while a move's time may have a fraction. So the clock is rounded up, and the engine's
/// last move is said to have taken the difference. No increment is told: some engines would add it for every move.
pub fn timed_ggf(game: &Game, left: Option<Duration>) -> String {
    let mut record = Record::new(game.clone());
    if let Some(left) = left {
        let own_moves = game.moves().iter().enumerate().rev().skip(1).step_by(2);
        let last = own_moves.filter(|(_, played)| **played != Move::Pass).map(|(index, _)| index).next();
        let seconds = if last.is_some() { left.as_secs_f64().ceil() as u64 } else { left.as_secs() };
        // A clock of zero would mean none at all.
        let remaining = Duration::from_secs(seconds.max(1));
        record.clocks = [Some(Clock { remaining, increment: Duration::ZERO }); 2];
        if let Some(last) = last.filter(|_| remaining > left) {
            record.notes.resize(last, Note::default());
            record.notes.push(Note { time: Some(remaining - left), ..Note::default() });
        }
    }
    record.to_text(Format::Ggf)
}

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

#[cfg(test)]
mod tests {
    use outflank::rules::Size;

    use super::*;

    #[test]
    fn an_nboard_engine_can_work_out_its_time_to_the_millisecond() {
        for (moves, left, clock, read) in
            [("f5d6c3", 250, "00:01", 250), ("f5d6", 9500, "00:10", 9500), ("f5", 9500, "00:09", 9000)]
        {
            let game = Game::from_transcript(Size::Eight, moves).unwrap();
            let ggf = timed_ggf(&game, Some(Duration::from_millis(left)));
            let left = ggf.parse::<Record>().unwrap().clock_left(game.position().turn()).unwrap().remaining;
            assert!(ggf.contains(&format!("TI[{clock}]")) && left.as_millis() == read, "{ggf}");
        }
    }
}
