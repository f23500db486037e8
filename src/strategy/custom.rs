//! The full engine as a strategy: at full strength, or with the failings of a weaker human player.
//!
//! A person does not play well and then throw a die. They look only a few moves ahead, cannot tell nearly equal
//! moves apart, like to turn many discs over, and count out only the last few squares. Each level has less of
//! each failing than the one below. Its misjudgement is bounded, so it has no sudden lapses below its standard.

use rand::RngExt;

use super::{Dice, Level, Strategy, Task};
use crate::clock::Limits;
use crate::rules::Position;
use crate::search::{Certainty, Line, Report, Request, Searcher};

/// The full engine, at a level.
pub struct Custom<'a> {
    /// The search and what it remembers.
    pub searcher: &'a mut Searcher,
    /// How well to play.
    pub level: Level,
}

/// The failings of one level.
struct Style {
    /// Plies looked ahead.
    foresight: u32,
    /// Empty squares from which the game is counted out to the end.
    counting: u32,
    /// The most discs by which a move is misjudged, either way.
    haze: f64,
    /// What each disc turned over seems to be worth, in discs.
    greed: f64,
}

/// Levels 1 to 9.
const STYLES: [Style; 9] = [
    Style { foresight: 1, counting: 1, haze: 50.0, greed: 24.0 },
    Style { foresight: 1, counting: 2, haze: 24.0, greed: 6.0 },
    Style { foresight: 1, counting: 4, haze: 13.0, greed: 2.0 },
    Style { foresight: 2, counting: 6, haze: 10.0, greed: 0.9 },
    Style { foresight: 3, counting: 8, haze: 6.0, greed: 0.3 },
    Style { foresight: 4, counting: 10, haze: 4.0, greed: 0.1 },
    Style { foresight: 5, counting: 12, haze: 2.8, greed: 0.0 },
    Style { foresight: 6, counting: 14, haze: 1.6, greed: 0.0 },
    Style { foresight: 8, counting: 16, haze: 0.6, greed: 0.0 },
];

impl Strategy for Custom<'_> {
    fn choose(&mut self, task: Task<'_>) -> Report {
        let Some(style) = STYLES.get(usize::from(self.level.get() - 1)) else {
            return self.searcher.search(task.position, task.request, task.control, task.observer);
        };
        let limits = style.limit(task.request.limits, task.position.empties());
        let every_move = Request { limits, multi_pv: usize::MAX, ..task.request.clone() };
        let mut report = self.searcher.search(task.position, &every_move, task.control, &mut |_| {});
        // What has been counted out leaves no room for doubt.
        if report.best().certainty != Certainty::Exact {
            let favourite = style.favourite(task.position, &report.lines, task.dice);
            report.lines[..=favourite].rotate_right(1);
        }
        report.lines.truncate(task.request.multi_pv.max(1));
        (task.observer)(&report);
        report
    }
}

impl Style {
    fn limit(&self, limits: Limits, empties: u32) -> Limits {
        let sight = if empties <= self.counting { self.counting } else { self.foresight };
        Limits { depth: Some(limits.depth.map_or(sight, |depth| depth.min(sight))), ..limits }
    }

    /// The index of the line that looks best to this player.
    fn favourite(&self, position: &Position, lines: &[Line], dice: &mut Dice) -> usize {
        let appeals = lines.iter().map(|line| {
            // The difference of two uniform numbers makes small errors common and large ones rare.
            let error = self.haze * (dice.random::<f64>() - dice.random::<f64>());
            line.score.discs() + self.greed * f64::from(discs_turned(position, line)) + error
        });
        appeals.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

fn discs_turned(position: &Position, line: &Line) -> u32 {
    let opponent = !position.turn();
    let after = line.moves.first().and_then(|&played| position.play(played).ok());
    after.map_or(0, |after| position.count(opponent) - after.count(opponent))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::rules::{Game, Score, Size};

    /// How often, in 1,000 tries, a style prefers the second of two moves after `f5 d6 c3 d3 c4`.
    fn second_choices(style: &Style, moves: [(&str, i32); 2]) -> usize {
        let position = *Game::from_transcript(Size::Eight, "f5d6c3d3c4").unwrap().position();
        let lines = moves.map(|(played, discs)| Line {
            moves: vec![played.parse().unwrap()],
            score: Score::from_discs(discs),
            depth: 1,
            certainty: Certainty::Estimate,
        });
        let mut dice = Dice::seed_from_u64(1);
        (0..1_000).map(|_| style.favourite(&position, &lines, &mut dice)).sum()
    }

    #[test]
    fn each_level_has_less_of_every_failing() {
        for pair in STYLES.windows(2) {
            assert!(pair[0].foresight <= pair[1].foresight && pair[0].counting < pair[1].counting);
            assert!(pair[0].haze > pair[1].haze && pair[0].greed >= pair[1].greed);
        }
    }

    #[test]
    fn small_errors_are_common_and_large_ones_never_happen() {
        let style = Style { foresight: 1, counting: 1, haze: 4.0, greed: 0.0 };
        let errors = [1, 4, 8].map(|loss| second_choices(&style, [("b3", 0), ("g5", -loss)]));
        assert!(errors[0] > 250 && (1..100).contains(&errors[1]) && errors[2] == 0, "{errors:?}");
    }

    #[test]
    fn greed_prefers_the_move_that_turns_more_discs() {
        // b3 turns two discs and b5 one.
        let style = Style { foresight: 1, counting: 1, haze: 0.0, greed: 3.0 };
        assert_eq!(second_choices(&style, [("b5", 0), ("b3", -2)]), 1_000);
        assert_eq!(second_choices(&style, [("b5", 0), ("b3", -4)]), 0);
    }
}
