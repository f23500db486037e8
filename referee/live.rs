//! What the referee publishes for spectators, in a hidden folder among the results: the games in progress and the
//! standings.
//!
//! A table only leaves a copy of its game in memory, and one thread writes them all some times a second, so a move
//! costs next to nothing. Nothing here is a result: a write that fails is made good by the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use outflank::record::results::{LIVE_FOLDER, LIVE_GAMES, LIVE_HEARTBEAT, LIVE_STANDINGS};
use outflank::rules::Color;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::json;

use crate::arbiter::Scene;
use crate::settings::{Fixture, Settings};

/// The longest that a move waits to be written.
const PACE: Duration = Duration::from_millis(40);

pub struct Live<'a> {
    folder: PathBuf,
    settings: &'a Settings,
    /// Each table's game, and when it last changed.
    tables: Vec<Mutex<Option<(Fixture, Scene, Instant)>>>,
    changed: AtomicBool,
}

impl<'a> Live<'a> {
    pub fn new(results: &Path, settings: &'a Settings, tables: usize) -> Self {
        let tables = (0..tables).map(|_| Mutex::default()).collect();
        Self { folder: results.join(LIVE_FOLDER), settings, tables, changed: AtomicBool::new(true) }
    }

    /// Shows a game at a table, counted from one.
    pub fn show(&self, table: usize, fixture: Fixture, scene: Scene) {
        *self.tables[table - 1].lock() = Some((fixture, scene, Instant::now()));
        self.changed.store(true, Ordering::Release);
    }

    /// Writes the games as they change, for as long as `goes_on`, given a time to wait, says so.
    pub fn broadcast(&self, goes_on: impl Fn(Duration) -> bool) {
        // Shards run by the hundred on shared disks, and not for an audience.
        let pace = if self.settings.shard.is_some() { LIVE_HEARTBEAT } else { PACE };
        let mut written = Instant::now();
        while goes_on(pace) {
            if self.changed.swap(false, Ordering::Acquire) || written.elapsed() >= LIVE_HEARTBEAT {
                let boards: Vec<_> = self.tables.iter().map(|table| *table.lock()).collect();
                let boards: Vec<_> = boards.into_iter().flatten().map(|game| self.board(game)).collect();
                replace(&self.folder, LIVE_GAMES, &boards);
                written = Instant::now();
            }
        }
        fs::remove_file(self.folder.join(LIVE_GAMES)).ok();
    }

    /// A game as the `Board` type of `watch-boards.js`.
    fn board(&self, (fixture, scene, since): (Fixture, Scene, Instant)) -> impl Serialize {
        let position = scene.position;
        let side = |color: Color| {
            json!({
                "name": self.settings.engines[fixture.players[color as usize]].name,
                "discs": position.count(color),
                "clock": scene.clocks[color as usize].map(|left| left.as_millis() as u64),
                "score": scene.scores[color as usize],
                "thinking": (scene.to_move == Some(color)).then(|| since.elapsed().as_millis() as u64),
            })
        };
        json!({
            "game": fixture.game,
            "squares": position.to_string()[..position.size().area() as usize],
            "last": scene.last.map(|square| square.to_string()),
            "sides": Color::ALL.map(side),
        })
    }
}

/// Whether a referee is publishing here, or was until it was killed.
pub fn is_on_air(results: &Path) -> bool {
    results.join(LIVE_FOLDER).join(LIVE_GAMES).exists()
}

pub fn publish_standings(results: &Path, standings: &impl Serialize) {
    replace(&results.join(LIVE_FOLDER), LIVE_STANDINGS, standings);
}

/// A reader sees the old content or the new. Nothing waits for the disk.
fn replace(folder: &Path, name: &str, content: &impl Serialize) {
    let draft = folder.join(format!("{name}.new"));
    let write = || {
        if !folder.is_dir() {
            fs::create_dir(folder)?;
        }
        fs::write(&draft, serde_json::to_vec(content)?)?;
        fs::rename(&draft, folder.join(name))
    };
    write().ok();
}
