//! Times the import of games into a new database, and the questions that an explorer asks of it.
//!
//!     cargo run --release --example database-speed -- COPIES FILE...
//!
//! Each copy of the games after the first has players of its own, so ten copies have ten times the names too.

use std::collections::HashMap;
use std::env;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use outflank::database::{Database, Filter, Import};
use outflank::record::Reader;
use outflank::rules::Position;

/// The games whose every position is looked up.
const SAMPLE: u32 = 20;

fn main() -> Result<()> {
    let copies: u8 = env::args().nth(1).context("give a number of copies, and files of games")?.parse()?;
    let folder = tempfile::tempdir()?;
    let (path, started) = (folder.path().join("games.db"), Instant::now());
    let (mut import, mut games_by_player) = (Import::begin(&path)?, HashMap::<_, u32>::new());
    for copy in 0..copies {
        for record in env::args().skip(2).flat_map(Reader::from_path) {
            let mut record = record?;
            if copy == 0 {
                *games_by_player.entry(record.names[0].clone()).or_default() += 1;
            } else {
                record.names.iter_mut().for_each(|name| name.insert_str(0, &copy.to_string()));
            }
            import.add(record)?;
        }
    }
    let (total, megabytes) = (import.finish()?.total, path.metadata()?.len() / 1_000_000);
    println!("{total} games imported in {:.1} s, into {megabytes} MB", started.elapsed().as_secs_f64());

    let (player, _) = games_by_player.into_iter().max_by_key(|&(_, games)| games).context("there are no games")?;
    let database = Database::open(&path)?;
    let mut positions = Vec::new();
    for place in 0..SAMPLE {
        positions.extend(database.game(total / SAMPLE * place, None)?.record.game.positions());
    }
    let start = Position::default();
    let busiest = Filter { player: player.clone(), ..Filter::default() };
    // Each question opens the database anew, as the command line does.
    let time = |question: &dyn Fn(&Database) -> Result<()>| {
        let started = Instant::now();
        question(&Database::open(&path)?).map(|()| started.elapsed())
    };
    for (name, filter) in [("everyone", &Filter::default()), (&player, &busiest)] {
        let moves = |position| time(&|database| database.explore(position, filter).map(drop));
        report(&format!("moves, {name}"), positions.iter().map(moves))?;
        report(&format!("moves at the start, {name}"), (0..SAMPLE).map(|_| moves(&start)))?;
        let games = |position| time(&|database| database.list(position, filter, 0..20).map(drop));
        report(&format!("20 games, {name}"), positions.iter().map(games))?;
    }
    report(&format!("page, {player}"), (0..3).map(|_| time(&|database| database.profile(&busiest).map(drop))))
}

fn report(question: &str, times: impl Iterator<Item = Result<Duration>>) -> Result<()> {
    let mut times = times.collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("{question:<40} median {:>9.2?}, slowest {:>9.2?}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}
