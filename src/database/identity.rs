//! Whether two records of the same moves are the same game.
//!
//! Sources spell names their own way and leave things out, so they are one game unless something that both state
//! tells them apart.

use crate::record::{Format, Likeness, Name, Record};

/// Whether two names may be one player's.
pub fn may_be_one(a: &Name, b: &Name) -> bool {
    a.is_unknown() || b.is_unknown() || a.likeness(b) == Some(Likeness::Same)
}

/// Whether nothing but their players could tell two records apart.
pub fn agree(a: &Record, b: &Record) -> bool {
    let round = |record| Record::tag(record, "Round").filter(|round| round.contains(char::is_alphanumeric));
    let [first, second] = [a, b].map(|record| Name::event(&record.event));
    let events = first.likeness(&second).max(second.likeness(&first));
    (first.is_unknown() || second.is_unknown() || events >= Some(Likeness::Words))
        && a.may_share_date(b)
        && round(a).zip(round(b)).is_none_or(|(a, b)| a == b)
        && a.outcome().zip(b.outcome()).is_none_or(|(a, b)| a.winner == b.winner)
}

/// Whether a new record of a game should take the place of the old: it holds every kind of thing that the old one
/// does, and either some other kind too or other annotations.
pub fn supersedes(new: &Record, old: &Record) -> bool {
    let [new_kinds, old_kinds] = [new, old].map(|record| record.left_out(Format::Transcript));
    let [new_names, old_names] =
        [new, old].map(|record| record.names.each_ref().map(|it| !Name::player(it).is_unknown()));
    old_kinds.iter().all(|kind| new_kinds.contains(kind))
        && new_names.into_iter().zip(old_names).all(|(new, old)| new || !old)
        && (new_kinds != old_kinds || new_names != old_names || new.annotations != old.annotations)
}
