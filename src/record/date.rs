//! What can be told from a record's date, which is free text.

use jiff::Timestamp;
use jiff::tz::Offset;

use super::Record;

impl Record {
    /// The year of the game: a number of four digits in its date, or that of a count of seconds, as GGS writes it.
    pub fn year(&self) -> Option<u16> {
        let year = |digits: &str| match digits.len() {
            4 | 8 => digits[..4].parse().ok(),
            9 | 10 => {
                Offset::UTC.to_datetime(Timestamp::from_second(digits.parse().ok()?).ok()?).year().try_into().ok()
            }
            _ => None,
        };
        numbers(&self.date).filter_map(year).find(|year| (1000..3000).contains(year))
    }

    /// Whether two dates may be the same moment, though one says less or is spelled another way.
    pub fn may_share_date(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|record| numbers(&record.date).map(|it| it.trim_start_matches('0')));
        let begins_with_year = |record: &Self| numbers(&record.date).next().is_some_and(|first| first.len() == 4);
        match self.year().zip(other.year()) {
            Some(_) if begins_with_year(self) && begins_with_year(other) => own.zip(others).all(|(a, b)| a == b),
            years => years.is_none_or(|(a, b)| a == b),
        }
    }
}

fn numbers(date: &str) -> impl Iterator<Item = &str> {
    date.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
