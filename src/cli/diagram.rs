//! `outflank diagram`: a position or a game as SVG.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::inputs::Inputs;
use crate::rules::Move;
use crate::svg;

/// Draw a position, or a game with its moves numbered, as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outflank diagram game.pgn > game.svg
  outflank diagram game.pgn --moves 21-40 > midgame.svg
  outflank diagram WTH_2024.wtb --game 17 --after 44 > problem.svg

Moves count from 1, and passes do not count.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Draw this game of the input, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Number only these moves, on the position before the first of them
    #[arg(long, value_name = "FIRST-LAST", value_parser = range)]
    moves: Option<RangeInclusive<usize>>,
    /// Draw the position after this many moves
    #[arg(long, value_name = "N", conflicts_with = "moves")]
    after: Option<usize>,
}

pub fn run(Args { inputs, game, moves, after }: Args) -> Result<ExitCode> {
    let mut records = inputs.chosen(game);
    let (_, record) = records.next().context("there is no game")??;
    ensure!(records.next().is_none(), "a diagram shows one game: give one input, and choose with --game N");
    let placed: Vec<_> = (1..).zip(record.game.moves()).filter(|(_, played)| **played != Move::Pass).collect();
    let asked = after.or(moves.as_ref().map(|moves| *moves.start())).unwrap_or(0);
    ensure!(asked <= placed.len(), "there is no move {asked}: the game has {}", placed.len());
    let drawing = match after.or(placed.is_empty().then_some(0)) {
        Some(0) => svg::position(record.game.start(), None),
        Some(after) => svg::position(record.game.first(placed[after - 1].0).position(), placed[after - 1].1.square()),
        None => svg::game(&record, moves.unwrap_or(1..=usize::MAX)),
    };
    io::stdout().write_all(drawing.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str, open: usize| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = number(first, 1).zip(number(last, usize::MAX)).map(|(first, last)| first..=last);
    range.filter(|range| *range.start() > 0 && !range.is_empty()).ok_or("write moves as 21-40, 41- or -20")
}
