//! Times `outflank solve` beside Edax on the same positions, and checks that every score is right.
//!
//! The programs take turns, a few positions at a time, so that a machine whose speed drifts slows both alike. Each
//! one's time is the sum of what it reports for its searches, which leaves out setting up its tables.
//!
//!     cargo run --release --example versus-edax -- --edax 'edax -eval-file eval.dat -h 24' \
//!         --outflank 'target/release/outflank solve --hash 450 --kernel avx2' fforum-40-59.obf level:18:200

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use outflank::clock::Limits;
use outflank::record::Reader;
use outflank::rules::{Position, Score};
use outflank::search::{Control, Request, Searcher};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Turns that each program gets in a set, if it has so many positions.
const TURNS: usize = 20;
/// Level positions come from games of the engine against itself, after this many random moves.
const RANDOM_MOVES: u32 = 8;
const LEVEL: Score = Score::from_discs(4);

#[derive(Parser)]
struct Args {
    /// OBF files, or `level:EMPTIES:COUNT` for positions that a short search scores within four discs of a draw
    #[arg(required = true)]
    sets: Vec<String>,
    /// Edax, with its weights and table size
    #[arg(long)]
    edax: String,
    /// `outflank solve` with its flags; repeat it to time several
    #[arg(long, required = true)]
    outflank: Vec<String>,
    /// For both programs
    #[arg(long, default_value_t = 1)]
    threads: u32,
}

/// A position, and its score if that is published.
type Problem = (Position, Option<Score>);
/// The score of each position, and the seconds for all.
type Solved = (Vec<Score>, f64);

fn main() -> Result<()> {
    let (args, folder) = (Args::parse(), tempfile::tempdir()?);
    let file = folder.path().join("turn.obf");
    let run = |command: &str, flags: &str| -> Result<String> {
        let words = shell_words::split(&format!("{command} {flags}"))?;
        let output = Command::new(&words[0]).args(&words[1..]).arg(&file).output().context(words[0].clone())?;
        ensure!(output.status.success(), "{command} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    };
    for set in &args.sets {
        let problems = problems(set).with_context(|| set.clone())?;
        let (mut theirs, mut ours) = (0.0, vec![0.0; args.outflank.len()]);
        for turn in problems.chunks(problems.len().div_ceil(TURNS).max(1)) {
            fs::write(&file, turn.iter().map(|(position, _)| format!("{position};\n")).collect::<String>())?;
            let output = run(&args.edax, &format!("-n {} -l 60 -solve", args.threads))?;
            let (scores, seconds) = read_edax(&output).with_context(|| format!("Edax printed {output}"))?;
            let is_right = |(&(_, known), &score): (&Problem, &Score)| known.is_none_or(|known| known == score);
            ensure!(scores.len() == turn.len() && turn.iter().zip(&scores).all(is_right), "Edax is wrong: {output}");
            theirs += seconds;
            for (command, total) in args.outflank.iter().zip(&mut ours) {
                let output = run(command, &format!("--threads {} --json", args.threads))?;
                let solved = read_outflank(&output).filter(|solved| solved.0 == scores);
                *total += solved.with_context(|| format!("{command} disagrees with Edax's {scores:?}: {output}"))?.1;
            }
        }
        let ratios = ours.iter().map(|ours| format!(", {ours:.2} s ({:.2}x)", theirs / ours)).collect::<String>();
        println!("{set}, {} positions: Edax {theirs:.2} s{ratios}", problems.len());
    }
    Ok(())
}

fn problems(set: &str) -> Result<Vec<Problem>> {
    if let Some((empties, count)) = set.strip_prefix("level:").and_then(|rest| rest.split_once(':')) {
        return Ok(level_positions(empties.parse()?).map(|position| (position, None)).take(count.parse()?).collect());
    }
    let best = |scores: &[(_, Score)]| scores.iter().map(|&(_, score)| score).max();
    Reader::from_path(set)
        .map(|record| Ok(record.map(|record| (*record.game.position(), best(&record.move_scores)))?))
        .collect()
}

fn level_positions(empties: u32) -> impl Iterator<Item = Position> {
    let (mut searcher, mut random) = (Searcher::default(), Xoshiro256PlusPlus::seed_from_u64(empties.into()));
    let game = move || {
        let mut position = Position::default();
        while position.empties() > 60 - RANDOM_MOVES {
            position = position.play(*position.legal_moves().choose(&mut random)?).ok()?;
        }
        loop {
            let depth = if position.empties() == empties { 8 } else { 3 };
            let report = searcher.search(&position, &Request::new(Limits::depth(depth)), &Control::new(), &mut |_| {});
            if position.empties() == empties {
                return (position.can_place() && report.best().score.abs() <= LEVEL).then_some(position);
            }
            position = position.play(report.best_move()?).ok()?;
        }
    };
    std::iter::repeat_with(game).flatten()
}

/// Reads rows such as `  1|   14   +04   0:00.004 …`.
fn read_edax(output: &str) -> Option<Solved> {
    let rows = output.lines().filter_map(|line| line.split_once('|').filter(|row| row.0.trim().parse::<u32>().is_ok()));
    let (mut scores, mut seconds) = (Vec::new(), 0.0);
    for (_, row) in rows {
        let mut words = row.split_whitespace().skip(1);
        scores.push(Score::from_discs(words.next()?.parse().ok()?));
        seconds +=
            words.next()?.split(':').try_fold(0.0, |time, part| Some(60.0 * time + part.parse::<f64>().ok()?))?;
    }
    Some((scores, seconds))
}

fn read_outflank(output: &str) -> Option<Solved> {
    output.lines().try_fold((Vec::new(), 0.0), |(mut scores, seconds), line| {
        let row: serde_json::Value = serde_json::from_str(line).ok()?;
        scores.push(Score::from_f64(row["score"].as_f64()?));
        Some((scores, seconds + row["seconds"].as_f64()?))
    })
}
