//! Passes on what a referee publishes for spectators: the games in progress and the standings.
//!
//! The referee has computed all of it, and it goes to the page as it is. The folder need not exist yet.

use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use serde_json::{Value, json};

use super::http::Lines;
use crate::program::FileKind;
use crate::record::results::{LIVE_FOLDER, LIVE_GAMES, LIVE_HEARTBEAT, LIVE_STANDINGS};

/// The time between two looks at the games.
const PACE: Duration = Duration::from_millis(20);
/// The standings change less often and may be large, so they get one look in this many.
const LOOKS_PER_STANDINGS: u64 = 10;
/// The heartbeats that a referee may miss before it is taken to have been killed.
const MISSED_BEATS: u32 = 5;
const PUBLISHED: FileKind = FileKind { name: "a referee's bulletin", signature: b"", max_bytes: 16 << 20 };

/// Sends `{"boards": …}` and `{"standings": …}` at first and on each change, until the page has gone. Either is null
/// if there is none; the boards are so whenever no referee is running.
pub fn follow(results: &Path, lines: &Lines) -> io::Result<()> {
    let [games, standings] = [LIVE_GAMES, LIVE_STANDINGS].map(|name| results.join(LIVE_FOLDER).join(name));
    let (mut boards_sent, mut standings_sent) = (None, None);
    let relay = |key: &str, content: Option<Vec<u8>>, sent: &mut Option<Option<Vec<u8>>>| {
        if sent.as_ref() == Some(&content) {
            return lines.check_open();
        }
        let value: Option<Value> = content.as_ref().and_then(|bytes| serde_json::from_slice(bytes).ok());
        *sent = Some(content);
        lines.send(&json!({ key: value }))
    };
    (0_u64..).try_for_each(|look| {
        if look.is_multiple_of(LOOKS_PER_STANDINGS) {
            relay("standings", PUBLISHED.read(&standings).ok(), &mut standings_sent)?;
        }
        relay("boards", PUBLISHED.read(&games).ok().filter(|_| !is_stale(&games)), &mut boards_sent)?;
        thread::sleep(PACE);
        Ok(())
    })
}

fn is_stale(path: &Path) -> bool {
    let written = path.metadata().and_then(|file| file.modified());
    written.is_ok_and(|written| written.elapsed().is_ok_and(|age| age > MISSED_BEATS * LIVE_HEARTBEAT))
}
