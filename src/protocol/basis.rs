//! What a reported score rests on, as the native and NBoard protocols can say it.

/// The grounds for a score on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// A search that stopped short of the end of the game.
    #[default]
    Estimate,
    /// The opening book.
    Book,
    /// A selective search to the end of the game, with this confidence in percent.
    Probable(u8),
    /// A proof of the sign alone.
    Outcome,
    /// A proof of the final margin.
    Exact,
}
