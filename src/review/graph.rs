//! The course of a game as a bar graph in text: a column for each move, Black's lead upwards.

use super::Verdict;
use crate::rules::Move;

/// Rows on each side of the axis. Half blocks give each two steps.
const ROWS: i32 = 4;

/// The graph of verdicts that are in the order of play, as lines of text.
pub fn graph(verdicts: &[Verdict]) -> String {
    let placed: Vec<_> = verdicts.iter().filter(|verdict| verdict.played != Move::Pass).collect();
    let leads: Vec<_> = placed.iter().map(|verdict| verdict.black_score().discs()).collect();
    let largest = leads.iter().fold(0.0, |largest: f64, lead| largest.max(lead.abs()));
    let discs_a_step = (largest / f64::from(2 * ROWS)).ceil().max(1.0);
    let steps: Vec<_> = leads.iter().map(|lead| (lead / discs_a_step).round() as i32).collect();

    let line = |row: i32| {
        let bar = |&steps: &i32| match (row, steps * row.signum() - 2 * (row.abs() - 1)) {
            (0, _) => '─',
            (_, 2..) => '█',
            (1.., 1) => '▄',
            (_, 1) => '▀',
            _ => ' ',
        };
        let label = match row {
            0 => "0".to_owned(),
            _ if row.abs() < ROWS => String::new(),
            _ => format!("{} +{}", if row > 0 { "Black" } else { "White" }, discs_a_step * f64::from(2 * ROWS)),
        };
        format!("{label:>10} {}{}", if row == 0 { '┼' } else { '│' }, steps.iter().map(bar).collect::<String>())
    };
    let mut numbers = format!("{:>10}  ", "move");
    let margin = numbers.len();
    for (column, verdict) in placed.iter().enumerate().filter(|(_, verdict)| verdict.number % 10 == 0) {
        numbers = format!("{numbers:width$}{}", verdict.number, width = margin + column);
    }
    (-ROWS..=ROWS).rev().map(line).chain([numbers]).map(|line| line.trim_end().to_owned() + "\n").collect()
}
