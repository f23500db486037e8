//! What filters and counts need to know of a game, in a few bytes, and the text that holds the rest.

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};

use super::DAMAGED;
use crate::record::{Ending, Format, Outcome, Record};
use crate::rules::{Color, Game, Position, Size};

/// No result, a draw, and the two wins.
const WINNERS: [Option<Option<Color>>; 4] = [None, Some(None), Some(Some(Color::Black)), Some(Some(Color::White))];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Heading {
    /// A hash of all the game's positions.
    pub line: u64,
    pub players: [u32; 2],
    pub event: u32,
    /// Zero if unknown.
    year: u16,
    /// An index of [`WINNERS`].
    winner: u8,
    /// [`u8::MAX`] if unknown.
    lead: u8,
}

impl Heading {
    pub fn new(record: &Record, line: u64, players: [u32; 2], event: u32) -> Self {
        let outcome = record.outcome();
        let winner = WINNERS.iter().position(|&winner| winner == outcome.map(|it| it.winner)).unwrap_or(0) as u8;
        let lead = outcome.and_then(|outcome| outcome.lead?.try_into().ok()).unwrap_or(u8::MAX);
        Self { line, players, event, year: record.year().unwrap_or(0), winner, lead }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let lead = (self.lead != u8::MAX).then_some(self.lead.into());
        Some(Outcome { winner: (*WINNERS.get(usize::from(self.winner))?)?, lead, ending: Ending::Normal })
    }

    pub fn year(&self) -> Option<u16> {
        Some(self.year).filter(|&year| year != 0)
    }

    /// The record that this is the heading of: as a transcript if the heading says all the rest, and else as PGN.
    pub fn text(&self, record: &Record) -> String {
        let is_plain = *record == self.record(record.game.clone(), record.names.clone(), record.event.clone())
            && *record.game.start() == Position::default()
            && record.game.moves().last().is_some_and(|last| last.square().is_some());
        record.to_text(if is_plain { Format::Transcript } else { Format::Pgn })
    }

    /// The record that a [`Heading::text`] stands for.
    pub fn read(&self, text: &str, names: [String; 2], event: String) -> Result<Record> {
        if text.starts_with('[') {
            return text.parse().context(DAMAGED);
        }
        Ok(self.record(Game::from_transcript(Size::Eight, text).context(DAMAGED)?, names, event))
    }

    fn record(&self, game: Game, names: [String; 2], event: String) -> Record {
        let date = self.year().map(|year| year.to_string()).unwrap_or_default();
        Record { names, event, date, result: self.outcome(), ..Record::new(game) }
    }
}
