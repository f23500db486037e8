//! Names as people search for them: without accents, case or punctuation, and with their words in any order.
//!
//! WTHOR cuts a player's name at 19 letters and an event's at 25, so a name of just that length may be the start of a
//! longer one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const WTHOR_PLAYER: usize = 19;
const WTHOR_EVENT: usize = 25;

/// The name of a player or an event, ready to be compared.
///
/// ```
/// use outflank::record::{Likeness, Name};
///
/// let sought = Name::player("Jean-Christophe WEÏLL");
/// assert_eq!(Name::player("Weill Jean-Christop").likeness(&sought), Some(Likeness::Same));
/// ```
#[derive(Clone, Debug)]
pub struct Name {
    words: Vec<String>,
    may_be_cut: bool,
}

/// How well a name answers a search, the poorest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Each word that is sought begins one of its words.
    Beginnings,
    /// It has each word that is sought, and others.
    Words,
    /// It is the name that is sought.
    Same,
}

impl Name {
    /// A player's name.
    pub fn player(text: &str) -> Self {
        Self::new(text, WTHOR_PLAYER)
    }

    /// An event's name.
    pub fn event(text: &str) -> Self {
        Self::new(text, WTHOR_EVENT)
    }

    fn new(text: &str, cut_at: usize) -> Self {
        let plain = plain(text);
        let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { words: words.map(str::to_owned).collect(), may_be_cut: text.chars().count() == cut_at }
    }

    /// Whether it names nobody, as `???` does.
    pub fn is_unknown(&self) -> bool {
        self.words.is_empty()
    }

    /// How well this name answers a search for another, if at all.
    pub fn likeness(&self, sought: &Self) -> Option<Likeness> {
        if self.is_unknown() || sought.is_unknown() {
            return None;
        }
        let mut spare: Vec<_> = self.words.iter().collect();
        let mut missing: Vec<_> = sought.words.iter().filter(|word| !take(&mut spare, |own| own == *word)).collect();
        // One whole word must agree, or a last letter would pass for any name that begins with it.
        if missing.len() < sought.words.len() || self.words.len() + sought.words.len() == 2 {
            self.complete(&mut spare, &mut missing);
            sought.complete(&mut missing, &mut spare);
        }
        let were_cut_off = |words: &[&String]| words.iter().all(|word| word.chars().all(char::is_alphabetic));
        match (spare.is_empty(), missing.is_empty()) {
            (true, true) => Some(Likeness::Same),
            (true, _) if self.may_be_cut && were_cut_off(&missing) => Some(Likeness::Same),
            (_, true) if sought.may_be_cut && were_cut_off(&spare) => Some(Likeness::Same),
            (_, true) => Some(Likeness::Words),
            _ => {
                missing.sort_by_key(|word| std::cmp::Reverse(word.len()));
                // Japanese and Chinese names have no blanks to begin a word.
                let begins = |own: &str, word: &str| own.starts_with(word) || !word.is_ascii() && own.contains(word);
                missing.iter().all(|word| take(&mut spare, |own| begins(own, word))).then_some(Likeness::Beginnings)
            }
        }
    }

    /// Which of some names a search for this one means: those that are most like it.
    pub fn select(&self, names: impl IntoIterator<Item = Self>) -> Vec<bool> {
        let likenesses: Vec<_> = names.into_iter().map(|name| name.likeness(self)).collect();
        let best = likenesses.iter().flatten().max().copied();
        likenesses.into_iter().map(|likeness| likeness.is_some() && likeness == best).collect()
    }

    /// Whether some names are all one person's.
    pub fn are_one(names: &[Self]) -> bool {
        names.iter().all(|name| name.likeness(&names[0]) == Some(Likeness::Same))
    }

    /// Pairs off the last word, if it may have been cut, with one of the other name's that it begins.
    fn complete(&self, own: &mut Vec<&String>, others: &mut Vec<&String>) {
        let is_stump =
            |word: &&String| self.may_be_cut && word.ends_with(char::is_alphabetic) && own.last() == Some(word);
        if let Some(stump) = self.words.last().filter(is_stump)
            && take(others, |word| word.starts_with(stump.as_str()))
        {
            own.pop();
        }
    }
}

/// Removes the first word that passes a test, and tells whether there was one.
fn take(words: &mut Vec<&String>, test: impl Fn(&String) -> bool) -> bool {
    words.iter().position(|word| test(word)).map(|place| words.remove(place)).is_some()
}

/// Text in lower case and without accents. A search reads every name of a database, and most are ASCII.
fn plain(text: &str) -> String {
    if text.is_ascii() && !text.contains('\'') {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase) {
        plain.push_str(spelled_out(letter).unwrap_or(letter.encode_utf8(&mut [0; 4])));
    }
    plain
}

/// The letters that Unicode does not take apart into a plain one and an accent, and the signs inside a word.
const fn spelled_out(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        '\'' | '’' => "",
        _ => return None,
    })
}
