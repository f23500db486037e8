//! Adds games. They are committed a shelf at a time, so a kill loses only what the same import will add again.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use redb::{ReadableDatabase, ReadableTable, Table};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::heading::Heading;
use super::tables::{self, EVENTS, GAMES, HEADINGS, PLAYERS, SHELF_GAMES, Snapshot, VISITS, Visit};
use super::{file, identity, key};
use crate::record::{Name, Record};

/// What became of the records of an import.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub added: u32,
    /// Games that were there, and whose new record says more.
    pub updated: u32,
    /// Games that were there.
    pub known: u32,
    /// Positions with no moves, which are not games.
    pub skipped: u32,
    /// The games in the database.
    pub total: u32,
}

/// An import in progress. There can be one at a time for each database.
pub struct Import {
    store: redb::Database,
    path: PathBuf,
    players: Spellings,
    events: Spellings,
    headings: Vec<Heading>,
    /// Each game's line and its number.
    lines: BTreeSet<(u64, u32)>,
    /// The texts and the visits that are not yet committed.
    texts: BTreeMap<u32, String>,
    visits: HashMap<u32, Vec<Visit>>,
    imported: Imported,
}

impl Import {
    /// Opens a database to add to it, or creates one if the name is free.
    pub fn begin(path: &Path) -> Result<Self> {
        if !path.exists() {
            file::create(path)?;
        }
        file::guard(|| Self::load(path)).with_context(|| cannot_write(path))
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        self.enter(record).with_context(|| cannot_write(&self.path))
    }

    /// Commits the last games. An import that is dropped without this is as one that was killed.
    pub fn finish(mut self) -> Result<Imported> {
        let committed = self.commit();
        committed.and_then(|()| Ok(self.store.close()?)).with_context(|| cannot_write(&self.path))?;
        Ok(Imported { total: self.headings.len() as u32, ..self.imported })
    }

    fn load(path: &Path) -> Result<Self> {
        let store = file::open_to_write(path)?;
        let (snapshot, mut headings) = (Snapshot::of(&store.begin_read()?)?, Vec::new());
        snapshot.for_each_game(|_, heading| headings.push(*heading))?;
        Ok(Self {
            players: Spellings::new(tables::spellings(&snapshot.players)?),
            events: Spellings::new(tables::spellings(&snapshot.events)?),
            lines: headings.iter().map(|heading| heading.line).zip(0..).collect(),
            headings,
            texts: BTreeMap::new(),
            visits: HashMap::new(),
            imported: Imported::default(),
            path: path.to_owned(),
            store,
        })
    }

    fn enter(&mut self, record: Record) -> Result<()> {
        if record.game.moves().is_empty() {
            self.imported.skipped += 1;
            return Ok(());
        }
        let record = Record { result: record.outcome(), warnings: Vec::new(), move_scores: Vec::new(), ..record };
        let visits = key::of_game(&record.game);
        let line = xxh3_64(bytemuck::cast_slice(&visits.iter().map(|visit| visit.0).collect::<Vec<_>>()));
        match self.find(&record, line)? {
            Some((id, old)) if identity::supersedes(&record, &old) => {
                self.headings[id as usize] = self.write_down(id, &record, line);
                self.imported.updated += 1;
            }
            Some(_) => self.imported.known += 1,
            None => {
                let id = u32::try_from(self.headings.len())?;
                let heading = self.write_down(id, &record, line);
                self.headings.push(heading);
                self.lines.insert((line, id));
                for (hash, code) in visits {
                    let bucket = self.visits.entry(tables::bucket(id / SHELF_GAMES, hash)).or_default();
                    bucket.push(Visit::new(hash, id, code));
                }
                self.imported.added += 1;
            }
        }
        let is_shelf_full = self.headings.len().is_multiple_of(SHELF_GAMES as usize) && !self.visits.is_empty();
        if is_shelf_full || self.texts.len() >= SHELF_GAMES as usize { self.commit() } else { Ok(()) }
    }

    /// The game that a record is of, if it is there.
    fn find(&self, record: &Record, line: u64) -> Result<Option<(u32, Record)>> {
        let names = record.names.each_ref().map(|name| Name::player(name));
        for &(_, id) in self.lines.range((line, 0)..=(line, u32::MAX)) {
            let heading = &self.headings[id as usize];
            let players = heading.players.map(|player| self.players.get(player));
            if names.iter().zip(players).all(|(name, player)| identity::may_be_one(name, &Name::player(player))) {
                let committed = || tables::text(&self.store.begin_read()?.open_table(GAMES)?, id);
                let text = self.texts.get(&id).cloned().map_or_else(committed, Ok)?;
                let old = heading.read(&text, players.map(str::to_owned), self.events.get(heading.event).to_owned())?;
                if identity::agree(record, &old) {
                    return Ok(Some((id, old)));
                }
            }
        }
        Ok(None)
    }

    fn write_down(&mut self, id: u32, record: &Record, line: u64) -> Heading {
        let players = record.names.each_ref().map(|name| self.players.number(name));
        let heading = Heading::new(record, line, players, self.events.number(&record.event));
        self.texts.insert(id, heading.text(record));
        heading
    }

    fn commit(&mut self) -> Result<()> {
        let write = self.store.begin_write()?;
        self.players.put(&mut write.open_table(PLAYERS)?)?;
        self.events.put(&mut write.open_table(EVENTS)?)?;
        let (mut games, mut headings, mut visits) =
            (write.open_table(GAMES)?, write.open_table(HEADINGS)?, write.open_table(VISITS)?);
        let shelves: BTreeSet<_> = self.texts.keys().map(|id| id / SHELF_GAMES).collect();
        for (shelf, all) in (0..).zip(self.headings.chunks(SHELF_GAMES as usize)).filter(|it| shelves.contains(&it.0)) {
            headings.insert(shelf, bytemuck::cast_slice::<_, u8>(all))?;
        }
        for (id, text) in take(&mut self.texts) {
            games.insert(id, text.as_str())?;
        }
        for (bucket, added) in self.visits.drain().collect::<BTreeMap<_, _>>() {
            let mut all = visits.get(bucket)?.map(|old| old.value().to_vec()).unwrap_or_default();
            all.extend(bytemuck::cast_slice::<_, u8>(&added));
            visits.insert(bucket, all.as_slice())?;
        }
        drop((games, headings, visits));
        Ok(write.commit()?)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The names of players or of events, and their numbers.
struct Spellings {
    all: Vec<String>,
    numbers: HashMap<String, u32>,
    committed: usize,
}

impl Spellings {
    fn new(all: Vec<String>) -> Self {
        Self { numbers: all.iter().cloned().zip(0..).collect(), committed: all.len(), all }
    }

    fn get(&self, number: u32) -> &str {
        &self.all[number as usize]
    }

    fn number(&mut self, name: &str) -> u32 {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.all.push(name.to_owned());
            self.all.len() as u32 - 1
        })
    }

    fn put(&mut self, table: &mut Table<'_, u32, &'static str>) -> Result<()> {
        for (number, name) in (0..).zip(&self.all).skip(self.committed) {
            table.insert(number, name.as_str())?;
        }
        self.committed = self.all.len();
        Ok(())
    }
}
