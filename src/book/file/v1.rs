//! The body of version 1, which is only read: each position's board, a flag and its moves, each move with its square,
//! its searched score and the change that backing up made. The flag and the change follow from the rest.

use super::Bytes;
use crate::book::Book;
use crate::book::entry::{Entry, Link};
use crate::rules::Score;

pub fn read(book: &mut Book, mut body: Bytes<'_>) -> Option<()> {
    while !body.0.is_empty() {
        let (key, [_is_complete, count]) = (body.key()?, body.array()?);
        let legal = key.board().moves();
        let link = |_| {
            let [square, low, high, _, _] = body.array()?;
            let searched = Score::from_hundredths(i16::from_le_bytes([low, high]).into());
            (square < 64 && legal >> square & 1 != 0).then_some(Link::new(square, Some(searched)))
        };
        let links: Vec<_> = (0..count).map(link).collect::<Option<_>>().filter(|_| count > 0)?;
        *book.entry_mut(key) = Entry { links, depth: book.depth, ..Entry::default() };
    }
    Some(())
}
