//! Compares converting WTHOR files to transcripts with replaying their moves and nothing else.
//!
//!     cargo run --release --example convert-speed -- wthor/*.wtb

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use outflank::record::{Format, Reader};
use outflank::rules::{Move, Position, Square};

const RUNS: usize = 5;

fn main() -> anyhow::Result<()> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    anyhow::ensure!(!paths.is_empty(), "give some .wtb files");
    let (games, bare) = fastest(|| paths.iter().map(|path| replay(&std::fs::read(path)?)).sum())?;
    let (converted, full) = fastest(|| {
        let records = paths.iter().flat_map(Reader::from_path);
        records
            .map(|record| Ok(writeln!(io::sink(), "{}", black_box(record?.to_text(Format::Transcript))).map(|()| 1)?))
            .sum()
    })?;
    anyhow::ensure!(games == converted, "{games} games replayed, but {converted} converted");
    println!("{games} games: replay {bare:.1?}, convert {full:.1?}, ratio {:.2}", full.div_duration_f64(bare));
    Ok(())
}

fn fastest(mut run: impl FnMut() -> anyhow::Result<usize>) -> anyhow::Result<(usize, Duration)> {
    (0..RUNS).try_fold((0, Duration::MAX), |(_, best), _| {
        let started = Instant::now();
        Ok((run()?, started.elapsed().min(best)))
    })
}

/// Plays every move of a file on a bare position, and counts the games.
fn replay(file: &[u8]) -> anyhow::Result<usize> {
    let games = file.get(16..).unwrap_or_default().chunks_exact(68);
    for game in games.clone() {
        let mut position = Position::default();
        for square in
            game[8..].iter().map_while(|code| Square::new((code % 10).checked_sub(1)?, (code / 10).checked_sub(1)?))
        {
            position = position.play(square.into()).or_else(|_| position.play(Move::Pass)?.play(square.into()))?;
        }
        black_box(position);
    }
    Ok(games.len())
}
