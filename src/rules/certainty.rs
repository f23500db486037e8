//! What a score rests on, as the search finds it and the protocols report it.

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Certainty {
    /// From a search that stopped short of the end of the game.
    #[default]
    Estimate,
    /// From the opening book.
    Book,
    /// From a selective search to the end of the game, whose cuts each hold with this confidence in percent.
    Probable(u8),
    /// The sign is proven; the size is not.
    Outcome,
    /// The proven final margin.
    Exact,
}
