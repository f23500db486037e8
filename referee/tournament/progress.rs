//! What a run shows while it lasts: a bar under live standings on a terminal, and a line for each game otherwise.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use outflank::program::printable;
use outflank::record::results::GameLine;

use crate::report::{findings, tables};
use crate::standings::Standings;

/// The players shown above the bar.
const LEADERS: usize = 10;
/// The games between two lines of standings when the output is piped.
const INTERVAL: u64 = 100;

pub enum Progress {
    Live(ProgressBar),
    Plain,
}

impl Progress {
    pub fn new(standings: &Standings) -> Self {
        let target = ProgressDrawTarget::stdout();
        if !io::stdout().is_terminal() || target.is_hidden() {
            return Self::Plain;
        }
        let style = ProgressStyle::with_template("{msg}\n{wide_bar} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(standings.settings.own_games()), target);
        let bar = bar.with_style(style.expect("the template is valid")).with_position(standings.games());
        bar.reset_eta();
        bar.enable_steady_tick(Duration::from_secs(1));
        Self::Live(bar)
    }

    /// Tells of a game that has just been counted.
    pub fn game_ended(&self, line: &GameLine, standings: &Standings) -> io::Result<()> {
        let GameLine { game, black, white, black_discs, white_discs, termination, .. } = line;
        let forfeit = findings::forfeit(line).map_or(String::new(), |forfeit| format!(" ({termination}: {forfeit})"));
        let (played, total) = (standings.games(), standings.settings.own_games());
        let text = printable(&format!("Game {game}: {black} {black_discs}-{white_discs} {white}{forfeit}"));
        match self {
            Self::Live(bar) if line.reason.is_some() => bar.println(text),
            Self::Live(_) => {}
            Self::Plain => {
                let mut out = io::stdout().lock();
                out.write_all(format!("[{played}/{total}] {text}\n").as_bytes())?;
                if played.is_multiple_of(INTERVAL) && played < total {
                    findings::of_match(standings).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
                }
            }
        }
        Ok(())
    }

    pub fn refresh(&self, standings: &Standings) {
        if let Self::Live(bar) = self {
            let mut table = tables::brief(standings);
            table.rows.truncate(LEADERS);
            let findings: String =
                findings::of_match(standings).iter().map(|line| format!("\n{}", printable(line))).collect();
            bar.set_position(standings.games());
            bar.set_message(format!("\n{table}{findings}"));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Self::Live(bar) = self {
            bar.finish_and_clear();
        }
    }
}
