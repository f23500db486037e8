//! The established names of openings. A name belongs to a position, so any order of moves and any symmetry has it.
//!
//! `names.txt` is a tree: each opening's moves go on from those of the one that it is indented under.
//!
//! ```
//! use outflank::opening;
//! use outflank::rules::{Game, Size};
//!
//! let game = Game::from_transcript(Size::Eight, "c4e3f6e6f5c5")?;
//! assert_eq!((opening::of(&game), opening::name(game.position())), (Some("Tiger"), None));
//! # Ok::<(), outflank::rules::MovesError>(())
//! ```

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::rules::{Game, Position, Size, parse_moves};

/// No opening is longer.
const MAX_MOVES: usize = 24;

static ALL: LazyLock<Vec<(&str, Game)>> = LazyLock::new(|| {
    let mut branch: Vec<Game> = Vec::new();
    let opening = |line: &'static str| {
        let (name, moves) = line.split_once(" = ").expect("a line has a name and moves");
        branch.truncate((name.len() - name.trim_start().len()) / 2);
        let mut game = branch.last().cloned().unwrap_or_default();
        game.play_all(&parse_moves(moves).expect("these are moves")).expect("the moves are legal");
        branch.push(game.clone());
        (name.trim_start(), game)
    };
    include_str!("names.txt").lines().map(opening).collect()
});

static BY_POSITION: LazyLock<HashMap<Position, &str>> =
    LazyLock::new(|| ALL.iter().map(|(name, game)| (game.position().canonical().0, *name)).collect());

/// Every name with its usual moves, each before the openings that go on from it.
pub fn all() -> &'static [(&'static str, Game)] {
    &ALL
}

/// The name of this very position.
pub fn name(position: &Position) -> Option<&'static str> {
    BY_POSITION.get(&Some(position).filter(|it| it.size() == Size::Eight)?.canonical().0).copied()
}

/// The name of the last position of a game that has one.
pub fn of(game: &Game) -> Option<&'static str> {
    game.positions().take(MAX_MOVES + 1).filter_map(|position| name(&position)).last()
}
