//! The tables of a database.
//!
//! Games stand on shelves, in the order of their import, and each shelf has an index of its own. So an import writes
//! only at the end, however large the database is. A question asks every shelf.

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, pod_read_unaligned};
use redb::{ReadOnlyTable, ReadTransaction, ReadableTable, ReadableTableMetadata, TableDefinition};

use super::DAMAGED;
use super::heading::Heading;
use super::key::MoveCode;
use crate::record::Record;

/// Each spelling of a name by its number. Number zero is the empty one.
pub const PLAYERS: TableDefinition<u32, &str> = TableDefinition::new("players");
pub const EVENTS: TableDefinition<u32, &str> = TableDefinition::new("events");
/// The [`Heading::text`] of each game.
pub const GAMES: TableDefinition<u32, &str> = TableDefinition::new("games");
/// The [`Heading`]s of each shelf.
pub const HEADINGS: TableDefinition<u32, &[u8]> = TableDefinition::new("headings");
/// The [`Visit`]s in each [`bucket`].
pub const VISITS: TableDefinition<u32, &[u8]> = TableDefinition::new("visits");

const SHELF_BITS: u32 = 13;
pub const SHELF_GAMES: u32 = 1 << SHELF_BITS;
const BUCKET_BITS: u32 = 12;

const _: () = assert!(cfg!(target_endian = "little"), "headings and visits are stored as they lie in memory");

pub type Texts = ReadOnlyTable<u32, &'static str>;

/// One position in one game: the low bits of the position's hash, the game's place on its shelf, and the move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Visit(u64);

impl Visit {
    const HASH_SHIFT: u32 = SHELF_BITS + MoveCode::BITS;

    pub fn new(hash: u64, id: u32, code: MoveCode) -> Self {
        Self(hash << Self::HASH_SHIFT | u64::from(id % SHELF_GAMES) << MoveCode::BITS | u64::from(code.0))
    }

    /// The game's place and the move, if this is a visit to the position.
    fn to(self, hash: u64) -> Option<(u32, MoveCode)> {
        let (place, code) = ((self.0 >> MoveCode::BITS) as u32 % SHELF_GAMES, self.0 as u8 % (1 << MoveCode::BITS));
        ((self.0 ^ hash << Self::HASH_SHIFT) >> Self::HASH_SHIFT == 0).then_some((place, MoveCode(code)))
    }
}

/// Where a shelf keeps the visits to a position: by the high bits of its hash.
pub const fn bucket(shelf: u32, hash: u64) -> u32 {
    shelf << BUCKET_BITS | (hash >> (u64::BITS - BUCKET_BITS)) as u32
}

/// The tables at one moment.
pub struct Snapshot {
    pub players: Texts,
    pub events: Texts,
    games: Texts,
    headings: ReadOnlyTable<u32, &'static [u8]>,
    visits: ReadOnlyTable<u32, &'static [u8]>,
}

impl Snapshot {
    pub fn of(read: &ReadTransaction) -> Result<Self> {
        Ok(Self {
            players: read.open_table(PLAYERS)?,
            events: read.open_table(EVENTS)?,
            games: read.open_table(GAMES)?,
            headings: read.open_table(HEADINGS)?,
            visits: read.open_table(VISITS)?,
        })
    }

    pub fn count(&self) -> Result<u32> {
        Ok(self.games.len()?.try_into()?)
    }

    pub fn heading(&self, id: u32) -> Result<Heading> {
        heading_at(self.headings.get(id / SHELF_GAMES)?.context(DAMAGED)?.value(), id % SHELF_GAMES)
    }

    /// The players and the event.
    pub fn names(&self, heading: &Heading) -> Result<([String; 2], String)> {
        let [black, white] = heading.players.map(|number| text(&self.players, number));
        Ok(([black?, white?], text(&self.events, heading.event)?))
    }

    pub fn record(&self, id: u32) -> Result<Record> {
        ensure!(id < self.count()?, "it has no game {id}");
        let heading = self.heading(id)?;
        let (names, event) = self.names(&heading)?;
        heading.read(&text(&self.games, id)?, names, event)
    }

    /// Hands over every game's number and heading, in order.
    pub fn for_each_game(&self, mut take: impl FnMut(u32, &Heading)) -> Result<()> {
        for shelf in self.headings.iter()? {
            let (shelf, headings) = shelf?;
            (shelf.value() * SHELF_GAMES..).zip(items(headings.value())).for_each(|(id, heading)| take(id, &heading));
        }
        Ok(())
    }

    /// The same for the games that have a position, each with the move played there.
    pub fn for_each_visit(&self, hash: u64, mut take: impl FnMut(u32, &Heading, MoveCode)) -> Result<()> {
        for shelf in 0..self.count()?.div_ceil(SHELF_GAMES) {
            let Some(visits) = self.visits.get(bucket(shelf, hash))? else { continue };
            let mut visits = items::<Visit>(visits.value()).filter_map(|visit| visit.to(hash)).peekable();
            if visits.peek().is_some() {
                let headings = self.headings.get(shelf)?.context(DAMAGED)?;
                let headings = headings.value();
                for (place, code) in visits {
                    take(shelf * SHELF_GAMES + place, &heading_at(headings, place)?, code);
                }
            }
        }
        Ok(())
    }
}

fn items<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(pod_read_unaligned)
}

fn heading_at(shelf: &[u8], place: u32) -> Result<Heading> {
    shelf.chunks_exact(size_of::<Heading>()).nth(place as usize).map(pod_read_unaligned).context(DAMAGED)
}

pub fn text(table: &Texts, number: u32) -> Result<String> {
    Ok(table.get(number)?.context(DAMAGED)?.value().to_owned())
}

/// Every name of [`PLAYERS`] or [`EVENTS`], in the order of their numbers.
pub fn spellings(table: &Texts) -> Result<Vec<String>> {
    table.iter()?.map(|row| Ok(row?.1.value().to_owned())).collect()
}
