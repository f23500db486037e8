//! What a format leaves out of a record, so that a user can be told before anything is lost.

use std::fmt;

use super::{Format, Node, NodeId, Outcome, Record, ggf};

/// A kind of thing that a record may hold. It prints as words that fit after "leaves out".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The moves of the main line.
    Moves,
    /// Moves off the main line.
    Variations,
    /// Comments.
    Comments,
    /// Marks on moves, and other annotations of single moves.
    Marks,
    /// The scores of moves that were played.
    Scores,
    /// The depths of searches.
    Depths,
    /// The times of moves.
    Times,
    /// The clocks.
    Clocks,
    /// Fractions of a second in the clocks.
    ClockFractions,
    /// Overtime in periods.
    Overtime,
    /// The players' names.
    Names,
    /// The event.
    Event,
    /// The date.
    Date,
    /// Brackets in the players' names and other texts, which become parentheses.
    Brackets,
    /// A result that the last position does not show.
    Result,
    /// The exact cause of a forfeit.
    Ending,
    /// The count of given moves.
    GivenMoves,
    /// Other tags.
    Tags,
    /// The scores claimed for moves in the last position.
    MoveScores,
}

impl Detail {
    /// Details as one phrase, such as `variations, comments and marks`.
    pub fn list(details: impl IntoIterator<Item = Self>) -> String {
        let words: Vec<_> = details.into_iter().map(|detail| detail.to_string()).collect();
        match &words[..] {
            [several @ .., last] if !several.is_empty() => format!("{} and {last}", several.join(", ")),
            _ => words.concat(),
        }
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "the moves",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::Marks => "marks",
            Self::Scores => "scores",
            Self::Depths => "depths",
            Self::Times => "move times",
            Self::Clocks => "clocks",
            Self::ClockFractions => "the clocks' fractions of a second",
            Self::Overtime => "overtime",
            Self::Names => "names",
            Self::Event => "the event",
            Self::Date => "the date",
            Self::Brackets => "square brackets in text",
            Self::Result => "the result",
            Self::Ending => "the cause of a forfeit",
            Self::GivenMoves => "the count of given moves",
            Self::Tags => "other tags",
            Self::MoveScores => "the scores of the last position's moves",
        })
    }
}

impl Record {
    /// What this record holds that a format cannot. PGN and SGF hold everything.
    pub fn left_out(&self, format: Format) -> Vec<Detail> {
        let tree = self.annotations.0.as_deref();
        let any_node = |test: &dyn Fn(&Node) -> bool| tree.is_some_and(|tree| tree.nodes().any(test));
        let mut lost = Vec::new();
        let mut lose = |detail, is_held: bool| lost.extend(is_held.then_some(detail));
        if matches!(format, Format::Pgn | Format::Sgf) {
            return lost;
        }
        lose(Detail::Variations, tree.is_some() && self.tree().has_variations());
        lose(Detail::Comments, any_node(&|node| node.parent().is_some() && !node.comment.is_empty()));
        lose(Detail::Marks, any_node(&|node| node.mark.is_some() || !node.properties.is_empty()));
        lose(Detail::Depths, self.notes.iter().any(|note| note.depth.is_some()));
        lose(Detail::MoveScores, format != Format::Obf && !self.move_scores.is_empty());
        if format == Format::Ggf {
            ggf::leaves_out(self).into_iter().for_each(|(detail, is_held)| lose(detail, is_held));
        } else {
            lose(Detail::Moves, format == Format::Obf && !self.game.moves().is_empty());
            lose(Detail::Comments, tree.is_some_and(|tree| !tree[NodeId::START].comment.is_empty()));
            lose(Detail::Scores, self.notes.iter().any(|note| note.score.is_some()));
            lose(Detail::Times, self.notes.iter().any(|note| note.time.is_some()));
            lose(Detail::Clocks, self.clocks != [None; 2]);
            lose(Detail::Names, self.names.iter().any(|name| !name.is_empty()));
            lose(Detail::Event, !self.event.is_empty());
            lose(Detail::Date, !self.date.is_empty());
            lose(Detail::Result, self.result.is_some() && self.result != Outcome::on_board(self.game.position()));
            lose(Detail::GivenMoves, self.given > 0);
            lose(Detail::Tags, !self.tags.is_empty());
        }
        lost.sort_unstable();
        lost.dedup();
        lost
    }
}
